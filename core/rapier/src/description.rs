//! Each kind of joint in Rapier's terms.

use forcelab_sdk::{Body, Joint, JointKind, Mounting, Shape};
use rapier3d_f64::prelude::*;

use crate::convert::{rotation_to_rapier, to_rapier};
use crate::mirror::Mirror;
use crate::rows::free_axis;

/// Rapier has no rod, but its springs are implicit, so one this stiff is as rigid as it can be.
const RIGID: f64 = 1e30;

/// A bearing falls short of the impulse that it should give by this fraction. That keeps a loaded limit in touch.
const SOFTNESS: f64 = 1e-6;

pub fn has_limits(mounting: &Mounting) -> bool {
    mounting.limits.iter().any(|limit| limit.is_finite())
}

/// Rapier's joint for one of ours, which mends its errors over the time `mending`.
/// Its motor's rate and its limits are set at each substep.
pub fn describe(
    joint: &Joint,
    mounting: &Mounting,
    ends: [&Body; 2],
    mirror: &Mirror,
    mending: f64,
) -> GenericJoint {
    let h = mirror.world.integration_parameters.dt;
    let mut twin: GenericJoint = match joint.kind {
        JointKind::ROPE => RopeJointBuilder::new(joint.length).into(),
        JointKind::ROD => SpringJointBuilder::new(joint.length, RIGID, RIGID * mending)
            .spring_model(MotorModel::AccelerationBased)
            .into(),
        _ => bearing(joint.kind, ends, mending, h),
    };
    [twin.local_frame1, twin.local_frame2] = [0, 1].map(|end| {
        Pose::from_parts(to_rapier(mounting.anchors[end]), rotation_to_rapier(mounting.frames[end]))
    });
    if let Some(axis) = free_axis(joint.kind) {
        let mask = JointAxesMask::from_bits_truncate(1 << axis);
        // Friction is a motor of limited strength that tries to stand still. It cannot slow a real motor,
        // which then gives that much more.
        if mounting.has_motor || mounting.friction > 0.0 {
            let max_force = if mounting.has_motor { f64::MAX } else { mounting.friction / mirror.mass_unit };
            twin.motors[axis] = JointMotor { damping: RIGID, max_force, ..JointMotor::default() };
            twin.motor_axes |= mask;
        }
        if has_limits(mounting) && !mounting.has_motor {
            twin.limit_axes |= mask;
        }
    }
    twin
}

fn bearing(kind: JointKind, ends: [&Body; 2], mending: f64, h: f64) -> GenericJoint {
    let has_point = ends.iter().any(|body| !body.fixed && body.shape() == Shape::Point);
    let in_line = if has_point { JointAxesMask::empty() } else { JointAxesMask::ANG_AXES };
    let mut twin = GenericJoint::new(match kind {
        JointKind::BALL => JointAxesMask::LIN_AXES,
        JointKind::HINGE => JointAxesMask::LIN_AXES | JointAxesMask::ANG_X | JointAxesMask::ANG_Y,
        JointKind::RAIL => JointAxesMask::LIN_X | JointAxesMask::LIN_Y | in_line,
        JointKind::WELD => JointAxesMask::LIN_AXES | in_line,
        other => unreachable!("the Rapier backend declares no joint of {other:?}"),
    });
    twin.contacts_enabled = false;
    // A heavily damped spring has the time constant τ = 2ζ/ω, and Rapier gives it the softness τ/(4ζ²·h).
    let ratio = (mending / (4.0 * SOFTNESS * h)).sqrt();
    twin.softness = SpringCoefficients::new(2.0 * ratio / mending / std::f64::consts::TAU, ratio);
    // Rapier solves like joints four at a time, with their rows in another order. A coupled limit keeps a
    // joint out of those batches, and on a locked axis it adds no row.
    (twin.limit_axes, twin.coupled_axes) = (JointAxesMask::LIN_X, JointAxesMask::LIN_X);
    twin
}
