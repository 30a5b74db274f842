//! Small controls that several panels use.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Modal, RichText, ScrollArea, TextEdit, Ui};
use forcelab_presenter::plots::Group;
use forcelab_presenter::{read_number, theme};
use forcelab_sim::Description;
use forcelab_sim::{SolverView, figures};

/// A text field that gives its text once the user has changed it and left it. Typing replaces what was
/// there, as in a spreadsheet.
pub fn field(ui: &mut Ui, key: &str, current: &str, hint: &str, width: f32) -> Option<String> {
    edit(ui, key, current, true, |text| {
        TextEdit::singleline(text).hint_text(hint).desired_width(theme::scaled(width))
    })
}

/// A field for several lines. Typing does not replace them, and Escape keeps what has been typed.
pub fn paragraph(ui: &mut Ui, key: &str, current: &str) -> Option<String> {
    edit(ui, key, current, false, |text| {
        TextEdit::multiline(text).desired_rows(2).desired_width(f32::INFINITY)
    })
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

/// A field for a number. Returns whether the number has changed.
pub fn number(ui: &mut Ui, key: &str, value: &mut f64) -> bool {
    let typed = field(ui, key, &figures::plain(*value), "", 62.0).and_then(|text| read_number(&text));
    typed.map(|new| *value = new).is_some()
}

/// A menu of quantities. Gives the name of the one that is chosen. A group with no title is not folded.
pub fn quantity_menu(ui: &mut Ui, title: &str, groups: impl FnOnce() -> Vec<Group>) -> Option<String> {
    let mut chosen = None;
    let mut list = |ui: &mut Ui, group: &Group| {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            let clicked = group.quantities.iter().filter(|[_, caption]| ui.button(caption).clicked());
            clicked.for_each(|[name, _]| chosen = Some(name.clone()));
        });
    };
    ui.menu_button(title, |ui| {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for group in groups() {
                match group.title.is_empty() {
                    true => list(ui, &group),
                    false => drop(ui.menu_button(&group.title, |ui| list(ui, &group))),
                }
            }
        });
    });
    chosen
}

/// The button that is most likely to be wanted.
pub fn primary(title: String) -> Button<'static> {
    Button::new(RichText::new(title).color(theme::paper())).fill(theme::accent())
}

pub fn subheading(ui: &mut Ui, text: String) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).color(theme::accent()));
}

/// A button with a tooltip. Returns whether it was clicked.
pub fn button(ui: &mut Ui, title: String, help: impl Into<egui::WidgetText>) -> bool {
    ui.button(title).on_hover_text(help).clicked()
}

/// Asks a question in a modal dialog, and returns the index of the answer.
/// Enter gives the first answer, and Escape the last.
pub fn ask<const N: usize>(ui: &Ui, heading: String, text: String, answers: [String; N]) -> Option<usize> {
    let modal = Modal::new(heading.clone().into())
        .frame(egui::Frame::window(ui.style()).inner_margin(20))
        .show(ui.ctx(), |ui| {
            ui.set_width(theme::scaled(460.0));
            ui.heading(heading);
            ui.label(RichText::new(text).size(theme::scaled(17.0)));
            ui.add_space(8.0);
            let buttons = ui.horizontal(|ui| answers.map(|answer| ui.button(answer))).inner;
            if !buttons.iter().any(egui::Response::has_focus) && ui.input(|input| input.keys_down.is_empty())
            {
                buttons[0].request_focus();
            }
            buttons.iter().position(egui::Response::clicked)
        });
    modal.inner.or(ui.input(|input| input.key_pressed(egui::Key::Escape)).then_some(N - 1))
}

/// The items of a menu of solvers. Gives the name of the solver that is clicked.
pub fn solver_items(ui: &mut Ui, lab: &Description, current: &str) -> Option<String> {
    let is_clicked = |solver: &&SolverView| {
        ui.selectable_label(solver.name == current, lab.say(&solver.title))
            .on_hover_text(&solver.summary)
            .clicked()
    };
    lab.solvers.iter().filter(is_clicked).fold(None, |_, solver| Some(solver.name.clone()))
}
