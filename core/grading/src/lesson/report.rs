//! The hand-in: one web page that any browser shows and prints, with the pupil's work in it as data.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use forcelab_labfile::lesson::{Form, Lesson};
use forcelab_sim::figures::significant;
use forcelab_study::table::heading;
use forcelab_wording::{Language, text};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Worksheet;
use super::verdict::shown_answer;

/// No script runs in these pages, and they fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A picture of the scene or of a plot.
pub struct Picture {
    /// What it shows.
    pub caption: String,
    /// Its bytes.
    pub png: Vec<u8>,
}

/// A whole page. The `data` comes first, so that a file which is cut short loses only its pictures.
pub(super) fn page(title: &str, data: &str, body: Markup) -> String {
    let language = Language::chosen();
    let page = html! {
        (DOCTYPE)
        html lang=(language.catalogue.tag) dir=[language.is_right_to_left.then_some("rtl")] {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                (PreEscaped(data))
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string()
}

/// The text of a hand-in.
pub fn report(lesson: &Lesson, sheet: &Worksheet, pictures: &[Picture]) -> String {
    let (trials, say) = (sheet.trials(), |text: &str| lesson.translations.say(text));
    let cell =
        |value: Option<&f64>| value.filter(|value| !value.is_nan()).map(|value| significant(*value, 4));
    let body = html! {
        @for (index, question) in lesson.questions.iter().enumerate() {
            h2 {
                (index + 1) ". " (say(&question.ask))
                @if let Form::Number(unit) = &question.form { @if !unit.is_empty() { " (" (unit) ")" } }
            }
            @match sheet.answer(&question.ask) {
                "" => p.faint { (text!(verdict_blank)) },
                answer => p.answer { (shown_answer(lesson, question, answer)) },
            }
        }
        @if !trials.rows.is_empty() {
            h2 { (text!(page_trials)) }
            table {
                tr { @for [name, unit] in &trials.columns { th { (heading(&say(name), unit)) } } }
                @for row in &trials.rows {
                    tr { @for column in 0..trials.columns.len() { td { (cell(row.get(column)).unwrap_or_default()) } } }
                }
            }
        }
        @for Picture { caption, png } in pictures {
            figure {
                img alt=(caption) src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) };
                figcaption { (caption) }
            }
        }
        p.faint { (text!(report_footer)) }
    };
    page(&text!(report_title, title = say(&lesson.title), name = sheet.pupil), &sheet.to_block(), body)
}
