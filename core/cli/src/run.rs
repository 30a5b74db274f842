//! `forcelab run`.

use forcelab_host::{Ending, Launcher, Runner, Session};
use forcelab_sim::Failure;
use forcelab_sim::figures::significant;
use forcelab_study::measured::{Measured, Residual};
use serde_json::json;

use crate::arguments::Run;
use crate::output::{print, warn_of};
use crate::table::Table;
use crate::{bundled, summary};

pub fn run(launcher: &Launcher, arguments: &Run) -> Result<(), Failure> {
    let launch = arguments.lab.launch()?;
    let mut runner: Box<dyn Runner> = match arguments.in_process {
        true => Box::new(Session::new(bundled::PLUGINS, &launcher.plugins, |_| {})?),
        false => Box::new(launcher.start()?),
    };
    let mut residual = None;
    let (mut description, mut first) = runner.open(&launch)?;
    warn_of(&first.warnings);
    let end = arguments
        .steps
        .map(|steps| steps as f64 * description.dt)
        .or(arguments.time)
        .unwrap_or(description.duration);

    if let Some((path, (column, quantity))) = arguments.measured.as_ref().zip(arguments.matched.as_ref()) {
        residual =
            Some(Measured::read(path, column, quantity.trim())?.hold_against(&mut *runner, &launch, end)?);
        (description, first) = runner.open(&launch)?;
    }

    let mut table =
        arguments.csv.as_deref().map(|path| Table::create(path, &description, &first)).transpose()?;
    if let Some(table) = &mut table {
        // Rows fall on whole steps, so that asking for a table does not change the run.
        let every = arguments.every.unwrap_or(0.0).max(description.dt);
        for time in
            (1_u64..).map(|row| row as f64 * every).take_while(|time| *time < end - 1e-3 * description.dt)
        {
            let frame = runner.run_to(time, Ending::Before)?.frame;
            warn_of(&frame.warnings);
            table.add(&frame)?;
        }
    }
    let last = runner.run_to(end, Ending::Exactly)?;
    warn_of(&last.frame.warnings);
    table.map(|table| table.finish(&last.frame)).transpose()?;
    if arguments.json {
        let mut summary = summary::json(&description, &last);
        residual
            .into_iter()
            .for_each(|Residual { rows, rms, .. }| summary["measured"] = json!({ "rows": rows, "rms": rms }));
        return print(&summary.to_string());
    }
    let residual = residual.map(|Residual { rows, rms, unit }| {
        format!("\n{rows} readings are off by {} {unit} (rms).", significant(rms, 3))
    });
    print(&(summary::text(&description, &last) + &residual.unwrap_or_default()))
}
