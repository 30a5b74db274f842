//! Where a box touches a plane or another box.
//!
//! Two boxes are apart exactly when their shadows on some axis are. Only 15 axes need trying:
//! the normals of their faces, and the cross products of their edges. The axis with the widest
//! gap is the normal of the contact.

use arrayvec::ArrayVec;
use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Shape, Vec3};

use super::manifold::PREFERENCE;
use super::{Manifold, Solid, Touch};

/// A box, with its axes as the columns of a matrix.
pub struct Cuboid {
    center: Vec3,
    axes: Matrix3<f64>,
    half: Vec3,
}

impl Cuboid {
    #[inline]
    pub fn of(solid: &Solid) -> Option<Cuboid> {
        let Shape::Box { size } = solid.shape else { return None };
        Some(Cuboid {
            center: solid.position,
            axes: solid.rotation.to_rotation_matrix().into_inner(),
            half: size / 2.0,
        })
    }

    fn axis(&self, index: usize) -> Vec3 {
        self.axes.column(index % 3).into()
    }

    /// The corner whose three signs are the bits of `number`.
    fn corner(&self, number: u32) -> Vec3 {
        self.center
            + self.axes
                * Vec3::from_fn(
                    |axis, _| if number >> axis & 1 == 0 { -self.half[axis] } else { self.half[axis] },
                )
    }

    /// The number of the corner that lies furthest in a direction.
    fn furthest(&self, direction: Vec3) -> u32 {
        (0..3).map(|axis| u32::from(self.axis(axis).dot(&direction) > 0.0) << axis).sum()
    }
}

/// Each corner of a box against a plane, with the normal out of the plane.
pub fn against_plane(plane: &Solid, cuboid: &Cuboid) -> Manifold {
    let (height, normal) = plane.distance_to(cuboid.center);
    let touch = |feature: u32| {
        let corner = cuboid.corner(feature);
        let gap = height + (corner - cuboid.center).dot(&normal);
        Touch { point: corner - normal * (gap / 2.0), normal, gap, feature }
    };
    (0..8).map(touch).collect()
}

#[derive(Clone, Copy)]
enum Axis {
    FaceOfFirst(usize),
    FaceOfSecond(usize),
    Edges(usize, usize),
}

/// The widest gap between two boxes' shadows.
#[derive(Clone, Copy)]
pub struct Parting {
    pub gap: f64,
    /// From the first box to the second.
    pub normal: Vec3,
    axis: Axis,
}

pub fn parting(a: &Cuboid, b: &Cuboid) -> Parting {
    let [widest, _] = partings(a, b, f64::INFINITY);
    widest
}

/// The widest gap of all, and the widest along the normal of a face. Any gap over `enough` will do.
fn partings(a: &Cuboid, b: &Cuboid, enough: f64) -> [Parting; 2] {
    let (offset, size) = (b.center - a.center, a.half.min().min(b.half.min()));
    // Every shadow follows from the cosines between the two boxes' axes.
    let cosines = a.axes.tr_mul(&b.axes);
    let (spread, in_a, in_b) = (cosines.abs(), a.axes.tr_mul(&offset), b.axes.tr_mul(&offset));
    let gaps_of_first = in_a.abs() - a.half - spread * b.half;
    let gaps_of_second = in_b.abs() - b.half - spread.tr_mul(&a.half);
    let face = |number: usize| match number {
        0..3 => (gaps_of_first[number], Axis::FaceOfFirst(number)),
        _ => (gaps_of_second[number - 3], Axis::FaceOfSecond(number - 3)),
    };
    let wider =
        |best: (f64, Axis), next: (f64, Axis)| if next.0 > best.0 + PREFERENCE * size { next } else { best };
    let widest_face = (1..6).map(face).fold(face(0), wider);

    let mut widest = widest_face;
    for (i, i1, i2) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)].into_iter().filter(|_| widest_face.0 <= enough) {
        for (j, j1, j2) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            // Parallel edges have no cross product, and a face's axis serves for them.
            let sine = (cosines[(i1, j)].powi(2) + cosines[(i2, j)].powi(2)).sqrt();
            if sine > 1e-6 {
                let apart = (in_a[i2] * cosines[(i1, j)] - in_a[i1] * cosines[(i2, j)]).abs();
                let reach_a = a.half[i1] * spread[(i2, j)] + a.half[i2] * spread[(i1, j)];
                let reach_b = b.half[j1] * spread[(i, j2)] + b.half[j2] * spread[(i, j1)];
                widest = wider(widest, ((apart - reach_a - reach_b) / sine, Axis::Edges(i, j)));
            }
        }
    }
    let along = |(gap, axis): (f64, Axis)| {
        let direction = match axis {
            Axis::FaceOfFirst(i) => a.axis(i),
            Axis::FaceOfSecond(j) => b.axis(j),
            Axis::Edges(i, j) => a.axis(i).cross(&b.axis(j)).normalize(),
        };
        Parting { gap, normal: direction * direction.dot(&offset).signum(), axis }
    };
    [along(widest), along(widest_face)]
}

/// The points of two boxes, unless they are further apart than `margin`.
pub fn against_box(a: &Cuboid, b: &Cuboid, margin: f64) -> Manifold {
    points_along(a, b, partings(a, b, margin)[0], margin)
}

/// As [`against_box`], but where two edges meet it adds the points of the nearest faces.
pub fn patch(a: &Cuboid, b: &Cuboid, margin: f64) -> Manifold {
    let [widest, face] = partings(a, b, margin);
    if !matches!(widest.axis, Axis::Edges(..)) || widest.gap > margin {
        return points_along(a, b, widest, margin);
    }
    let mut manifold = points_along(a, b, face, margin);
    // Between faces that are nearly parallel, the place where the edges cross is among those.
    if face.normal.dot(&widest.normal) < 0.99 || manifold.is_empty() {
        manifold.retain(|touch| touch.gap >= widest.gap);
        manifold.truncate(7);
        manifold.extend(points_along(a, b, widest, margin));
    }
    manifold
}

fn points_along(a: &Cuboid, b: &Cuboid, Parting { gap, normal, axis }: Parting, margin: f64) -> Manifold {
    match axis {
        _ if gap > margin => Manifold::new(),
        Axis::FaceOfFirst(face) => on_face(a, face, normal, b),
        Axis::FaceOfSecond(face) => on_face(b, face, -normal, a).into_iter().map(Touch::flipped).collect(),
        Axis::Edges(i, j) => {
            // The point of the first edge that is nearest to the line of the second.
            let (along_a, across_b) = (a.axis(i), b.axis(j).cross(&normal));
            let (on_a, on_b) = (a.corner(a.furthest(normal)), b.corner(b.furthest(-normal)));
            let from_middle = (on_a - a.center).dot(&along_a);
            let shift = (from_middle + (on_b - on_a).dot(&across_b) / along_a.dot(&across_b))
                .clamp(-a.half[i], a.half[i]);
            let point = on_a + along_a * (shift - from_middle) + normal * (gap / 2.0);
            [Touch { point, normal, gap, feature: u32::MAX - (3 * i + j) as u32 }].into_iter().collect()
        }
    }
}

/// Takes the face of `other` that looks towards a face of `base`, and cuts off what hangs over
/// that face's four sides (Sutherland and Hodgman). The corners that are left are the points.
fn on_face(base: &Cuboid, face: usize, normal: Vec3, other: &Cuboid) -> Manifold {
    let facing = other.axes.tr_mul(&normal).iamax();
    let (first, u, v) =
        (other.furthest(-normal) & 1 << facing, 1 << ((facing + 1) % 3), 1 << ((facing + 2) % 3));
    let mut outline: ArrayVec<(Vec3, u32), 8> =
        [first, first | u, first | u | v, first | v].into_iter().map(|n| (other.corner(n), n)).collect();

    for (side, (axis, sign)) in (1..).zip([(1, 1.0), (1, -1.0), (2, 1.0), (2, -1.0)]) {
        let (outward, limit) =
            (base.axis(face + axis) * sign, base.half[(face + axis) % 3] * (1.0 + PREFERENCE));
        let overhang = |point: Vec3| (point - base.center).dot(&outward) - limit;
        let old = outline.take();
        for (index, &(from, name)) in old.iter().enumerate() {
            let to = old.get(index + 1).unwrap_or(&old[0]).0;
            let (here, there) = (overhang(from), overhang(to));
            // Only rounding can make a ninth corner, which is then not missed.
            if here <= 0.0 {
                _ = outline.try_push((from, name));
            }
            if (here <= 0.0) != (there <= 0.0) {
                _ = outline.try_push((from.lerp(&to, here / (here - there)), name + (8 << side)));
            }
        }
    }

    let touch = |(corner, feature): (Vec3, u32)| {
        let gap = (corner - base.center).dot(&normal) - base.half[face];
        Touch { point: corner - normal * (gap / 2.0), normal, gap, feature }
    };
    outline.into_iter().map(touch).collect()
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Rotation, vec3};

    use super::super::touches;
    use super::*;

    fn cube(position: Vec3, turn: Vec3) -> Solid {
        Solid::from(
            &Body::cuboid(Vec3::repeat(2.0)).at(position).with_rotation(Rotation::from_scaled_axis(turn)),
        )
    }

    const EIGHTH: f64 = std::f64::consts::FRAC_PI_4;

    #[test]
    fn cube_turned_on_a_cube_touches_at_the_corners_of_an_octagon() {
        let manifold =
            touches(&cube(Vec3::zeros(), Vec3::zeros()), &cube(Vec3::y() * 2.0, Vec3::y() * EIGHTH), 1e-9);
        let features: std::collections::BTreeSet<_> = manifold.iter().map(|touch| touch.feature).collect();
        assert_eq!(features.len(), 8);
        for touch in manifold {
            assert!(
                (touch.point.xz().norm() - 1.0 / (EIGHTH / 2.0).cos()).abs() < 1e-4
                    && touch.normal == Vec3::y()
            );
        }
    }

    #[test]
    fn crossed_edges_touch_at_one_point() {
        let (low, high) =
            (cube(Vec3::zeros(), Vec3::x() * EIGHTH), cube(vec3(0.3, 3.0, 0.2), Vec3::z() * EIGHTH));
        let [touch] = touches(&low, &high, 1.0)[..] else { panic!() };
        assert!((touch.gap - (3.0 - 8_f64.sqrt())).abs() < 1e-12);
        assert!(
            (touch.point - vec3(0.3, 1.5, 0.0)).norm() < 1e-12 && (touch.normal - Vec3::y()).norm() < 1e-12
        );
    }
}
