//! The sizes of a body that matter to a hole.

use std::f64::consts::PI;

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

/// How far a body reaches from its centre in a direction.
pub fn reach(body: &Body, direction: Vec3) -> f64 {
    match body.shape() {
        Shape::Box { size } => body.rotation.inverse_transform_vector(&direction).abs().dot(&size) / 2.0,
        shape => shape.outer_radius(),
    }
}

/// The height of a body's highest point.
pub fn top(body: &Body) -> f64 {
    body.position.y + reach(body, Vec3::y())
}

/// The height of a body's lowest point.
pub fn bottom(body: &Body) -> f64 {
    body.position.y - reach(body, Vec3::y())
}

/// The radius of the smallest hole that a body can pass. A box passes end first.
pub fn girth(body: &Body) -> f64 {
    match body.shape() {
        Shape::Box { size } => (size.norm_squared() - size.max().powi(2)).sqrt() / 2.0,
        shape => shape.outer_radius(),
    }
}

/// The radius of a ball that has the body's volume.
pub fn bulk(body: &Body) -> f64 {
    match body.shape() {
        Shape::Box { size } => libm::cbrt(3.0 * size.product() / (4.0 * PI)),
        shape => shape.outer_radius(),
    }
}

/// The part of a vector that lies in the ground.
pub fn level(vector: Vec3) -> Vec3 {
    vec3(vector.x, 0.0, vector.z)
}
