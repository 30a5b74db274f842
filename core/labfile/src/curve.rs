//! The curve of a track: three formulas of s, or a spline through some points.

use forcelab_sdk::Vec3;
use forcelab_wording::{Problem, problem};

use crate::formula::Function;

/// A curve is first looked at in this many pieces.
const PIECES: usize = 1024;

/// A piece is halved until its ends differ in direction by under this many radians.
const SLIGHT_BEND: f64 = 0.02;

/// A curve that needs more points than this to follow is refused.
const MOST_POINTS: usize = 200_000;

/// A smooth curve c(s), with no cusp, corner or gap.
#[derive(Debug)]
pub struct Curve {
    form: Form,
    /// The first and the last s.
    pub range: [f64; 2],
    /// Some values of s, in rising order, between which it is nearly straight.
    marks: Vec<f64>,
}

#[derive(Debug)]
enum Form {
    Formulas(Box<[Function; 3]>),
    /// For each point: its s, which is the sum of the chords before it, the point, and c″ there.
    Spline(Vec<(f64, Vec3, Vec3)>),
}

impl Curve {
    /// From a formula for each coordinate.
    pub(crate) fn of_formulas(coordinates: [Function; 3], range: [f64; 2]) -> Result<Curve, Problem> {
        Curve { form: Form::Formulas(Box::new(coordinates)), range, marks: Vec::new() }.checked()
    }

    /// The natural cubic spline through some points. With h the chords and M = c″ at each point,
    ///
    /// ```text
    /// h₋·M₋ + 2·(h₋ + h₊)·M + h₊·M₊ = 6·(the slope after − the slope before)
    /// ```
    ///
    /// and M = 0 at both ends. That system is tridiagonal, so one pass each way solves it.
    pub fn through(points: &[Vec3]) -> Result<Curve, Problem> {
        let chords: Vec<_> = points.windows(2).map(|two| two[1] - two[0]).collect();
        if chords.is_empty() || !chords.iter().all(|chord| chord.norm().is_normal()) {
            return Err(problem!(track_needs_points));
        }
        let mut knots = vec![(0.0, points[0], Vec3::zeros())];
        let mut ratios = vec![0.0];
        for (index, chord) in chords.iter().enumerate() {
            let (s, _, last) = knots[index];
            let (ratio, bend) = chords.get(index + 1).map_or((0.0, Vec3::zeros()), |next| {
                let pivot = 2.0 * (chord.norm() + next.norm()) - chord.norm() * ratios[index];
                (
                    next.norm() / pivot,
                    (6.0 * (next.normalize() - chord.normalize()) - last * chord.norm()) / pivot,
                )
            });
            knots.push((s + chord.norm(), points[index + 1], bend));
            ratios.push(ratio);
        }
        for index in (0..chords.len()).rev() {
            knots[index].2 = knots[index].2 - knots[index + 1].2 * ratios[index];
        }
        Curve { range: [0.0, knots[chords.len()].0], form: Form::Spline(knots), marks: Vec::new() }.checked()
    }

    /// c, c′ and c″. Beyond its ends it goes on as a parabola, where a formula might have no value.
    pub fn at(&self, s: f64) -> [Vec3; 3] {
        let within = s.clamp(self.range[0], self.range[1]);
        let [point, slope, bend] = match &self.form {
            Form::Formulas(coordinates) => {
                let values = coordinates.each_ref().map(|coordinate| coordinate.at(within));
                [0, 1, 2].map(|order| Vec3::from_fn(|axis, _| values[axis][order]))
            }
            Form::Spline(knots) => {
                let after = knots.partition_point(|knot| knot.0 <= within).clamp(1, knots.len() - 1);
                let ((from, first, bend), (to, last, next_bend)) = (knots[after - 1], knots[after]);
                let (h, u) = (to - from, within - from);
                let (slope, third) =
                    ((last - first) / h - (2.0 * bend + next_bend) * (h / 6.0), (next_bend - bend) / h);
                [
                    first + (slope + (bend / 2.0 + third * (u / 6.0)) * u) * u,
                    slope + (bend + third * (u / 2.0)) * u,
                    bend + third * u,
                ]
            }
        };
        let beyond = s - within;
        [point + (slope + bend * (beyond / 2.0)) * beyond, slope + bend * beyond, bend]
    }

    /// Follows the curve from end to end in nearly straight pieces. A piece that stays bent or broken however
    /// often it is halved has a cusp, a corner or a gap.
    fn checked(mut self) -> Result<Curve, Problem> {
        let [first, last] = self.range;
        let longest = (last - first) / PIECES as f64;
        let (mut s, mut length) = (first, longest);
        self.marks.push(s);
        while s < last {
            let end = if s + 1.01 * length < last { s + length } else { last };
            let ([from, slope, bend], [to, next_slope, next_bend]) = (self.at(s), self.at(end));
            let (mean, rounding) =
                ((slope + next_slope) * ((end - s) / 2.0), 8.0 * f64::EPSILON * from.amax());
            let is_straight = (next_slope - slope).norm() < SLIGHT_BEND * slope.norm()
                && (to - from - mean).norm() <= SLIGHT_BEND * mean.norm() + rounding;
            if is_straight && (bend + next_bend).sum().is_finite() {
                (s, length) = (end, longest.min(2.0 * length));
                self.marks.push(s);
            } else if length > 1e-7 * longest && s + length / 2.0 > s {
                length /= 2.0;
            } else {
                // To the digits that mean something.
                let s = format!("{:.4}", s + 0.0)
                    .trim_end_matches('0')
                    .trim_end_matches('.')
                    .replace("-0", if s > -5e-5 { "0" } else { "-0" });
                return Err(if (from + to).sum().is_finite() {
                    problem!(track_has_cusp, s)
                } else {
                    problem!(track_not_finite, s)
                });
            }
            if self.marks.len() > MOST_POINTS {
                return Err(problem!(track_too_winding));
            }
        }
        Ok(self)
    }

    /// Points that are close enough together to be joined by straight lines: at most about `most` of them.
    pub fn outline(&self, most: usize) -> Vec<[Vec3; 3]> {
        let mut outline = vec![self.at(self.range[0])];
        let turning = |two: &[f64]| (self.at(two[1])[1].normalize() - self.at(two[0])[1].normalize()).norm();
        let turns: Vec<_> = self.marks.windows(2).map(turning).collect();
        let (allowed, mut turned) = ((turns.iter().sum::<f64>() / most as f64).max(3.0 * SLIGHT_BEND), 0.0);
        for (index, (turn, &s)) in turns.iter().zip(&self.marks[1..]).enumerate() {
            turned += turn;
            if turned > allowed || (turned > 1e-9 && index % 32 == 0) || s == self.range[1] {
                outline.push(self.at(s));
                turned = 0.0;
            }
        }
        outline
    }

    /// The edge lengths of the box that holds it.
    pub(crate) fn extent(&self) -> Vec3 {
        let points = || self.marks.iter().map(|&s| self.at(s)[0]);
        points().reduce(|a, b| a.sup(&b)).unwrap_or_default()
            - points().reduce(|a, b| a.inf(&b)).unwrap_or_default()
    }

    /// The length against which gaps are judged: the width of its tightest bend, or of all of it.
    pub(crate) fn size(&self) -> f64 {
        let width = |&s: &f64| {
            let [_, slope, bend] = self.at(s);
            2.0 * slope.norm_squared() / slope.normalize().cross(&bend).norm()
        };
        let extent = self.extent().amax();
        self.marks.iter().map(width).fold(extent, f64::min).max(extent / 100.0)
    }

    /// The s of the point nearest to a `place`. Of several that are as near, as on a circle that is gone round
    /// many times, it is the one nearest to the middle of the range.
    pub(crate) fn nearest(&self, place: Vec3) -> f64 {
        let approach = |s: f64| (self.at(s)[0] - place).dot(&self.at(s)[1]);
        let lowest = |two: &[f64]| {
            let halve = |(low, high): (f64, f64), _| {
                let middle = (low + high) / 2.0;
                if approach(middle) < 0.0 { (middle, high) } else { (low, middle) }
            };
            (approach(two[0]) < 0.0 && approach(two[1]) >= 0.0)
                .then(|| (0..60).fold((two[0], two[1]), halve).1)
        };
        let candidates: Vec<_> = self.marks.windows(2).filter_map(lowest).chain(self.range).collect();
        let distance = |s: f64| (self.at(s)[0] - place).norm();
        let least = candidates.iter().map(|&s| distance(s)).fold(f64::INFINITY, f64::min)
            + 1e-9 * self.extent().amax();
        let off_middle = |s: &f64| (2.0 * s - self.range[0] - self.range[1]).abs();
        let nearest = candidates.into_iter().filter(|&s| distance(s) <= least);
        nearest.min_by(|a, b| off_middle(a).total_cmp(&off_middle(b))).unwrap_or(self.range[0])
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

    use super::*;

    #[test]
    fn spline_passes_through_its_points_with_no_jump_in_slope_or_bend() {
        let points = [
            vec3(0.0, 3.0, 0.0),
            vec3(1.0, 1.0, 0.0),
            vec3(3.0, 0.0, 1.0),
            vec3(4.0, 2.0, 0.0),
            vec3(7.0, 1.0, 0.0),
        ];
        let (curve, mut s) = (Curve::through(&points).unwrap(), 0.0);
        for two in points.windows(2) {
            s += (two[1] - two[0]).norm();
            let (before, after) = (curve.at(s - 1e-9), curve.at(s + 1e-9));
            assert!(
                (before[0] - two[1]).norm() < 1e-8
                    && (0..3).all(|order| (before[order] - after[order]).norm() < 1e-8)
            );
        }
    }
}
