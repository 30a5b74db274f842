//! Makes Rapier combine coefficients as Forcelab does: the one stated, or the smaller of two.

use forcelab_sdk::{Body, Shape};
use rapier3d_f64::prelude::*;

/// Stands for a friction that is not stated: any stated one is smaller.
const UNSTATED: f64 = f64::MAX;

/// Gives a collider its body's coefficients. `rough` says whether any body states a friction.
pub fn dress(collider: ColliderBuilder, body: &Body, rough: bool) -> ColliderBuilder {
    let friction = body.material.friction().unwrap_or(if rough { UNSTATED } else { 0.0 });
    // A hook keeps Rapier from reusing contacts, so only the bodies that need one get it. A cylinder
    // does, because its points of contact go round it as it rolls.
    let needs_hook = (friction == UNSTATED && !body.fixed)
        || matches!(body.shape(), Shape::Ground { .. } | Shape::Cylinder { .. });
    collider
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::Min)
        .restitution(body.material.restitution().unwrap_or(1.0))
        .restitution_combine_rule(CoefficientCombineRule::Min)
        .active_hooks(if needs_hook { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { ActiveHooks::empty() })
}

/// The one case that "the smaller" gets wrong: if neither body states a friction, there is none.
/// A world has only one hook, so this also holds a ground's floor still.
pub struct PairRule;

impl PhysicsHooks for PairRule {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        crate::ground::hold_floor_still(context);
        if let Some(manifold) = context.rigid_mut()
            && *manifold.friction == UNSTATED
        {
            *manifold.friction = 0.0;
        }
    }
}
