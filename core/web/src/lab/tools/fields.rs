//! The rows of the editor's forms, as controls.

use forcelab_presenter::editor::{Field, FieldKind, Row};
use forcelab_presenter::screen::Screen;

use crate::form::{Form, element};

pub fn show(form: &mut Form, rows: &[Row], screen: &mut Screen) {
    for Row { title, fields } in rows {
        let mut controls = |form: &mut Form| {
            for (index, field) in fields.iter().enumerate() {
                let name = if fields.len() > 1 { format!("{title} {}", index + 1) } else { title.clone() };
                let new = form.scope(&field.path, |form| control(form, name, field));
                new.into_iter().for_each(|new| screen.fill(field, &new));
            }
        };
        match fields.first().map(|field| &field.kind) {
            None => form.text("p.faint.small", title),
            Some(FieldKind::Switch | FieldKind::Fixed | FieldKind::Button(_) | FieldKind::Actions(_)) => {
                form.add("div.row.compact", controls)
            }
            Some(kind) => {
                let is_tall = matches!(kind, FieldKind::Notes | FieldKind::Choices);
                form.add(if is_tall { "div.field.tall" } else { "div.field" }, |form| {
                    form.text("span.faint", title);
                    form.add("div.row.tight", &mut controls);
                })
            }
        }
    }
}

/// Gives the field's new value, once the user has changed it.
fn control(form: &mut Form, name: String, field @ Field { shown, hint, kind, .. }: &Field) -> Option<String> {
    match kind {
        FieldKind::Switch | FieldKind::Fixed => {
            let mut is_on = shown == "true";
            form.checkbox("label.check", name, &mut is_on).then(|| if is_on { "true" } else { "" }.into())
        }
        FieldKind::Menu { values, is_optional } => {
            let none = is_optional.then(|| (String::new(), "–".into()));
            form.select(
                name,
                shown,
                none.into_iter().chain(values.iter().map(|value| (value.clone(), value.clone()))),
            )
        }
        FieldKind::Button(_) => form.button("button", shown.clone()).then(String::new),
        FieldKind::Actions(items) => form
            .actions(shown.clone(), items.iter().map(|(title, _)| title.clone()))
            .map(|index| index.to_string()),
        FieldKind::Notes | FieldKind::Choices => {
            form.field(element("textarea").with("rows", shown.lines().count().clamp(2, 8) + 1), name, shown)
        }
        _ => form.field(
            element("input.wide").with("placeholder", &**hint).with("dir", "auto"),
            name,
            &field.text(),
        ),
    }
}
