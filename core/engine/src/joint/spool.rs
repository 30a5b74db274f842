//! A rope from one body's centre that is wound on a drum.
//!
//! Seen from the drum, the rope's end p moves on an involute of the winding, whose radius is ρ. The straight
//! part has the length ℓ = √(|p|² − ρ²), and its shadow across the axis has ℓ⊥. With t the unit vector along
//! that shadow, and n the winding's normal where the rope leaves it at the angle ψ,
//!
//! ```text
//! C = L − f        f = ℓ + ρ·ψ
//! ∇f = t + p/ℓ − p⊥/ℓ⊥
//! f̈ = ∇f·p̈ + (n·ṗ)²/ℓ⊥ + (|ṗ|² − ℓ̇²)/ℓ − (|ṗ⊥|² − ℓ̇⊥²)/ℓ⊥
//! ```
//!
//! While the rope is square to the axis, the last two terms of each line cancel. The drum's frame turns, so
//! p̈ has the Coriolis and centrifugal parts.

use forcelab_sdk::{Mounting, Vec3};

use super::measure::Measure;
use crate::constraint::row::Spatial;
use crate::geometry::Solid;

#[derive(Clone, Copy)]
pub struct Spool {
    /// L, the length of the rope.
    pub length: f64,
    pub mounting: Mounting,
}

impl Spool {
    /// p, the rope's free end as seen from the drum.
    fn end(&self, [body, drum]: [&Solid; 2]) -> Vec3 {
        self.mounting.frames[1].inverse() * (drum.in_own_frame(body.position) - self.mounting.anchors[1])
    }

    pub fn measure(&self, ends @ [body, drum]: [&Solid; 2]) -> Measure {
        let (frame, p) = (drum.rotation * self.mounting.frames[1], self.end(ends));
        let (arm, flat) = (body.position - drum.position, |vector: Vec3| vector.xy().push(0.0));
        let seen = body.velocity - drum.velocity - drum.spin.cross(&arm);
        let (rate, (_, leaves, span)) = (frame.inverse() * seen, self.mounting.unwound(p));

        // For ℓ or ℓ⊥: its gradient, and its part of f̈.
        let straight = |p: Vec3, rate: Vec3| {
            let length = (p - leaves).norm().max(1e-9 * self.length);
            (p / length, (rate.norm_squared() - (p.dot(&rate) / length).powi(2)) / length, length)
        };
        let (whole, shadow) = (straight(p, rate), straight(flat(p), flat(rate)));
        let gradient = frame * ((flat(p) - leaves) / shadow.2 + whole.0 - shadow.0);
        let turning = -drum.spin.cross(&(2.0 * seen + drum.spin.cross(&arm)));
        let bending = leaves.normalize().dot(&rate).powi(2) / shadow.2 + whole.1 - shadow.1;
        Measure {
            gap: self.length - span,
            jacobian: [Spatial { linear: -gradient, angular: Vec3::zeros() }, Spatial::at(arm, gradient)],
            drift: 0.0,
            curvature: -gradient.dot(&turning) - bending,
            bend: 1.0 / whole.2,
        }
    }

    pub fn follow(&mut self, ends: [&Solid; 2]) {
        self.mounting.coordinate = self.mounting.unwound(self.end(ends)).0;
    }
}
