//! The numbers behind one plot: its curves, and what is measured on the first.

use forcelab_labfile::{Model, Plot, Trials};
use forcelab_sim::figures::significant;
use forcelab_sim::labels::TENSION;
use forcelab_sim::{Frame, Probe};
use forcelab_study::fit::Fit;
use forcelab_study::{fit, table, trials};
use forcelab_wording::{Language, Problem, list_of_numbers, text};

use crate::playback::Run;

/// A fit uses at most about this many points.
const FITTED: usize = 4000;

/// One axis, or one curve.
#[derive(Default)]
pub struct Column {
    pub name: String,
    /// What people call it.
    pub caption: String,
    pub unit: String,
    /// There is a value for each frame or trial. NaN stands for a missing one.
    pub values: Vec<f64>,
}

#[derive(Default)]
pub struct Curves {
    /// The x axis, and then each curve.
    pub columns: Vec<Column>,
    /// Why a curve cannot be drawn.
    pub fault: Option<Problem>,
    pub fit: Option<Fit>,
    /// The slope, the area and the fit, in words.
    pub findings: Vec<String>,
    /// The frames and the quantities that the columns were read from, and the language of their captions.
    source: Option<(Revision, Vec<String>, String)>,
    /// The range, the model and the number of points that the findings are of.
    analysed: Option<(Option<[f64; 2]>, Option<Model>, usize)>,
}

/// Says which run it is, and which revision of its frames. While this stays the same, frames are only added.
type Revision = [u64; 3];

impl Column {
    pub fn heading(&self) -> String {
        if self.unit.is_empty() { self.caption.clone() } else { format!("{} ({})", self.caption, self.unit) }
    }
}

impl Curves {
    /// Takes in what is new. While `is_busy`, the findings may lag a little.
    pub fn update(&mut self, plot: &Plot, run: &Run, table: &Trials, revision: Revision, is_busy: bool) {
        let names: Vec<_> = [&plot.x].into_iter().chain(&plot.y).cloned().collect();
        let source =
            Some((revision, names.clone(), Language::chosen().tag().to_string())).filter(|_| !plot.trials);
        if source.is_none() || self.source != source {
            let column =
                |name: String| Column { caption: run.description.caption(&name), name, ..Column::default() };
            let columns = names.into_iter().map(column).collect();
            *self = Curves { columns, source, ..Curves::default() };
        }
        for column in &mut self.columns {
            let outcome = match plot.trials {
                // The table gets its columns with its first row.
                true if table.columns.is_empty() => Ok(()),
                true => trials::column(table, &column.name).map(|found| (column.values, column.unit) = found),
                false => read_frames(column, run),
            };
            self.fault = self.fault.take().or(outcome.err());
        }
        let count = self.columns[0].values.len();
        let is_recent = |old: usize| old == count || (is_busy && count.abs_diff(old) < old / 10);
        if !self
            .analysed
            .is_some_and(|(range, fit, old)| (range, fit) == (plot.range, plot.fit) && is_recent(old))
        {
            self.analysed = Some((plot.range, plot.fit, count));
            self.analyse(plot);
        }
    }

    /// The points of a curve that have both coordinates.
    pub fn points(&self, curve: usize) -> impl Iterator<Item = [f64; 2]> {
        let values = self.columns.get(curve + 1).into_iter().flat_map(|column| &column.values);
        self.columns[0].values.iter().zip(values).map(|(x, y)| [*x, *y]).filter(|[x, y]| (x + y).is_finite())
    }

    fn analyse(&mut self, plot: &Plot) {
        (self.fit, self.findings) = (None, Vec::new());
        let [x, y, ..] = &self.columns[..] else { return };
        let amount = |value: f64, powers| {
            format!("{} {}", significant(value, 4), fit::unit_of([&y.unit, &x.unit], powers))
                .trim_end()
                .to_string()
        };
        let mut all: Vec<_> = self.points(0).collect();
        if plot.trials {
            all.sort_by(|[a, _], [b, _]| a.total_cmp(b));
        }
        let range = plot.range.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let within: Vec<_> = all.iter().copied().filter(|[x, _]| (range[0]..=range[1]).contains(x)).collect();
        let sample: Vec<_> = within.iter().copied().step_by(within.len().div_ceil(FITTED).max(1)).collect();
        // A constant that changes the curve by less than rounding error does is shown as zero.
        let [wide, high] =
            [0, 1].map(|axis| sample.iter().map(|point| point[axis].abs()).fold(0.0, f64::max));
        let clean = |value: f64, [of_y, of_x]: [i32; 2]| {
            if of_y == 1 && value.abs() < 1e-9 * high * wide.powi(of_x) { 0.0 } else { value }
        };
        let amount = |value: f64, powers| amount(clean(value, powers), powers);
        if plot.range.is_some() {
            let slope = Fit::new(Model::Line, &sample)
                .map_or(text!(slope_none), |line| amount(line.constants()[0].value, [1, -1]));
            self.findings.push(text!(
                slope_and_area,
                area = amount(fit::area(&fit::clipped(&all, range)), [1, 1]),
                slope
            ));
        }
        match plot.fit.map(|model| Fit::new(model, &sample)) {
            Some(Ok(fit)) => {
                let constants = fit.constants().into_iter().map(|constant| {
                    format!("{} = {}", constant.name, amount(constant.value, constant.powers))
                });
                let rms = text!(fit_rms, amount = amount(fit.rms, [1, 0]));
                self.findings.push(format!(
                    "{}:  {}",
                    fit.equation(),
                    list_of_numbers(&Vec::from_iter(constants.chain([rms])))
                ));
                self.fit = Some(fit);
            }
            Some(Err(why)) => self.findings.push(why.to_string()),
            None => {}
        }
    }

    /// The header and the rows, as for CSV.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let header = table::distinct(
            self.columns.iter().map(|column| ("curve", table::heading(&column.name, &column.unit))),
        );
        let row = |row: usize| {
            self.columns
                .iter()
                .map(|column| table::number(column.values.get(row).copied().unwrap_or(f64::NAN)))
                .collect()
        };
        [header].into_iter().chain((0..self.columns[0].values.len()).map(row)).collect()
    }
}

fn read_frames(column: &mut Column, run: &Run) -> Result<(), Problem> {
    let (lab, frames) = (&run.description, run.reel.frames());
    let probe = Probe::new(&column.name, lab, lab.plugins.is_empty().then_some(&frames[0]))?;
    // Contacts and joints have no force until a step has been taken.
    let is_too_early =
        probe.uses_forces() && (lab.may_jolt || lab.labels.iter().any(|label| label == TENSION));
    let value = |frame: &Frame| match probe.value(frame) {
        _ if is_too_early && frame.steps == 0 => f64::NAN,
        value if value.abs() < lab.rounding_error(&probe.unit, frame) => 0.0,
        value => value,
    };
    // The last frame may have been replaced.
    column.values.truncate(column.values.len().saturating_sub(1).min(frames.len()));
    column.values.extend(frames[column.values.len()..].iter().map(value));
    column.unit = probe.unit;
    Ok(())
}
