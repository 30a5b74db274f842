//! Where a solver is stable on the damped oscillator, whose motion is exp(λ·t) with λ = −γ ± iω.
//!
//! The map is of the complex plane of z = λ·dt. The true motion dies away in all of its left half.

use forcelab_sdk::libm;
use forcelab_session::{Launcher, Worker};
use forcelab_sim::{Control, Description};
use forcelab_sim::{Failure, SolverChoice};
use forcelab_wording::text;

use super::pendulum;
use crate::picture::{Curve, Picture, Scale, Style};

/// The map has a point at every tenth. These are the least and the greatest real part, in tenths.
const REAL: [i32; 2] = [-55, 40];

/// The greatest imaginary part, in tenths. The lower half of the map mirrors the upper.
const IMAGINARY: i32 = 32;

/// A limit is looked for up to this size of z.
pub const FURTHEST: f64 = 16.0;

/// A step is stable if it multiplies the motion by no more than this. The excess allows for rounding, and for
/// an adaptive method's tolerance.
const NEUTRAL: f64 = 1.0 + 1e-6;

/// One solver's region of stability.
#[derive(Clone, Debug)]
pub struct Map {
    /// The factor by which a step multiplies the motion, in a row for each imaginary part.
    pub growths: Vec<Vec<f64>>,
    /// The largest stable ω·dt with no damping, if there is a limit.
    pub undamped: Option<f64>,
    /// The largest stable γ·dt with critical damping, if there is a limit.
    pub critical: Option<f64>,
}

/// Gives a worker that can run a solver. If the solver is adaptive, it gives the range of its tolerance too.
///
/// An option called `tolerance` is not enough, because that may only end an implicit method's search. The solver
/// must also, at its usual tolerance, follow an oscillator through a step of 8 rad, which no one step of a Runge–Kutta method can.
pub(crate) async fn examine(
    launcher: &Launcher,
    solver: &SolverChoice,
) -> Result<(Worker, Option<[f64; 2]>), Failure> {
    // In the page it is the opening of a run that gives a worker the user's Python.
    let mut worker = launcher.start()?;
    let (lab, _) = worker.open(&pendulum::launch(&[[1.0, 0.0]], solver)).await?;
    let Some(range) = tolerances(&lab, solver) else { return Ok((worker, None)) };
    let (far, mut usual) = ([[-2.0, 8.0], [1.0, 8.0]], solver.clone());
    usual.set_option("tolerance", String::new());
    let growths = worker.growths(&usual, far.into()).await?;
    let follows = growths.iter().zip(far).all(|(growth, [real, _])| (libm::log(*growth) - real).abs() < 0.5);
    Ok((worker, follows.then_some(range)))
}

/// The range of a solver's option `tolerance`, if it has one.
fn tolerances(lab: &Description, choice: &SolverChoice) -> Option<[f64; 2]> {
    let solver = lab.solvers.iter().find(|solver| solver.name == choice.name)?;
    solver.options.iter().find_map(|option| match option.control {
        Control::Number { range, .. } if option.name == "tolerance" => Some(range),
        _ => None,
    })
}

impl Map {
    /// The real part of z in each column.
    pub fn real_parts() -> Vec<f64> {
        (REAL[0]..=REAL[1]).map(|tenths| f64::from(tenths) / 10.0).collect()
    }

    /// The imaginary part of z in each row.
    pub fn imaginary_parts() -> Vec<f64> {
        (0..=IMAGINARY).map(|tenths| f64::from(tenths) / 10.0).collect()
    }

    /// An adaptive method has no map. It divides any step until it is accurate, and so would seem stable everywhere.
    pub(super) async fn of(launcher: &Launcher, solver: &SolverChoice) -> Result<Option<Map>, Failure> {
        let (mut worker, None) = examine(launcher, solver).await? else { return Ok(None) };
        let mut growths = Vec::new();
        for imaginary in Map::imaginary_parts() {
            let row = Map::real_parts().into_iter().map(|real| [real, imaginary]);
            growths.push(worker.growths(solver, row.collect()).await?);
        }
        let undamped = limit(&mut worker, solver, [0.0, 1.0]).await?;
        let critical = limit(&mut worker, solver, [-1.0, 0.0]).await?;
        Ok(Some(Map { growths, undamped, critical }))
    }

    /// The points at which the edge of the region crosses a line of the grid, and the stretches of the rows that
    /// are stable. Both are of the upper half alone.
    fn edge_and_inside(&self) -> [Vec<[f64; 2]>; 2] {
        let (reals, imaginaries) = (Map::real_parts(), Map::imaginary_parts());
        let at = |row: usize, column: usize| {
            let excess = libm::log(*self.growths.get(row)?.get(column)? / NEUTRAL).clamp(-1.0, 1.0);
            Some(([reals[column], imaginaries[row]], excess))
        };
        let crossing = |(from, first): ([f64; 2], f64), (to, second): ([f64; 2], f64)| {
            let fraction = first / (first - second);
            ((first <= 0.0) != (second <= 0.0))
                .then(|| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * fraction))
        };
        let (mut edge, mut inside) = (Vec::new(), Vec::new());
        for (row, column) in
            (0..imaginaries.len()).flat_map(|row| (0..reals.len()).map(move |column| (row, column)))
        {
            let Some(here @ (place, excess)) = at(row, column) else { continue };
            let across = at(row, column + 1).and_then(|next| crossing(here, next));
            edge.extend(across.into_iter().chain(at(row + 1, column).and_then(|next| crossing(here, next))));
            let is_on_rim = column == 0 || column + 1 == reals.len();
            inside.extend((is_on_rim && excess <= 0.0).then_some(place).into_iter().chain(across));
        }
        [edge, inside]
    }
}

/// How far z can go in a `direction` before a step is unstable. A method that is unstable by a tenth has no range.
async fn limit(
    worker: &mut Worker,
    solver: &SolverChoice,
    direction: [f64; 2],
) -> Result<Option<f64>, Failure> {
    let mut stable = 0.0;
    for (spacing, count) in [(0.1, (10.0 * FURTHEST) as u32), (0.1 / 32.0, 32), (0.1 / 1024.0, 32)] {
        let points =
            (1..=count).map(|point| direction.map(|part| part * (stable + spacing * f64::from(point))));
        let growths = worker.growths(solver, points.collect()).await?;
        match growths.iter().position(|growth| *growth > NEUTRAL) {
            None if stable == 0.0 => return Ok(None),
            Some(0) if stable == 0.0 => return Ok(Some(0.0)),
            first => stable += spacing * first.unwrap_or(growths.len()) as f64,
        }
    }
    Ok(Some(stable))
}

/// Some solvers' regions of stability, shaded. Each solver comes with its index.
pub fn picture<'a>(maps: impl Iterator<Item = (usize, &'a Map)>) -> Picture {
    let mut curves = Vec::new();
    for (solver, map) in maps {
        let [edge, inside] = map.edge_and_inside();
        for (upper, style) in [(inside, Style::Hatch), (edge, Style::Dots)] {
            let lower = upper.iter().filter(|[_, y]| *y > 0.0).map(|[x, y]| [*x, -y]);
            curves.push(Curve {
                solver: Some(solver),
                points: upper.iter().copied().chain(lower).collect(),
                style,
            });
        }
    }
    let range = |tenths: [i32; 2]| Some(tenths.map(|tenths| f64::from(tenths) / 10.0));
    let axes = [
        Scale::linear("−γ·dt".into(), range(REAL)),
        Scale::linear("ω·dt".into(), range([-IMAGINARY, IMAGINARY])),
    ];
    Picture { title: text!(chart_stability), axes, curves }
}
