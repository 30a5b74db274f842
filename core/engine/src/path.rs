//! Where a body is at each instant within a step, and when two such paths first meet.

use forcelab_sdk::{Body, Shape, Vec3};

use crate::contact::{ROUNDING, TOUCHING};
use crate::geometry::{Bounds, Solid, pair_size, touches};

/// The parabola through the two ends of a flight:
///
/// ```text
/// x(s) = x + v·s + b·s²        v(s) = v + a·s
/// ```
///
/// The bend b comes from where the integrator really went. Under a constant force it is a/2
/// for a method that is right, 0 for Euler and a for symplectic Euler, so the path is exactly
/// the integrator's own partial step, errors included.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    /// When the body is at `start`, counted from the start of the flight.
    since: f64,
    start: Solid,
    bend: Vec3,
    acceleration: Vec3,
    angular_acceleration: Vec3,
    /// The flight's own end, kept to the last bit until something changes the course.
    end: Option<(f64, Solid)>,
}

impl Path {
    fn new(start: Solid, end: Solid, h: f64) -> Path {
        Path {
            since: 0.0,
            start,
            bend: (end.position - start.position - start.velocity * h) / (h * h),
            acceleration: (end.velocity - start.velocity) / h,
            angular_acceleration: (end.spin - start.spin) / h,
            end: Some((h, end)),
        }
    }

    fn still(start: Solid) -> Path {
        let zero = Vec3::zeros();
        Path { since: 0.0, start, bend: zero, acceleration: zero, angular_acceleration: zero, end: None }
    }

    /// The body at `time`.
    pub fn at(&self, time: f64) -> Solid {
        match self.end {
            Some((h, end)) if h == time => end,
            _ => self.unturned_at(time).displaced(Vec3::zeros(), self.turn_until(time)),
        }
    }

    /// The same, but a sphere is not turned: that costs a sine and changes no contact.
    pub fn shape_at(&self, time: f64) -> Solid {
        if matches!(self.start.shape, Shape::Sphere { .. }) { self.unturned_at(time) } else { self.at(time) }
    }

    fn unturned_at(&self, time: f64) -> Solid {
        let s = time - self.since;
        Solid {
            position: self.start.position + (self.start.velocity + self.bend * s) * s,
            velocity: self.start.velocity + self.acceleration * s,
            spin: self.start.spin + self.angular_acceleration * s,
            ..self.start
        }
    }

    fn turn_until(&self, time: f64) -> Vec3 {
        let s = time - self.since;
        (self.start.spin + self.angular_acceleration * (s / 2.0)) * s
    }

    /// Carries on from a new state at `time`, under the same forces.
    pub fn restart(&mut self, time: f64, start: Solid) {
        (self.since, self.start, self.end) = (time, start, None);
    }

    /// dx/ds, which is the velocity only for a method that is exact for a constant force.
    fn slope_at(&self, time: f64) -> Vec3 {
        self.start.velocity + self.bend * (2.0 * (time - self.since))
    }

    /// The acceleration that the forces give to the bit of the body at `arm` from its centre.
    pub fn acceleration_at(&self, arm: Vec3) -> Vec3 {
        self.acceleration + self.angular_acceleration.cross(&arm)
    }

    /// All the room that the body can touch until `horizon`. A parabola stays within the
    /// triangle of its two ends and the point where their tangents cross.
    pub fn reach(&self, horizon: f64) -> Bounds {
        let crossing = self.start.position + self.start.velocity * ((horizon - self.since) / 2.0);
        let corners = [crossing, self.unturned_at(horizon).position];
        let centers = corners.into_iter().map(Bounds::at).fold(Bounds::at(self.start.position), Bounds::join);
        centers.padded(self.start.shape.outer_radius() * (1.0 + TOUCHING))
    }
}

/// The path of every body during one flight.
pub struct Paths {
    /// How long the flight lasts.
    pub duration: f64,
    pub moving: Vec<Path>,
}

impl Paths {
    pub fn new(start: &[Solid], end: &[Solid], duration: f64) -> Paths {
        let moving = start.iter().zip(end).map(|(start, end)| Path::new(*start, *end, duration)).collect();
        Paths { duration, moving }
    }

    /// The paths of two bodies, either of which may be fixed.
    pub fn of(&self, bodies: &[Body], pair: [usize; 2]) -> [Path; 2] {
        pair.map(|index| {
            self.moving.get(index).copied().unwrap_or_else(|| Path::still((&bodies[index]).into()))
        })
    }

    /// The moving bodies at `time`.
    pub fn all_at(&self, time: f64) -> Vec<Solid> {
        self.moving.iter().map(|path| path.at(time)).collect()
    }
}

/// The first time from `now` to `horizon` at which the gap between two bodies falls to `floor`.
/// A gap that is below the floor already may not get any smaller.
///
/// Convex shapes lie on either side of a plane across their nearest points. Along its normal n
/// the gap after a time s is therefore at least
///
/// ```text
/// gap + (n·Δv)·s + (n·Δb)·s²
/// ```
///
/// Nothing can happen before that reaches the floor, so we go there and look again. This never
/// steps over an impact, however fast the bodies or thin the wall, and it converges as Newton's
/// method does. Against a flat face the first guess is exact.
pub fn first_contact([a, b]: &[Path; 2], now: f64, horizon: f64, mut floor: f64) -> Option<f64> {
    let mut time = now;
    for _ in 0..64 {
        let (solid_a, solid_b) = (a.shape_at(time), b.shape_at(time));
        let touch = *touches(&solid_a, &solid_b, f64::INFINITY).first()?;
        if time == now {
            floor = floor.min(touch.gap);
        }
        let (slope_a, slope_b) = (a.slope_at(time), b.slope_at(time));
        let height = touch.gap - floor;
        let rate = touch.normal.dot(&(slope_b - slope_a));
        let bend = touch.normal.dot(&(b.bend - a.bend));

        // Positions far from the origin are rounded more coarsely.
        let blur = 4.0 * f64::EPSILON * (pair_size(&solid_a, &solid_b) + touch.point.amax());
        if height <= blur && rate < -ROUNDING * (slope_a.amax() + slope_b.amax()) {
            return Some(time);
        }
        let wait = first_root(height.max(blur), rate, bend)?;
        if time + wait > horizon {
            return None;
        } else if time + wait == time {
            break;
        }
        time += wait;
    }
    Some(time)
}

/// The smallest s > 0 with c + b·s + a·s² = 0, given c > 0. Each branch is the form of the
/// quadratic formula that does not subtract nearly equal numbers.
fn first_root(c: f64, b: f64, a: f64) -> Option<f64> {
    let root = (b * b - 4.0 * a * c).sqrt();
    let s = if b <= 0.0 { 2.0 * c / (root - b) } else { -(b + root) / (2.0 * a) };
    (s > 0.0 && s.is_finite()).then_some(s)
}
