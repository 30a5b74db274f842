//! `forcelab run`.

mod sweep;

use forcelab_host::{Draft, Ending, Launch, Launcher, Progress, Runner, Session, check_length};
use forcelab_labfile::Series;
use forcelab_sim::figures::significant;
use forcelab_sim::{Description, Failure, Frame};
use forcelab_study::measured::{self, Residual};
use forcelab_study::timeline::{Journal, Recording, Reel};
use serde_json::{Value, json};

use crate::arguments::Run;
use crate::output::{print, warn_of};
use crate::overwriting::Outputs;
use crate::table::Table;
use crate::{bundled, summary};

/// A recording has at most about this many frames for each second of playing.
const FRAMES_A_SECOND: f64 = 60.0;

/// What is the same for every run of one command.
struct Course<'a> {
    launcher: &'a Launcher,
    arguments: &'a Run,
    runner: Box<dyn Runner>,
    series: Option<Series>,
}

/// A run that is over.
struct Outcome {
    description: Description,
    /// With all its events.
    last: Progress,
    residual: Option<Residual>,
}

pub fn run(launcher: &Launcher, arguments: &Run, outputs: &Outputs) -> Result<(), Failure> {
    let launch = arguments.lab.launch(launcher)?;
    let mut runner: Box<dyn Runner> = match arguments.in_process {
        true => Box::new(Session::new(bundled::PLUGINS, &launcher.plugins, |_| {})?),
        false => Box::new(launcher.start()?),
    };
    let series = arguments.readings.series(launcher, &mut *runner, &launch)?;
    let mut course = Course { launcher, arguments, runner, series };
    if !arguments.sweep.is_empty() {
        return sweep::sweep(&mut course, &launch, outputs);
    }
    outputs.spare_parameters(launcher, &launch)?;
    let outcome = course.follow(&launch)?;
    if arguments.json {
        return print(&outcome.json().to_string());
    }
    let residual = outcome.residual.zip(course.series).map(|(Residual { points, rms, unit }, series)| {
        format!(
            "\n{}\nThe readings are off by {} {unit} (rms of {}).",
            series.name,
            significant(rms, 3),
            points.len(),
        )
    });
    print(&(summary::text(&outcome.description, &outcome.last) + &residual.unwrap_or_default()))
}

impl Course<'_> {
    fn follow(&mut self, launch: &Launch) -> Result<Outcome, Failure> {
        let (arguments, runner) = (self.arguments, &mut *self.runner);
        let (description, first) = runner.open(launch)?;
        warn_of(&first.warnings);
        let end = arguments
            .steps
            .map(|steps| steps as f64 * description.dt)
            .or(arguments.time)
            .unwrap_or(description.duration);
        check_length(end, description.dt)?;
        let hold = |series| {
            let residual = measured::hold_against(series, runner, launch, end, &|| true)?;
            runner.open(launch).map(|_| residual)
        };
        let residual = self.series.as_ref().map(hold).transpose()?;

        let draft = arguments.record.as_deref().map(Draft::new).transpose()?;
        let path = arguments.csv.as_deref().filter(|_| arguments.sweep.is_empty());
        let start_table =
            |path| Table::new(Draft::new(path)?, arguments.spreadsheet.dialect(), &description, &first);
        let mut table = path.map(start_table).transpose()?;
        let mut reel = Reel::new(first, Recording::BOUND);
        let sparse = (description.pace() / description.dt / FRAMES_A_SECOND).round() as u64;
        let every = if draft.is_some() { reel.stride(&description, 1.0).max(sparse) } else { 0 };
        let mut events = Vec::new();
        let mut go = |time: f64, ending: Ending, table: &mut Option<Table>| {
            let progress = runner.film_to(time, ending, every, &mut |frame| reel.add(frame));
            let mut progress = progress.inspect_err(|_| table.take().into_iter().for_each(Table::salvage))?;
            warn_of(&progress.frame.warnings);
            events.append(&mut progress.frame.events);
            table.iter_mut().try_for_each(|table| table.add(&progress.frame))?;
            Ok::<_, Failure>(progress)
        };
        if table.is_some() {
            // Rows fall on whole steps, so that asking for a table does not change the run.
            let spacing = arguments.every.unwrap_or(0.0).max(description.dt);
            for time in (1_u64..)
                .map(|row| row as f64 * spacing)
                .take_while(|time| *time < end - 1e-3 * description.dt)
            {
                if go(time, Ending::Before, &mut table)?.frame.is_over {
                    break;
                }
            }
        }
        let mut last = go(end, Ending::Exactly, &mut table)?;
        last.frame.events = events;
        table.map(Table::finish).transpose()?;
        if let Some(draft) = draft {
            reel.add(Frame { events: Vec::new(), ..last.frame.clone() });
            reel.events = last.frame.events.clone();
            let journal = Journal::new(launch.clone(), None);
            draft.finish(
                &Recording::new(self.launcher, description.clone(), journal, reel, end)?.to_bytes(),
            )?;
        }
        Ok(Outcome { description, last, residual })
    }
}

impl Outcome {
    fn json(&self) -> Value {
        let mut summary = summary::json(&self.description, &self.last);
        if let Some(Residual { points, rms, .. }) = &self.residual {
            summary["measured"] = json!({ "rows": points.len(), "rms": rms });
        }
        summary
    }
}
