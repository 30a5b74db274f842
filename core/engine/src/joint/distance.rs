//! Rods, ropes and pulleys: joints that keep a distance.
//!
//! Each end is a point p = x + r of its body, and is pulled along a unit vector d: towards the other
//! end, or towards its side of the pulley. With L the joint's length and ℓ the span of its legs,
//!
//! ```text
//! C = L − ℓ
//! Ċ = Σ d·(v + ω × r)                  so J = (d, r × d) for each end
//! J̇·v = Σ d·(ω × (ω × r)) − Σ u⊥²/ℓ    u⊥ is the velocity across a leg
//! ```
//!
//! A rod keeps C = 0, and a rope C ≥ 0. The force that goes with the row is the tension. The last
//! term is the v²/r of circular motion.

use forcelab_sdk::Vec3;

use super::measure::Measure;
use crate::constraint::row::Spatial;
use crate::geometry::Solid;

#[derive(Clone, Copy)]
pub struct Distance {
    /// L, the length of the rod or rope.
    pub length: f64,
    /// r for each end, in the frame of that end's body.
    pub anchors: [Vec3; 2],
    /// For a pulley, the fixed point from which each end hangs.
    pub over: Option<[Vec3; 2]>,
}

impl Distance {
    /// Whether the joint can turn a body.
    #[inline]
    pub fn has_arms(&self) -> bool {
        self.anchors != [Vec3::zeros(); 2]
    }

    #[inline(always)]
    pub fn measure(&self, [a, b]: [&Solid; 2]) -> Measure {
        let arms = match self.has_arms() {
            true => [a.rotation * self.anchors[0], b.rotation * self.anchors[1]],
            false => self.anchors,
        };
        let places = [a.position + arms[0], b.position + arms[1]];
        let turning = [a.spin.cross(&arms[0]), b.spin.cross(&arms[1])];
        let velocities = [a.velocity + turning[0], b.velocity + turning[1]];
        let inwards = [a.spin.cross(&turning[0]), b.spin.cross(&turning[1])];
        let (span, [first, second], curvature) = match self.over {
            Some(over) => {
                let [first, second] =
                    [0, 1].map(|end| leg(over[end] - places[end], velocities[end], inwards[end]));
                (first.0 + second.0, [first.1, second.1], first.2 + second.2)
            }
            None => {
                let only = leg(places[1] - places[0], velocities[0] - velocities[1], inwards[0] - inwards[1]);
                (only.0, [only.1, -only.1], only.2)
            }
        };
        let jacobian = [Spatial::at(arms[0], first), Spatial::at(arms[1], second)];
        Measure { gap: self.length - span, jacobian, drift: 0.0, curvature, bend: 1.0 / self.length }
    }
}

/// The length of one leg, its d, and its part of J̇·v.
#[inline(always)]
fn leg(leg: Vec3, velocity: Vec3, acceleration: Vec3) -> (f64, Vec3, f64) {
    match leg.norm() {
        0.0 => (0.0, Vec3::zeros(), 0.0),
        length => {
            let along = leg / length;
            (length, along, along.dot(&acceleration) - velocity.cross(&along).norm_squared() / length)
        }
    }
}
