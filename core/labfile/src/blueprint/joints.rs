//! The `joints` of a lab file.

use forcelab_sdk::{Joint, JointKind, Vec3};
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::Allowed;
use crate::syntax;

impl Builder<'_> {
    pub(super) fn joint(&self, written: &syntax::Joint) -> Result<Joint, Problem> {
        let mut points = [Vec3::zeros(); 2];
        let (kind, names, length) = match written {
            syntax::Joint::Rod { between, length } => (JointKind::ROD, between, length),
            syntax::Joint::Rope { between, length } => (JointKind::ROPE, between, length),
            syntax::Joint::Pulley { between, over, length } => {
                points = [
                    self.vector(&over[0], "over", Allowed::Any)?,
                    self.vector(&over[1], "over", Allowed::Any)?,
                ];
                (JointKind::PULLEY, between, length)
            }
        };
        let between = self.find_pair(names)?;
        let bodies = between.map(|index| &self.bodies[index].1);
        let mut joint = Joint {
            kind,
            between,
            length: 0.0,
            over: points,
            impulses: Default::default(),
            pulls: Default::default(),
        };
        let places = bodies.map(|body| body.position);
        joint.length = self.number_or(length, joint.span(places), "length", Allowed::Positive)?;

        let place = names[0].place.to(names[1].place);
        let has_no_direction =
            joint.legs(places).contains(&Vec3::zeros()) && (kind != JointKind::ROPE || joint.length == 0.0);
        if bodies.iter().all(|body| body.fixed) {
            self.refuse(place, problem!(joint_is_fixed))
        } else if has_no_direction {
            self.refuse(place, problem!(joint_has_no_direction))
        } else {
            Ok(joint)
        }
    }
}
