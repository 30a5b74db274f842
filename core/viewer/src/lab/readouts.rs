//! The lab's numbers, beside the textbook's where the lab gives those.

use egui::{Grid, Label, RichText, TextWrapMode, Ui};

use crate::playback::Run;
use crate::theme;
use crate::wording::words;

pub fn show(ui: &mut Ui, run: &Run) {
    let rows = run.description.show_readouts(run.frame(), 4);
    if rows.iter().all(|(_, _, expected)| expected.is_none()) {
        ui.horizontal_wrapped(|ui| {
            for (name, value, _) in rows {
                let text = RichText::new(format!("{}: {value}", words(name))).size(theme::scaled(17.0));
                ui.add(Label::new(text).wrap_mode(TextWrapMode::Extend));
                ui.add_space(8.0);
            }
        });
        return;
    }
    Grid::new("readouts")
        .striped(true)
        .min_col_width(theme::scaled(108.0))
        .min_row_height(20.0)
        .spacing([6.0, 3.0])
        .show(ui, |ui| {
            ["", "simulation", "expected"].into_iter().for_each(|heading| drop(ui.weak(heading)));
            ui.end_row();
            for (name, value, expected) in rows {
                for text in [words(name), value, expected.unwrap_or_default()] {
                    ui.add(Label::new(text).truncate());
                }
                ui.end_row();
            }
        });
}
