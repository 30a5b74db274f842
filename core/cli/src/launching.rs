//! Turns the command line's options into a launcher, a launch and measured data.

use std::time::Duration;

use forcelab_host::{find_lab, is_recording, read_book};
use forcelab_labfile::Series;
use forcelab_session::{LabSource, Launch, Launcher, Worker};
use forcelab_sim::{Failure, Options, Probe};
use forcelab_wording::problem;
use pollster::FutureExt;

use crate::arguments::{Readings, Workers};
use crate::output::warn_of;

/// The lab that shows that a simulation works, and whose solvers are compared when no window can open.
const DEMONSTRATION: &str = "orbit";

pub fn demonstration() -> Launch {
    Launch { lab: LabSource::Named(DEMONSTRATION.into()), options: Options::default() }
}

impl Workers {
    pub fn launcher(&self) -> Result<Launcher, Failure> {
        let program =
            std::env::current_exe().map_err(|error| Failure::Run(problem!(program_not_found, error)))?;
        let timeout = Duration::try_from_secs_f64(self.timeout).unwrap_or(Duration::MAX);
        Ok(Launcher {
            plugins: self.plugin.clone(),
            timeout,
            megabytes: self.memory,
            ..forcelab_host::launcher(program)
        })
    }
}

impl crate::arguments::Lab {
    /// The launch for a command that takes one solver.
    pub fn launch(&self, launcher: &Launcher) -> Result<Launch, Failure> {
        match &self.solver[..] {
            [] => self.launch_for_any(launcher),
            [solver] => Ok(self.launch_for_any(launcher)?.on(solver)),
            _ => Err(problem!(one_solver_only).into()),
        }
    }

    /// The launch with its solver left open.
    pub fn launch_for_any(&self, launcher: &Launcher) -> Result<Launch, Failure> {
        let lab = find_lab(launcher, &self.lab)?;
        if matches!(lab, LabSource::File { .. }) && is_recording(&self.lab) {
            return Err(problem!(recording_is_no_lab, path = self.lab).into());
        }
        Ok(Launch {
            lab,
            options: Options {
                dt: self.dt,
                seed: self.seed,
                set: self.set.clone(),
                pupil: self.pupil.clone(),
                ..Options::default()
            },
        })
    }
}

impl Readings {
    /// Reads the measured data, if any is asked for.
    pub fn series(
        &self,
        launcher: &Launcher,
        worker: &mut Worker,
        launch: &Launch,
    ) -> Result<Option<Series>, Failure> {
        let Some((path, (column, quantity))) = self.measured.as_ref().zip(self.matched.as_ref()) else {
            return Ok(None);
        };
        let (mut book, (lab, first)) = (read_book(launcher, path)?, worker.open(launch).block_on()?);
        for stated in &self.measured_unit {
            let (column, unit) = stated.rsplit_once('=').unwrap_or((column, stated));
            book.state_unit(column.trim(), unit.trim())?;
        }
        let probe = Probe::new(quantity, &lab, lab.plugins.is_empty().then_some(&first));
        let unit = probe.map_err(|fault| problem!(not_a_quantity, quantity, fault))?.unit;
        let (series, warnings) = book.series(column, quantity.trim(), &unit)?;
        warn_of(&warnings);
        Ok(Some(Series { start: self.measured_start.unwrap_or(0.0), ..series }))
    }
}
