//! The narrow phase: the points at which two solids touch, or nearly do.

use forcelab_sdk::{Body, Shape, Vec3};

use super::boxes::Cuboid;
use super::{Manifold, Solid, Touch, boxes, convex, ground};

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
        (_, Shape::Ground { hole }) => manifold = flipped(ground::touches(b, hole, a)),
        (Shape::Sphere { radius }, _) if is_flat_under(radius, b) => {
            manifold = against_plane(&tangent_plane(a.position, radius, b), b)
        }
        (_, Shape::Sphere { radius }) if is_flat_under(radius, a) => {
            manifold = flipped(against_plane(&tangent_plane(b.position, radius, a), a))
        }
        (_, Shape::Sphere { radius }) => manifold.push(against_sphere(a, b.position, radius)),
        (Shape::Sphere { radius }, _) => manifold.push(against_sphere(b, a.position, radius).flipped()),
        (Shape::Plane { .. }, _) => manifold = against_plane(a, b),
        (_, Shape::Plane { .. }) => manifold = flipped(against_plane(b, a)),
        _ => {
            manifold = match Cuboid::of(a).zip(Cuboid::of(b)) {
                Some((first, second)) => boxes::against_box(&first, &second, margin),
                None => convex::against_convex(a, b, pair_size(a, b), margin),
            }
        }
    }
    manifold.retain(|touch| touch.gap <= margin);
    manifold
}

#[inline(always)]
fn flipped(mut manifold: Manifold) -> Manifold {
    manifold.iter_mut().for_each(|touch| *touch = touch.flipped());
    manifold
}

#[inline(always)]
fn against_plane(plane: &Solid, solid: &Solid) -> Manifold {
    match Cuboid::of(solid) {
        Some(cuboid) => boxes::against_plane(plane, &cuboid),
        None => convex::against_plane(plane, solid),
    }
}

/// The same as [`touches`], with every point that may matter before the solids are looked at again. Two boxes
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

/// For a pair whose manifold may lack the point that meets next: a gap that it has at least, and the normal
/// of that gap. A ball has only one point, and all the corners of a box fit into its manifold with a plane.
#[inline]
pub fn separation(a: &Solid, b: &Solid) -> Option<(f64, Vec3)> {
    let has_many_points = |solid: &Solid| match solid.shape {
        Shape::Hull(hull) => hull.vertices().len() > Manifold::new().capacity(),
        shape => matches!(shape, Shape::Cylinder { .. }),
    };
    if a.has_faces() && b.has_faces() {
        let Some((first, second)) = Cuboid::of(a).zip(Cuboid::of(b)) else {
            return convex::separation(a, b, pair_size(a, b));
        };
        let parting = boxes::parting(&first, &second);
        Some((parting.gap, parting.normal))
    } else if has_many_points(a) {
        above_floor(b, a).map(|(gap, normal)| (gap, -normal))
    } else if has_many_points(b) {
        above_floor(a, b)
    } else {
        None
    }
}

/// How far a solid is above a `floor`, and the floor's normal, if that floor is a plane to the solid.
fn above_floor(floor: &Solid, solid: &Solid) -> Option<(f64, Vec3)> {
    let is_plane = match floor.shape {
        Shape::Sphere { radius } => is_flat_under(radius, solid),
        Shape::Ground { .. } => ground::way_to_hole(floor, solid) > 0.0,
        shape => shape.is_endless(),
    };
    let (height, normal) = is_plane.then(|| floor.distance_to(solid.position))?;
    Some((height - solid.extent(-normal), normal))
}

/// A sphere is a point with a skin, so its gap to anything is its centre's, less its radius.
#[inline(always)]
pub fn against_sphere(other: &Solid, center: Vec3, radius: f64) -> Touch {
    let (distance, normal) = other.distance_to(center);
    let gap = distance - radius;
    Touch { point: center - normal * (radius + gap / 2.0), normal, gap, feature: 0 }
}

/// Whether a sphere is so large that across a solid with faces it falls away by under a hundredth of that
/// solid's size.
#[inline]
pub fn is_flat_under(radius: f64, solid: &Solid) -> bool {
    solid.has_faces()
        && solid.shape.outer_radius().powi(2) / (2.0 * radius) <= 0.01 * solid.shape.inner_radius()
}

/// The one point at which a face touches such a sphere would race across the face at the least tilt. So
/// the solid stands on this plane instead, which touches the sphere below the solid's middle.
fn tangent_plane(center: Vec3, radius: f64, solid: &Solid) -> Solid {
    let normal = (solid.position - center).try_normalize(0.0).unwrap_or(Vec3::y());
    Solid::from(&Body::plane(normal).at(center + normal * radius))
}

/// Whether a pair that rests at this many points can still meet at another. A solid that rests on a corner
/// or an edge can come down on a face, and whatever rests on a ground can meet the rim. Three points of a
/// cylinder may all be on one line, or close together on its rim.
pub fn may_meet_elsewhere(a: &Solid, b: &Solid, points: usize) -> bool {
    match [a.shape, b.shape] {
        [_, Shape::Ground { .. }] => true,
        [Shape::Sphere { radius }, _] if !is_flat_under(radius, b) => false,
        [_, Shape::Sphere { radius }] if !is_flat_under(radius, a) => false,
        _ => points < if a.is_cylinder() || b.is_cylinder() { 4 } else { 3 },
    }
}
