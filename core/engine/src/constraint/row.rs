//! One row of the constraint system, and the bodies that it acts on.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, Vec3};

use crate::geometry::Solid;
use crate::spin::Inertia;

/// Six numbers for one body: a velocity with a spin, a force with a torque, an impulse with an
/// angular impulse, or one body's half of a Jacobian.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spatial {
    pub linear: Vec3,
    pub angular: Vec3,
}

impl Spatial {
    /// A force or an impulse that acts at `arm` from the centre of mass, with its moment.
    #[inline]
    pub fn at(arm: Vec3, linear: Vec3) -> Spatial {
        Spatial { linear, angular: arm.cross(&linear) }
    }

    /// The velocity and spin of a solid.
    #[inline]
    pub fn velocity_of(solid: &Solid) -> Spatial {
        Spatial { linear: solid.velocity, angular: solid.spin }
    }

    /// Its parts that keep a body in a plane of constant z.
    #[inline]
    pub fn flattened(self) -> Spatial {
        Spatial { linear: self.linear.xy().push(0.0), angular: Vec3::z() * self.angular.z }
    }

    #[inline]
    pub fn dot(&self, other: &Spatial) -> f64 {
        self.linear.dot(&other.linear) + self.angular.dot(&other.angular)
    }
}

impl Add for Spatial {
    type Output = Spatial;

    #[inline]
    fn add(self, other: Spatial) -> Spatial {
        Spatial { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl AddAssign for Spatial {
    #[inline]
    fn add_assign(&mut self, other: Spatial) {
        *self = *self + other;
    }
}

impl Sub for Spatial {
    type Output = Spatial;

    #[inline]
    fn sub(self, other: Spatial) -> Spatial {
        self + -other
    }
}

impl Neg for Spatial {
    type Output = Spatial;

    #[inline]
    fn neg(self) -> Spatial {
        Spatial { linear: -self.linear, angular: -self.angular }
    }
}

impl Mul<f64> for Spatial {
    type Output = Spatial;

    #[inline]
    fn mul(self, factor: f64) -> Spatial {
        Spatial { linear: self.linear * factor, angular: self.angular * factor }
    }
}

/// A body as impulses see it. The default stands for every fixed body: nothing moves it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolverBody {
    pub velocity: Spatial,
    pub inverse_mass: f64,
    /// In the world's frame.
    pub inverse_inertia: Matrix3<f64>,
}

impl SolverBody {
    /// A moving body, when it is placed and moving as `solid` is.
    #[inline]
    pub fn new(body: &Body, solid: &Solid) -> SolverBody {
        SolverBody {
            velocity: Spatial::velocity_of(solid),
            inverse_mass: body.inverse_mass(),
            inverse_inertia: Inertia::of(body).inverse_in_world(solid),
        }
    }

    /// M⁻¹ times an impulse: the change of velocity that the impulse gives.
    #[inline]
    pub fn response(&self, impulse: &Spatial) -> Spatial {
        Spatial {
            linear: impulse.linear * self.inverse_mass,
            angular: self.inverse_inertia * impulse.angular,
        }
    }

    #[inline]
    pub fn apply(&mut self, impulse: Spatial) {
        self.velocity += self.response(&impulse);
    }
}

// ANCHOR: row
/// One constraint on two bodies: J·v = bias, unless the impulse is at its lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Indices into the problem's bodies.
    pub bodies: [usize; 2],
    /// J: six numbers for each body.
    pub jacobian: [Spatial; 2],
    /// The rate that the constraint should have.
    pub bias: f64,
    /// The least that the impulse may be: zero for a contact or a rope, and −∞ for a rod.
    pub lower_bound: f64,
    /// λ: all the impulse that the row has given so far.
    pub impulse: f64,
    /// 1/(J·M⁻¹·Jᵀ): the impulse that changes the rate by one unit.
    pub effective_mass: f64,
}

impl Row {
    /// J·v.
    #[inline]
    pub fn rate(&self, bodies: &[SolverBody]) -> f64 {
        let [a, b] = self.bodies;
        self.jacobian[0].dot(&bodies[a].velocity) + self.jacobian[1].dot(&bodies[b].velocity)
    }

    /// Replaces the impulse, and changes the velocities by M⁻¹·Jᵀ·Δλ to match.
    #[inline(always)]
    pub fn set_impulse(&mut self, bodies: &mut [SolverBody], impulse: f64) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        bodies[self.bodies[0]].apply(self.jacobian[0] * change);
        bodies[self.bodies[1]].apply(self.jacobian[1] * change);
    }

    /// The impulse that would satisfy this row if it were the only one.
    #[inline]
    pub fn wanted_impulse(&self, bodies: &[SolverBody]) -> f64 {
        (self.impulse + self.effective_mass * (self.bias - self.rate(bodies))).max(self.lower_bound)
    }
    // ANCHOR_END: row

    /// A row with no bias and no impulse yet, which can only push.
    #[inline]
    pub fn new(bodies: &[SolverBody], pair: [usize; 2], jacobian: [Spatial; 2]) -> Row {
        let mut row =
            Row { bodies: pair, jacobian, bias: 0.0, lower_bound: 0.0, impulse: 0.0, effective_mass: 0.0 };
        let response = row.coupling(&row, bodies);
        row.effective_mass = if response > 0.0 { 1.0 / response } else { 0.0 };
        row
    }

    /// The entry of J·M⁻¹·Jᵀ for this row and another on the same two bodies.
    #[inline]
    pub fn coupling(&self, other: &Row, bodies: &[SolverBody]) -> f64 {
        let of =
            |side: usize| self.jacobian[side].dot(&bodies[self.bodies[side]].response(&other.jacobian[side]));
        of(0) + of(1)
    }

    /// How far the row is from satisfied, as a speed.
    pub fn residual(&self, bodies: &[SolverBody]) -> f64 {
        let change = self.wanted_impulse(bodies) - self.impulse;
        if change == 0.0 { 0.0 } else { change.abs() / self.effective_mass }
    }
}

/// The kinetic energy of a body which is turned as `solid` is, and has this `velocity`.
#[inline]
pub fn kinetic_energy(body: &Body, solid: &Solid, velocity: Spatial) -> f64 {
    let spin = if solid.is_oriented() {
        solid.rotation.inverse_transform_vector(&velocity.angular)
    } else {
        velocity.angular
    };
    (body.mass * velocity.linear.norm_squared() + (body.inertia() * spin).dot(&spin)) / 2.0
}
