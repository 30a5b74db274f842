//! The side panel: its tabs, the page that is open, and the readouts and the log under that.

use egui::{Button, Frame, Grid, Label, Margin, Panel, RichText, ScrollArea, Ui, vec2};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};
use forcelab_presenter::playback::Run;
use forcelab_presenter::screen::{Page, Screen};
use forcelab_presenter::{tables, theme};
use forcelab_wording::text;

use super::pages::{compare, data, edit, free_body, plots, settings, table, tools, trials};

#[derive(Default)]
pub struct SidePanel {
    markdown: CommonMarkCache,
    /// The component that the table of bodies shows. With none, it shows sizes.
    table_axis: Option<usize>,
    last_tab: Option<egui::Id>,
    /// The control that was last scrolled to.
    focus_seen: Option<egui::Id>,
}

impl SidePanel {
    /// With nothing in focus, Tab goes to the page, which is where the work is.
    pub fn steer_focus(&self, ui: &Ui, screen: &Screen) {
        let is_tab = ui.input(|input| input.key_pressed(egui::Key::Tab) && !input.modifiers.shift);
        let is_in_front =
            screen.layout.shows_side && !screen.layout.shows_help && !screen.playback.is_held_up();
        if let Some(last_tab) =
            self.last_tab.filter(|_| is_tab && is_in_front && ui.memory(|memory| memory.focused().is_none()))
        {
            ui.memory_mut(|memory| memory.request_focus(last_tab));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, screen: &mut Screen) {
        ui.scope(|ui| self.tabs(ui, screen));
        ui.separator();
        let page = screen.layout.page;
        if let Some(run) = screen.playback.run().filter(|_| page.has_readouts()) {
            screen.printed.text().into_iter().for_each(|text| log(ui, text));
            // Where there is little room, the readouts stand only beside the settings.
            let has_room = ui.available_height() > theme::scaled(330.0) || page == Page::Settings;
            if has_room && !run.description.readouts.is_empty() {
                let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
                Panel::bottom("readouts").frame(frame).resizable(false).show(ui, |ui| readouts(ui, run));
            }
        }
        ScrollArea::vertical().id_salt(page as u8).auto_shrink(false).show(ui, |ui| {
            self.page(ui, screen);
            // The keyboard's focus never goes out of sight.
            let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
            if let Some(response) =
                focused.filter(|it| ui.min_rect().contains_rect(it.rect) && it.layer_id == ui.layer_id())
                && self.focus_seen.replace(response.id) != Some(response.id)
            {
                ui.scroll_to_rect(response.rect, None);
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, screen: &mut Screen) {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        ui.spacing_mut().interact_size.y = theme::scaled(24.0);
        for (pages, width) in Page::ALL.chunks(5).zip([40.0, 66.0]) {
            ui.horizontal(|ui| {
                for &page in pages {
                    let tab = Button::selectable(
                        screen.layout.page == page,
                        RichText::new(page.title()).size(theme::scaled(15.5)),
                    );
                    let response = ui.add(tab.min_size(vec2(theme::scaled(width), 0.0)));
                    self.last_tab = Some(response.id);
                    if response.on_hover_text(format!("F{}", page as u8 + 1)).clicked() {
                        screen.open_page(page);
                    }
                }
            });
        }
    }

    fn page(&mut self, ui: &mut Ui, screen: &mut Screen) {
        let (Some(run), Some(view)) = (screen.playback.run(), &mut screen.view) else { return };
        match screen.layout.page {
            Page::Notes if run.description.notes.is_empty() => drop(ui.weak(text!(no_notes))),
            Page::Notes => drop(CommonMarkViewer::new().show(ui, &mut self.markdown, &run.description.notes)),
            Page::Settings => settings::show(ui, screen),
            Page::FreeBody => free_body::show(ui, run, view),
            Page::Compare => compare::show(ui, screen),
            Page::Edit => edit::show(ui, screen),
            Page::Plots => plots::show(ui, screen),
            Page::Table => table::show(ui, run, view, &mut self.table_axis),
            Page::Trials => trials::show(ui, screen),
            Page::Tools => tools::show(ui, run, view),
            Page::Data => data::show(ui, screen),
        }
    }
}

fn log(ui: &mut Ui, text: String) {
    let panel = Panel::bottom("log").frame(Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO }));
    panel.resizable(false).exact_size(0.4 * ui.available_height()).show(ui, |ui| {
        ui.weak(text!(log_heading));
        let lines = RichText::new(text).monospace().size(theme::scaled(13.0));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| ui.label(lines));
    });
}

fn readouts(ui: &mut Ui, run: &Run) {
    let rows = tables::readouts(run);
    if rows.iter().all(|(_, _, expected)| expected.is_none()) {
        ui.horizontal_wrapped(|ui| {
            for (name, value, _) in rows {
                ui.add(
                    Label::new(RichText::new(format!("{name}: {value}")).size(theme::scaled(17.0))).extend(),
                );
                ui.add_space(8.0);
            }
        });
        return;
    }
    let grid = Grid::new("readouts").striped(true).min_col_width(theme::scaled(108.0)).min_row_height(20.0);
    grid.spacing([6.0, 3.0]).show(ui, |ui| {
        for heading in [String::new(), text!(column_simulation), text!(column_expected)] {
            ui.weak(heading);
        }
        ui.end_row();
        for (name, value, expected) in rows {
            ui.add(Label::new(name).wrap());
            for text in [value, expected.unwrap_or_default()] {
                ui.add(Label::new(text).truncate());
            }
            ui.end_row();
        }
    });
}
