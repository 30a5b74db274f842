//! The editor's buttons, and the form of the part that is being edited.

use egui::{Button, ComboBox, Label, RichText, Ui, vec2};
use forcelab_labfile::edit::Piece;
use forcelab_presenter::editor::{Editor, Field, FieldKind, Row, piece_name};
use forcelab_presenter::screen::Screen;
use forcelab_presenter::theme;
use forcelab_wording::text;

use crate::lab::controls::{button, field, paragraph, subheading};

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    screen.editor.refresh(&screen.playback);
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.spacing_mut().button_padding.x = 7.0;
    buttons(ui, screen);
    ui.separator();
    ui.horizontal(|ui| part_menu(ui, screen));
    let rows = screen.editor.form();
    let changes: Vec<_> = rows.iter().filter_map(|one| row(ui, &screen.editor, one)).collect();
    changes.into_iter().for_each(|(field, new)| screen.fill(field, &new));
    if screen.editor.part().is_none()
        && screen.playback.run().is_some_and(|run| screen.editor.lacks_bodies_of(run))
    {
        subheading(ui, text!(bodies_not_edited));
    }
}

fn buttons(ui: &mut Ui, screen: &mut Screen) {
    let Screen { editor, playback, view: Some(view), .. } = screen else { return };
    ui.horizontal_wrapped(|ui| {
        for piece in Piece::ALL {
            if button(ui, piece_name(piece), text!(add_one)) {
                editor.add_piece(playback, view, piece);
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.menu_button(text!(add_more), |ui| {
            for addition in playback.run().map(|run| editor.additions(run, view)).unwrap_or_default() {
                let item = ui.add_enabled(addition.text.is_some(), Button::new(&addition.title));
                if item.on_disabled_hover_text(text!(add_bodies_first)).clicked() {
                    editor.add(playback, &addition);
                }
            }
        });
        for (title, keys, forward) in [(text!(undo), "Ctrl+Z", false), (text!(redo), "Ctrl+Y", true)] {
            if ui.add_enabled(editor.can_undo(forward), Button::new(title)).on_hover_text(keys).clicked() {
                editor.undo(playback, forward);
            }
        }
        ui.checkbox(&mut editor.snaps, text!(snap)).on_hover_text(text!(snap_help));
    });
}

fn part_menu(ui: &mut Ui, screen: &mut Screen) {
    let (Some(run), Some(view), editor) = (screen.playback.run(), &mut screen.view, &mut screen.editor)
    else {
        return;
    };
    let menu = ComboBox::from_id_salt("part").width(theme::scaled(250.0)).height(420.0).truncate();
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

/// Returns the field that the user has changed, with its new value.
fn row<'a>(ui: &mut Ui, editor: &Editor, Row { title, fields }: &'a Row) -> Option<(&'a Field, String)> {
    let Some(first) = fields.first() else {
        ui.small(title);
        return None;
    };
    match first.kind {
        FieldKind::Switch | FieldKind::Fixed => {
            let mut is_on = first.shown == "true";
            ui.checkbox(&mut is_on, title).changed().then(|| (first, if is_on { "true" } else { "" }.into()))
        }
        FieldKind::Notes => {
            ui.weak(title);
            Some((first, paragraph(ui, &first.path, &first.shown)?))
        }
        _ => {
            let row = ui.horizontal(|ui| {
                let size = vec2(theme::scaled(116.0), ui.spacing().interact_size.y);
                ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.set_min_size(size);
                    ui.add(Label::new(RichText::new(title).size(theme::scaled(14.5))).truncate());
                });
                fields
                    .iter()
                    .fold(None, |earlier, one| control(ui, editor, one).map(|new| (one, new)).or(earlier))
            });
            row.inner
        }
    }
}

fn control(ui: &mut Ui, editor: &Editor, Field { path, shown, hint, kind }: &Field) -> Option<String> {
    match *kind {
        FieldKind::Body { is_optional, is_plane } => {
            let (mut new, menu) = (shown.clone(), ComboBox::from_id_salt(path).width(theme::scaled(200.0)));
            menu.selected_text(if shown.is_empty() { "–" } else { shown }).show_ui(ui, |ui| {
                if is_optional {
                    ui.selectable_value(&mut new, String::new(), "–");
                }
                editor
                    .bodies(is_plane)
                    .into_iter()
                    .for_each(|name| drop(ui.selectable_value(&mut new, name.clone(), name)));
            });
            (new != *shown).then_some(new)
        }
        FieldKind::Component { .. } => field(ui, path, shown, hint, 60.0),
        FieldKind::Number | FieldKind::Text => field(ui, path, shown, hint, 200.0),
        _ => field(ui, path, shown, hint, 150.0),
    }
}
