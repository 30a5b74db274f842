//! Building a lab with no typing: its scene, and its questions.

use egui::{Button, ComboBox, Label, RichText, ScrollArea, Ui, vec2};
use forcelab_presenter::editor::{Card, Field, FieldKind, Piece, Row};
use forcelab_presenter::screen::Screen;
use forcelab_presenter::theme;
use forcelab_wording::text;

use crate::lab::controls::{button, field, paragraph, primary, subheading};

pub fn scene(ui: &mut Ui, screen: &mut Screen) {
    compact(ui);
    ui.horizontal_wrapped(|ui| palette(ui, screen));
    ui.horizontal_wrapped(|ui| {
        history(ui, screen);
        let Screen { editor, playback, view, .. } = screen;
        ui.add_enabled(editor.part().is_some(), Button::new(text!(copy)))
            .on_hover_text("Ctrl+C")
            .clicked()
            .then(|| editor.copy());
        if ui.add_enabled(editor.can_paste(), Button::new(text!(paste))).on_hover_text("Ctrl+V").clicked() {
            editor.paste(playback, view.as_ref());
        }
        ui.checkbox(&mut editor.snaps, text!(snap)).on_hover_text(text!(snap_help));
    });
    ui.separator();
    ui.horizontal(|ui| part_menu(ui, screen));
    rows(ui, &screen.editor.form(), screen);
    if screen.editor.part().is_none()
        && screen.playback.run().is_some_and(|run| screen.editor.lacks_bodies_of(run))
    {
        subheading(ui, text!(bodies_not_edited));
    }
}

pub fn questions(ui: &mut Ui, screen: &mut Screen) {
    compact(ui);
    ui.horizontal_wrapped(|ui| {
        ui.add_enabled(screen.classwork.is_lesson(), primary(text!(preview)))
            .clicked()
            .then(|| screen.preview(true));
        history(ui, screen);
    });
    for Card { title, rows: all } in
        screen.playback.run().map(|run| screen.editor.cards(run)).unwrap_or_default()
    {
        ui.separator();
        subheading(ui, title);
        rows(ui, &all, screen);
    }
}

fn compact(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.spacing_mut().button_padding.x = 7.0;
}

fn palette(ui: &mut Ui, screen: &mut Screen) {
    let Screen { editor, playback, view: Some(view), .. } = screen else { return };
    for piece in Piece::ALL {
        button(ui, piece.title(), text!(add_one)).then(|| editor.add_piece(playback, view, piece));
    }
    let additions = playback.run().map(|run| editor.additions(run, view)).unwrap_or_default();
    let mut items = |ui: &mut Ui, is_link: bool| {
        for addition in additions.iter().filter(|addition| addition.is_link == is_link) {
            let item = ui.add_enabled(addition.text.is_some(), Button::new(&addition.title));
            item.on_disabled_hover_text(text!(add_bodies_first))
                .clicked()
                .then(|| editor.add(playback, addition));
        }
    };
    items(ui, true);
    ui.menu_button(text!(add_more), |ui| items(ui, false));
}

fn history(ui: &mut Ui, Screen { editor, playback, .. }: &mut Screen) {
    for (title, keys, forward) in [(text!(undo), "Ctrl+Z", false), (text!(redo), "Ctrl+Y", true)] {
        if ui.add_enabled(editor.can_undo(forward), Button::new(title)).on_hover_text(keys).clicked() {
            editor.undo(playback, forward);
        }
    }
}

fn part_menu(ui: &mut Ui, screen: &mut Screen) {
    let (Some(run), Some(view), editor) = (screen.playback.run(), &mut screen.view, &mut screen.editor)
    else {
        return;
    };
    let menu = ComboBox::from_id_salt("part").width(theme::scaled(220.0)).height(420.0).truncate();
    menu.selected_text(editor.title()).show_ui(ui, |ui| {
        for (part, title) in editor.parts() {
            if ui.selectable_label(part == editor.part(), title).clicked() {
                editor.choose(part, run, view);
            }
        }
    });
    if ui.add_enabled(editor.part().is_some(), Button::new(text!(delete))).clicked() {
        screen.delete_part();
    }
}

fn rows(ui: &mut Ui, rows: &[Row], screen: &mut Screen) {
    for Row { title, fields } in rows {
        let mut controls = |ui: &mut Ui, width: f32| {
            for field in fields {
                control(ui, title, field, width).into_iter().for_each(|new| screen.fill(field, &new));
            }
        };
        match fields.first().map(|field| &field.kind) {
            None => drop(ui.small(title)),
            Some(FieldKind::Switch | FieldKind::Fixed | FieldKind::Notes | FieldKind::Choices) => {
                controls(ui, 0.0)
            }
            Some(FieldKind::Button(_) | FieldKind::Actions(_)) => {
                drop(ui.horizontal_wrapped(|ui| controls(ui, 0.0)))
            }
            Some(_) => drop(ui.horizontal(|ui| {
                let size = vec2(theme::scaled(104.0), ui.spacing().interact_size.y);
                ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.set_min_size(size);
                    ui.add(Label::new(RichText::new(title).size(theme::scaled(14.0))).wrap());
                });
                let width = (ui.available_width() + 4.0) / fields.len() as f32 - 4.0;
                controls(ui, width)
            })),
        }
    }
}

/// Gives the field's new value, once the user has changed it. A field in a line has this `width`.
fn control(
    ui: &mut Ui,
    title: &str,
    own @ Field { path, shown, hint, kind }: &Field,
    width: f32,
) -> Option<String> {
    match kind {
        FieldKind::Switch | FieldKind::Fixed => {
            let mut is_on = shown == "true";
            ui.checkbox(&mut is_on, title).changed().then(|| if is_on { "true" } else { "" }.into())
        }
        FieldKind::Notes | FieldKind::Choices => {
            ui.weak(title);
            paragraph(ui, path, shown)
        }
        FieldKind::Button(_) => ui.button(shown).clicked().then(String::new),
        FieldKind::Actions(items) => {
            let list = |ui: &mut Ui| {
                items.iter().enumerate().filter(|(_, (title, _))| ui.button(title).clicked()).last()
            };
            let menu =
                ui.menu_button(shown, |ui| ScrollArea::vertical().max_height(420.0).show(ui, list).inner);
            menu.inner.flatten().map(|(index, _)| index.to_string())
        }
        FieldKind::Menu { values, is_optional } => {
            let (mut new, menu) = (shown.clone(), ComboBox::from_id_salt(path).width(width).truncate());
            ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
                menu.selected_text(if shown.is_empty() { "–" } else { shown }).show_ui(ui, |ui| {
                    is_optional.then(|| ui.selectable_value(&mut new, String::new(), "–"));
                    values.iter().for_each(|value| drop(ui.selectable_value(&mut new, value.clone(), value)));
                })
            });
            (new != *shown).then_some(new)
        }
        _ => field(ui, path, &own.text(), hint, 100.0 * width / theme::scaled(100.0)),
    }
}
