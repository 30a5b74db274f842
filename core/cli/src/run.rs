//! `forcelab run`.

use forcelab_host::{Ending, Launcher, Runner, Session};
use forcelab_sim::Failure;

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
            let frame = runner.run_to(time, Ending::Before)?.frame;
            warn_of(&frame.warnings);
            table.add(&frame)?;
        }
    }
    let last = runner.run_to(end, Ending::Exactly)?;
    warn_of(&last.frame.warnings);
    table.map(|table| table.finish(&last.frame)).transpose()?;
    print(&if arguments.json {
        summary::json(&description, &last).to_string()
    } else {
        summary::text(&description, &last)
    })
}
