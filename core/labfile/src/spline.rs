//! The smoothest curve through some points: a spline of fifth degree.
//!
//! A body on a curve has an acceleration that depends on c″. A cubic spline has a kink in c″ at each point, which
//! would bring RK4 down to the second order. This one has four continuous derivatives.
//!
//! Each piece is fixed by the point, the slope v = c′ and the bend a = c″ at both of its ends. For a piece with
//! the chord D, of length h,
//!
//! ```text
//! c‴(0) = ( 60·D − ( 36·v₀ +  24·v₁)·h − ( 9·a₀ −  3·a₁)·h²)/h³
//! c⁗(0) = (−360·D + (192·v₀ + 168·v₁)·h + (36·a₀ − 24·a₁)·h²)/h⁴
//! ```
//!
//! and likewise at its other end. Both must agree from piece to piece, and a = c⁗ = 0 at the ends of the curve.
//! That system is block tridiagonal, so one pass each way solves it.

use forcelab_sdk::Vec3;
use nalgebra::{Matrix2, Matrix2x3, Vector2};

/// A point of the spline, with c, c′ and c″ there. Its `s` is the sum of the chords before it.
#[derive(Debug)]
struct Knot {
    s: f64,
    curve: [Vec3; 3],
}

#[derive(Debug)]
pub(crate) struct Spline(Vec<Knot>);

impl Spline {
    /// The spline through some points. There must be at least two, and each must differ from the one before.
    pub fn through(points: &[Vec3]) -> Option<Spline> {
        let chords: Vec<_> = points.windows(2).map(|two| two[1] - two[0]).collect();
        if chords.is_empty() || !chords.iter().all(|chord| chord.norm().is_normal()) {
            return None;
        }
        // The unknowns of a point are the rows v and a. At an end, this leaves a out.
        let free = |index: usize| {
            Matrix2::from_diagonal(&Vector2::new(1.0, f64::from(index != 0 && index != chords.len())))
        };
        let (mut diagonal, mut right) = (Matrix2::zeros(), Matrix2x3::zeros());
        let mut eliminated = Vec::new();
        for index in 0..points.len() {
            let [own, coupling, next] = chords.get(index).map_or([Matrix2::zeros(); 3], blocks);
            let [own_load, next_load] = chords.get(index).map_or([Matrix2x3::zeros(); 2], loads);
            let pivot = free(index) * (diagonal + own) * free(index) + (Matrix2::identity() - free(index));
            let (inverse, coupling) = (pivot.try_inverse()?, free(index) * coupling * free(index + 1));
            let (unknowns, ratio) = (inverse * free(index) * (right + own_load), inverse * coupling);
            (diagonal, right) =
                (next - coupling.transpose() * ratio, next_load - coupling.transpose() * unknowns);
            eliminated.push((unknowns, ratio));
        }
        for index in (0..chords.len()).rev() {
            eliminated[index].0 = eliminated[index].0 - eliminated[index].1 * eliminated[index + 1].0;
        }
        let mut s = 0.0;
        let knot = |(index, (unknowns, _)): (usize, &(Matrix2x3<f64>, _))| {
            let curve = [points[index], unknowns.row(0).transpose(), unknowns.row(1).transpose()];
            let knot = Knot { s, curve };
            s += chords.get(index).map_or(0.0, Vec3::norm);
            knot
        };
        Some(Spline(eliminated.iter().enumerate().map(knot).collect()))
    }

    /// The s of the spline's last point. The first point has s = 0.
    pub fn end(&self) -> f64 {
        self.0[self.0.len() - 1].s
    }

    /// The point c(s), and its derivatives c′ and c″.
    pub fn at(&self, s: f64) -> [Vec3; 3] {
        let after = self.0.partition_point(|knot| knot.s <= s).clamp(1, self.0.len() - 1);
        let (from, to) = (&self.0[after - 1], &self.0[after]);
        let (h, [c, v, a], [c1, v1, a1]) = (to.s - from.s, from.curve, to.curve);
        // The parabola from the first end misses the point, the slope and the bend at the other by this much.
        let (point, slope, bend) = (c1 - c - (v + a * (h / 2.0)) * h, (v1 - v - a * h) * h, (a1 - a) * h * h);
        let third = 10.0 * point - 4.0 * slope + bend / 2.0;
        let fourth = -15.0 * point + 7.0 * slope - bend;
        let fifth = 6.0 * point - 3.0 * slope + bend / 2.0;
        let (t, u) = (s - from.s, (s - from.s) / h);
        [
            c + (v + a * (t / 2.0)) * t + (third + (fourth + fifth * u) * u) * (u * u * u),
            v + a * t + (3.0 * third + (4.0 * fourth + 5.0 * fifth * u) * u) * (u * u / h),
            a + (6.0 * third + (12.0 * fourth + 20.0 * fifth * u) * u) * (u / (h * h)),
        ]
    }
}

/// How one piece makes the jumps in c⁗ and c‴ depend on v and a. The three blocks give the jumps at its start from
/// the unknowns there, the jumps at its start from the unknowns at its end, and the jumps at its end from the
/// unknowns there.
fn blocks(chord: &Vec3) -> [Matrix2<f64>; 3] {
    let h = chord.norm();
    let block = |[vv, va, av, aa]: [f64; 4]| Matrix2::new(vv / (h * h), va / h, av / h, aa) / h;
    [[192.0, 36.0, 36.0, 9.0], [168.0, -24.0, 24.0, -3.0], [192.0, -36.0, -36.0, 9.0]].map(block)
}

/// The terms of the jumps in c⁗ and c‴ that come from the chord, at the start and at the end of its piece.
fn loads(chord: &Vec3) -> [Matrix2x3<f64>; 2] {
    let h = chord.norm();
    [60.0, -60.0].map(|bend| Vector2::new(360.0 / h, bend) * chord.transpose() / (h * h * h))
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

    use super::*;

    #[test]
    fn spline_passes_through_its_points_with_no_jump_in_four_derivatives() {
        let points = [[0.0, 3.0, 0.0], [1.0, 1.0, 0.0], [3.0, 0.0, 1.0], [4.0, 2.0, 0.0], [7.0, 1.0, 0.0]];
        let spline = Spline::through(&points.map(Vec3::from)).unwrap();
        for (knot, point) in spline.0.iter().zip(points).take(4).skip(1) {
            let (before, after) = (spline.at(knot.s - 1e-9), spline.at(knot.s + 1e-9));
            assert!((before[0] - Vec3::from(point)).norm() < 1e-8);
            assert!((0..3).all(|order| (before[order] - after[order]).norm() < 1e-8));
            // c‴ and c⁗, by differences of c″ on one side.
            let higher = |h: f64| {
                let [a, b, c] = [0.0, h, 2.0 * h].map(|step| spline.at(knot.s + step)[2]);
                [(b - a) / h, (a - 2.0 * b + c) / (h * h)]
            };
            assert!((0..2).all(|order| (higher(1e-4)[order] - higher(-1e-4)[order]).norm() < 1e-3));
        }
    }

    #[test]
    fn spline_through_two_points_is_a_straight_line() {
        let [point, slope, bend] = Spline::through(&[Vec3::zeros(), vec3(3.0, 4.0, 0.0)]).unwrap().at(1.0);
        assert!((point - vec3(0.6, 0.8, 0.0)).norm() + (slope - point).norm() + bend.norm() < 1e-12);
    }
}
