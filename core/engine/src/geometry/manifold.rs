//! The points at which two solids touch.

use arrayvec::ArrayVec;
use forcelab_sdk::Vec3;

use super::Solid;

/// Two bodies touch when their gap is under this fraction of their size.
pub const TOUCHING: f64 = 1e-3;

/// An axis must be better than an earlier one by this fraction of size, or rounding would make
/// a resting body flicker between them.
pub const PREFERENCE: f64 = 1e-5;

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

/// As many of `all` the points of a pair of this `size` as a manifold holds. Those are the deepest, but if
/// too many are level with the deepest, each next point is the furthest from those that have been chosen.
pub fn choose(mut all: Vec<Touch>, size: f64) -> Manifold {
    let mut chosen = Manifold::new();
    if all.len() <= chosen.capacity() {
        return all.into_iter().collect();
    }
    // Where rounding would decide, the earlier point wins, so that a body at rest keeps its points.
    let mut take_best = |all: &mut Vec<Touch>, score: &dyn Fn(&Touch, &Manifold) -> f64| {
        let scores = all.iter().map(|touch| score(touch, &chosen)).enumerate();
        let best = scores.reduce(|best, next| if next.1 > best.1 + 1e-9 * size { next } else { best });
        chosen.extend(best.map(|(index, _)| all.remove(index)));
    };
    let level = all.iter().map(|touch| touch.gap).fold(f64::INFINITY, f64::min).max(0.0) + TOUCHING * size;
    take_best(&mut all, &|touch, _| -touch.gap);
    for _ in 1..Manifold::new().capacity() {
        take_best(&mut all, &|touch, chosen| match touch.gap <= level {
            true => chosen.iter().map(|old| (old.point - touch.point).norm()).fold(f64::INFINITY, f64::min),
            false => level - touch.gap,
        });
    }
    chosen
}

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
