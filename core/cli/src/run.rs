//! `forcelab run`.

use forcelab_host::{LabSource, Launch, Launcher, Runner, Session};
use forcelab_sim::{Failure, Options, figures};

use crate::arguments::Run;
use crate::bundled::{self, DEMONSTRATION};
use crate::output::{columns, print, warn_of};
use crate::summary;
use crate::table::Table;

pub fn run(launcher: &Launcher, arguments: &Run) -> Result<(), Failure> {
    let launch = arguments.lab.launch()?;
    let mut runner: Box<dyn Runner> = match arguments.in_process {
        true => Box::new(Session::new(bundled::PLUGINS, &launcher.plugins, |_| {})?),
        false => Box::new(launcher.start()?),
    };
    let (description, first) = runner.open(&launch)?;
    warn_of(&first.warnings);
    let end = arguments
        .steps
        .map(|steps| steps as f64 * description.dt)
        .or(arguments.time)
        .unwrap_or(description.duration);

    let mut table =
        arguments.csv.as_deref().map(|path| Table::create(path, &description, &first)).transpose()?;
    if let Some(table) = &mut table {
        // Rows fall on whole steps, so that asking for a table does not change the run.
        let every = arguments.every.unwrap_or(0.0).max(description.dt);
        for time in
            (1_u64..).map(|row| row as f64 * every).take_while(|time| *time < end - 1e-3 * description.dt)
        {
            let frame = runner.run_to(time, false)?.frame;
            warn_of(&frame.warnings);
            table.add(&frame)?;
        }
    }
    let last = runner.run_to(end, true)?;
    warn_of(&last.frame.warnings);
    table.map(|table| table.finish(&last.frame)).transpose()?;
    print(&if arguments.json {
        summary::json(&description, &last)
    } else {
        summary::text(&description, &last)
    })
}

/// Runs one lab on both backends, for someone who cannot have a window.
pub fn demonstrate(launcher: &Launcher) -> Result<(), Failure> {
    let (lab, (name, value), seconds) = (DEMONSTRATION.lab, DEMONSTRATION.set, DEMONSTRATION.seconds);
    let mut worker = launcher.start()?;
    let mut rows = Vec::new();
    for solver in DEMONSTRATION.solvers {
        let options = Options {
            solver: Some(solver.into()),
            set: vec![(name.into(), value.into())],
            ..Options::default()
        };
        let (description, _) = worker.open(&Launch { lab: LabSource::Named(lab.into()), options })?;
        let frame = worker.run_to(seconds, true)?.frame;
        if rows.is_empty() {
            let readouts = description.readouts.into_iter().map(|readout| readout.name);
            rows.push(["solver", "steps", "impacts"].map(String::from).into_iter().chain(readouts).collect());
        }
        let counts = [solver.to_string(), frame.steps.to_string(), frame.statistics.impacts.to_string()];
        rows.push(
            counts
                .into_iter()
                .chain(frame.readouts.iter().map(|value| figures::reading(*value, 6)))
                .collect(),
        );
    }
    print(&format!("forcelab run {lab} --set {name}={value} --time {seconds}\n{}", columns(rows)))
}
