//! A pupil's name, the lesson's questions, and the buttons that hand the work in and clear it.

use forcelab_presenter::classroom::{AnswerForm, Asked, LONGEST_ANSWER, LONGEST_NAME};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_wording::text;

use crate::form::{Element, Form, element};
use crate::icons::Icon;

/// Whose work this is, and whether it is being kept.
pub fn pupil(form: &mut Form, screen: &mut Screen) {
    if screen.classwork.is_preview() {
        form.add("div#pupil", |form| {
            form.text("p.small", text!(previewing));
            form.button("button", text!(end_preview)).then(|| screen.preview(false));
        });
    } else if screen.classwork.is_lesson() {
        form.add("div#pupil", |form| {
            form.add("label.inline", |form| {
                form.text("strong", text!(your_name));
                let field = element("input#name.wide").with("placeholder", text!(name_help));
                let field = field.with("maxlength", LONGEST_NAME).with("autocomplete", "off");
                let typed = form.field(field, text!(your_name), screen.classwork.pupil().unwrap_or_default());
                typed.into_iter().for_each(|name| screen.sign_in(&name));
            });
            if let Some(trouble) = screen.classwork.trouble() {
                form.text(element("p#unkept.alarm.small").with("role", "alert"), trouble);
            }
        });
    }
}

/// Returns whether the pupil wants to clear their work.
pub fn show(form: &mut Form, screen: &mut Screen) -> bool {
    if !screen.has_questions() {
        return false;
    }
    for (index, asked) in screen.classwork.questions().iter().enumerate() {
        let answer = form.scope(format!("question {index}"), |form| {
            form.add(element("fieldset.question").enabled(asked.is_open), |form| {
                question(form, screen, index, asked)
            })
        });
        answer.into_iter().for_each(|answer| screen.classwork.answer(index, &answer));
    }
    form.text("p#outlook.faint.small", screen.classwork.outlook().unwrap_or_default());
    form.add("div.row", |form| {
        if form.tool(element("button#hand-in.primary").help(text!(hand_in_help)), Icon::Save, text!(hand_in))
        {
            screen.requests.push(ShellRequest::Choose(Purpose::HandIn));
        }
        !screen.classwork.is_preview() && form.button("button", text!(clear_work))
    })
}

/// Gives the answer as soon as it changes, so that a reload loses no letter.
fn question(form: &mut Form, screen: &Screen, index: usize, asked: &Asked) -> Option<String> {
    let language = screen.language_of_lab();
    form.text(element("legend").in_language(language.as_deref()), &asked.title);
    let field = |form: &mut Form, field: Element| {
        let field = field.named(&*asked.title).with("maxlength", LONGEST_ANSWER).with("autocomplete", "off");
        let (field, event) = form.control(field, "answer");
        form.empty(field.with("value", &*asked.answer));
        event.map(|event| event.value)
    };
    let answer = match &asked.form {
        AnswerForm::Choice(choices) => {
            let mut is_chosen = |choice: &&String| {
                let radio = element("input").with("type", "radio").with("name", format!("question-{index}"));
                let (radio, event) = form.control(radio, choice);
                form.add("label.check", |form| {
                    form.empty(radio.with("checked", asked.answer == **choice));
                    form.text(element("span").in_language(language.as_deref()), screen.classwork.say(choice));
                });
                event.is_some()
            };
            choices.iter().filter(&mut is_chosen).last().cloned()
        }
        AnswerForm::Number(unit) => form.add("label.inline", |form| {
            let typed =
                field(form, element("input.measure").described(&**unit).with("autocapitalize", "off"));
            form.text("bdi", unit);
            typed
        }),
        AnswerForm::Words => field(form, element("textarea").with("rows", 3).with("dir", "auto")),
    };
    let (remark, is_fault) = asked.remark.clone().unwrap_or_default();
    let line = element(if is_fault { "p.remark.small.alarm" } else { "p.remark.small.faint" });
    form.text(line.with("role", "status"), remark);
    answer
}

/// Returns whether the dialog has been answered.
pub fn confirm_clearing(form: &mut Form, screen: &mut Screen) -> bool {
    let mut answers = [false; 2];
    let is_closed = form.dialog("dialog#clearing", text!(clear_work_heading), |form| {
        form.text("p", text!(clear_work_text));
        let buttons = [("button", text!(clear_work)), ("button.primary", text!(cancel))];
        answers = form.add("div.row", |form| buttons.map(|(button, title)| form.button(button, title)));
    });
    answers[0].then(|| screen.clear_work());
    is_closed || answers.contains(&true)
}
