//! Slopes, areas and least-squares fits of a curve's points.
//!
//! Each model is a sum of known functions of x, whose factors follow from linear algebra. The sine and
//! the exponential also have one rate inside those functions, which is searched for.

mod unit;

use std::f64::consts::{PI, TAU};

use forcelab_labfile::Model;
use forcelab_sdk::libm;
use forcelab_sdk::nalgebra::{Matrix3, Vector3};
use forcelab_wording::{Problem, problem};

pub use self::unit::unit_of;

/// The first, coarse search for a rate uses this many points, and tries at most this many cycles.
const SAMPLE: usize = 200;
const MOST_CYCLES: usize = 400;

/// An exponential may change by up to e to this power over half the range.
const STEEPEST: f64 = 60.0;

/// A model with its best constants.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    model: Model,
    /// The root of the mean of the squared residuals.
    pub rms: f64,
    /// The middle of x and half its range. The fit scales x by these, to run from −1 to 1.
    scale: [f64; 2],
    rate: f64,
    factors: Vector3<f64>,
}

/// One of a fit's constants.
pub struct Constant {
    /// The constant's name in [`Fit::equation`].
    pub name: &'static str,
    /// The value, in the units of the points.
    pub value: f64,
    /// The powers of the units of y and of x that make up its unit.
    pub powers: [i32; 2],
}

/// The area under a curve, by trapezia. It is negative where the curve goes to the left.
pub fn area(points: &[[f64; 2]]) -> f64 {
    points.windows(2).map(|pair| (pair[1][0] - pair[0][0]) * (pair[1][1] + pair[0][1]) / 2.0).sum()
}

/// The part of a curve whose x is in a range, with a point added wherever it crosses an end.
pub fn clipped(points: &[[f64; 2]], [low, high]: [f64; 2]) -> Vec<[f64; 2]> {
    let mut part = Vec::new();
    for (index, &[x, y]) in points.iter().enumerate() {
        part.extend((low..=high).contains(&x).then_some([x, y]));
        let Some(&[next_x, next_y]) = points.get(index + 1) else { break };
        let ends = if x < next_x { [low, high] } else { [high, low] };
        let crossed = ends.into_iter().filter(|end| (x - end) * (next_x - end) < 0.0);
        part.extend(crossed.map(|end| [end, y + (next_y - y) * (end - x) / (next_x - x)]));
    }
    part
}

impl Fit {
    /// The error says why these points do not settle the model.
    pub fn new(model: Model, points: &[[f64; 2]]) -> Result<Fit, Problem> {
        let mut places: Vec<_> = points.iter().map(|[x, _]| *x).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        let needed = [2, 3, 5, 3][model as usize];
        let (&[low, .., high], true) = (&places[..], places.len() >= needed) else {
            return Err(problem!(fit_needs_points, needed));
        };
        let scale = [(low + high) / 2.0, (high - low) / 2.0];
        let scaled: Vec<_> = points.iter().map(|[x, y]| [(x - scale[0]) / scale[1], *y]).collect();
        let rate = match model {
            Model::Line | Model::Parabola => 0.0,
            // Four tries to a cycle, up to the most that so many points can show.
            Model::Sine => best_rate(
                model,
                &scaled,
                PI / 4.0,
                0..=(2 * (places.len() - 1)).min(4 * MOST_CYCLES) as i32 - 1,
            ),
            Model::Exponential => best_rate(model, &scaled, STEEPEST / 200.0, -200..=199),
        };
        let (factors, rms) = least_squares(model, rate, &scaled).ok_or(problem!(fit_not_settled))?;
        Ok(Fit { model, rms, scale, rate, factors })
    }

    /// The fitted curve at `x`.
    pub fn at(&self, x: f64) -> f64 {
        functions(self.model, self.rate, (x - self.scale[0]) / self.scale[1]).dot(&self.factors)
    }

    /// The model's equation, with the names of its constants.
    pub fn equation(&self) -> &'static str {
        ["y = a·x + b", "y = a·x² + b·x + c", "y = A·sin(ω·x + φ) + c", "y = A·exp(k·x) + c"]
            [self.model as usize]
    }

    /// The constants of the equation, and for a sine also the period T.
    pub fn constants(&self) -> Vec<Constant> {
        let ([middle, half], [one, first, second]) = (self.scale, self.factors.into());
        let rate = self.rate / half;
        let constants = match self.model {
            Model::Line => vec![("a", first / half, [1, -1]), ("b", self.at(0.0), [1, 0])],
            Model::Parabola => {
                let a = second / (half * half);
                vec![
                    ("a", a, [1, -2]),
                    ("b", first / half - 2.0 * a * middle, [1, -1]),
                    ("c", self.at(0.0), [1, 0]),
                ]
            }
            Model::Sine => {
                let phase = (libm::atan2(second, first) - rate * middle + PI).rem_euclid(TAU) - PI;
                vec![
                    ("A", libm::hypot(first, second), [1, 0]),
                    ("ω", rate, [0, -1]),
                    ("φ", phase, [0, 0]),
                    ("c", one, [1, 0]),
                    ("T", TAU / rate, [0, 1]),
                ]
            }
            Model::Exponential => {
                vec![
                    ("A", first * libm::exp(-rate * middle - self.rate.abs()), [1, 0]),
                    ("k", rate, [0, -1]),
                    ("c", one, [1, 0]),
                ]
            }
        };
        constants.into_iter().map(|(name, value, powers)| Constant { name, value, powers }).collect()
    }
}

/// What a model is a sum of. None is larger than 1 between −1 and 1.
fn functions(model: Model, rate: f64, x: f64) -> Vector3<f64> {
    match model {
        Model::Line => Vector3::new(1.0, x, 0.0),
        Model::Parabola => Vector3::new(1.0, x, x * x),
        Model::Sine => Vector3::new(1.0, libm::sin(rate * x), libm::cos(rate * x)),
        Model::Exponential => Vector3::new(1.0, libm::exp(rate * x - rate.abs()), 0.0),
    }
}

/// The best factors, from the normal equations, and the rms that they leave.
fn least_squares(model: Model, rate: f64, points: &[[f64; 2]]) -> Option<(Vector3<f64>, f64)> {
    let rows: Vec<_> = points.iter().map(|[x, y]| (functions(model, rate, *x), *y)).collect();
    let mut matrix: Matrix3<f64> = rows.iter().map(|(row, _)| row * row.transpose()).sum();
    if matches!(model, Model::Line | Model::Exponential) {
        // These have no third function.
        matrix[(2, 2)] = 1.0;
    }
    let factors = matrix.cholesky()?.solve(&rows.iter().map(|(row, y)| row * *y).sum::<Vector3<f64>>());
    let squares: f64 = rows.iter().map(|(row, y)| (row.dot(&factors) - y).powi(2)).sum();
    Some((factors, (squares / rows.len() as f64).sqrt())).filter(|(_, rms)| rms.is_finite())
}

/// Tries the middle of each of these cells, and then narrows the best down by the golden section.
fn best_rate(model: Model, points: &[[f64; 2]], width: f64, cells: std::ops::RangeInclusive<i32>) -> f64 {
    let golden = (5_f64.sqrt() - 1.0) / 2.0;
    let misfit = |rate: f64, points: &[[f64; 2]]| {
        least_squares(model, rate, points).map_or(f64::INFINITY, |(_, rms)| rms)
    };
    // An even sample would take a fast sine for a slow one.
    let scattered =
        |index: usize| points[(((index * index) as f64 * golden).fract() * points.len() as f64) as usize];
    let sample = if points.len() > SAMPLE { (0..SAMPLE).map(scattered).collect() } else { points.to_vec() };
    let tries = cells.map(|cell| (f64::from(cell) + 0.5) * width).map(|rate| (rate, misfit(rate, &sample)));
    let best = tries.min_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0.0, |(rate, _)| rate);

    let (mut low, mut high) =
        (if model == Model::Sine { (best - width).max(0.0) } else { best - width }, best + width);
    for _ in 0..44 {
        let (left, right) = (high - golden * (high - low), low + golden * (high - low));
        (low, high) = if misfit(left, points) < misfit(right, points) { (low, right) } else { (left, high) };
    }
    (low + high) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(model: Model, [from, to]: [f64; 2], count: u32, curve: fn(f64) -> f64, wanted: &[f64]) {
        let xs = (0..count).map(|index| from + (to - from) * f64::from(index) / f64::from(count - 1));
        let fit = Fit::new(model, &xs.map(|x| [x, curve(x)]).collect::<Vec<_>>()).unwrap();
        let found: Vec<_> = fit.constants().iter().map(|constant| constant.value).collect();
        assert!(
            found.iter().zip(wanted).all(|(got, want)| (got / want - 1.0).abs() < 1e-5),
            "{found:?} for {wanted:?}"
        );
    }

    #[test]
    fn each_model_gives_back_the_constants_of_its_own_curve() {
        finds(Model::Line, [1000.0, 1001.0], 2, |x| 3.0 * x - 7.0, &[3.0, -7.0]);
        finds(Model::Parabola, [100.0, 102.0], 50, |x| -4.905 * x * x + 2.0 * x + 9.0, &[-4.905, 2.0, 9.0]);
        for (to, count) in [(2.3, 30), (5.0, 21), (300.0, 4000)] {
            finds(
                Model::Sine,
                [2.0, to],
                count,
                |x| 0.2 * (3.0 * x + 1.0).sin() - 5.0,
                &[0.2, 3.0, 1.0, -5.0, TAU / 3.0],
            );
        }
        finds(
            Model::Exponential,
            [1.0, 4.0],
            700,
            |x| 19.62 * (-0.5 * x).exp() - 19.62,
            &[19.62, -0.5, -19.62],
        );
        finds(Model::Exponential, [0.0, 1e-8], 9, |x| 1e-3 * (7e8 * x).exp() + 1.0, &[1e-3, 7e8, 1.0]);
    }

    #[test]
    fn line_through_scattered_points_has_the_least_squares() {
        // By hand: the means are 1 and 1, Σdx·dy is 1 and Σdx² is 2. The residuals are −½, 1 and −½.
        let fit = Fit::new(Model::Line, &[[0.0, 0.0], [1.0, 2.0], [2.0, 1.0]]).unwrap();
        assert!((fit.constants()[0].value - 0.5).abs() + (fit.rms - 0.5_f64.sqrt()).abs() < 1e-12);
        assert!(
            Fit::new(Model::Parabola, &[[0.0, 0.0], [1.0, 2.0], [1.0, 1.0]])
                .is_err_and(|why| why.to_string().contains('3'))
        );
    }

    #[test]
    fn area_runs_to_the_very_ends_of_its_range() {
        let line = [[0.0, 0.0], [1.0, 2.0], [4.0, 8.0]];
        assert_eq!([[0.5, 3.0], [2.0, 3.0]].map(|range| area(&clipped(&line, range))), [8.75, 5.0]);
    }
}
