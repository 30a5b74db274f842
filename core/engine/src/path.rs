//! Where a body is at each instant within a step.

use forcelab_sdk::{Body, Vec3};

use crate::contact::TOUCHING;
use crate::geometry::{Bounds, Solid};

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
    pub bend: Vec3,
    acceleration: Vec3,
    pub angular_acceleration: Vec3,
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

    /// For a fixed body. Only a hole has a velocity.
    fn steady(start: Solid) -> Path {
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

    /// The same, but only a box is turned: that costs a sine, and changes no contact of a sphere.
    pub fn shape_at(&self, time: f64) -> Solid {
        if self.start.is_box() { self.at(time) } else { self.unturned_at(time) }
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
    pub fn slope_at(&self, time: f64) -> Vec3 {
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
        pair.map(|index| self.of_one(bodies, index))
    }

    pub fn of_one(&self, bodies: &[Body], index: usize) -> Path {
        self.moving.get(index).copied().unwrap_or_else(|| Path::steady((&bodies[index]).into()))
    }

    /// The moving bodies at `time`.
    pub fn all_at(&self, time: f64) -> Vec<Solid> {
        self.moving.iter().map(|path| path.at(time)).collect()
    }
}
