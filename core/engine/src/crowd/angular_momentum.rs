//! Keeps the angular momentum of an island that floats free.
//!
//! A crowd's impulses act where its bodies were as the flight began. If the island spins, that is a little
//! behind, and would slowly brake it. Its bodies cannot change its angular momentum by pushing each
//! other, so it is given the rigid spin that puts back what is missing.

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, Shape, Vec3};

use crate::geometry::Solid;

/// The centre of mass of some bodies, and about it their angular momentum and inertia.
fn about_center(bodies: impl Iterator<Item = Body> + Clone) -> (Vec3, Vec3, Matrix3<f64>) {
    let mass: f64 = bodies.clone().map(|body| body.mass).sum();
    let center = bodies.clone().map(|body| body.position * (body.mass / mass)).sum::<Vec3>();
    let (mut momentum, mut inertia) = (Vec3::zeros(), Matrix3::zeros());
    for body in bodies {
        let (arm, axes) = (body.position - center, body.rotation.to_rotation_matrix().into_inner());
        momentum += arm.cross(&body.velocity) * body.mass + body.spin_momentum();
        inertia += axes * body.inertia() * axes.transpose();
        inertia -= arm.cross_matrix() * arm.cross_matrix() * body.mass;
    }
    (center, momentum, inertia)
}

/// Mends the `ends` of an island's `members`, so that they have the angular momentum of their `free` ends.
pub fn keep(bodies: &[Body], members: &[usize], free: impl Fn(usize) -> Solid, ends: &mut [Solid]) {
    let placed = |index: usize, solid: &Solid| {
        let mut body = bodies[index];
        solid.write_to(&mut body);
        body
    };
    let (_, wanted, _) = about_center(members.iter().map(|&index| placed(index, &free(index))));
    let (center, momentum, inertia) =
        about_center(members.iter().zip(&*ends).map(|(&index, end)| placed(index, end)));
    // Scaled, so that the determinant stays in range for nuclei and planets. A row of points has no inertia
    // about its own line, which is why a trace of it is added.
    let scaled = inertia / inertia.trace() + Matrix3::from_diagonal_element(1e-12);
    let Some(inverse) = scaled.try_inverse() else { return };
    let spin = inverse * (wanted - momentum) / inertia.trace();
    for end in ends {
        end.velocity += spin.cross(&(end.position - center));
        end.spin += if end.shape == Shape::Point { Vec3::zeros() } else { spin };
    }
}
