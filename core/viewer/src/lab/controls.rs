//! Small controls that several panels use.

use egui::text::{CCursor, CCursorRange};
use egui::{Grid, RichText, TextEdit, Ui};
use forcelab_labfile::formula;
use forcelab_sdk::BodyId;
use forcelab_sim::figures;

use crate::playback::Run;
use crate::theme;

/// A menu lists at most this many bodies, besides the selected one.
const BODIES_LISTED: usize = 30;

/// A text field that gives its text once the user has changed it and left it. Typing replaces what was
/// there, as in a spreadsheet.
pub fn field(ui: &mut Ui, key: &str, current: &str, hint: &str, width: f32) -> Option<String> {
    edit(ui, key, current, true, |text| {
        TextEdit::singleline(text).hint_text(hint).desired_width(theme::scaled(width))
    })
}

/// The same for several lines, which are not replaced, and which Escape keeps.
pub fn paragraph(ui: &mut Ui, key: &str, current: &str) -> Option<String> {
    edit(ui, key, current, false, |text| TextEdit::multiline(text).desired_width(f32::INFINITY))
}

fn edit(
    ui: &mut Ui,
    key: &str,
    current: &str,
    selects: bool,
    widget: impl FnOnce(&mut String) -> TextEdit,
) -> Option<String> {
    let id = egui::Id::new(("field", key));
    let draft: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = draft.clone().unwrap_or(current.into());
    let mut output = widget(&mut text).id(id).show(ui);
    if output.response.has_focus() {
        if selects
            && (draft.is_none()
                || output.response.clicked() && text == current && output.state.cursor.char_range().is_none())
        {
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
            output.state.store(ui.ctx(), id);
            output.response.scroll_to_me(None);
        }
        // The press that gave it the focus also places the cursor, for as long as it lasts.
        if draft.is_some() || text != current || !ui.input(|input| input.pointer.any_down()) {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        return None;
    }
    let is_cancelled = selects && ui.input(|input| input.key_pressed(egui::Key::Escape));
    (draft.is_some() && text != current && !is_cancelled).then_some(text)
}

/// A number may be typed as a formula, or with a decimal comma.
pub fn read_number(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    text.replace(',', ".")
        .parse()
        .ok()
        .or(formula::evaluate(&text, &[]).ok())
        .filter(|value: &f64| value.is_finite())
}

/// A field for one. Says if it changed.
pub fn number(ui: &mut Ui, key: &str, value: &mut f64) -> bool {
    let typed = field(ui, key, &figures::plain(*value), "", 62.0).and_then(|text| read_number(&text));
    typed.map(|new| *value = new).is_some()
}

/// The first of the moving bodies, and the selected one.
pub fn listed_bodies(run: &Run, selected: Option<BodyId>) -> impl Iterator<Item = &forcelab_sim::BodyView> {
    let moving = run.frame().bodies_in_order().into_iter().filter(|view| !view.body.fixed).enumerate();
    moving
        .filter(move |(index, view)| *index < BODIES_LISTED || Some(view.body.id) == selected)
        .map(|(_, view)| view)
}

/// A menu of every quantity of a run. Gives the name of the one that is chosen.
pub fn quantity_menu(ui: &mut Ui, title: &str, run: &Run, selected: Option<BodyId>) -> Option<String> {
    let (lab, mut chosen) = (&run.description, None);
    let mut grid = |ui: &mut Ui, prefix: &str, rows: Vec<Vec<String>>| {
        Grid::new(prefix).spacing([4.0, 2.0]).show(ui, |ui| {
            for row in rows {
                row.into_iter()
                    .filter(|name| ui.button(name).clicked())
                    .for_each(|name| chosen = Some(format!("{prefix}{name}")));
                ui.end_row();
            }
        });
    };
    let rows = |names: Vec<String>, width: usize| names.chunks(width).map(Vec::from).collect();
    ui.menu_button(title, |ui| {
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            ui.menu_button("Whole scene", |ui| grid(ui, "", rows(lab.scene_quantities(), 3)));
            if !lab.readouts.is_empty() {
                ui.menu_button("Readouts", |ui| grid(ui, "", rows(lab.readout_quantities(), 2)));
            }
            for view in listed_bodies(run, selected) {
                ui.menu_button(&*view.name, |ui| grid(ui, &format!("{}.", view.name), lab.body_quantities()));
            }
        });
    });
    chosen
}

pub fn subheading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).color(theme::accent()));
}
