//! The lab file's text.

use forcelab_presenter::screen::Screen;
use forcelab_wording::{Problem, text};
use serde_json::{Value, json};

use crate::form::{Form, element};

pub fn show(form: &mut Form, screen: &mut Screen) {
    super::build::files(form, screen);
    let editor = &mut screen.editor;
    let (code, typed) = form.control(element("code-editor#text").named(text!(lab_text)), "");
    typed.into_iter().for_each(|event| editor.type_text(event.value));
    let fault = editor.fault();
    form.empty(code.with("value", editor.text()).with("fault", fault.and_then(mark_of)));
    let words = fault.map(|fault| match fault.excerpt() {
        Some(excerpt) => text!(line_number, line = excerpt.line, problem = fault.brief()),
        None => fault.brief(),
    });
    form.text(element("p#fault.alarm").with("role", "status"), words.unwrap_or_default());
}

/// `Fault` in `page/code.ts`. JavaScript counts text in UTF-16.
pub fn mark_of(fault: &Problem) -> Option<Value> {
    let excerpt = fault.excerpt()?;
    let [column, length] = excerpt.parts().map(|part| part.encode_utf16().count());
    Some(json!({ "line": excerpt.line, "column": column, "length": length, "message": fault.brief() }))
}
