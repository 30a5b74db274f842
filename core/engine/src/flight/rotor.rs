//! A body's rotation, as three more coordinates for the integrator.
//!
//! An integrator can only add vectors, and rotations do not add. So it is given the rotation
//! vector θ (axis times angle) since the start of the flight. The rate of θ is not quite ω:
//!
//! ```text
//! θ̇ = K·ω = ω − θ × ω / 2 + c·θ × (θ × ω)        c = (1 − (|θ|/2)·cot(|θ|/2)) / |θ|²
//! ```
//!
//! With that kept exact, every method turns a body at its own order.

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, Rotation, State, Vec3, Vector, libm};

use crate::coordinates::{set_triple, triple};
use crate::geometry::{Solid, rotation_by};
use crate::spin::Inertia;

pub struct Rotor {
    /// The body, among those that are flown.
    pub body: usize,
    /// Its group of three, among the coordinates.
    pub slot: usize,
    pub start: Rotation,
    inertia: Inertia,
    /// The coordinates are θ times this, so that like all the others they are lengths.
    radius: f64,
}

impl Rotor {
    pub fn new(body: usize, slot: usize, of: &Body, solid: &Solid) -> Rotor {
        Rotor {
            body,
            slot,
            start: solid.rotation,
            inertia: Inertia::of(of),
            radius: solid.shape.outer_radius(),
        }
    }

    /// The orientation and ω.
    pub fn read(&self, x: &Vector, v: &Vector) -> (Rotation, Vec3) {
        let theta = self.part(x);
        if theta == Vec3::zeros() {
            return (self.start, self.part(v));
        }
        let mut rotation = rotation_by(theta) * self.start;
        rotation.renormalize_fast();
        (rotation, k(theta).try_inverse().unwrap_or_else(Matrix3::identity) * self.part(v))
    }

    /// The reverse of [`read`](Self::read).
    pub fn write(&self, state: &mut State, rotation: Rotation, spin: Vec3) {
        if rotation == self.start {
            set_triple(&mut state.x, self.slot, Vec3::zeros());
            return set_triple(&mut state.v, self.slot, spin * self.radius);
        }
        let turn = rotation / self.start;
        let (sine, cosine) = (turn.imag().norm(), turn.scalar());
        let theta =
            if sine > 0.0 { turn.imag() * (2.0 * libm::atan2(sine, cosine) / sine) } else { Vec3::zeros() };
        set_triple(&mut state.x, self.slot, theta * self.radius);
        set_triple(&mut state.v, self.slot, k(theta) * spin * self.radius);
    }

    /// ω̇, before any joint has had its say.
    pub fn spin_rate(&self, rotation: Rotation, spin: Vec3, torque: Vec3) -> Vec3 {
        self.inertia.spin_rate(rotation, spin, torque)
    }

    /// Writes θ̈ = K·ω̇ + K̇·ω.
    pub fn accelerate(&self, x: &Vector, v: &Vector, spin: Vec3, spin_rate: Vec3, a: &mut Vector) {
        let (theta, rate) = (self.part(x), self.part(v));
        let (c, c_slope) = c(theta.norm_squared());
        let (across, across_rate) = (theta.cross(&spin), rate.cross(&spin));
        let k_rate = -across_rate / 2.0
            + c * (rate.cross(&across) + theta.cross(&across_rate))
            + c_slope * 2.0 * theta.dot(&rate) * theta.cross(&across);
        set_triple(a, self.slot, (k(theta) * spin_rate + k_rate) * self.radius);
    }

    /// Writes the change of θ̇ that an angular impulse gives.
    pub fn kick(&self, x: &Vector, change: &mut Vector, impulse: Vec3) {
        if impulse != Vec3::zeros() {
            let rotation = rotation_by(self.part(x)) * self.start;
            self.write_spin(x, change, self.inertia.divide(rotation, impulse));
        }
    }

    /// Writes the θ̇ that goes with this ω.
    pub fn write_spin(&self, x: &Vector, v: &mut Vector, spin: Vec3) {
        set_triple(v, self.slot, k(self.part(x)) * spin * self.radius);
    }

    /// The orientation and ω after turning freely for a time h.
    pub fn tumble(&self, state: &State, h: f64) -> (Rotation, Vec3) {
        let (rotation, spin) = self.read(&state.x, &state.v);
        self.inertia.tumble(rotation, spin, h)
    }

    /// θ from x, or θ̇ from v.
    fn part(&self, vector: &Vector) -> Vec3 {
        triple(vector, self.slot) / self.radius
    }
}

/// K, the matrix that turns ω into θ̇.
fn k(theta: Vec3) -> Matrix3<f64> {
    // θ × (θ × ω) = θ·(θ·ω) − |θ|²·ω
    let (q, c) = (theta.norm_squared(), c(theta.norm_squared()).0);
    Matrix3::from_diagonal_element(1.0 - c * q) - theta.cross_matrix() / 2.0 + theta * (theta * c).transpose()
}

/// c as a function of q = |θ|², and dc/dq. Near zero the formula is 0/0, so there it is a series.
fn c(q: f64) -> (f64, f64) {
    if q < 0.1 {
        let terms = [
            1.0 / 12.0,
            1.0 / 720.0,
            1.0 / 30_240.0,
            1.0 / 1_209_600.0,
            1.0 / 47_900_160.0,
            691.0 / 1_307_674_368_000.0,
        ];
        return terms
            .iter()
            .rev()
            .fold((0.0, 0.0), |(value, slope), term| (value * q + term, slope * q + value));
    }
    let half = q.sqrt() / 2.0;
    let value = (1.0 - half / libm::tan(half)) / q;
    (value, (1.0 / libm::sin(half).powi(2) - 1.0 / (half * libm::tan(half))) / (8.0 * q) - value / q)
}
