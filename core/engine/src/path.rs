//! Where a body is at each instant within a step.

use std::rc::Rc;

use forcelab_sdk::Vec3;

use crate::geometry::{Bounds, Solid, TOUCHING};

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
pub struct Path<'a> {
    pub start: &'a Solid,
    pub course: &'a Course,
    /// The flight's own end, which is kept to the last bit until something changes the course.
    end: &'a Solid,
}

/// How a path goes on from its start.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// When the body is at its start, counted from the start of the flight.
    since: f64,
    /// When it is at the flight's own end, unless it has been turned from that.
    until: Option<f64>,
    /// Of the ball that holds the body.
    pub radius: f64,
    pub bend: Vec3,
    acceleration: Vec3,
    pub angular_acceleration: Vec3,
}

/// The course of a fixed body. Only a hole has a velocity.
const STEADY: Course = {
    let zero = Vec3::new(0.0, 0.0, 0.0);
    Course {
        since: 0.0,
        until: None,
        radius: f64::INFINITY,
        bend: zero,
        acceleration: zero,
        angular_acceleration: zero,
    }
};

impl Course {
    #[inline]
    fn new(start: &Solid, end: &Solid, h: f64) -> Course {
        let per_time = 1.0 / h;
        Course {
            since: 0.0,
            until: Some(h),
            radius: start.shape.outer_radius(),
            bend: (end.position - start.position - start.velocity * h) * (per_time * per_time),
            acceleration: (end.velocity - start.velocity) * per_time,
            angular_acceleration: (end.spin - start.spin) * per_time,
        }
    }
}

impl Path<'_> {
    /// The body at `time`.
    pub fn at(&self, time: f64) -> Solid {
        match self.course.until == Some(time) {
            true => *self.end,
            false => self.unturned_at(time).displaced(Vec3::zeros(), self.turn_until(time)),
        }
    }

    /// The same, but only a box is turned: that costs a sine, and changes no contact of a sphere.
    #[inline]
    pub fn shape_at(&self, time: f64) -> Solid {
        if self.start.is_box() { self.at(time) } else { self.unturned_at(time) }
    }

    #[inline]
    fn unturned_at(&self, time: f64) -> Solid {
        let (velocity, spin) = self.motion_at(time);
        Solid { position: self.position_at(time), velocity, spin, ..*self.start }
    }

    #[inline]
    pub fn position_at(&self, time: f64) -> Vec3 {
        let s = time - self.course.since;
        self.start.position + (self.start.velocity + self.course.bend * s) * s
    }

    /// The velocity and the spin.
    #[inline]
    pub fn motion_at(&self, time: f64) -> (Vec3, Vec3) {
        let Course { since, acceleration, angular_acceleration, .. } = self.course;
        let s = time - since;
        (self.start.velocity + acceleration * s, self.start.spin + angular_acceleration * s)
    }

    fn turn_until(&self, time: f64) -> Vec3 {
        let s = time - self.course.since;
        (self.start.spin + self.course.angular_acceleration * (s / 2.0)) * s
    }

    /// dx/ds, which is the velocity only for a method that is exact for a constant force.
    #[inline]
    pub fn slope_at(&self, time: f64) -> Vec3 {
        self.start.velocity + self.course.bend * (2.0 * (time - self.course.since))
    }

    /// The acceleration that the forces give to the bit of the body at `arm` from its centre.
    pub fn acceleration_at(&self, arm: Vec3) -> Vec3 {
        self.course.acceleration + self.course.angular_acceleration.cross(&arm)
    }

    /// All the room that the body can touch until `horizon`. A parabola stays within the
    /// triangle of its two ends and the point where their tangents cross.
    #[inline]
    pub fn reach(&self, horizon: f64) -> Bounds {
        let crossing = self.start.position + self.start.velocity * ((horizon - self.course.since) / 2.0);
        let ends = Bounds::at(self.start.position).join(Bounds::at(self.position_at(horizon)));
        ends.join(Bounds::at(crossing)).padded(self.course.radius * (1.0 + TOUCHING))
    }
}

/// The path of every body during one flight.
pub struct Paths {
    /// How long the flight lasts.
    pub duration: f64,
    starts: Vec<Solid>,
    ends: Vec<Solid>,
    courses: Vec<Course>,
    fixed: Rc<[Solid]>,
}

impl Paths {
    /// From where the moving bodies start and end.
    pub fn new(starts: Vec<Solid>, ends: Vec<Solid>, fixed: Rc<[Solid]>, duration: f64) -> Paths {
        let courses =
            starts.iter().zip(&ends).map(|(start, end)| Course::new(start, end, duration)).collect();
        Paths { duration, starts, ends, courses, fixed }
    }

    /// How many bodies move.
    pub fn moving(&self) -> usize {
        self.starts.len()
    }

    /// Where the moving bodies start.
    pub fn starts(&self) -> &[Solid] {
        &self.starts
    }

    /// The path of any body, moving or fixed.
    #[inline]
    pub fn of(&self, index: usize) -> Path<'_> {
        match self.starts.get(index) {
            Some(start) => Path { start, course: &self.courses[index], end: &self.ends[index] },
            None => {
                let start = &self.fixed[index - self.starts.len()];
                Path { start, course: &STEADY, end: start }
            }
        }
    }

    #[inline]
    pub fn of_pair(&self, [a, b]: [usize; 2]) -> [Path<'_>; 2] {
        [self.of(a), self.of(b)]
    }

    /// Sends a body to another end.
    pub fn reroute(&mut self, index: usize, end: &Solid) {
        (self.courses[index], self.ends[index]) =
            (Course::new(&self.starts[index], end, self.duration), *end);
    }

    /// Lets a body carry on from a new state at `time`, under the same forces.
    pub fn restart(&mut self, index: usize, time: f64, start: Solid) {
        (self.courses[index].since, self.courses[index].until, self.starts[index]) = (time, None, start);
    }

    /// The moving bodies at `time`.
    pub fn all_at(&self, time: f64) -> Vec<Solid> {
        (0..self.moving()).map(|index| self.of(index).at(time)).collect()
    }

    /// The same, for paths that are no longer needed.
    pub fn end_at(mut self, time: f64) -> Vec<Solid> {
        for index in 0..self.moving() {
            if self.courses[index].until != Some(time) {
                self.ends[index] = self.of(index).at(time);
            }
        }
        self.ends
    }
}

/// Two bodies at `time`, as [`Path::shape_at`] gives them.
#[inline]
pub fn shapes_at([a, b]: &[Path; 2], time: f64) -> [Solid; 2] {
    [a.shape_at(time), b.shape_at(time)]
}
