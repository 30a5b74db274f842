//! The free-body diagram of the selected body, and its tables.

use egui::{Align, Grid, Label, Layout, RichText, Sense, Stroke, Ui, vec2};
use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{ForceChoice, View};
use forcelab_presenter::tables::{ForceRow, ForceTable, FreeBody, MomentTable};
use forcelab_presenter::theme;
use forcelab_wording::{text, words};

use crate::paint;

pub fn show(ui: &mut Ui, run: &Run, view: &mut View) {
    let free_body = match FreeBody::of(run, view) {
        Ok(free_body) => free_body,
        Err(hint) => return drop(ui.weak(hint)),
    };
    ui.heading(words(&run.description.body_caption(&free_body.selected.name)));
    ui.label(free_body.summary());
    let (forces, mut chosen) = (free_body.table(), None);
    if !free_body.selected.body.fixed {
        let (area, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), free_body.height()), Sense::hover());
        paint::sheet(ui, area, |sheet| free_body.draw(sheet));
        chosen = table(ui, "forces", &forces, view);
        free_body.partner().into_iter().for_each(|words| drop(ui.small(words)));
        if let Some(MomentTable { title, table: moments }) = free_body.moments() {
            ui.add_space(6.0);
            ui.label(RichText::new(title).small());
            table(ui, "moments", &moments, view);
        }
        ui.label(RichText::new(free_body.footnote()).small().weak());
    } else if !forces.forces.is_empty() {
        ui.label(text!(free_body_pressing));
        table(ui, "forces", &forces, view);
    }
    chosen.into_iter().for_each(|force| view.choose_force(force));
}

/// Gives the force whose name has been clicked.
fn table(ui: &mut Ui, id: &str, table: &ForceTable, view: &View) -> Option<ForceChoice> {
    let (ForceTable { unit, headings, forces, sums }, mut chosen) = (table, None);
    // Each column is as wide as its widest number, and a long name is wrapped in the room that is left.
    let (gap, font) = (4.0, egui::TextStyle::Body.resolve(ui.style()));
    let width_of =
        |text: &String| ui.painter().layout_no_wrap(text.clone(), font.clone(), theme::ink()).size().x;
    let widest = |(column, heading): (usize, &String)| {
        let cells = forces.iter().chain(sums).filter_map(|row| row.cells.get(column));
        // The steps keep a column still while its numbers change.
        (cells.chain([heading]).map(width_of).fold(0.0, f32::max) / 24.0).ceil() * 24.0
    };
    let widths: Vec<_> = headings.iter().enumerate().map(widest).collect();
    let name_width = ui.available_width() - widths.iter().map(|width| width + gap).sum::<f32>();
    let cell = |ui: &mut Ui, text: RichText, width: f32| {
        let height = 20.0 * text.text().lines().count().max(1) as f32;
        ui.allocate_ui_with_layout(vec2(width, height), Layout::right_to_left(Align::Center), |ui| {
            ui.label(text)
        });
    };
    let grid = Grid::new(id).striped(true).min_col_width(0.0).min_row_height(20.0);
    grid.spacing([gap, 3.0]).show(ui, |ui| {
        ui.scope(|ui| {
            ui.set_width(name_width);
            ui.add(Label::new(RichText::new(unit).weak()).wrap());
        });
        headings
            .iter()
            .zip(&widths)
            .for_each(|(heading, width)| cell(ui, RichText::new(heading).weak(), *width));
        ui.end_row();
        for (index, ForceRow { name, color, cells, choice }) in forces.iter().chain(sums).enumerate() {
            if index == forces.len() {
                ui.painter().hline(
                    ui.max_rect().x_range(),
                    ui.cursor().top() - 2.0,
                    Stroke::new(1.5, theme::ink()),
                );
            }
            ui.scope(|ui| {
                ui.set_width(name_width);
                let (name, is_chosen) = (RichText::new(name).color(*color), *choice == view.chosen_force);
                let label = match choice {
                    Some(_) => {
                        Label::new(if is_chosen { name.underline() } else { name }).sense(Sense::click())
                    }
                    None => Label::new(name),
                };
                ui.add(label.wrap()).clicked().then(|| chosen = choice.clone());
            });
            cells
                .iter()
                .zip(&widths)
                .for_each(|(text, width)| cell(ui, RichText::new(text).color(*color), *width));
            ui.end_row();
        }
    });
    chosen
}
