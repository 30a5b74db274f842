//! The rim of a cylinder or of a hole, and the places on it where something is least.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use forcelab_sdk::nalgebra::Vector2;
use forcelab_sdk::{Vec3, libm};

/// The cosine and sine of an angle.
pub type Bearing = Vector2<f64>;

/// Bearings that are evenly spaced round a full turn, from zero.
pub static COMPASS: LazyLock<[Bearing; 32]> =
    LazyLock::new(|| std::array::from_fn(|step| bearing(TAU * step as f64 / 32.0)));

pub fn bearing(angle: f64) -> Bearing {
    Bearing::new(libm::cos(angle), libm::sin(angle))
}

/// The points `center + radius·(u·cos t + v·sin t)`.
#[derive(Clone, Copy)]
pub struct Circle {
    pub center: Vec3,
    pub radius: f64,
    pub u: Vec3,
    pub v: Vec3,
}

/// A place where one circle passes another.
pub struct Passing {
    /// On the first circle.
    pub point: Vec3,
    /// A unit vector that is square to both circles. It may point either way.
    pub normal: Vec3,
    /// How far the point is from the second circle, along that normal.
    pub distance: f64,
}

impl Circle {
    pub fn at(&self, bearing: Bearing) -> Vec3 {
        self.center + (self.u * bearing.x + self.v * bearing.y) * self.radius
    }

    /// The two angles at which the circle crosses the plane `outward·x = limit`, if it does.
    pub fn crossings(&self, outward: Vec3, limit: f64) -> Option<[f64; 2]> {
        let lean = Bearing::new(outward.dot(&self.u), outward.dot(&self.v));
        let cosine = (limit - outward.dot(&self.center)) / (self.radius * lean.norm());
        (cosine.abs() < 1.0).then(|| {
            let (middle, half) = (libm::atan2(lean.y, lean.x), libm::acos(cosine));
            [middle - half, middle + half].map(|angle| if angle < 0.0 { angle + TAU } else { angle })
        })
    }

    /// The points, with their tangents, at which a quantity stops falling and begins to rise. Its `slope`
    /// is given a point and the tangent there. If the quantity is the same all round, one point serves.
    pub fn minima(&self, slope: &dyn Fn(Vec3, Vec3) -> f64) -> ArrayVec<(Vec3, Vec3), 4> {
        let place = |bearing: Bearing| (self.at(bearing), self.v * bearing.x - self.u * bearing.y);
        let slope_at = |bearing: Bearing| {
            let (point, tangent) = place(bearing);
            slope(point, tangent)
        };
        let (samples, mut found) = (COMPASS.map(|bearing| (bearing, slope_at(bearing))), ArrayVec::new());
        for (index, &before) in samples.iter().enumerate() {
            let after = samples[(index + 1) % samples.len()];
            if before.1 < 0.0 && after.1 >= 0.0 && !found.is_full() {
                found.push(place(root_between(before, after, &slope_at)));
            }
        }
        if found.is_empty() {
            found.push(place(COMPASS[0]));
        }
        found
    }

    /// The places where this circle is nearest to an `other`.
    ///
    /// In a cut through its own axis the other circle is one point, and this circle is a curve. The nearest
    /// place is where the curve's slope is square to its offset from that point.
    pub fn passings(&self, other: &Circle) -> impl Iterator<Item = Passing> + use<> {
        let (other, axis, radius) = (*other, other.u.cross(&other.v), self.radius);
        let cut = move |point: Vec3, tangent: Vec3| {
            let (offset, height) = (point - other.center, (point - other.center).dot(&axis));
            let outwards = (offset - axis * height).try_normalize(0.0).unwrap_or(other.u);
            let place = Vector2::new(offset.dot(&outwards) - other.radius, height);
            (place, Vector2::new(tangent.dot(&outwards), tangent.dot(&axis)), outwards)
        };
        let nearest = self.minima(&|point, tangent| {
            let (place, slope, _) = cut(point, tangent);
            place.dot(&slope)
        });
        nearest.into_iter().map(move |(point, tangent)| {
            // The offset vanishes where the circles touch, and the slope where they are parallel.
            let (place, slope, outwards) = cut(point, tangent);
            let surer =
                if place.norm() > slope.norm() * radius { place } else { Vector2::new(-slope.y, slope.x) };
            let normal = surer.try_normalize(0.0).unwrap_or(Vector2::y());
            Passing { point, normal: outwards * normal.x + axis * normal.y, distance: place.dot(&normal) }
        })
    }
}

/// Where a function is zero, between two bearings at which its values have opposite signs. This is the
/// method of false position. Halving the value at an end that stays (the *Illinois* rule) makes it fast.
fn root_between(mut old: (Bearing, f64), mut new: (Bearing, f64), of: &dyn Fn(Bearing) -> f64) -> Bearing {
    for _ in 0..60 {
        let next = new.0.lerp(&old.0, new.1 / (new.1 - old.1)).normalize();
        if (next - new.0).amax() <= 2.0 * f64::EPSILON {
            break;
        }
        let value = of(next);
        old = if (value < 0.0) == (new.1 < 0.0) { (old.0, old.1 / 2.0) } else { new };
        new = (next, value);
    }
    new.0
}
