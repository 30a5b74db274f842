//! Where a cylinder touches a ground with a hole. All is in the ground's own frame.
//!
//! The floor meets the cylinder's lowest points, and the hole's wall the points of its rims that are furthest
//! from the hole's axis. The hole's rim meets the cylinder's side or its rims. It never meets an end first,
//! because it curves away from any flat face.

use forcelab_sdk::{Shape, Vec3};

use super::Touch;
use super::circle::{Circle, Passing};
use super::cylinder::Cylinder;
use super::hole::{cut, innermost, inwards, nearest_to_rim, touch};
use super::manifold::TOUCHING;

/// A cylinder whose axis has at least this cosine with the vertical stands on its end.
const STANDING: f64 = 0.99;

pub fn touches(hole: f64, cylinder: &Cylinder, is_clear_of_hole: bool) -> Vec<Touch> {
    let (ground, down) = (Shape::Ground { hole }, -Vec3::y());
    let corner = |point: Vec3, feature: usize| touch(point, ground.distance_to(point), 0.0, feature);
    let lowest = cylinder.outline(down, &[]).into_iter().map(|(point, name)| corner(point, name as usize));
    let mut all: Vec<Touch> =
        lowest.filter(|touch| is_clear_of_hole || touch.normal.y == 1.0 || touch.gap < 0.0).collect();
    if is_clear_of_hole {
        return all;
    }
    let mouth = Circle { center: Vec3::zeros(), radius: hole, u: Vec3::z(), v: Vec3::x() };
    let ends = [0, 1].map(|end| cylinder.end_center(end));
    for end in 0..2 {
        let (rim, first) = (cylinder.rim(end, down), 16 * (end + 1));
        let outermost = rim.minima(&|point, tangent| inwards(point).dot(&tangent));
        let on_wall = outermost.iter().zip(first..).map(|((point, _), feature)| corner(*point, feature));
        all.extend(on_wall.filter(|touch| touch.normal.y == 0.0 || touch.gap < 0.0));

        // No overlap is deeper than the way out straight up or straight in.
        let room = outermost.iter().map(|(point, _)| cut(hole, *point).x).fold(f64::INFINITY, f64::min);
        let easiest = room.max(rim.center.y + rim.u.y * rim.radius) - 1e-9 * rim.radius;
        let on_rim = rim.passings(&mouth).zip(first + 4..).filter_map(|(passing, feature)| {
            Some(touch(passing.point, across_rims(hole, cylinder, &passing)?, 0.0, feature))
        });
        all.extend(on_rim.filter(|touch| touch.gap >= easiest));

        // The side is the axis with a skin round it, unless the way out through an end is shorter.
        if let Some(core) = nearest_to_rim(hole, ends[end], innermost(ends)) {
            let (distance, normal) = ground.distance_to(core);
            let level = (core - normal * cylinder.radius - cylinder.center).dot(&cylinder.axis);
            let on_side = touch(core, (distance, upright(normal)), cylinder.radius, first + 8);
            all.extend((level.abs() - cylinder.half <= on_side.gap.min(0.0)).then_some(on_side));
        }
    }
    all
}

/// The gap and the normal where a rim of the cylinder passes the hole's, if they can touch there.
fn across_rims(hole: f64, cylinder: &Cylinder, passing: &Passing) -> Option<(f64, Vec3)> {
    let sign = passing.normal.dot(&(inwards(passing.point) + Vec3::y())).signum();
    let (normal, place) = (upright(passing.normal * sign), cut(hole, passing.point));
    if normal.y >= 0.0 && normal.dot(&inwards(passing.point)) >= 0.0 {
        return Some((passing.distance * sign, normal));
    }
    // An end that is tilted a little away from the hole is about to come down on the floor there.
    let is_over_floor = place.x <= TOUCHING * cylinder.radius.min(cylinder.half);
    (cylinder.axis.y.abs() > STANDING && normal.y > STANDING && is_over_floor).then_some((place.y, Vec3::y()))
}

/// A normal that only rounding tells from the floor's is the floor's, so that their points make one patch.
fn upright(normal: Vec3) -> Vec3 {
    if normal.y > 0.0 && normal.xz().norm() < 1e-9 { Vec3::y() } else { normal }
}
