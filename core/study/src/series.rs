//! The trajectories and the energies of a comparison, as tables with a row for each solver and time. Scripts
//! depend on these headings.

use forcelab_session::{Between, Ending, Launch, Launcher};
use forcelab_sim::{Failure, Frame, SolverChoice, Totals};
use forcelab_wording::problem;

use crate::table::{as_text, number};
use crate::{Comparison, Scoreboard};

/// The headings of the trajectories.
pub const TRAJECTORIES: [&str; 9] =
    ["solver", "t (s)", "body", "x (m)", "y (m)", "z (m)", "vx (m/s)", "vy (m/s)", "vz (m/s)"];

/// The headings of the energies.
pub const ENERGIES: [&str; 6] =
    ["solver", "t (s)", "kinetic (J)", "potential (J)", "energy (J)", "energy error (J)"];

/// A run is cut into this many intervals, unless the user says how long they are.
const USUAL_INTERVALS: f64 = 1000.0;

/// It may be cut into this many.
const MOST_INTERVALS: f64 = 1e6;

/// A worker is asked for this many frames at once.
const BATCH: usize = 50;

/// A row for each moving body.
pub fn trajectory_rows<'a>(solver: &'a str, frame: &'a Frame) -> impl Iterator<Item = Vec<String>> + 'a {
    frame.moving.iter().map(move |view| {
        let numbers = view.body.position.iter().chain(&view.body.velocity).map(|value| number(*value));
        [as_text(solver.into()), number(frame.time), as_text(view.name.to_string())]
            .into_iter()
            .chain(numbers)
            .collect()
    })
}

/// The cell of an `error` that is not known is empty.
pub fn energy_row(solver: &str, time: f64, totals: &Totals, error: Option<f64>) -> Vec<String> {
    let numbers = [time, totals.kinetic, totals.potential, totals.energy(), error.unwrap_or(f64::NAN)];
    [as_text(solver.into())].into_iter().chain(numbers.map(number)).collect()
}

/// The times of the rows in a run to `end`, with `every` so many seconds between them.
pub fn times(end: f64, every: Option<f64>) -> Result<Vec<f64>, Failure> {
    let intervals = every.map_or(USUAL_INTERVALS, |every| (end / every * (1.0 + 1e-12)).floor());
    if intervals > MOST_INTERVALS {
        return Err(Failure::Input(problem!(too_many_rows_of_series, most = MOST_INTERVALS)));
    }
    let time =
        |row: u32| every.map_or(end * (f64::from(row) / intervals), |every| every * f64::from(row)).min(end);
    Ok((0..=intervals as u32).map(time).collect())
}

impl Scoreboard {
    /// What the tables call each solver, and then the reference.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.entrants.iter().map(|entrant| entrant.choice.to_string()).collect();
        let is_taken = names.iter().any(|name| name == "reference");
        names.push(if is_taken { "checked reference" } else { "reference" }.into());
        names
    }
}

/// Is given a run's name, one of its frames, and the error of that frame's energy.
pub type Sink<'a> = &'a mut dyn FnMut(&str, &Frame, Option<f64>) -> Result<(), Failure>;

impl Comparison {
    /// Runs the reference and then each solver again, and gives their frames at some `times`. The reference goes
    /// as far as it can be trusted, and a solver as far as it can.
    pub async fn replay(
        &self,
        launcher: &Launcher,
        launch: &Launch,
        times: &[f64],
        sink: Sink<'_>,
    ) -> Result<(), Failure> {
        let (reference, names, mut truth) = (&self.board.reference, self.board.names(), Vec::new());
        let trusted = &times[..times.partition_point(|time| *time <= reference.horizon())];
        follow(launcher, launch, &self.reference_runs[0], trusted, &mut |_, frame| {
            truth.push(frame.energy_change());
            sink(&names[names.len() - 1], frame, None)
        })
        .await?;
        for (entrant, name) in self.board.entrants.iter().zip(&names) {
            follow(launcher, launch, &entrant.choice, times, &mut |row, frame| {
                sink(name, frame, reference.energy_error(frame, truth.get(row).copied()))
            })
            .await?;
        }
        Ok(())
    }
}

/// Only a failure of `seen` is an error. The scoreboard already tells of a run that stops.
async fn follow(
    launcher: &Launcher,
    launch: &Launch,
    solver: &SolverChoice,
    times: &[f64],
    seen: &mut dyn FnMut(usize, &Frame) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut worker = launcher.start()?;
    let mut is_running = worker.open(&launch.on(solver).without_events()).await.is_ok();
    for (batch, times) in times.chunks(BATCH).enumerate() {
        let (mut frames, until, between) = (Vec::new(), times[times.len() - 1], Between::At(times.into()));
        is_running = is_running
            && worker
                .run_with(Vec::new(), until, Ending::Before, between, &mut |frame| frames.push(frame))
                .await
                .is_ok();
        frames.iter().zip(batch * BATCH..).try_for_each(|(frame, row)| seen(row, frame))?;
    }
    Ok(())
}
