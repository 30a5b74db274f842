//! The side panel's page of trials.

use egui::{Button, Grid, ScrollArea, Ui};
use forcelab_labfile::{Plot, Trials};
use forcelab_sim::figures::reading;
use forcelab_study::trials;

use super::filing::Purpose;
use super::{LabScreen, Tab, table};
use crate::theme;

impl LabScreen {
    /// Adds a row for the moment that is shown.
    pub(super) fn record_trial(&mut self) {
        let Some(run) = self.playback.run().filter(|_| !self.playback.is_starting()) else { return };
        trials::record(&mut self.desk.trials, &run.description, run.frame(), &run.reel.events);
        let is_early = run.frame().time == 0.0 && !run.description.events.is_empty();
        self.earlier_trials.clear();
        self.open_tab(Tab::Trials);
        if is_early {
            self.tell("This trial is of the start. For a result, press Play first.".into(), false);
        }
    }

    pub(super) fn trials_page(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            if ui
                .button("Record trial")
                .on_hover_text("Add the sliders and the readouts to the table (Y)")
                .clicked()
            {
                self.record_trial();
            }
            let has_rows = !self.desk.trials.rows.is_empty();
            if ui.add_enabled(has_rows, Button::new("Plot")).clicked() {
                self.add_plot(likely_plot(&self.desk.trials));
                self.open_tab(Tab::Plots);
            }
            if ui.add_enabled(has_rows, Button::new("Export CSV…")).clicked() {
                self.ask_where(Purpose::Trials);
            }
        });
        // Above the table, so that they stay in their place as it grows.
        self.settings_page(ui);
        ui.separator();
        let trials = &mut self.desk.trials;
        if trials.rows.is_empty() {
            ui.weak("Set the sliders, run the lab, and record. Each trial is a row.");
        } else if let Some(row) = grid(ui, trials) {
            self.earlier_trials.push(trials.clone());
            trials.rows.remove(row);
            trials.columns.truncate(trials.rows.iter().map(Vec::len).max().unwrap_or(0));
        }
        if let Some(earlier) =
            self.earlier_trials.pop_if(|_| ui.button("Bring the deleted trial back").clicked())
        {
            *trials = earlier;
        }
        self.playback.run().into_iter().for_each(|run| table::events(ui, run));
    }
}

/// Whether the trials differ in a column.
fn varies(trials: &Trials, column: usize) -> bool {
    let bits = |row: &Vec<f64>| row.get(column).map(|value| value.to_bits());
    trials.rows.iter().any(|row| bits(row) != bits(&trials.rows[0]))
}

/// Columns that differ come first, because few fit. Returns a row that is to be deleted.
fn grid(ui: &mut Ui, trials: &Trials) -> Option<usize> {
    let (mut columns, mut unwanted): (Vec<_>, _) = ((0..trials.columns.len()).collect(), None);
    let is_a_time = |[name, _]: &[String; 2]| name == "t" || name.ends_with(".t");
    columns.sort_by_key(|column| {
        (trials.rows.len() > 1 && !varies(trials, *column), is_a_time(&trials.columns[*column]))
    });
    ScrollArea::horizontal().show(ui, |ui| {
        ui.spacing_mut().interact_size.y = theme::scaled(20.0);
        Grid::new("trials").striped(true).min_col_width(20.0).spacing([10.0, 2.0]).show(ui, |ui| {
            ui.label("");
            columns.iter().for_each(|column| drop(ui.weak(trials.columns[*column].join("\n"))));
            ui.end_row();
            for (index, row) in trials.rows.iter().enumerate() {
                if ui.add(Button::new("×").small()).on_hover_text("Delete this trial").clicked() {
                    unwanted = Some(index);
                }
                let cells = columns.iter().map(|column| row.get(*column).filter(|value| !value.is_nan()));
                cells.for_each(|cell| drop(ui.label(cell.map_or(String::new(), |value| reading(*value, 4)))));
                ui.end_row();
            }
        });
    });
    unwanted
}

/// The first readout that varies, against the first slider that does. The time stands between them.
fn likely_plot(trials: &Trials) -> Plot {
    let time = trials.columns.iter().position(|[name, _]| name == "t").unwrap_or(0);
    let pick = |mut columns: std::ops::Range<usize>| {
        let column =
            columns.clone().find(|column| varies(trials, *column)).or(columns.next()).unwrap_or(time);
        trials.columns.get(column).map_or(String::new(), |[name, _]| name.clone())
    };
    Plot { x: pick(0..time), y: vec![pick(time + 1..trials.columns.len())], trials: true, ..Plot::default() }
}
