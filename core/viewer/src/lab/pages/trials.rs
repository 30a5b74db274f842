//! The table of trials.

use egui::{Button, Grid, ScrollArea, Ui};
use forcelab_presenter::screen::{Page, Purpose, Screen, ShellRequest};
use forcelab_presenter::tables::TrialTable;
use forcelab_presenter::theme;
use forcelab_sim::Description;
use forcelab_wording::text;

use super::{settings, table};
use crate::lab::controls::button;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    ui.horizontal_wrapped(|ui| {
        if button(ui, text!(record_trial), text!(record_trial_help)) {
            screen.record_trial();
        }
        let has_rows = !screen.trials.is_empty();
        if ui.add_enabled(has_rows, Button::new(text!(plot_trials))).clicked() {
            screen.add_plot(screen.trials.likely_plot());
            screen.open_page(Page::Plots);
        }
        if ui.add_enabled(has_rows, Button::new(text!(export_csv))).clicked() {
            screen.requests.push(ShellRequest::Choose(Purpose::Trials));
        }
    });
    // The settings stand above the table, so that they stay in their place as it grows.
    settings::show(ui, screen);
    ui.separator();
    if screen.trials.is_empty() {
        ui.weak(text!(no_trials));
    } else if let Some(run) = screen.playback.run() {
        ScrollArea::horizontal().show(ui, |ui| grid(ui, &run.description, &mut screen.trials));
    }
    if screen.trials.can_restore() && ui.button(text!(restore_trial)).clicked() {
        screen.trials.restore();
    }
    screen.playback.run().into_iter().for_each(|run| table::events(ui, run));
}

fn grid(ui: &mut Ui, lab: &Description, trials: &mut TrialTable) {
    let rows = trials.cells(lab);
    ui.spacing_mut().interact_size.y = theme::scaled(20.0);
    Grid::new("trials").striped(true).min_col_width(20.0).spacing([10.0, 2.0]).show(ui, |ui| {
        ui.label("");
        rows[0].iter().for_each(|heading| drop(ui.weak(heading)));
        ui.end_row();
        for (index, row) in rows[1..].iter().enumerate() {
            if ui.add(Button::new("×").small()).on_hover_text(text!(delete_trial)).clicked() {
                trials.delete(index);
            }
            row.iter().for_each(|cell| drop(ui.label(cell)));
            ui.end_row();
        }
    });
}
