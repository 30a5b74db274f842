//! The points at which two solids touch.

use arrayvec::ArrayVec;
use forcelab_sdk::Vec3;

use super::Solid;

/// Two bodies touch when their gap is under this fraction of their size.
pub const TOUCHING: f64 = 1e-3;

/// One place where two solids are closest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Half-way between the two surfaces.
    pub point: Vec3,
    /// The unit vector from the first solid to the second.
    pub normal: Vec3,
    /// The distance between the surfaces: negative if they overlap.
    pub gap: f64,
    /// Tells this point from the pair's others, from one step to the next.
    pub feature: u32,
}

/// All the points of one pair.
pub type Manifold = ArrayVec<Touch, 8>;

impl Touch {
    /// The velocity of the second solid's surface as seen from the first's.
    #[inline(always)]
    pub(crate) fn relative_velocity(&self, a: &Solid, b: &Solid) -> Vec3 {
        b.surface_velocity(self.point, self.normal) - a.surface_velocity(self.point, self.normal)
    }

    /// How fast the gap is closing: negative if it is opening.
    #[inline(always)]
    pub(crate) fn closing_speed(&self, a: &Solid, b: &Solid) -> f64 {
        -self.relative_velocity(a, b).dot(&self.normal)
    }

    pub(super) fn flipped(self) -> Touch {
        Touch { normal: -self.normal, ..self }
    }
}
