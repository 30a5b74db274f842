//! The lab's numbers, beside the textbook's where the lab gives those.

use egui::{Grid, Label, RichText, TextWrapMode, Ui};

use crate::playback::Run;
use crate::theme;

pub fn show(ui: &mut Ui, run: &Run) {
    let frame = run.frame();
    let rows = run.description.readouts.iter().zip(&frame.readouts).zip(&frame.expected);
    if frame.expected.iter().all(Option::is_none) {
        ui.horizontal_wrapped(|ui| {
            for ((readout, value), _) in rows {
                let text = format!("{}: {}", theme::words(&readout.name), readout.show(*value, 4));
                ui.add(Label::new(RichText::new(text).size(17.0)).wrap_mode(TextWrapMode::Extend));
                ui.add_space(8.0);
            }
        });
        return;
    }
    Grid::new("readouts").striped(true).min_col_width(108.0).min_row_height(20.0).spacing([6.0, 3.0]).show(
        ui,
        |ui| {
            ["", "simulation", "formula"].into_iter().for_each(|heading| drop(ui.weak(heading)));
            ui.end_row();
            for ((readout, value), expected) in rows {
                let mut texts = [theme::words(&readout.name), readout.show(*value, 4), String::new()];
                texts[2].extend(expected.map(|expected| readout.show(expected, 4)));
                texts.into_iter().for_each(|text| drop(ui.add(Label::new(text).truncate())));
                ui.end_row();
            }
        },
    );
}
