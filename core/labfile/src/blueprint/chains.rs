//! The `chains` of a lab file: rows of bodies, each joined to the next.

use forcelab_sdk::{JointKind, JointPlan, Vec3};
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::joints::NamedJoint;
use super::laws::{Law, LawKind};
use super::numbers::Allowed;
use crate::syntax::{Chain, End, Link};

impl Builder<'_> {
    /// Adds a chain's bodies, evenly spaced. An end that is a point gets one of them, and an end that is a body
    /// takes the place of one more. Returns all the bodies of the row.
    pub(super) fn lay_chain(&mut self, chain: &Chain) -> Result<Vec<usize>, Problem> {
        let end = |end: &End, field| match end {
            End::Point(point) => Ok((None, self.vector(point, field, Allowed::Any)?)),
            End::Body(name) => self.find(name).map(|index| (Some(index), self.bodies[index].1.position)),
        };
        let ((first, from), (last, to)) = (end(&chain.from, "from")?, end(&chain.to, "to")?);
        let (model, count) =
            (self.copied_body(&chain.body)?, self.count_of_copies(&chain.count, Allowed::Positive)?);
        let [before, after] = [first, last].map(|body| f64::from(body.is_some()));
        if count + before + after < 2.0 || from == to {
            return self.refuse(chain.count.place, problem!(chain_too_short));
        } else if model.shape().is_endless() {
            return self.refuse(chain.body.shape.place, problem!(region_wrong_body));
        }
        let start = self.bodies.len();
        for number in 0..count as usize {
            let place = from.lerp(&to, (number as f64 + before) / (count + before + after - 1.0));
            self.add_copy(&chain.body, model.at(model.position + place), number + 1)?;
        }
        Ok(first.into_iter().chain(start..self.bodies.len()).chain(last).collect())
    }

    /// Joins each body of a `row` to the next.
    pub(super) fn link_chain(
        &self,
        chain: &Chain,
        row: &[usize],
        laws: &mut Vec<Law>,
        joints: &mut Vec<NamedJoint>,
    ) -> Result<(), Problem> {
        for between in row.windows(2).map(|two| [two[0], two[1]]) {
            let (kind, length) = match &chain.link {
                Link::Rod { length } => (JointKind::ROD, length),
                Link::Rope { length } => (JointKind::ROPE, length),
                Link::Spring { stiffness, length, damping } => {
                    let span =
                        (self.bodies[between[1]].1.position - self.bodies[between[0]].1.position).norm();
                    let kind = LawKind::Spring {
                        between,
                        arms: [Vec3::zeros(); 2],
                        stiffness: self.number(stiffness, "stiffness", Allowed::NotNegative)?,
                        length: self.number_or(length, span, "length", Allowed::NotNegative)?,
                        damping: self.number_or(damping, 0.0, "damping", Allowed::NotNegative)?,
                    };
                    laws.push(Law { label: None, on: None, kind });
                    continue;
                }
            };
            let plan = self.line(JointPlan::new(kind, Default::default()), length, &None)?;
            joints.push(self.mounted(&plan, between, chain.count.place, None)?);
        }
        Ok(())
    }
}
