//! The bodies of a lab file that have a `motion`.

use std::sync::Arc;

use forcelab_sdk::{Shape, Vec3};
use forcelab_wording::{Problem, problem};

use super::builder::{Builder, Motion};
use super::numbers::place_of;
use crate::syntax;

impl Builder<'_> {
    /// If the last body that was added has a motion, notes that, and puts the body where it is at time zero.
    pub(super) fn drive(&mut self, written: &syntax::Body) -> Result<(), Problem> {
        let (Some(motion), index) = (&written.motion, self.bodies.len() - 1) else { return Ok(()) };
        let of = |axis: usize| self.function(&motion[axis], "motion", "t");
        let (formulas, body) = ([of(0)?, of(1)?, of(2)?], self.bodies[index].1);
        let [shift, velocity] = [0, 1].map(|order| Vec3::from_fn(|axis, _| formulas[axis].at(0.0)[order]));
        if written.velocity.is_some()
            || written.fixed.as_ref().is_some_and(|fixed| !fixed.value)
            || matches!(body.shape(), Shape::Ground { .. })
        {
            return self.refuse(place_of(motion), problem!(motion_conflicts));
        } else if !(shift + velocity).sum().is_finite() {
            return self.refuse(place_of(motion), problem!(motion_starts_not_finite));
        }
        self.bodies[index].1 = body.at(body.position + shift).with_velocity(velocity);
        self.motions.push(Motion { body: index, place: body.position, formulas: Arc::new(formulas) });
        Ok(())
    }
}
