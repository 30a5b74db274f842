//! The narrow phase: the points at which two solids touch, or nearly do.

use forcelab_sdk::{Body, Shape, Vec3};

use super::boxes::Cuboid;
use super::{Manifold, Solid, Touch, boxes, ground};

/// The length against which a pair's gap is judged: the inner radius of the smaller solid.
pub fn pair_size(a: &Solid, b: &Solid) -> f64 {
    a.shape.inner_radius().min(b.shape.inner_radius())
}

/// The points at which the gap between `a` and `b` is at most `margin`.
pub fn touches(a: &Solid, b: &Solid, margin: f64) -> Manifold {
    let mut manifold = Manifold::new();
    match (a.shape, b.shape) {
        (Shape::Point, _) | (_, Shape::Point) => {}
        (Shape::Ground { hole }, _) => manifold = ground::touches(a, hole, b),
        (_, Shape::Ground { hole }) => {
            manifold.extend(ground::touches(b, hole, a).into_iter().map(Touch::flipped))
        }
        (Shape::Sphere { radius }, Shape::Box { .. }) if is_flat_under(radius, b) => {
            manifold = on_flat_sphere(a.position, radius, b)
        }
        (Shape::Box { .. }, Shape::Sphere { radius }) if is_flat_under(radius, a) => {
            manifold.extend(on_flat_sphere(b.position, radius, a).into_iter().map(Touch::flipped))
        }
        (_, Shape::Sphere { radius }) => manifold.push(against_sphere(a, b.position, radius)),
        (Shape::Sphere { radius }, _) => manifold.push(against_sphere(b, a.position, radius).flipped()),
        (Shape::Box { .. } | Shape::Plane { .. }, Shape::Box { .. } | Shape::Plane { .. }) => {
            manifold = match (Cuboid::of(a), Cuboid::of(b)) {
                (Some(first), Some(second)) => boxes::against_box(&first, &second, margin),
                (None, Some(second)) => boxes::against_plane(a, &second),
                (Some(first), None) => {
                    boxes::against_plane(b, &first).into_iter().map(Touch::flipped).collect()
                }
                (None, None) => manifold,
            }
        }
        (first, second) => {
            unreachable!("the engine declares no contact of a {} with a {}", first.name(), second.name())
        }
    }
    manifold.retain(|touch| touch.gap <= margin);
    manifold
}

/// The same, with every point that may matter before the solids are looked at again. Two boxes
/// that meet edge to edge are about to meet at their faces too.
#[inline(always)]
pub fn patch(a: &Solid, b: &Solid, margin: f64) -> Manifold {
    let mut manifold = Manifold::new();
    if let (Shape::Sphere { .. }, Shape::Sphere { radius }) = (a.shape, b.shape) {
        manifold.extend(Some(against_sphere(a, b.position, radius)).filter(|touch| touch.gap <= margin));
    } else if let Some((first, second)) = Cuboid::of(a).zip(Cuboid::of(b)) {
        manifold = boxes::patch(&first, &second, margin);
        manifold.retain(|touch| touch.gap <= margin);
    } else {
        manifold = touches(a, b, margin);
    }
    manifold
}

/// For two boxes: a gap that they have at least, and its normal.
pub fn separation(a: &Solid, b: &Solid) -> Option<(f64, Vec3)> {
    let parting = boxes::parting(&Cuboid::of(a)?, &Cuboid::of(b)?);
    Some((parting.gap, parting.normal))
}

/// A sphere is a point with a skin, so its gap to anything is its centre's, less its radius.
#[inline(always)]
pub fn against_sphere(other: &Solid, center: Vec3, radius: f64) -> Touch {
    let (distance, normal) = other.distance_to(center);
    let gap = distance - radius;
    Touch { point: center - normal * (radius + gap / 2.0), normal, gap, feature: 0 }
}

/// Whether a sphere is so large that it falls away by under a hundredth of a box's size across the box.
pub fn is_flat_under(radius: f64, cuboid: &Solid) -> bool {
    cuboid.shape.outer_radius().powi(2) / (2.0 * radius) <= 0.01 * cuboid.shape.inner_radius()
}

/// The one point at which a box touches such a sphere would race across the box at the least tilt. So
/// the box stands on its corners, on the plane that touches the sphere below the box's middle.
fn on_flat_sphere(center: Vec3, radius: f64, cuboid: &Solid) -> Manifold {
    let normal = (cuboid.position - center).try_normalize(0.0).unwrap_or(Vec3::y());
    let plane = Solid::from(&Body::plane(normal).at(center + normal * radius));
    Cuboid::of(cuboid).map_or_else(Manifold::new, |cuboid| boxes::against_plane(&plane, &cuboid))
}

/// Whether a pair that rests at this many points can still meet at another. A box that rests on a corner
/// or an edge can come down on a face, and whatever rests on a ground can meet the rim.
pub fn may_meet_elsewhere(a: &Solid, b: &Solid, points: usize) -> bool {
    match [a.shape, b.shape] {
        [_, Shape::Ground { .. }] => true,
        [Shape::Sphere { radius }, Shape::Box { .. }] if is_flat_under(radius, b) => points < 3,
        [Shape::Box { .. }, Shape::Sphere { radius }] if is_flat_under(radius, a) => points < 3,
        [Shape::Sphere { .. }, _] | [_, Shape::Sphere { .. }] => false,
        _ => points < 3,
    }
}
