//! What the solver needs to know of one condition C at one instant.
//!
//! ```text
//! Ċ = J·v + drift
//! C̈ = J·v̇ + curvature
//! ```

use crate::constraint::row::Spatial;
use crate::geometry::Solid;

#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    /// C.
    pub gap: f64,
    /// J: six numbers for each body.
    pub jacobian: [Spatial; 2],
    /// The rate that C would have if both bodies stood still. Only a motor gives it one.
    pub drift: f64,
    /// The part of C̈ that it would have if neither body accelerated.
    pub curvature: f64,
    /// One over the radius of the circle to which it bends a body's path.
    pub bend: f64,
}

impl Measure {
    /// Ċ, with the bodies at `ends`.
    #[inline]
    pub fn rate(&self, [a, b]: [&Solid; 2]) -> f64 {
        self.jacobian[0].dot(&Spatial::velocity_of(a))
            + self.jacobian[1].dot(&Spatial::velocity_of(b))
            + self.drift
    }

    /// The measure of C times a factor.
    pub fn times(self, factor: f64) -> Measure {
        Measure {
            gap: self.gap * factor,
            jacobian: self.jacobian.map(|half| half * factor),
            drift: self.drift * factor,
            curvature: self.curvature * factor,
            bend: self.bend,
        }
    }
}
