//! The side panel's page of energy bars, each body's motion, and the events.

use egui::{Grid, Label, Sense, Ui};
use forcelab_sim::figures::significant;

use super::controls::{listed_bodies, subheading};
use crate::overlay::Bars;
use crate::playback::Run;
use crate::theme;
use crate::view::View;

/// This many of the latest events are listed.
const EVENTS: usize = 12;

pub fn show(ui: &mut Ui, run: &Run, view: &View, axis: &mut Option<usize>) {
    let (bars, frame) = (Bars::of(run), run.frame());
    let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), bars.size().y), Sense::hover());
    bars.paint(ui.painter(), rect);

    ui.horizontal(|ui| {
        ui.weak("Show v and p as");
        ui.selectable_value(axis, None, "size");
        (0..3).for_each(|index| drop(ui.selectable_value(axis, Some(index), ["x", "y", "z"][index])));
    });
    let part = |vector: forcelab_sdk::Vec3| axis.map_or(vector.norm(), |axis| vector[axis]);
    let rows = listed_bodies(run, view.selected).map(|view| {
        let body = &view.body;
        (
            &*view.name,
            [body.mass, part(body.velocity), part(body.velocity * body.mass), body.kinetic_energy()],
        )
    });
    let mass: f64 = frame.moving.iter().map(|view| view.body.mass).sum();
    let all = [mass, part(frame.totals.momentum / mass), part(frame.totals.momentum), frame.totals.kinetic];
    // Less than this is rounding error.
    let (momentum, [low, high]) = (run.recent.largest_momentum, run.recent.energy_range);
    let floors = [0.0, 1e-9 * momentum / mass, 1e-9 * momentum, 1e-12 * (high - low)];
    Grid::new("bodies")
        .striped(true)
        .min_col_width(theme::scaled(62.0))
        .max_col_width(theme::scaled(76.0))
        .min_row_height(20.0)
        .spacing([4.0, 3.0])
        .show(ui, |ui| {
            ["", "m\nkg", "v\nm/s", "p\nkg·m/s", "kinetic\nJ"]
                .into_iter()
                .for_each(|heading| drop(ui.weak(heading)));
            ui.end_row();
            for (name, values) in rows.chain((frame.moving.len() > 1).then_some(("all", all))) {
                ui.add(Label::new(name).truncate());
                values.into_iter().zip(floors).for_each(|(value, floor)| {
                    drop(ui.label(significant(if value.abs() < floor { 0.0 } else { value }, 4)))
                });
                ui.end_row();
            }
        });
    if frame.moving.len() > 1 {
        ui.small("The v of all is that of their centre of mass.");
    }
    events(ui, run);
}

/// Those up to the time that is shown.
pub fn events(ui: &mut Ui, run: &Run) {
    if run.description.events.is_empty() {
        return;
    }
    subheading(ui, "Events");
    let past = &run.reel.events[..run.reel.events.partition_point(|event| event.time <= run.frame().time)];
    if past.is_empty() {
        ui.weak("None yet.");
    }
    for event in &past[past.len().saturating_sub(EVENTS)..] {
        let readouts = run
            .description
            .readouts
            .iter()
            .zip(&event.readouts)
            .map(|(readout, value)| format!("{}: {}", readout.name, readout.show(*value, 5)));
        let label = ui.label(format!("{} at {} s", event.name, significant(event.time, 6)));
        if !event.readouts.is_empty() {
            label.on_hover_text(readouts.collect::<Vec<_>>().join("\n"));
        }
    }
}
