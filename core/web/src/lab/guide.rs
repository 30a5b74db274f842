//! What always stands beside the scene: the lab's notes, its sliders and its readouts.

use forcelab_presenter::playback::Run;
use forcelab_presenter::screen::Screen;
use forcelab_presenter::tables;
use forcelab_wording::text;

use super::settings;
use super::tools::MEASURING;
use crate::form::{Form, element};
use crate::markdown;

pub fn show(form: &mut Form, screen: &mut Screen) {
    form.add(element("aside#guide").named(text!(the_guide)).with("tabindex", 0), |form| {
        let Some(lab) = screen.playback.run().map(|run| &run.description) else { return };
        let notes = if lab.notes.is_empty() { &lab.summary } else { &lab.notes };
        let panel = element("div#notes").with("tabindex", 0);
        let tool =
            (!notes.is_empty()).then(|| form.add(panel, |form| markdown::show(form, notes, &MEASURING)));
        if !lab.parameters.is_empty() {
            form.add("div#settings", |form| settings::show(form, screen));
        }
        if let Some(run) = screen.playback.run().filter(|run| !run.description.readouts.is_empty()) {
            form.add("div#readouts", |form| readouts(form, run));
        }
        tool.flatten().into_iter().for_each(|tool| screen.open_page(tool));
    });
}

fn readouts(form: &mut Form, run: &Run) {
    let rows = tables::readouts(run);
    let has_expected = rows.iter().any(|(_, _, expected)| expected.is_some());
    let headings = [text!(menu_readouts), text!(column_simulation), text!(column_expected)];
    form.table(text!(menu_readouts), &headings[..2 + usize::from(has_expected)], |form| {
        for (name, value, expected) in rows {
            let cells = [value, expected.unwrap_or_default()];
            form.row("tr", &cells[..1 + usize::from(has_expected)], |form| form.words(name));
        }
    });
}
