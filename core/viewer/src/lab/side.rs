//! The side panel: its tabs, and what stands under each.

use egui::{Button, Frame, Margin, Panel, RichText, ScrollArea, Ui};
use egui_commonmark::CommonMarkViewer;

use super::{LabScreen, free_body, log, readouts, table};
use crate::theme;

/// What the side panel shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Notes,
    Settings,
    FreeBody,
    Compare,
    Edit,
    Plots,
    Table,
    Trials,
    Tools,
    Data,
}

/// In the order of the keys F1 to F10.
pub const TABS: [(Tab, &str); 10] = [
    (Tab::Notes, "Notes"),
    (Tab::Settings, "Settings"),
    (Tab::FreeBody, "Free body"),
    (Tab::Compare, "Compare"),
    (Tab::Edit, "Edit"),
    (Tab::Plots, "Plots"),
    (Tab::Table, "Table"),
    (Tab::Trials, "Trials"),
    (Tab::Tools, "Tools"),
    (Tab::Data, "Data"),
];

impl LabScreen {
    pub(super) fn open_tab(&mut self, tab: Tab) {
        if tab == Tab::Compare && self.playback.run().is_some_and(|run| run.description.solvers.is_empty()) {
            return;
        }
        (self.tab, self.shows_side) = (tab, true);
        self.shows_plots |= tab == Tab::Plots;
        if tab == Tab::Edit {
            // It is the start that is edited.
            self.playback.seek(f64::NEG_INFINITY);
            self.edit_selection();
        }
    }

    pub(super) fn side_panel(&mut self, ui: &mut Ui) {
        self.tabs(ui);
        ui.separator();
        let Some(run) = self.playback.run() else { return };
        let is_of_the_run = matches!(self.tab, Tab::Notes | Tab::Settings | Tab::FreeBody | Tab::Trials);
        if self.log_counts[1] > self.log_counts[0] && is_of_the_run {
            log::show(ui, &self.log);
        }
        // Where there is little room, the readouts stand only beside the settings.
        let has_room = ui.available_height() > theme::scaled(330.0) || self.tab == Tab::Settings;
        if !run.description.readouts.is_empty() && is_of_the_run && has_room {
            let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
            Panel::bottom("readouts").frame(frame).resizable(false).show(ui, |ui| readouts::show(ui, run));
        }
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
            self.page(ui);
            // The keyboard's focus never goes out of sight.
            let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
            if let Some(response) = focused.filter(|response| {
                ui.min_rect().contains_rect(response.rect) && response.layer_id == ui.layer_id()
            }) && self.focus_seen.replace(response.id) != Some(response.id)
            {
                ui.scroll_to_rect(response.rect, None);
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(1.0, 1.0);
            ui.spacing_mut().button_padding = egui::vec2(7.0, 2.0);
            ui.spacing_mut().interact_size.y = theme::scaled(24.0);
            for (row, tabs) in TABS.chunks(5).enumerate() {
                ui.horizontal(|ui| {
                    for (column, (tab, name)) in tabs.iter().enumerate() {
                        let button = Button::selectable(
                            self.tab == *tab,
                            RichText::new(*name).size(theme::scaled(15.5)),
                        );
                        let button = button
                            .min_size(egui::vec2(theme::scaled(if row == 0 { 40.0 } else { 66.0 }), 0.0));
                        let response = ui.add(button);
                        self.last_tab = Some(response.id);
                        if response.on_hover_text(format!("F{}", 5 * row + column + 1)).clicked() {
                            self.open_tab(*tab);
                        }
                    }
                });
            }
        });
    }

    fn page(&mut self, ui: &mut Ui) {
        let (Some(run), Some(view)) = (self.playback.run(), &self.view) else { return };
        match self.tab {
            Tab::Notes if run.description.notes.is_empty() => drop(ui.weak("This lab has no notes.")),
            Tab::Notes => drop(CommonMarkViewer::new().show(ui, &mut self.markdown, &run.description.notes)),
            Tab::Settings => self.settings_page(ui),
            Tab::FreeBody => free_body::show(ui, run, view),
            Tab::Compare => self.lineup(ui),
            Tab::Edit => self.edit_page(ui),
            Tab::Plots => self.plots_page(ui),
            Tab::Table => table::show(ui, run, view, &mut self.table_axis),
            Tab::Trials => self.trials_page(ui),
            Tab::Tools => self.tools_page(ui),
            Tab::Data => self.data_page(ui),
        }
    }

    pub(super) fn settings_page(&mut self, ui: &mut Ui) {
        let Some(run) = self.playback.run() else { return };
        for parameter in self.settings.show(ui, &run.description.parameters) {
            self.playback.set(parameter);
        }
    }
}
