//! The `joints` of a lab file.

use forcelab_sdk::{Joint, JointKind, Vec3};

use super::Builder;
use super::numbers::Allowed;
use crate::{Problem, syntax};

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
            self.refuse(
                place,
                "both ends of this joint are fixed",
                "Let one of them move, or remove the joint.",
            )
        } else if has_no_direction {
            self.refuse(
                place,
                "this joint's ends are at one point, so it has no direction",
                "Move them apart.",
            )
        } else {
            Ok(joint)
        }
    }
}
