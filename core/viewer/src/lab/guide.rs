//! What always stands beside the scene: the lab's notes and questions, its sliders, its readouts and its log.

use egui::{Frame, Grid, Label, Margin, Panel, RichText, ScrollArea, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};
use forcelab_presenter::playback::Run;
use forcelab_presenter::screen::{Page, Screen};
use forcelab_presenter::{notes, tables, theme};
use forcelab_wording::text;

use super::controls::ask;
use super::pages::settings;
use super::questions;
use super::scrolling::scrolled;

/// Long notes keep at least this share of the height, however many sliders and readouts there are.
const NOTES_SHARE: f32 = 0.45;

#[derive(Default)]
pub struct Guide {
    markdown: CommonMarkCache,
    /// The height that the sliders and the readouts needed in the last frame.
    controls_height: f32,
    /// Whether the pupil is being asked if their work is to be cleared.
    pub is_clearing: bool,
}

impl Guide {
    pub fn show(&mut self, ui: &mut Ui, screen: &mut Screen) {
        screen.printed.text().into_iter().for_each(|text| log(ui, text));
        ui.scope(|ui| questions::pupil(ui, screen));
        let Some(lab) = screen.playback.run().map(|run| &run.description) else { return };
        // egui makes italics by slanting, and a slanted letter would lean over the dot that follows it.
        let notes = notes(lab).replace("*·", "*\u{2009}·");
        let room = ui.available_height() - 20.0;
        let area = ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(0.0);
        scrolled(
            ui,
            Page::Notes,
            area.clone().max_height((room - self.controls_height).max(NOTES_SHARE * room)),
            |ui| {
                CommonMarkViewer::new().show(ui, &mut self.markdown, &notes);
                self.is_clearing |= questions::show(ui, screen);
            },
        );
        ui.separator();
        self.controls_height = scrolled(ui, Page::Settings, area, |ui| {
            settings::show(ui, screen);
            let run = screen.playback.run().filter(|_| !screen.classwork.is_predicting());
            run.into_iter().for_each(|run| readouts(ui, run));
        });
        let answers = [text!(clear_work), text!(cancel)];
        if self.is_clearing
            && let Some(answer) = ask(ui, text!(clear_work_heading), text!(clear_work_text), answers)
        {
            self.is_clearing = false;
            (answer == 0).then(|| screen.clear_work());
        }
    }
}

fn log(ui: &mut Ui, text: String) {
    let panel = Panel::bottom("log").frame(Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO }));
    panel.resizable(false).exact_size(0.3 * ui.available_height()).show(ui, |ui| {
        ui.weak(text!(log_heading));
        let lines = RichText::new(text).monospace().size(theme::scaled(13.0));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| ui.label(lines));
    });
}

fn readouts(ui: &mut Ui, run: &Run) {
    let rows = tables::readouts(run);
    let has_expected = rows.iter().any(|(_, _, expected)| expected.is_some());
    let (columns, gap) = (2 + usize::from(has_expected), 4.0);
    let width = ui.available_width() / columns as f32 - gap;
    let grid =
        Grid::new("readouts").striped(true).min_col_width(width).max_col_width(width).min_row_height(20.0);
    grid.spacing([gap, 3.0]).show(ui, |ui| {
        if has_expected {
            for heading in [text!(menu_readouts), text!(column_simulation), text!(column_expected)] {
                ui.weak(heading);
            }
            ui.end_row();
        }
        for (name, value, expected) in rows {
            for text in [name, value, expected.unwrap_or_default()].into_iter().take(columns) {
                ui.add(Label::new(text).wrap());
            }
            ui.end_row();
        }
    });
}
