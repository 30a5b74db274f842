//! How a rigid body turns. It obeys Euler's equation, whose second term is the gyroscopic one:
//!
//! ```text
//! I·ω̇ = τ − ω × I·ω
//! ```
//!
//! `inertia` holds the three principal moments, about the body's own axes.

use forcelab_sdk::{Body, Rotation, Vec3};

use crate::constraint::row::Spatial;
use crate::geometry::{Solid, rotation_by};

/// I⁻¹ times a vector, in the world's frame.
pub fn over_inertia(inertia: Vec3, rotation: Rotation, vector: Vec3) -> Vec3 {
    rotation * (rotation.inverse() * vector).component_div(&inertia)
}

/// ω̇.
pub fn spin_rate(inertia: Vec3, rotation: Rotation, spin: Vec3, torque: Vec3) -> Vec3 {
    let momentum = rotation * inertia.component_mul(&(rotation.inverse() * spin));
    over_inertia(inertia, rotation, torque - spin.cross(&momentum))
}

// ANCHOR: tumble
/// The orientation and ω after turning freely for a time h.
///
/// The body turns about one axis: the mean of its own ω before and after. The angular momentum
/// stands still in space, so in the body it turns back about the same axis. That keeps both the
/// angular momentum and the energy exactly.
pub fn tumble(inertia: Vec3, rotation: Rotation, spin: Vec3, h: f64) -> (Rotation, Vec3) {
    let before = rotation.inverse() * spin;
    let (mut turn, mut after) = (Rotation::identity(), before);
    for _ in 0..100 {
        turn = rotation_by((before + after) * (h / 2.0));
        let better = (turn.inverse() * inertia.component_mul(&before)).component_div(&inertia);
        if (std::mem::replace(&mut after, better) - better).amax() <= 2.0 * f64::EPSILON * before.amax() {
            break;
        }
    }
    (rotation * turn, rotation * turn * after)
}
// ANCHOR_END: tumble

/// The kinetic energy of a body which is turned as `solid` is, and has this `velocity`.
#[inline]
pub fn kinetic_energy(body: &Body, solid: &Solid, velocity: Spatial) -> f64 {
    let spin = if solid.is_box() {
        solid.rotation.inverse_transform_vector(&velocity.angular)
    } else {
        velocity.angular
    };
    (body.mass * velocity.linear.norm_squared() + body.principal_inertia().component_mul(&spin).dot(&spin))
        / 2.0
}
