//! Boxes along the axes: the cheap test that comes before the exact one.

use forcelab_sdk::{Shape, Vec3};

use super::Solid;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub low: Vec3,
    /// The opposite corner.
    pub high: Vec3,
}

impl Bounds {
    /// Holds nothing, and meets nothing.
    pub const EMPTY: Bounds = Bounds {
        low: Vec3::new(f64::INFINITY, f64::INFINITY, f64::INFINITY),
        high: Vec3::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// Holds one point.
    pub fn at(point: Vec3) -> Bounds {
        Bounds { low: point, high: point }
    }

    /// Holds a solid where it stands. A plane's is endless.
    pub fn of(solid: &Solid) -> Bounds {
        let reach = match solid.shape {
            Shape::Box { size } => solid.rotation.to_rotation_matrix().matrix().abs() * size / 2.0,
            _ if solid.has_faces() => {
                let reach = |sign: f64| Vec3::from_fn(|axis, _| sign * solid.extent(Vec3::ith(axis, sign)));
                return Bounds { low: solid.position + reach(-1.0), high: solid.position + reach(1.0) };
            }
            shape => Vec3::repeat(shape.outer_radius()),
        };
        Bounds { low: solid.position - reach, high: solid.position + reach }
    }

    /// Larger by `margin` on every side.
    pub fn padded(self, margin: f64) -> Bounds {
        Bounds { low: self.low.add_scalar(-margin), high: self.high.add_scalar(margin) }
    }

    /// The smallest that holds both.
    pub fn join(self, other: Bounds) -> Bounds {
        // A bare comparison is one instruction, and `f64::min` is several.
        let (least, most) = (|a, b| if b < a { b } else { a }, |a, b| if b > a { b } else { a });
        Bounds { low: self.low.zip_map(&other.low, least), high: self.high.zip_map(&other.high, most) }
    }

    /// Whether the two share a point.
    pub(crate) fn meets(&self, other: &Bounds) -> bool {
        // Asking all six questions is quicker than guessing wrongly which will settle it.
        (0..3).fold(true, |all, axis| {
            all & (self.low[axis] <= other.high[axis]) & (other.low[axis] <= self.high[axis])
        })
    }

    /// Whether all of `other` is inside.
    pub fn holds(&self, other: &Bounds) -> bool {
        (0..3).all(|axis| self.low[axis] <= other.low[axis] && other.high[axis] <= self.high[axis])
    }

    /// The eight corners.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            Vec3::from_fn(|axis, _| if bits >> axis & 1 == 0 { self.low[axis] } else { self.high[axis] })
        })
    }

    /// The longest edge, which is negative if it holds nothing.
    pub fn width(&self) -> f64 {
        let edges = self.high - self.low;
        edges.x.max(edges.y).max(edges.z)
    }

    /// The middle.
    pub fn center(&self) -> Vec3 {
        (self.low + self.high) / 2.0
    }
}
