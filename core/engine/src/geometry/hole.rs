//! Places and lines near the hole in a ground, in the ground's own frame.
//!
//! Every cut through the hole's axis looks alike: the ground is a square corner, with the rim at
//! its tip. So a point is placed by two numbers, ρ (how far it is inside the hole's wall) and y
//! (how far above the floor), and the ground is where neither is positive.

use forcelab_sdk::nalgebra::Vector2;
use forcelab_sdk::{Vec3, libm, vec3};

use super::Touch;

/// (ρ, y).
pub type Cut = Vector2<f64>;

pub fn cut(hole: f64, point: Vec3) -> Cut {
    Cut::new(hole - point.xz().norm(), point.y)
}

/// The direction in which ρ grows.
pub fn inwards(point: Vec3) -> Vec3 {
    vec3(-point.x, 0.0, -point.z).try_normalize(0.0).unwrap_or_default()
}

/// How ρ and y change along a `way` from a point.
pub fn slope(point: Vec3, way: Vec3) -> Cut {
    Cut::new(way.dot(&inwards(point)), way.y)
}

/// The touch of a point that has a `skin` round it.
pub fn touch(point: Vec3, (distance, normal): (f64, Vec3), skin: f64, feature: usize) -> Touch {
    let gap = distance - skin;
    Touch { point: point - normal * (skin + gap / 2.0), normal, gap, feature: feature as u32 }
}

/// The point of a line that is nearest to the hole's axis. On each side of it the line can cross the rim once.
pub fn innermost([first, second]: [Vec3; 2]) -> Vec3 {
    let way = (second - first).xz();
    first.lerp(&second, (-first.xz().dot(&way) / way.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
}

/// The point between `outer` and `inner` that passes nearest to the rim, unless that is one of those two.
///
/// Take a line that passes the hole's axis at a distance d, and whose slope has the cosine k. Its squared
/// distance from the rim is convex wherever it is further from the axis than ∛(hole·k²·d²). Only there can
/// that distance have a minimum, and it has at most one on each side, which bisection finds.
pub fn nearest_to_rim(hole: f64, outer: Vec3, inner: Vec3) -> Option<Vec3> {
    let (way, level) = (inner - outer, (inner - outer).xz());
    let is_nearing = |point: Vec3| cut(hole, point).dot(&slope(point, way)) < 0.0;
    if !is_nearing(outer) {
        return None;
    }
    // Towards the axis ρ stops growing, so the test is made a little short of it.
    let (mut fraction, moment) = (1.0_f64 - 1e-6, outer.xz().perp(&level).powi(2));
    let spare = libm::cbrt(hole * moment / way.norm_squared()).powi(2) * level.norm_squared() - moment;
    if spare > 0.0 {
        fraction = fraction.min((-outer.xz().dot(&level) - spare.sqrt()) / level.norm_squared()).max(0.0);
    }
    let last = outer.lerp(&inner, fraction);
    let halve = |(early, late): (Vec3, Vec3), _| {
        let middle = (early + late) / 2.0;
        if is_nearing(middle) { (middle, late) } else { (early, middle) }
    };
    (!is_nearing(last)).then(|| (0..48).fold((outer, last), halve).0)
}
