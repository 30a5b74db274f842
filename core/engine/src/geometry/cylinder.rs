//! A cylinder where it stands: how far it reaches, what it shows to a face, and how near a line comes.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use forcelab_sdk::{Shape, Vec3};

use super::Solid;
use super::circle::{Bearing, COMPASS, Circle, bearing};
use super::outline::{Corner, Side};

/// An end that is tilted by less than this has no lowest point that rounding would leave in peace.
const LEVEL: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Cylinder {
    pub center: Vec3,
    pub axis: Vec3,
    pub radius: f64,
    /// Half of its length.
    pub half: f64,
    /// Its own x and y.
    across: [Vec3; 2],
}

/// A direction that leads from a cylinder to a line, and is square to the line.
pub struct ToLine {
    pub normal: Vec3,
    /// How far the line is beyond the cylinder in that direction.
    pub gap: f64,
    /// The point of the cylinder from which that is measured.
    pub point: Vec3,
}

impl Cylinder {
    pub fn of(solid: &Solid) -> Option<Cylinder> {
        let Shape::Cylinder { radius, length } = solid.shape else { return None };
        let axes = solid.rotation.to_rotation_matrix().into_inner();
        let [x, y, axis] = [0, 1, 2].map(|column| axes.column(column).into());
        Some(Cylinder { center: solid.position, axis, radius, half: length / 2.0, across: [x, y] })
    }

    /// The greatest `direction·x` of any of its points.
    pub fn reach(&self, direction: Vec3) -> f64 {
        direction.dot(&self.center)
            + self.half * direction.dot(&self.axis).abs()
            + self.radius * self.lean(direction).norm()
    }

    /// The part of a vector that lies across the axis.
    fn lean(&self, vector: Vec3) -> Bearing {
        self.across.map(|across| across.dot(&vector)).into()
    }

    /// The unit vector from the axis towards a point, and the point's distance from the axis.
    pub fn outwards(&self, point: Vec3) -> (Vec3, f64) {
        let lean = self.lean(point - self.center);
        let bearing = lean.try_normalize(0.0).unwrap_or(Bearing::y());
        (self.across[0] * bearing.x + self.across[1] * bearing.y, lean.norm())
    }

    /// The outward normal of end 0 or 1.
    pub fn end_normal(&self, end: usize) -> Vec3 {
        if end == 0 { -self.axis } else { self.axis }
    }

    pub fn end_center(&self, end: usize) -> Vec3 {
        self.center + self.end_normal(end) * self.half
    }

    /// The rim of an end, beginning at its furthest point in a direction.
    pub fn rim(&self, end: usize, direction: Vec3) -> Circle {
        let first = self.lean(direction).try_normalize(LEVEL).unwrap_or(Bearing::x());
        let u = self.across[0] * first.x + self.across[1] * first.y;
        Circle { center: self.end_center(end), radius: self.radius, u, v: self.axis.cross(&u) }
    }

    /// The sides of a polygon that is drawn round an end.
    pub fn sides(&self) -> Vec<Side> {
        let side = |bearing: &Bearing| {
            let outward = self.across[0] * bearing.x + self.across[1] * bearing.y;
            Side { outward, limit: outward.dot(&self.center) + self.radius }
        };
        COMPASS.iter().map(side).collect()
    }

    /// What the cylinder shows to a face that lies in a `direction`. If it is more lying than standing,
    /// that is its nearest line. Otherwise it is eight points of a rim, of which the first is the nearest,
    /// and the points at which that rim crosses the face's `sides`.
    pub fn outline(&self, direction: Vec3, sides: &[Side]) -> Vec<Corner> {
        let (cosine, name) = (direction.dot(&self.axis), |end: usize, step: usize| (8 * end + step) as u32);
        if cosine.abs() < FRAC_1_SQRT_2 {
            return [0, 1].map(|end| (self.rim(end, direction).at(Bearing::x()), name(end, 0))).into();
        }
        let end = usize::from(cosine > 0.0);
        let rim = self.rim(end, direction);
        let mut corners: Vec<(f64, Corner)> = (0..8)
            .map(|step| (TAU * step as f64 / 8.0, (rim.at(COMPASS[4 * step]), name(end, step))))
            .collect();
        for (number, side) in (0..).zip(sides) {
            for (which, angle) in (0..).zip(rim.crossings(side.outward, side.limit).into_iter().flatten()) {
                let place = corners.partition_point(|(earlier, _)| *earlier <= angle);
                corners.insert(place, (angle, (rim.at(bearing(angle)), 16 + 2 * number + which)));
            }
        }
        corners.into_iter().map(|(_, corner)| corner).collect()
    }

    /// The ways from the side and from a rim to the line `through` a point `along` a unit vector. The one
    /// with the wider gap is the shortest way.
    ///
    /// Seen along the line, the line is a point (x, y) and a rim is an ellipse (cos t, b·sin t), in units of
    /// the radius. The way is square to the ellipse when w = cot t is a zero of
    ///
    /// ```text
    /// G(w) = (1 − b²)·w / √(1 + w²) + b·y·w − x
    /// ```
    ///
    /// G is concave and G(0) ≤ 0, so Newton's method climbs from 0 to its first zero and never overshoots.
    pub fn ways_to_line(&self, through: Vec3, along: Vec3) -> [ToLine; 2] {
        let (offset, cross) = (through - self.center, self.axis.cross(&along));
        let (sine, b) = (cross.norm(), self.axis.dot(&along).abs().max(1e-12));
        let v = along.cross(&if sine > 1e-14 { cross } else { self.across[0] }).normalize();
        let facing = |unit: Vec3, other: Vec3| unit * unit.dot(&other).signum();
        let (u, axis) = (facing(v.cross(&along), offset), self.axis * v.dot(&offset).signum());
        let v = facing(v, offset);
        let (x, y) = (offset.dot(&u) / self.radius, (offset.dot(&v) - self.half * sine) / self.radius);

        let mut w = 0.0_f64;
        for _ in 0..100 {
            let (flatness, root) = (1.0 - b * b, (1.0 + w * w).sqrt());
            let (value, slope) = (flatness * w / root + b * y * w - x, flatness / root.powi(3) + b * y);
            if slope <= 1e-30 || -value <= slope * w * f64::EPSILON {
                break;
            }
            w -= value / slope;
        }
        let (on_rim, normal) = (Bearing::new(w, 1.0).normalize(), Bearing::new(b * w, 1.0).normalize());
        let level = (offset.dot(&v) / sine.max(f64::MIN_POSITIVE)).min(self.half);
        let side = ToLine {
            normal: u,
            gap: (x - 1.0) * self.radius,
            point: self.center + axis * level + u * self.radius,
        };
        let rim = ToLine {
            normal: u * normal.x + v * normal.y,
            gap: (normal.x * (x - on_rim.x) + normal.y * (y - b * on_rim.y)) * self.radius,
            point: self.center
                + axis * self.half
                + (u * on_rim.x + facing(axis.cross(&u), v) * on_rim.y) * self.radius,
        };
        [side, rim]
    }
}
