//! The lab file's text, and the buttons that open and save files.

use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_wording::{Problem, text};
use serde_json::{Value, json};

use crate::form::{Form, element};
use crate::icons::Icon;

pub fn show(form: &mut Form, screen: &mut Screen) {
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
    if screen.playback.run().is_some_and(|run| run.frame().bodies().next().is_none()) {
        form.text("p#example.faint.small", text!(first_body));
    }
    let editor = &mut screen.editor;
    editor.refresh(&screen.playback);
    let (code, typed) = form.control(element("code-editor#text").named(text!(lab_text)), "");
    typed.into_iter().for_each(|event| editor.type_text(event.value));
    let fault = editor.fault();
    form.empty(code.with("value", editor.text()).with("fault", fault.and_then(mark)));
    let words = fault.map(|fault| match fault.excerpt() {
        Some(excerpt) => text!(line_number, line = excerpt.line, problem = fault.brief()),
        None => fault.brief(),
    });
    form.text(element("p#fault.alarm").with("role", "status"), words.unwrap_or_default());
}

/// `Fault` in `page/code.ts`. JavaScript counts text in UTF-16.
fn mark(fault: &Problem) -> Option<Value> {
    let excerpt = fault.excerpt()?;
    let [column, length] = excerpt.parts().map(|part| part.encode_utf16().count());
    Some(json!({ "line": excerpt.line, "column": column, "length": length, "message": fault.brief() }))
}
