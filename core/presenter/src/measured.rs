//! Measured data: matching a column to a quantity, and holding the run against it.

use forcelab_labfile::Series;
use forcelab_sdk::BodyId;
use forcelab_session::{Launch, Launcher, Task};
use forcelab_sim::figures::significant;
use forcelab_sim::{Failure, ParameterView, Probe};
use forcelab_study::measured::{Book, Residual, hold_against};
use forcelab_wording::{Message, Problem, sentence, text};

use crate::playback::{Playback, Run};
use crate::plots::{Axis, Chart, Marker, Trace};
use crate::scene::bodies;
use crate::theme;

type Residuals = Vec<Result<Residual, Failure>>;

/// The readings that a lab is held against.
#[derive(Default)]
pub struct Measured {
    /// Each series of readings.
    pub series: Vec<Series>,
    /// A file that has been opened, until one of its columns is matched.
    pub matching: Option<Matching>,
    /// Each series's residual comes from a run of its own, so that it covers all the readings at once.
    residuals: Residuals,
    /// What the latest residuals were asked for.
    asked: Option<(Launch, Vec<Series>)>,
    task: Option<Task<Residuals>>,
}

/// The form in which a column is matched to a quantity.
pub struct Matching {
    book: Book,
    /// The index of the column.
    pub column: usize,
    /// The quantity that the column is a measurement of.
    pub quantity: String,
    /// The column's unit as the user has typed it. It is empty if the file is to be believed.
    pub unit: String,
    /// Why the last match was not made.
    pub fault: Option<String>,
    /// The warnings that have been shown. Matching again accepts them.
    warnings: Vec<Problem>,
}

impl Matching {
    /// Offers the column `y`, and the height of the selected body or else of the first.
    pub(crate) fn new(book: Book, run: Option<&Run>, selected: Option<BodyId>) -> Matching {
        let bodies = run.into_iter().flat_map(|run| bodies::listed(run.frame(), selected));
        let body = bodies.min_by_key(|view| Some(view.body.id) != selected);
        let quantity = body.map_or(String::new(), |view| format!("{}.y", view.name));
        let is_y = |heading: &str| heading.split([' ', '(']).any(|word| word == "y");
        let column = book.columns().iter().position(|(heading, _)| is_y(heading)).unwrap_or(0);
        Matching { book, column, quantity, unit: String::new(), fault: None, warnings: Vec::new() }
    }

    /// The heading of each column that can be chosen.
    pub fn headings(&self) -> Vec<String> {
        self.book.columns().into_iter().map(|(heading, _)| heading).collect()
    }

    /// Gives the series, unless there is a fault or a new warning to show.
    pub(crate) fn finish(&mut self, run: &Run) -> Option<Series> {
        let (_, column) = self.book.columns().into_iter().nth(self.column)?;
        self.fault = Some(match self.read(&column, run) {
            Ok((series, warnings)) if warnings.is_empty() || warnings == self.warnings => {
                return Some(series);
            }
            Ok((_, warnings)) => {
                self.warnings = warnings;
                sentence(&text!(match_again, warnings = Message::list(&self.warnings, " ")))
            }
            Err(failure) => failure.problem().brief(),
        });
        None
    }

    fn read(&self, column: &str, run: &Run) -> Result<(Series, Vec<Problem>), Failure> {
        let probe = Probe::new(&self.quantity, &run.description, Some(run.frame()))?;
        let mut book = self.book.clone();
        if !self.unit.is_empty() {
            book.state_unit(column, &self.unit)?;
        }
        book.series(column, &self.quantity, &probe.unit)
    }
}

impl Measured {
    /// Removes the series with this index.
    pub fn remove(&mut self, index: usize) {
        self.series.remove(index);
        (self.residuals, self.asked, self.task) = (Vec::new(), None, None);
    }

    /// A series's residual in words and as a chart, or why it has none. It is missing while it is worked out.
    pub fn residual(&self, series: usize) -> Option<Result<(String, Chart), String>> {
        let Residual { points, rms, unit } = match self.residuals.get(series)? {
            Ok(residual) => residual,
            Err(failure) => return Some(Err(failure.clone().problem().brief())),
        };
        let text = text!(residual, rms = significant(*rms, 3), count = points.len(), unit);
        let all: Vec<_> = points.iter().map(|[time, value, own]| [*time, value - own]).collect();
        let points = all.iter().step_by(all.len().div_ceil(500)).copied().collect();
        let headings = [text!(axis_time), format!("{} ({unit})", text!(data_residual))];
        let series = vec![crate::plots::Series { name: text!(data_residual), headings, points: all }];
        let traces = vec![
            Trace::Horizontal { y: 0.0, color: theme::faint() },
            Trace::Markers { points, color: theme::ink(), radius: theme::thick(2.0), marker: Marker::Disc },
        ];
        Some(Ok((
            text,
            Chart {
                axes: [Axis::Time, Axis::Plain],
                include: [Vec::new(), vec![*rms, -rms]],
                traces,
                series,
            },
        )))
    }

    /// For each reading of a series, gives its time, its value, and what the run gives then.
    pub(crate) fn points(&self, series: usize) -> &[[f64; 3]] {
        let residual = self.residuals.get(series).and_then(|residual| residual.as_ref().ok());
        residual.map_or(&[], |residual| &residual.points)
    }

    pub(crate) fn work(&mut self) -> bool {
        self.task.as_mut().is_some_and(Task::advance)
    }

    /// Keeps the residuals up to date, also with the `draft` of a slider that is being dragged. Returns
    /// whether they have changed.
    pub(crate) fn follow(&mut self, playback: &Playback, draft: Option<&ParameterView>) -> bool {
        let outcome = self.task.as_mut().and_then(Task::take);
        let has_changed = outcome.map(|residuals| (self.residuals, self.task) = (residuals, None)).is_some();
        // While a slider moves, each run is allowed to finish, or none ever would.
        if self.series.is_empty() || playback.is_starting() || (self.task.is_some() && draft.is_some()) {
            return has_changed;
        }
        let mut launch = playback.setup().launch.clone();
        launch.options.set.extend(draft.map(|draft| (draft.name.clone(), draft.control.text())));
        if let Some(comparison) = playback.comparison() {
            launch = launch.on(&comparison.board().entrants[comparison.focus].choice);
        }
        if self.asked.as_ref().is_none_or(|(old, known)| (old, known) != (&launch, &self.series)) {
            self.asked = Some((launch.clone(), self.series.clone()));
            self.task = Some(Task::new(residuals(playback.launcher().quiet(), launch, self.series.clone())));
        }
        has_changed
    }
}

async fn residuals(launcher: Launcher, launch: Launch, all: Vec<Series>) -> Residuals {
    let mut residuals = Vec::new();
    for series in &all {
        residuals
            .push(async { hold_against(series, &mut launcher.start()?, &launch, f64::INFINITY).await }.await);
    }
    residuals
}
