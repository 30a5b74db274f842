//! The energy bars, each body's motion, and the events.

use egui::{Grid, Label, Sense, Ui, vec2};
use forcelab_presenter::marks::Bars;
use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::View;
use forcelab_presenter::{tables, theme};
use forcelab_wording::text;

use crate::lab::controls::subheading;
use crate::paint;

pub fn show(ui: &mut Ui, run: &Run, view: &View, axis: &mut Option<usize>) {
    if let Some(bars) = Bars::of(run) {
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), bars.size().y), Sense::hover());
        paint::sheet(ui, ui.clip_rect(), |sheet| bars.draw(sheet, area));
    }

    ui.horizontal(|ui| {
        ui.weak(text!(show_vectors_as));
        ui.selectable_value(axis, None, text!(vector_size));
        (0..3).for_each(|index| drop(ui.selectable_value(axis, Some(index), ["x", "y", "z"][index])));
    });
    let rows = tables::motion(run, view, *axis);
    let grid = Grid::new("bodies")
        .striped(true)
        .min_col_width(theme::scaled(56.0))
        .max_col_width(theme::scaled(64.0));
    grid.min_row_height(20.0).spacing([4.0, 3.0]).show(ui, |ui| {
        rows[0].iter().for_each(|heading| drop(ui.weak(heading)));
        ui.end_row();
        for [name, values @ ..] in &rows[1..] {
            ui.add(Label::new(name).truncate());
            values.iter().for_each(|value| drop(ui.label(value)));
            ui.end_row();
        }
    });
    if run.frame().moving.len() > 1 {
        ui.small(text!(velocity_of_all));
    }
    events(ui, run);
}

pub fn events(ui: &mut Ui, run: &Run) {
    if run.description.events.is_empty() {
        return;
    }
    subheading(ui, text!(events));
    let events = tables::events(run);
    if events.is_empty() {
        ui.weak(text!(no_events));
    }
    for tables::Event { text, readouts } in events {
        let label = ui.label(text);
        if !readouts.is_empty() {
            label.on_hover_text(readouts);
        }
    }
}
