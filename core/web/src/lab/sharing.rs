//! The dialog that gives a lab's link, its QR code, and the one file.

use ecolor::Color32;
use emath::{Rect, pos2};
use forcelab_presenter::screen::{Screen, ShellRequest};
use forcelab_presenter::sharing::in_language;
use forcelab_wording::{Language, Problem, text};
use qrcode::{Color, EcLevel, QrCode};

use crate::bridge;
use crate::form::{Form, element};
use crate::icons::Icon;

/// The standard asks for a light border of this many modules around a QR code.
const QUIET_ZONE: usize = 4;

pub struct ShareDialog {
    /// Whether the link holds the lab as it would be saved, and not only its name and its settings.
    is_whole: bool,
    /// Whether it holds the answers.
    practice: bool,
    /// Whether it opens in the language that is in use, and not in that of whoever follows it.
    has_language: bool,
    link: Result<String, Problem>,
    code: Option<QrCode>,
    /// The field whose text has been copied.
    copied: &'static str,
}

impl ShareDialog {
    pub fn new(screen: &Screen) -> ShareDialog {
        ShareDialog::of(screen, screen.is_own_lab() && !screen.has_mystery(), false, false)
    }

    fn of(screen: &Screen, is_whole: bool, practice: bool, has_language: bool) -> ShareDialog {
        let link = screen.link(is_whole, practice);
        let link = link.map(|link| if has_language { in_language(&link, &Language::chosen()) } else { link });
        let code = link
            .as_ref()
            .ok()
            .and_then(|link| QrCode::with_error_correction_level(address(link), EcLevel::L).ok());
        ShareDialog { is_whole, practice, has_language, link, code, copied: "" }
    }

    /// `save` is given the link if the user wants the one file. Returns whether the dialog has been closed.
    pub fn show(&mut self, form: &mut Form, screen: &mut Screen, save: &mut dyn FnMut(String)) -> bool {
        form.dialog("dialog#share", text!(share), |form| {
            if bridge::address().is_empty() {
                return form.text("p", text!(share_needs_site));
            }
            let is_rechosen = (!screen.has_mystery()
                && form.checkbox("label.check", text!(share_whole), &mut self.is_whole))
                | (screen.has_answers()
                    && form.checkbox("label.check", text!(share_practice), &mut self.practice))
                | form.checkbox("label.check", text!(share_language), &mut self.has_language);
            if is_rechosen {
                *self = ShareDialog::of(screen, self.is_whole, self.practice, self.has_language);
            }
            if screen.has_answers() && !self.practice {
                form.text("p.faint.small", text!(share_lesson));
            }
            if screen.has_answers() && screen.is_own_lab() && !self.practice {
                form.add("div.row", |form| {
                    form.text("span.small", text!(share_own_lesson));
                    if !screen.has_mystery() && form.tool("button", Icon::Save, text!(save_lab)) {
                        screen.requests.push(ShellRequest::Save);
                    }
                });
            }
            match self.link.clone() {
                Err(problem) => form.text("p.alarm", problem.brief()),
                Ok(link) => form.add("div.columns", |form| {
                    form.add("div", |form| {
                        screen.editor.has_draft().then(|| form.text("p.alarm", text!(share_lacks_draft)));
                        self.ways(form, &link, save);
                    });
                    self.code(form);
                }),
            }
        })
    }

    fn ways(&mut self, form: &mut Form, link: &str, save: &mut dyn FnMut(String)) {
        let source = address(link).replace('&', "&amp;");
        let frame = format!(
            r#"<iframe src="{source}" title="Forcelab" width="100%" height="700" allowfullscreen></iframe>"#
        );
        for (id, title, text) in
            [("link", text!(share_link), address(link)), ("embed", text!(share_embed), frame)]
        {
            form.text("h3", &title);
            form.add("div.row.tight", |form| {
                form.empty(
                    element("input.wide")
                        .with("id", id)
                        .with("readOnly", true)
                        .with("value", text)
                        .named(title),
                );
                let button = element("button").with("id", format!("copy-{id}"));
                if form.button(button, if self.copied == id { text!(copied) } else { text!(copy) }) {
                    bridge::copy_field(id);
                    self.copied = id;
                }
            });
        }
        if form.tool("button#offline", Icon::Save, text!(share_offline)) {
            save(link.into());
        }
        form.text("p.faint.small", text!(share_offline_help));
    }

    fn code(&self, form: &mut Form) {
        let Some(code) = &self.code else { return form.text("p.faint", text!(share_too_long)) };
        let Some(canvas) = form.picture(element("canvas#qr"), text!(share_qr)) else { return };
        canvas.fill(canvas.area, Color32::WHITE);
        let module = canvas.area.width() / (code.width() + 2 * QUIET_ZONE) as f32;
        // Edges fall on whole pixels, so that no seam shows between two dark modules.
        let edge = |index: usize| {
            (module * (QUIET_ZONE + index) as f32 * canvas.pixels_per_point).round() / canvas.pixels_per_point
        };
        for (index, _) in code.to_colors().into_iter().enumerate().filter(|(_, color)| *color == Color::Dark)
        {
            let (x, y) = (index % code.width(), index / code.width());
            canvas.fill(
                Rect::from_min_max(pos2(edge(x), edge(y)), pos2(edge(x + 1), edge(y + 1))),
                Color32::BLACK,
            );
        }
    }
}

fn address(link: &str) -> String {
    format!("{}#{link}", bridge::address())
}
