//! Where a body is at each instant within a flight.

use forcelab_sdk::{Body, Vec3};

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
    /// The integrator's own end, to the last bit.
    pub end: &'a Solid,
}

/// How a path goes on from its start.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// When the body is at its start and at its end, counted from the start of the flight.
    pub since: f64,
    pub until: f64,
    /// The radius of the ball that holds the body.
    pub radius: f64,
    pub bend: Vec3,
    acceleration: Vec3,
    pub angular_acceleration: Vec3,
}

/// The course of a fixed body that is not driven. Such a body stands still, unless it is a ground whose hole
/// moves at a steady velocity.
const STEADY: Course = {
    let zero = Vec3::new(0.0, 0.0, 0.0);
    Course {
        since: 0.0,
        until: f64::INFINITY,
        radius: f64::INFINITY,
        bend: zero,
        acceleration: zero,
        angular_acceleration: zero,
    }
};

impl Course {
    #[inline]
    fn new(start: &Solid, end: &Solid, since: f64, until: f64) -> Course {
        let h = until - since;
        let per_time = 1.0 / h;
        Course {
            since,
            until,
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
        match self.course.until == time {
            true => *self.end,
            false => self.unturned_at(time).displaced(Vec3::zeros(), self.turn_until(time)),
        }
    }

    /// The body at `time`, but a ball or a point is not turned. Turning it would cost time, and would change
    /// none of its contacts.
    #[inline]
    pub fn shape_at(&self, time: f64) -> Solid {
        if self.start.is_oriented() || self.start.shape.is_endless() {
            self.at(time)
        } else {
            self.unturned_at(time)
        }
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
    fn motion_at(&self, time: f64) -> (Vec3, Vec3) {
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

    /// All the room that the body can touch on its path. A parabola stays within the
    /// triangle of its two ends and the point where their tangents cross.
    #[inline]
    pub fn reach(&self) -> Bounds {
        let crossing =
            self.start.position + self.start.velocity * ((self.course.until - self.course.since) / 2.0);
        let ends = Bounds::at(self.start.position).join(Bounds::at(self.end.position));
        ends.join(Bounds::at(crossing)).padded(self.course.radius * (1.0 + TOUCHING))
    }
}

/// The path of every body. Each has its own clock, so an impact changes only the paths of its bodies.
#[derive(Default)]
pub struct Paths {
    starts: Vec<Solid>,
    ends: Vec<Solid>,
    courses: Vec<Course>,
    /// The fixed bodies, and then a point that stands for the ground under a track.
    fixed: Vec<Solid>,
    /// For each fixed body that is driven, its course and its end. The list is empty if none is.
    driven: Vec<Option<(Course, Solid)>>,
    /// The fixed bodies that are grounds, whose holes may move.
    grounds: Vec<usize>,
}

impl Paths {
    /// With every body at its start at time zero, and no way to go yet.
    pub fn new(starts: Vec<Solid>, mut fixed: Vec<Solid>) -> Paths {
        fixed.push((&Body::point()).into());
        let still = |start: &Solid| Course { radius: start.shape.outer_radius(), ..STEADY };
        let grounds = (0..fixed.len()).filter(|&index| fixed[index].is_ground()).collect();
        Paths {
            courses: starts.iter().map(still).collect(),
            ends: starts.clone(),
            starts,
            fixed,
            driven: Vec::new(),
            grounds,
        }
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
    #[inline(always)]
    pub fn of(&self, index: usize) -> Path<'_> {
        match self.starts.get(index) {
            Some(start) => Path { start, course: &self.courses[index], end: &self.ends[index] },
            None => {
                let start = &self.fixed[index - self.starts.len()];
                match self.driven.get(index - self.starts.len()) {
                    Some(Some((course, end))) => Path { start, course, end },
                    _ => Path { start, course: &STEADY, end: start },
                }
            }
        }
    }

    #[inline(always)]
    pub fn of_pair(&self, [a, b]: [usize; 2]) -> [Path<'_>; 2] {
        [self.of(a), self.of(b)]
    }

    /// Sends a body from its start to `end`, where it arrives at the time `until`.
    #[inline]
    pub fn route(&mut self, index: usize, until: f64, end: &Solid) {
        let since = self.courses[index].since;
        (self.courses[index], self.ends[index]) = (Course::new(&self.starts[index], end, since, until), *end);
    }

    /// Sends a driven body from `start`, where it is as the flight begins, to `end`, where it is at `until`.
    pub fn drive(&mut self, index: usize, start: Solid, end: Solid, until: f64) {
        let place = index - self.starts.len();
        self.driven.resize(self.fixed.len(), None);
        (self.fixed[place], self.driven[place]) = (start, Some((Course::new(&start, &end, 0.0, until), end)));
    }

    #[inline]
    pub fn is_driven(&self, index: usize) -> bool {
        self.driven.get(index.wrapping_sub(self.starts.len())).is_some_and(Option::is_some)
    }

    /// Gives a body a new start at `time`. It has no way to go until it is routed or carried on.
    #[inline]
    pub fn restart(&mut self, index: usize, time: f64, start: Solid) {
        let course = &mut self.courses[index];
        (course.since, course.until, self.starts[index]) = (time, f64::INFINITY, start);
    }

    /// Puts another body in a body's place, between two flights.
    pub fn replace(&mut self, index: usize, solid: Solid) {
        (self.starts[index], self.courses[index].radius) = (solid, solid.shape.outer_radius());
    }

    /// When the shorter of a pair's paths ends.
    #[inline]
    pub fn until(&self, [a, b]: [usize; 2]) -> f64 {
        self.of(a).course.until.min(self.of(b).course.until)
    }

    /// Each ground, with its index among all the bodies.
    pub fn grounds(&self) -> impl Iterator<Item = (usize, &Solid)> {
        self.grounds.iter().map(|&index| (self.moving() + index, &self.fixed[index]))
    }

    /// Lets a body go on from its start until `until`, with the accelerations that it had before.
    pub fn carry_on(&mut self, index: usize, until: f64) {
        self.courses[index].until = f64::INFINITY;
        self.ends[index] = self.of(index).at(until);
        self.courses[index].until = until;
    }

    /// Ends a flight of this `duration`: each body's end becomes its start, at time zero.
    pub fn finish(&mut self, duration: f64) {
        std::mem::swap(&mut self.starts, &mut self.ends);
        self.courses.iter_mut().for_each(|course| (course.since, course.until) = (0.0, f64::INFINITY));
        for &index in &self.grounds {
            let hole = &mut self.fixed[index];
            hole.position += hole.velocity * duration;
        }
    }

    /// After a flight of planar bodies, takes away what rounding has moved them out of their planes.
    pub fn flatten(&mut self) {
        for (solid, before) in self.starts.iter_mut().zip(&self.ends) {
            (solid.position.z, solid.velocity.z, solid.spin.x, solid.spin.y) =
                (before.position.z, 0.0, 0.0, 0.0);
        }
    }
}

/// Two bodies at `time`, as [`Path::shape_at`] gives them.
#[inline]
pub fn shapes_at([a, b]: &[Path; 2], time: f64) -> [Solid; 2] {
    [a.shape_at(time), b.shape_at(time)]
}
