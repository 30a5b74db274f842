//! One run from its start to its end, with its table and its recording.

use forcelab_host::Draft;
use forcelab_labfile::Series;
use forcelab_session::{Between, Ending, Launch, Launcher, Progress, Worker, check_length};
use forcelab_sim::{Description, Failure, Frame};
use forcelab_study::measured;
use forcelab_study::measured::Residual;
use forcelab_study::timeline::{Journal, Recording, Reel};
use pollster::FutureExt;
use serde_json::{Value, json};

use crate::arguments::Run;
use crate::output::warn_of;
use crate::summary;
use crate::table::Table;

/// A recording has at most about this many frames for each second of playing.
const FRAMES_A_SECOND: f64 = 60.0;

/// What is the same for every run of one command.
pub struct Course<'a> {
    pub launcher: &'a Launcher,
    pub arguments: &'a Run,
    pub worker: Worker,
    pub series: Option<Series>,
}

/// A run that is over.
pub struct Outcome {
    pub description: Description,
    /// The last frame, with all the events of the run.
    pub last: Progress,
    pub residual: Option<Residual>,
}

impl Course<'_> {
    pub fn follow(&mut self, launch: &Launch) -> Result<Outcome, Failure> {
        let (arguments, worker) = (self.arguments, &mut self.worker);
        let (description, first) = worker.open(launch).block_on()?;
        warn_of(&first.warnings);
        let end = arguments
            .steps
            .map(|steps| steps as f64 * description.dt)
            .or(arguments.time)
            .unwrap_or(description.duration);
        check_length(end, description.dt)?;
        let hold = |series| {
            let residual = measured::hold_against(series, worker, launch, end).block_on()?;
            worker.open(launch).block_on().map(|_| residual)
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
            let progress = worker
                .run_with(Vec::new(), time, ending, Between::every(every), &mut |frame| reel.add(frame))
                .block_on();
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
                &Recording::new(self.launcher, description.clone(), journal, reel, end)
                    .block_on()?
                    .to_bytes(),
            )?;
        }
        Ok(Outcome { description, last, residual })
    }
}

impl Outcome {
    pub fn json(&self) -> Value {
        let mut summary = summary::json(&self.description, &self.last);
        if let Some(Residual { points, rms, .. }) = &self.residual {
            summary["measured"] = json!({ "rows": points.len(), "rms": rms });
        }
        summary
    }
}
