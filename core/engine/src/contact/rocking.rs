//! Contacts that change too fast for a constant force to follow them for long. Each gives a rate in rad/s.

use forcelab_sdk::{Body, Shape, Vec3, libm};

use super::patch::Patch;
use crate::geometry::{Solid, TOUCHING, is_flat_under};

/// How fast a `body` with faces rocks on a ball or on a cylinder's side that bears it with this `force`, or
/// how fast their point of contact crosses it.
pub fn on_curve(body: &Body, solid: &Solid, under: &Solid, patch: &Patch, force: f64) -> f64 {
    let radius = match under.shape {
        _ if body.fixed || !solid.has_faces() => return 0.0,
        Shape::Sphere { radius } if !is_flat_under(radius, solid) => radius,
        Shape::Cylinder { radius, .. } if (under.rotation * Vec3::z()).dot(&patch.normal).abs() < 1e-3 => {
            radius
        }
        _ => return 0.0,
    };
    // Tilted by θ, the body is held at R·θ from its middle, so I·θ̈ = −N·R·θ.
    let rocking = (force * radius / body.principal_inertia().min()).sqrt();
    rocking.max(patch.across(solid.swing()).norm() * radius / solid.shape.outer_radius())
}

/// The rate of flights that keeps a cylinder that wobbles on its rim in touch. Its lowest point goes round
/// the rim at about Ω = ω⊥ / sin θ, and in a flight of length h its gap is wrong by about r·ω⊥²·Ω·h³.
pub fn on_rim(solid: &Solid, patch: &Patch) -> f64 {
    let Shape::Cylinder { radius, .. } = solid.shape else { return 0.0 };
    let (swing, sine) = (solid.swing().norm(), (solid.rotation * Vec3::z()).cross(&patch.normal).norm());
    if patch.points().len() > 1 || radius * sine < TOUCHING * patch.size {
        return 0.0;
    }
    libm::cbrt(radius * swing * swing * (swing / sine).max(solid.spin.norm()) / (TOUCHING * patch.size))
}
