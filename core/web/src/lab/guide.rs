//! What always stands beside the scene: the lab's notes and questions, its sliders and its readouts.

use forcelab_presenter::playback::Run;
use forcelab_presenter::screen::{Group, Screen};
use forcelab_presenter::{notes, tables};
use forcelab_wording::text;

use super::tools::open_tool;
use super::{questions, settings};
use crate::form::{Form, element};
use crate::markdown;

#[derive(Default)]
pub struct Guide {
    /// Whether the pupil is being asked if their work is to be cleared.
    is_clearing: bool,
}

impl Guide {
    pub fn show(&mut self, form: &mut Form, screen: &mut Screen) {
        form.add(element("aside#guide").named(text!(the_guide)).with("tabindex", 0), |form| {
            let Some(lab) = screen.playback.run().map(|run| &run.description) else { return };
            let notes = notes(lab);
            questions::pupil(form, screen);
            if !notes.is_empty() || screen.has_questions() {
                form.add(element("div#notes").with("tabindex", 0), |form| {
                    let tool = markdown::show(
                        form,
                        &notes,
                        screen.language_of_lab().as_deref(),
                        Group::Measure.pages(),
                    );
                    tool.into_iter().for_each(|tool| open_tool(screen, tool));
                    self.is_clearing |= questions::show(form, screen);
                });
            }
            if screen.playback.run().is_some_and(|run| !run.description.parameters.is_empty()) {
                form.add("div#settings", |form| settings::show(form, screen));
            }
            let run = screen.playback.run().filter(|_| !screen.classwork.is_predicting());
            if let Some(run) = run.filter(|run| !tables::readouts(run).is_empty()) {
                form.add("div#readouts", |form| readouts(form, run));
            }
        });
        self.is_clearing = self.is_clearing && !questions::confirm_clearing(form, screen);
    }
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
