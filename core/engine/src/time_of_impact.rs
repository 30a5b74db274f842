//! The time of impact: when two bodies on their paths first meet, by *conservative advancement*.
//!
//! Convex shapes lie on either side of a plane across their nearest points. Along its normal n
//! the gap after a time s is therefore at least
//!
//! ```text
//! gap + (n·Δv)·s + (n·Δb)·s²
//! ```
//!
//! Nothing can happen before that reaches zero, so we go there and look again. This never steps
//! over an impact, however fast the bodies or thin the wall, and it converges as Newton's method
//! does. For a ball and a flat face the first guess is exact.
//!
//! A hole is not convex: its wall curves in on whatever moves along it. That adds one more term.

use arrayvec::ArrayVec;
use forcelab_sdk::Vec3;

use crate::contact::ROUNDING;
use crate::geometry::{Solid, TOUCHING, Touch, pair_size, separation, touches, way_to_hole};
use crate::path::{Path, shapes_at};

/// A resting point whose force is out of date may sink by this fraction of the pair's size
/// before that counts as an impact.
pub const SINKING: f64 = 10.0 * TOUCHING;

/// The first time from `now` to `horizon` at which a point of two bodies closes its gap. A point
/// that overlaps already may go no deeper, unless it `rests`, which is told the pair's size.
pub fn time_of_impact(
    paths: &[Path; 2],
    now: f64,
    horizon: f64,
    rests: &dyn Fn(&Touch, f64) -> bool,
) -> Option<f64> {
    let mut floors = None;
    let (mut time, mut before) = (now, now);
    for _ in 0..100 {
        let solids @ [a, b] = &shapes_at(paths, time);
        let motion = Motion::new(paths, solids, time);
        let size = pair_size(a, b);
        let (clear, mut unsure) = motion.waits_along_axis(size);
        if time + clear > horizon {
            return None;
        }

        let manifold = touches(a, b, f64::INFINITY);
        let floors = floors.get_or_insert_with(|| Floors::new(&manifold, rests, size));
        unsure = unsure.min(motion.wait_near_rim(&manifold, size));
        let mut wait = unsure;
        for touch in &manifold {
            let (height, rate) = (touch.gap - floors.of(touch), motion.rate(touch));
            // Positions far from the origin are rounded more coarsely.
            let blur = 8.0 * f64::EPSILON * (size + touch.point.amax());
            if height <= blur && rate < -ROUNDING * motion.speed {
                // A corner that has only just come into view may be a little way in, so go back.
                // One that was in all along must not stop the clock.
                let entered = time + height.min(0.0) / -rate;
                return Some(if entered > (before + time) / 2.0 { entered } else { time });
            }
            wait = wait.min(first_root(height.max(blur), rate, motion.bend(touch)));
        }

        before = time;
        time += wait.max(clear);
        if time > horizon || time.is_nan() {
            return None;
        } else if time == before {
            break;
        }
    }
    // The search has stalled, as it may at a graze. Nothing has met before this time.
    Some(time)
}

/// The least gap that each point may have: by its feature, or else that of the deepest.
struct Floors {
    known: ArrayVec<(u32, f64), 8>,
    others: f64,
}

impl Floors {
    fn new(start: &[Touch], rests: &dyn Fn(&Touch, f64) -> bool, size: f64) -> Floors {
        let floor =
            |touch: &Touch| touch.gap.min(0.0) - if rests(touch, size) { SINKING * size } else { 0.0 };
        let known: ArrayVec<_, 8> = start.iter().map(|touch| (touch.feature, floor(touch))).collect();
        Floors { others: known.iter().map(|(_, floor)| *floor).fold(0.0, f64::min), known }
    }

    fn of(&self, touch: &Touch) -> f64 {
        self.known
            .iter()
            .find(|(feature, _)| *feature == touch.feature)
            .map_or(self.others, |(_, floor)| *floor)
    }
}

/// How the second body moves as seen from the first, at one instant.
struct Motion<'a> {
    solids: &'a [Solid; 2],
    /// Δv and Δb of the centres.
    slope: Vec3,
    bend: Vec3,
    turnings: [Turning; 2],
    speed: f64,
}

/// How a body turns, as far as that changes any gap.
#[derive(Clone, Copy, Default)]
struct Turning {
    /// Its [`swing`](Solid::swing), and the size of that part of its angular acceleration.
    swing: Vec3,
    swing_rate: f64,
    /// The size of its whole spin, which is how fast the swing's direction can turn.
    spin: f64,
}

impl Turning {
    #[inline]
    fn of(solid: &Solid, angular_acceleration: Vec3) -> Turning {
        if !solid.is_oriented() || [solid.spin, angular_acceleration] == [Vec3::zeros(); 2] {
            return Turning::default();
        }
        let swing_rate = Solid { spin: angular_acceleration, ..*solid }.swing().norm();
        Turning { swing: solid.swing(), swing_rate, spin: solid.spin.norm() }
    }

    fn is_none(&self) -> bool {
        self.swing == Vec3::zeros() && self.swing_rate == 0.0
    }
}

impl<'a> Motion<'a> {
    fn new([a, b]: &[Path; 2], solids: &'a [Solid; 2], time: f64) -> Motion<'a> {
        let slopes = [a.slope_at(time), b.slope_at(time)];
        let turnings = [
            Turning::of(&solids[0], a.course.angular_acceleration),
            Turning::of(&solids[1], b.course.angular_acceleration),
        ];
        let speed = slopes[0].amax()
            + slopes[1].amax()
            + (turnings[0].spin + turnings[1].spin) * pair_size(&solids[0], &solids[1]);
        Motion { solids, slope: slopes[1] - slopes[0], bend: b.course.bend - a.course.bend, turnings, speed }
    }

    fn arm(&self, side: usize, touch: &Touch) -> Vec3 {
        touch.point - self.solids[side].position
    }

    /// How fast a point's gap grows.
    fn rate(&self, touch: &Touch) -> f64 {
        let turning = |side: usize| self.turnings[side].swing.cross(&self.arm(side, touch));
        touch.normal.dot(&(self.slope + turning(1) - turning(0)))
    }

    /// The least that the gap's term in s² can be. Turning adds a centripetal and a Coriolis part.
    fn bend(&self, touch: &Touch) -> f64 {
        let turning = |side: usize| match self.turnings[side] {
            turning if turning.is_none() => 0.0,
            Turning { swing, swing_rate, spin } => {
                let arm = self.arm(side, touch).norm() + touch.gap.abs();
                swing.norm() * (spin * arm + self.slope.norm()) + swing_rate / 2.0 * arm
            }
        };
        touch.normal.dot(&self.bend) - turning(0) - turning(1) - self.curving(touch)
    }

    /// At a speed v and a distance r from the hole's axis, that distance has a term of at most
    /// v²/2r in s². A ground is fixed, so it is the second of its pair.
    fn curving(&self, touch: &Touch) -> f64 {
        let [solid, ground] = self.solids;
        if !ground.is_ground() {
            return 0.0;
        }
        let level = |vector: Vec3| vector.cross(&(ground.rotation * Vec3::y())).norm();
        let place = if solid.is_oriented() { touch.point } else { solid.position };
        let r = level(place - ground.position).max(SINKING * pair_size(solid, ground));
        level(touch.normal) * level(self.slope).powi(2) / (2.0 * r)
    }

    /// The most that turning can move the two outlines in a time s, as its terms in s and in s². A plane has
    /// no radius, but only the part of it that is under the other body matters.
    fn sweep(&self) -> (f64, f64) {
        let (mut speed, mut bend) = (0.0, 0.0);
        for (side, turning) in self.turnings.iter().enumerate().filter(|(_, turning)| !turning.is_none()) {
            let (solid, other) = (&self.solids[side], &self.solids[1 - side]);
            let (arm, growth) = match solid.shape.is_endless() {
                true => {
                    ((other.position - solid.position).norm() + other.shape.outer_radius(), self.slope.norm())
                }
                false => (solid.shape.outer_radius(), 0.0),
            };
            speed += turning.swing.norm() * arm;
            bend += turning.swing.norm() * growth + turning.swing_rate * arm / 2.0;
        }
        (speed, bend)
    }

    /// The points of a solid on a rim change as it moves. Returns how long until an unseen one
    /// could be a little way in.
    fn wait_near_rim(&self, manifold: &[Touch], size: f64) -> f64 {
        let [solid, ground] = self.solids;
        if !(ground.is_ground() && solid.has_faces()) {
            return f64::INFINITY;
        }
        let gap = manifold.iter().map(|touch| touch.gap).reduce(f64::min).unwrap_or(0.0);
        let (room, (speed, bend)) = (gap.max(way_to_hole(ground, solid)).max(0.0), self.sweep());
        first_root(room + 5.0 * SINKING * size, -speed - self.slope.norm(), -bend - self.bend.norm())
    }

    /// The points of solids with faces change as they move, so those that we can see may not be the ones
    /// that meet. Returns how long the solids surely stay apart along their separating axis, and how long
    /// until an unseen point could be a little way in.
    fn waits_along_axis(&self, size: f64) -> (f64, f64) {
        let Some((gap, normal)) = separation(&self.solids[0], &self.solids[1]) else {
            return (0.0, f64::INFINITY);
        };
        let sweep = self.sweep();
        let (rate, bend) = (normal.dot(&self.slope) - sweep.0, normal.dot(&self.bend) - sweep.1);
        (
            if gap > 0.0 { first_root(gap, rate, bend) } else { 0.0 },
            first_root(gap.max(0.0) + SINKING * size, rate, bend),
        )
    }
}

/// The smallest s > 0 with c + b·s + a·s² = 0, given c > 0, or infinity. Each branch is the form
/// of the quadratic formula that does not subtract nearly equal numbers.
fn first_root(c: f64, b: f64, a: f64) -> f64 {
    let root = (b * b - 4.0 * a * c).sqrt();
    let s = if b <= 0.0 { 2.0 * c / (root - b) } else { -(b + root) / (2.0 * a) };
    if s > 0.0 { s } else { f64::INFINITY }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Shape, vec3};

    use super::*;
    use crate::path::Paths;

    fn first_impact(bodies: [Body; 2]) -> Option<f64> {
        let starts = bodies.each_ref().map(Solid::from);
        let mut paths = Paths::new(starts.into(), Vec::new());
        (0..2).for_each(|index| paths.route(index, 1.0, &starts[index].coasted(1.0)));
        time_of_impact(&paths.of_pair([0, 1]), 0.0, 1.0, &|_, _| false)
    }

    fn wheel() -> Body {
        Body::new(Shape::Cylinder { radius: 0.1, length: 0.01 }).with_spin(Vec3::z() * 1e4)
    }

    #[test]
    fn spin_that_moves_no_outline_does_not_stall_the_search() {
        let turntable = Body::plane(Vec3::y()).with_spin(Vec3::y() * 50.0);
        let falling = wheel().at(vec3(3.0, 0.6, 0.0)).with_velocity(-Vec3::y());
        assert!((first_impact([falling, turntable]).unwrap() - 0.5).abs() < 1e-9);
        assert_eq!(first_impact([wheel().at(vec3(3.0, 0.1001, 0.0)), turntable]), None);
    }

    #[test]
    fn plane_that_tilts_meets_a_distant_wheel() {
        let time = first_impact([
            wheel().at(vec3(40.0, 9.0, 0.0)),
            Body::plane(Vec3::y()).with_spin(Vec3::z() * 0.4),
        ]);
        assert!((time.unwrap() * 0.4 - (9.0_f64.atan2(40.0) - (0.1_f64 / 41.0).asin())).abs() < 1e-9);
    }
}
