//! What stands beside the scene: the guide, and the tool that is open.

use egui::scroll_area::ScrollBarVisibility::{AlwaysVisible, VisibleWhenNeeded};
use egui::{Button, Panel, ScrollArea, Ui, vec2};
use forcelab_presenter::screen::{Page, Screen};
use forcelab_presenter::theme;
use forcelab_wording::text;

use super::guide::Guide;
use super::pages::{class, compare, data, edit, free_body, plots, table, tools, trials};
use super::scrolling::{scrolled, start_of};
use crate::style;

/// The width of a panel, and the least that the scene is left with beside one and beside two.
const WIDTH: f32 = 340.0;
const LEAST_SCENE: [f32; 2] = [420.0, 560.0];

#[derive(Default)]
pub struct SidePanel {
    guide: Guide,
    /// The component that the table of bodies shows. With none, it shows sizes.
    table_axis: Option<usize>,
}

impl SidePanel {
    /// Whether a dialog has the keyboard.
    pub fn is_asking(&self) -> bool {
        self.guide.is_clearing
    }

    /// With nothing in focus, Tab goes to the page that was opened last, which is where the work is.
    pub fn steer_focus(&self, ui: &Ui, screen: &Screen) {
        let is_tab = ui.input(|input| input.key_pressed(egui::Key::Tab) && !input.modifiers.shift);
        let is_in_front =
            screen.layout.shows_side && !screen.layout.shows_help && !screen.playback.is_held_up();
        if is_tab && is_in_front && ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(start_of(screen.layout.page)));
        }
    }

    /// The tool stands over the guide where there is no room beside it. In a small window both give way to the scene.
    pub fn show(&mut self, ui: &mut Ui, screen: &mut Screen) {
        let (width, has_tool) = (theme::scaled(WIDTH), screen.layout.page.group().is_some());
        let column = |id| Panel::right(id).frame(style::panel()).resizable(false).exact_size(width);
        let has_guide = screen.layout.shows_side && ui.available_width() > width + LEAST_SCENE[0];
        let is_stacked = has_guide && has_tool && ui.available_width() < 2.0 * width + LEAST_SCENE[1];
        if has_guide {
            column("guide").show(ui, |ui| {
                if is_stacked {
                    let frame =
                        egui::Frame::new().inner_margin(egui::Margin { bottom: 6, ..egui::Margin::ZERO });
                    let top = Panel::top("tool above").frame(frame).resizable(false);
                    top.exact_size(0.58 * ui.available_height()).show(ui, |ui| self.tool(ui, screen));
                }
                self.guide.show(ui, screen)
            });
        }
        if has_tool && !is_stacked {
            column("tool").show(ui, |ui| self.tool(ui, screen));
        }
    }

    fn tool(&mut self, ui: &mut Ui, screen: &mut Screen) {
        ui.horizontal_wrapped(|ui| tabs(ui, screen));
        ui.separator();
        let page = screen.layout.page;
        // A bar that came and went would move the palette's buttons under the pointer.
        let bar = if page == Page::Edit { AlwaysVisible } else { VisibleWhenNeeded };
        scrolled(ui, page, ScrollArea::vertical().auto_shrink(false).scroll_bar_visibility(bar), |ui| {
            self.page(ui, screen)
        });
    }

    fn page(&mut self, ui: &mut Ui, screen: &mut Screen) {
        let (Some(run), Some(view)) = (screen.playback.run(), &mut screen.view) else { return };
        match screen.layout.page {
            Page::FreeBody => free_body::show(ui, run, view),
            Page::Compare => compare::show(ui, screen),
            Page::Edit => edit::scene(ui, screen),
            Page::Questions => edit::questions(ui, screen),
            Page::Class => class::show(ui, screen),
            Page::Plots => plots::show(ui, screen),
            Page::Table => table::show(ui, run, view, &mut self.table_axis),
            Page::Trials => trials::show(ui, screen),
            Page::Tools => tools::show(ui, run, view),
            Page::Data => data::show(ui, screen),
            Page::Notes | Page::Settings | Page::Text | Page::Words => {}
        }
    }
}

/// A lab file's text has no tab, because on a desktop the user has an editor for it. Nor has the scene in
/// words, because the window has no screen reader.
fn tabs(ui: &mut Ui, screen: &mut Screen) {
    ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
    ui.spacing_mut().button_padding = vec2(4.0, 2.0);
    ui.style_mut().override_font_id = Some(style::font(14.0));
    ui.spacing_mut().interact_size.y = theme::scaled(24.0);
    let pages = screen.layout.page.group().map(|group| group.pages()).unwrap_or_default();
    for &page in pages.iter().filter(|page| ![Page::Text, Page::Words].contains(page)) {
        ui.add(Button::selectable(screen.layout.page == page, page.title()))
            .clicked()
            .then(|| screen.open_page(page));
    }
    if ui.add(Button::selectable(false, "×")).on_hover_text(text!(close)).clicked() {
        screen.open_page(Page::Notes);
    }
}
