//! The free-body diagram of the selected body, and its tables.

use egui::{Align, Color32, Frame, Label, Layout, RichText, Sense, Stroke, TextStyle, Ui, vec2};
use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{ForceChoice, View};
use forcelab_presenter::tables::{ForceRow, ForceTable, FreeBody, MomentTable};
use forcelab_presenter::theme;
use forcelab_wording::{text, words};

use crate::paint;

/// The room between a table's columns.
const GAP: f32 = 6.0;
/// A column is at least as wide as this number, so that it keeps still while its numbers change.
const USUAL_NUMBER: &str = "−0.000";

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
        chosen = table(ui, &forces, view);
        free_body.partner().into_iter().for_each(|words| drop(ui.small(words)));
        if let Some(MomentTable { title, table: moments }) = free_body.moments() {
            ui.add_space(6.0);
            ui.label(RichText::new(title).small());
            table(ui, &moments, view);
        }
        ui.label(RichText::new(free_body.footnote()).small().weak());
    } else if !forces.forces.is_empty() {
        ui.label(text!(free_body_pressing));
        table(ui, &forces, view);
    }
    chosen.into_iter().for_each(|force| view.choose_force(force));
}

/// Gives the force whose name has been clicked.
fn table(ui: &mut Ui, table: &ForceTable, view: &View) -> Option<ForceChoice> {
    let (ForceTable { unit, headings, forces, sums }, mut chosen) = (table, None);
    let columns = Columns::of(ui, table);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, 3.0);
        ui.spacing_mut().interact_size.y = 0.0;
        let weak = ui.visuals().weak_text_color();
        let unit = Label::new(RichText::new(unit).color(weak));
        columns.row(ui, unit, headings, weak);
        for (index, ForceRow { name, color, cells, choice }) in forces.iter().chain(sums).enumerate() {
            if index == forces.len() {
                ui.painter().hline(
                    ui.max_rect().x_range(),
                    ui.cursor().top() - 2.0,
                    Stroke::new(1.5, theme::ink()),
                );
            }
            let (name, is_chosen) = (RichText::new(name).color(*color), *choice == view.chosen_force);
            let label = match choice {
                Some(_) => Label::new(if is_chosen { name.underline() } else { name }).sense(Sense::click()),
                None => Label::new(name),
            };
            let stripe = if index % 2 == 0 { ui.visuals().faint_bg_color } else { Color32::TRANSPARENT };
            if Frame::new().fill(stripe).show(ui, |ui| columns.row(ui, label, cells, *color)).inner {
                chosen = choice.clone();
            }
        }
    });
    chosen
}

/// How a table's width is shared between its names and its numbers.
struct Columns {
    name: f32,
    numbers: Vec<f32>,
    /// Whether the numbers leave too little room for a name's longest word. Each name then has a line of its own.
    is_stacked: bool,
}

impl Columns {
    fn of(ui: &Ui, table: &ForceTable) -> Columns {
        let font = TextStyle::Body.resolve(ui.style());
        let width_of =
            |text: &str| ui.painter().layout_no_wrap(text.into(), font.clone(), theme::ink()).size().x;
        let rows = || table.forces.iter().chain(&table.sums);
        let widest = |(column, heading): (usize, &String)| {
            let cells = rows().filter_map(|row| row.cells.get(column)).chain([heading]);
            cells.map(|cell| width_of(cell)).fold(width_of(USUAL_NUMBER), f32::max)
        };
        let numbers: Vec<_> = table.headings.iter().enumerate().map(widest).collect();
        let name = (ui.available_width() - numbers.iter().map(|width| width + GAP).sum::<f32>()).max(0.0);
        let is_stacked = rows().flat_map(|row| row.name.split(' ')).any(|word| width_of(word) > name);
        Columns { name, numbers, is_stacked }
    }

    /// Shows one row, and returns whether its name has been clicked.
    fn row(&self, ui: &mut Ui, name: Label, cells: &[String], color: Color32) -> bool {
        let (above, beside) =
            if self.is_stacked { (Some(name.wrap()), None) } else { (None, Some(name.wrap())) };
        let is_clicked = |ui: &mut Ui, name: Option<Label>| name.is_some_and(|name| ui.add(name).clicked());
        let mut clicked = is_clicked(ui, above);
        ui.horizontal_top(|ui| {
            clicked |= column(ui, self.name, Align::Min, |ui| is_clicked(ui, beside));
            for (text, width) in cells.iter().zip(&self.numbers) {
                column(ui, *width, Align::Max, |ui| {
                    ui.add(Label::new(RichText::new(text).color(color)).extend())
                });
            }
        });
        clicked
    }
}

/// Adds a cell of exactly this width.
fn column<T>(ui: &mut Ui, width: f32, align: Align, add: impl FnOnce(&mut Ui) -> T) -> T {
    let cell = |ui: &mut Ui| {
        ui.set_width(width);
        add(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(align), cell).inner
}
