//! The two conditions from which hinges, rails, balls and welds are made.
//!
//! | joint | offsets | squares |
//! | --- | --- | --- |
//! | Ball | 3 | |
//! | Hinge | 3 | 2, which keep the axes in line |
//! | Rail | 2, across the axis | 3 |
//! | Weld | 3 | 3 |

use forcelab_sdk::Vec3;

use super::measure::Measure;
use crate::constraint::row::Spatial;
use crate::geometry::Solid;

/// How far the second body's anchor is from the first's along a unit vector u. With d the vector between the
/// anchors, which are at the arms r₁ and r₂, and u fixed in the first body,
///
/// ```text
/// C = u·d
/// Ċ = u·ḋ + (ω₁ × u)·d          so J = (−u, −(r₁ + d) × u, u, r₂ × u)
/// J̇·v = u·(ω₂ × (ω₂ × r₂) − ω₁ × (ω₁ × r₁)) + 2·(ω₁ × u)·ḋ + (ω₁ × (ω₁ × u))·d
/// ```
///
/// Where all three offsets are kept at zero, any three axes will do, and u is one of the world's.
#[derive(Clone, Copy)]
pub struct Offset {
    /// r₁ and r₂, each in its own body's frame.
    pub anchors: [Vec3; 2],
    /// u, in the first body's frame if it `turns`.
    pub axis: Vec3,
    pub turns: bool,
}

impl Offset {
    pub fn measure(&self, [a, b]: [&Solid; 2]) -> Measure {
        let arms = [a.rotation * self.anchors[0], b.rotation * self.anchors[1]];
        let turning = [a.spin.cross(&arms[0]), b.spin.cross(&arms[1])];
        let (d, d_rate) =
            (b.position + arms[1] - a.position - arms[0], b.velocity + turning[1] - a.velocity - turning[0]);
        let (u, spin, lever) = match self.turns {
            true => (a.rotation * self.axis, a.spin, arms[0] + d),
            false => (self.axis, Vec3::zeros(), arms[0]),
        };
        let (u_rate, inwards) = (spin.cross(&u), b.spin.cross(&turning[1]) - a.spin.cross(&turning[0]));
        Measure {
            gap: u.dot(&d),
            jacobian: [-Spatial::at(lever, u), Spatial::at(arms[1], u)],
            curvature: u.dot(&inwards) + 2.0 * u_rate.dot(&d_rate) + spin.cross(&u_rate).dot(&d),
            ..Measure::default()
        }
    }
}

/// Keeps a vector u of the first body square to a vector w of the second.
///
/// ```text
/// C = u·w
/// Ċ = (ω₂ − ω₁)·(w × u)         so J = (0, −w × u, 0, w × u)
/// J̇·v = (ω₂ − ω₁)·((ω₂ × w) × u + w × (ω₁ × u))
/// ```
#[derive(Clone, Copy)]
pub struct Square {
    /// u and w, each in its own body's frame. The length of u is the joint's size, so that C is a length.
    pub axes: [Vec3; 2],
}

impl Square {
    pub fn measure(&self, [a, b]: [&Solid; 2]) -> Measure {
        let (u, w) = (a.rotation * self.axes[0], b.rotation * self.axes[1]);
        let about = Spatial { linear: Vec3::zeros(), angular: w.cross(&u) };
        Measure {
            gap: u.dot(&w),
            jacobian: [-about, about],
            curvature: (b.spin - a.spin).dot(&(b.spin.cross(&w).cross(&u) + w.cross(&a.spin.cross(&u)))),
            ..Measure::default()
        }
    }
}
