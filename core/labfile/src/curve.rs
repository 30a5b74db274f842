//! The curve of a track: three formulas of s, or a spline through some points.

use forcelab_sdk::Vec3;
use forcelab_wording::{Problem, problem};

use crate::formula::Function;
use crate::spline::Spline;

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
    /// Some values of s, in rising order, between which the curve is nearly straight.
    marks: Vec<f64>,
}

#[derive(Debug)]
enum Form {
    Formulas(Box<[Function; 3]>),
    Spline(Spline),
}

impl Curve {
    /// From a formula for each coordinate.
    pub(crate) fn of_formulas(coordinates: [Function; 3], range: [f64; 2]) -> Result<Curve, Problem> {
        Curve { form: Form::Formulas(Box::new(coordinates)), range, marks: Vec::new() }.checked()
    }

    /// The smoothest curve through some points.
    pub fn through(points: &[Vec3]) -> Result<Curve, Problem> {
        let spline = Spline::through(points).ok_or_else(|| problem!(track_needs_points))?;
        Curve { range: [0.0, spline.end()], form: Form::Spline(spline), marks: Vec::new() }.checked()
    }

    /// The point c(s), and its derivatives c′ and c″. Beyond its ends, where a formula might have no value, the
    /// curve goes on as a parabola.
    pub fn at(&self, s: f64) -> [Vec3; 3] {
        let within = s.clamp(self.range[0], self.range[1]);
        let [point, slope, bend] = match &self.form {
            Form::Formulas(coordinates) => {
                let values = coordinates.each_ref().map(|coordinate| coordinate.at(within));
                [0, 1, 2].map(|order| Vec3::from_fn(|axis, _| values[axis][order]))
            }
            Form::Spline(spline) => spline.at(within),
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

    /// The edge lengths of the curve's bounding box.
    pub(crate) fn extent(&self) -> Vec3 {
        let points = || self.marks.iter().map(|&s| self.at(s)[0]);
        points().reduce(|a, b| a.sup(&b)).unwrap_or_default()
            - points().reduce(|a, b| a.inf(&b)).unwrap_or_default()
    }

    /// The length against which gaps are judged: the diameter of the tightest bend, kept between a hundredth of the
    /// curve's extent and the whole of it.
    pub(crate) fn size(&self) -> f64 {
        let width = |&s: &f64| {
            let [_, slope, bend] = self.at(s);
            2.0 * slope.norm_squared() / slope.normalize().cross(&bend).norm()
        };
        let extent = self.extent().amax();
        self.marks.iter().map(width).fold(extent, f64::min).max(extent / 100.0)
    }

    /// The s of the point nearest to a `place`. Of several that are as near, it is the one that runs most nearly
    /// along the `velocity`, as at a crossing. On a circle that is gone round many times it is the middle one.
    pub(crate) fn nearest(&self, place: Vec3, velocity: Vec3) -> f64 {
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
        let nearest = || candidates.iter().copied().filter(|&s| distance(s) <= least);
        let along = |s: f64| self.at(s)[1].normalize().dot(&velocity).abs();
        let most = nearest().map(along).fold(0.0, f64::max) - 1e-6 * velocity.norm();
        nearest()
            .filter(|&s| along(s) >= most)
            .min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)))
            .unwrap_or(self.range[0])
    }
}
