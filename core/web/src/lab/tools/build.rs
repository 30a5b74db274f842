//! Building a lab with no typing: its scene, and its questions.

use forcelab_presenter::editor::{Card, Piece};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_wording::text;

use super::fields;
use crate::form::{Form, element};
use crate::icons::Icon;

/// The buttons that open and save files.
pub fn files(form: &mut Form, screen: &mut Screen) {
    form.add("div.row", |form| {
        let buttons = [
            (Icon::Save, text!(save_lab), ShellRequest::Save),
            (Icon::Save, text!(save_recording), ShellRequest::Choose(Purpose::Recording)),
            (Icon::Open, text!(open), ShellRequest::Choose(Purpose::Open)),
        ];
        for (icon, title, request) in buttons {
            screen.requests.extend(form.tool("button", icon, title).then_some(request));
        }
    });
}

pub fn scene(form: &mut Form, screen: &mut Screen) {
    palette(form, screen);
    form.add("div.row.compact", |form| {
        history(form, screen);
        let Screen { editor, playback, view, .. } = screen;
        form.button(element("button").enabled(editor.part().is_some()).help("Ctrl+C"), text!(copy))
            .then(|| editor.copy());
        if form.button(element("button").enabled(editor.can_paste()).help("Ctrl+V"), text!(paste)) {
            editor.paste(playback, view.as_ref());
        }
        form.checkbox(element("label.check").help(text!(snap_help)), text!(snap), &mut editor.snaps);
    });
    form.add("div.box", |form| {
        form.add("div.row.tight", |form| part_menu(form, screen));
        let rows = screen.editor.form();
        fields::show(form, &rows, screen);
    });
    if screen.editor.part().is_none()
        && screen.playback.run().is_some_and(|run| screen.editor.lacks_bodies_of(run))
    {
        form.text("p.faint.small", text!(bodies_not_edited));
    }
    files(form, screen);
}

fn palette(form: &mut Form, screen: &mut Screen) {
    let Screen { editor, playback, view: Some(view), .. } = screen else { return };
    let additions = playback.run().map(|run| editor.additions(run, view)).unwrap_or_default();
    form.add(element("div#palette").with("role", "group").named(text!(add_one)), |form| {
        for piece in Piece::ALL {
            if form.button(element("button").help(text!(add_one)), piece.title()) {
                editor.add_piece(playback, view, piece);
            }
        }
        for link in additions.iter().filter(|addition| addition.is_link) {
            let help = if link.text.is_some() { text!(add_one) } else { text!(add_bodies_first) };
            if form.button(element("button.link").enabled(link.text.is_some()).help(help), link.title.clone())
            {
                editor.add(playback, link);
            }
        }
        let others: Vec<_> =
            additions.iter().filter(|other| !other.is_link && other.text.is_some()).collect();
        let chosen = form.actions(text!(add_more), others.iter().map(|other| other.title.clone()));
        chosen.and_then(|index| others.get(index)).into_iter().for_each(|other| editor.add(playback, other));
    });
}

fn history(form: &mut Form, Screen { editor, playback, .. }: &mut Screen) {
    for (title, keys, forward) in [(text!(undo), "Ctrl+Z", false), (text!(redo), "Ctrl+Y", true)] {
        if form.button(element("button").enabled(editor.can_undo(forward)).help(keys), title) {
            editor.undo(playback, forward);
        }
    }
}

fn part_menu(form: &mut Form, screen: &mut Screen) {
    let (Some(run), Some(view), editor) = (screen.playback.run(), &mut screen.view, &mut screen.editor)
    else {
        return;
    };
    let parts = editor.parts();
    let current = parts.iter().position(|(part, _)| *part == editor.part()).unwrap_or_default();
    let titles = parts.iter().enumerate().map(|(index, (_, title))| (index.to_string(), title.clone()));
    let chosen = form.select(text!(edited_part), &current.to_string(), titles);
    if let Some((part, _)) = chosen.and_then(|index| parts.get(index.parse::<usize>().ok()?)) {
        editor.choose(*part, run, view);
    }
    if form.button(element("button").enabled(editor.part().is_some()), text!(delete)) {
        screen.delete_part();
    }
}

pub fn questions(form: &mut Form, screen: &mut Screen) {
    form.add("div.row.compact", |form| {
        let button = element("button.primary").enabled(screen.classwork.is_lesson());
        form.button(button, text!(preview)).then(|| screen.preview(true));
        history(form, screen);
    });
    for Card { title, rows } in screen.playback.run().map(|run| screen.editor.cards(run)).unwrap_or_default()
    {
        form.add(element("div.box").with("role", "group").named(&*title), |form| {
            form.text("h3", title);
            fields::show(form, &rows, screen);
        });
    }
    files(form, screen);
}
