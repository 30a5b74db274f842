//! The one motion that a hinge or a rail leaves free, and what may act on it: a stop, friction or a motor.
//!
//! A rail's coordinate q is an [`Offset`] along its axis. A hinge's is the angle about its axis z, so that
//!
//! ```text
//! q̇ = (ω₂ − ω₁)·z
//! ```
//!
//! and J̇·v is zero for as long as the hinge holds. A motor that asks for the rate f(t) keeps
//!
//! ```text
//! C = q − q₀ − ∫f·dt
//! ```
//!
//! at zero. That is a condition on positions like any other, so each integrator keeps its order.

use std::sync::Arc;

use forcelab_sdk::hosting::{Script, nearest_turn};
use forcelab_sdk::{Rotation, Vec3, libm};

use super::bearing::Offset;
use super::measure::Measure;
use crate::constraint::row::Spatial;
use crate::geometry::Solid;

#[derive(Clone)]
pub struct Travel {
    pub freedom: Freedom,
    pub role: Role,
    /// q₀, and the time at which q had that value.
    pub coordinate: f64,
    pub since: f64,
}

#[derive(Clone, Copy)]
pub enum Freedom {
    /// From the joint's frame to each body's, and the length that stands for one radian.
    Turn {
        frames: [Rotation; 2],
        size: f64,
    },
    Slide(Offset),
}

#[derive(Clone)]
pub enum Role {
    /// C = side·(q − at), which may not be negative.
    Stop {
        at: f64,
        side: f64,
    },
    /// C = q − q₀, which stays at zero while the joint sticks.
    Friction,
    Motor {
        script: Arc<dyn Script>,
        joint: usize,
        limits: [f64; 2],
    },
}

impl Freedom {
    /// The length that stands for one unit of q.
    pub fn scale(&self) -> f64 {
        if let Freedom::Turn { size, .. } = self { *size } else { 1.0 }
    }
}

impl Travel {
    pub fn measure(&self, ends: [&Solid; 2], time: f64) -> Measure {
        let q = self.locate(ends);
        let own = match self.role {
            Role::Stop { at, side } => Measure { gap: q.gap - at, ..q }.times(side),
            Role::Friction | Role::Motor { .. } => {
                let [wanted, rate, acceleration] = self.wanted(time);
                Measure { gap: q.gap - wanted, drift: -rate, curvature: q.curvature - acceleration, ..q }
            }
        };
        own.times(self.freedom.scale())
    }

    pub fn follow(&mut self, ends: [&Solid; 2], time: f64) {
        (self.coordinate, self.since) = (self.locate(ends).gap, time);
    }

    /// q, with its derivatives.
    fn locate(&self, ends @ [a, b]: [&Solid; 2]) -> Measure {
        match self.freedom {
            Freedom::Slide(offset) => offset.measure(ends),
            Freedom::Turn { frames, .. } => {
                let (first, second) = (a.rotation * frames[0], b.rotation * frames[1]);
                let (turn, about) =
                    (first.inverse() * second, Spatial { linear: Vec3::zeros(), angular: first * Vec3::z() });
                let gap = nearest_turn(2.0 * libm::atan2(turn.k, turn.w), self.coordinate);
                Measure { gap, jacobian: [-about, about], ..Measure::default() }
            }
        }
    }

    /// The q, q̇ and q̈ that a motor wants. It stands at a limit for as long as it pushes against that.
    pub fn wanted(&self, time: f64) -> [f64; 3] {
        let Role::Motor { script, joint, limits: [least, most] } = &self.role else {
            return [self.coordinate, 0.0, 0.0];
        };
        let [rate, acceleration] = script.motor(*joint, time);
        let free = self.coordinate + integral(&|time| script.motor(*joint, time)[0], self.since, time);
        let rounding = 1e-12 * free.abs().max(self.coordinate.abs()) + 1e-6 * (free - self.coordinate).abs();
        let is_stopped = if rate > 0.0 { free >= most - rounding } else { free <= least + rounding };
        if is_stopped {
            [free.clamp(*least, *most), 0.0, 0.0]
        } else {
            [free.clamp(*least, *most), rate, acceleration]
        }
    }
}

/// ∫f·dt by Lobatto's five-point rule, which is of order 8. A part in which f jumps is halved until it is too
/// short to matter.
fn integral(f: &dyn Fn(f64) -> f64, from: f64, to: f64) -> f64 {
    let rule = |from: f64, to: f64| {
        let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
        let inner = half * (3.0_f64 / 7.0).sqrt();
        half * (9.0 * (f(from) + f(to)) + 49.0 * (f(middle - inner) + f(middle + inner)) + 64.0 * f(middle))
            / 90.0
    };
    let (mut sum, mut start, mut length) = (0.0, from, to - from);
    let enough = 1e-12 * (length * f(from).abs().max(f(to).abs()).max(f((from + to) / 2.0).abs())).abs();
    // A formula that jumps all the time gets no more than this many tries.
    for _ in 0..400 {
        if start == to {
            return sum;
        }
        let end = if length.abs() < (to - start).abs() { start + length } else { to };
        let halves = rule(start, (start + end) / 2.0) + rule((start + end) / 2.0, end);
        if (halves - rule(start, end)).abs() > enough {
            length = (end - start) / 2.0;
        } else {
            (sum, start, length) = (sum + halves, end, 2.0 * length);
        }
    }
    sum + rule(start, to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integral_is_exact_across_a_jump_and_backwards() {
        assert!((integral(&f64::cos, 3.0, 0.5) - (0.5_f64.sin() - 3.0_f64.sin())).abs() < 1e-13);
        assert!((integral(&|t| if t < 0.3 { 2.0 } else { -1.0 }, 0.0, 1.0) + 0.1).abs() < 1e-10);
    }
}
