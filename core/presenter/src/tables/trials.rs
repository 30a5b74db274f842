//! The table of trials.

use forcelab_labfile::{Plot, Trials};
use forcelab_sim::Description;
use forcelab_sim::Failure;
use forcelab_sim::figures::reading;
use forcelab_study::table::Dialect;
use forcelab_study::trials;
use forcelab_wording::words;

use crate::playback::Run;
use crate::plots::Group;

/// The trials that the user has recorded.
#[derive(Default)]
pub struct TrialTable {
    pub(crate) trials: Trials,
    /// The table as it was before each deletion, since the last trial was recorded.
    earlier: Vec<Trials>,
}

impl TrialTable {
    /// Adds a row for the moment that is shown.
    pub(crate) fn record(&mut self, run: &Run) {
        trials::record(&mut self.trials, &run.description, run.frame(), &run.reel.events);
        self.earlier.clear();
    }

    /// Whether there are no trials.
    pub fn is_empty(&self) -> bool {
        self.trials.rows.is_empty()
    }

    /// Deletes a trial, and any column that only it had.
    pub fn delete(&mut self, row: usize) {
        self.earlier.push(self.trials.clone());
        self.trials.rows.remove(row);
        self.trials.columns.truncate(self.trials.rows.iter().map(Vec::len).max().unwrap_or(0));
    }

    /// Whether a deleted trial can be brought back.
    pub fn can_restore(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Brings back the trial that was deleted last.
    pub fn restore(&mut self) {
        self.earlier.pop().into_iter().for_each(|earlier| self.trials = earlier);
    }

    /// The columns, for a plot's menu.
    pub fn quantities(&self, lab: &Description) -> Group {
        let quantities =
            self.trials.columns.iter().map(|[name, _]| [name.clone(), heading(lab, name)]).collect();
        Group { title: String::new(), quantities }
    }

    /// The headings, and then a row for each trial. Few columns fit, so those that vary come first, and sliders
    /// that have not been moved come last.
    pub fn cells(&self, lab: &Description) -> Vec<Vec<String>> {
        let Trials { columns, rows } = &self.trials;
        let is_a_time = |[name, _]: &[String; 2]| name == "t" || name.ends_with(".t");
        let mut order: Vec<_> = (0..columns.len()).collect();
        order.sort_by_key(|&column| {
            let is_constant = !self.varies(column);
            (is_constant, is_constant && column < self.time_column(), is_a_time(&columns[column]))
        });
        let cell = |value: Option<&f64>| {
            value.filter(|value| !value.is_nan()).map_or(String::new(), |value| reading(*value, 4))
        };
        let rows = rows.iter().map(|row| order.iter().map(|column| cell(row.get(*column))).collect());
        [order
            .iter()
            .map(|column| format!("{}\n{}", heading(lab, &columns[*column][0]), columns[*column][1]))
            .collect()]
        .into_iter()
        .chain(rows)
        .collect()
    }

    /// The table as a CSV file.
    pub fn to_csv(&self) -> Result<Vec<u8>, Failure> {
        Dialect::Excel.to_csv(trials::cells(&self.trials))
    }

    /// Plots the first readout that varies against the first slider that varies.
    pub fn likely_plot(&self) -> Plot {
        let (columns, time) = (&self.trials.columns, self.time_column());
        let pick = |mut range: std::ops::Range<usize>| {
            let column = range.clone().find(|column| self.varies(*column)).or(range.next()).unwrap_or(time);
            columns.get(column).map_or(String::new(), |[name, _]| name.clone())
        };
        Plot { x: pick(0..time), y: vec![pick(time + 1..columns.len())], trials: true, ..Plot::default() }
    }

    /// The time's column stands between the sliders and the readouts.
    fn time_column(&self) -> usize {
        self.trials.columns.iter().position(|[name, _]| name == "t").unwrap_or(0)
    }

    fn varies(&self, column: usize) -> bool {
        let bits = |row: &Vec<f64>| row.get(column).map(|value| value.to_bits());
        self.trials.rows.iter().any(|row| bits(row) != bits(&self.trials.rows[0]))
    }
}

/// A column is named after a slider, a readout or an event, or is both of the last with a dot between.
fn heading(lab: &Description, name: &str) -> String {
    words(&Vec::from_iter(name.split('.').map(|part| lab.say(part))).join("."))
}
