//! `compare --trajectories` and `--energies`. The rows go to the disk as they come, because they may be very many.

use std::path::Path;

use forcelab_host::Draft;
use forcelab_session::{Launch, Launcher};
use forcelab_sim::{Failure, Frame, SolverChoice};
use forcelab_study::series::{self, ENERGIES, TRAJECTORIES};
use forcelab_study::table::Dialect;
use forcelab_study::{Comparison, Plan};
use pollster::FutureExt;

use crate::table::{add_row, begin, finish};

/// The table of trajectories and the table of energies, each if it is wanted.
pub struct Series([Option<csv::Writer<Draft>>; 2]);

impl Series {
    pub fn new(paths: [Option<&Path>; 2], dialect: Dialect) -> Result<Series, Failure> {
        let start = |path: &Path, headings: &[&str]| {
            let mut table = begin(Draft::new(path)?, dialect)?;
            add_row(&mut table, headings).map(|()| table)
        };
        Ok(Series([
            paths[0].map(|path| start(path, &TRAJECTORIES)).transpose()?,
            paths[1].map(|path| start(path, &ENERGIES)).transpose()?,
        ]))
    }

    /// The times of the rows, which are refused before any long work if they are too many.
    pub fn times(&self, launcher: &Launcher, plan: &Plan, every: Option<f64>) -> Result<Vec<f64>, Failure> {
        if self.0.iter().all(Option::is_none) {
            return Ok(Vec::new());
        }
        let (lab, _) =
            launcher.quiet().try_out(&plan.launch.on(&SolverChoice::named("reference"))).block_on()?;
        series::times(plan.time.unwrap_or(lab.duration), every)
    }

    pub fn write(
        mut self,
        comparison: &Comparison,
        launcher: &Launcher,
        launch: &Launch,
        times: &[f64],
    ) -> Result<(), Failure> {
        let [trajectories, energies] = &mut self.0;
        let mut sink = |solver: &str, frame: &Frame, error: Option<f64>| {
            if let Some(table) = trajectories {
                series::trajectory_rows(solver, frame).try_for_each(|row| add_row(table, row))?;
            }
            energies.iter_mut().try_for_each(|table| {
                add_row(table, series::energy_row(solver, frame.time, &frame.totals, error))
            })
        };
        if !times.is_empty() {
            comparison.replay(&launcher.quiet(), launch, times, &mut sink).block_on()?;
        }
        self.0.into_iter().flatten().try_for_each(finish)
    }
}
