//! A pupil's name, the lesson's questions, and the buttons that hand the work in and clear it.

use egui::{Frame, RichText, TextEdit, Ui};
use forcelab_presenter::classroom::{AnswerForm, Asked, Classwork, LONGEST_ANSWER};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_presenter::theme;
use forcelab_wording::text;

use super::controls::{field, primary};

/// Whose work this is, and whether it is being kept.
pub fn pupil(ui: &mut Ui, screen: &mut Screen) {
    if screen.classwork.is_preview() {
        ui.small(text!(previewing));
        ui.button(text!(end_preview)).clicked().then(|| screen.preview(false));
    } else if screen.classwork.is_lesson() {
        ui.horizontal(|ui| {
            ui.strong(text!(your_name));
            let typed = field(
                ui,
                "pupil",
                screen.classwork.pupil().unwrap_or_default(),
                &text!(name_help),
                f32::INFINITY,
            );
            typed.into_iter().for_each(|name| screen.sign_in(&name));
        });
        screen
            .classwork
            .trouble()
            .into_iter()
            .for_each(|trouble| drop(ui.colored_label(theme::alarm(), trouble)));
    } else {
        return;
    }
    ui.separator();
}

/// Returns whether the pupil wants to clear their work.
pub fn show(ui: &mut Ui, screen: &mut Screen) -> bool {
    if !screen.has_questions() {
        return false;
    }
    for (index, asked) in screen.classwork.questions().into_iter().enumerate() {
        let card = ui.push_id(index, |ui| {
            Frame::group(ui.style()).show(ui, |ui| question(ui, &screen.classwork, asked)).inner
        });
        screen.classwork.answer(index, &card.inner);
    }
    screen
        .classwork
        .outlook()
        .into_iter()
        .for_each(|outlook| drop(ui.label(RichText::new(outlook).small().weak())));
    let row = ui.horizontal_wrapped(|ui| {
        if ui.add(primary(text!(hand_in))).on_hover_text(text!(hand_in_help)).clicked() {
            screen.requests.push(ShellRequest::Choose(Purpose::HandIn));
        }
        !screen.classwork.is_preview() && ui.button(text!(clear_work)).clicked()
    });
    row.inner
}

/// Gives the answer as it now stands.
fn question(
    ui: &mut Ui,
    classwork: &Classwork,
    Asked { title, form, mut answer, is_open, remark }: Asked,
) -> String {
    ui.set_width(ui.available_width());
    ui.spacing_mut().interact_size.y = theme::scaled(20.0);
    ui.label(title);
    ui.add_enabled_ui(is_open, |ui| match form {
        AnswerForm::Choice(choices) => choices
            .into_iter()
            .for_each(|choice| drop(ui.radio_value(&mut answer, choice.clone(), classwork.say(&choice)))),
        AnswerForm::Number(unit) => {
            let field = TextEdit::singleline(&mut answer).char_limit(LONGEST_ANSWER);
            ui.horizontal(|ui| [ui.add(field.desired_width(theme::scaled(130.0))), ui.label(unit)]);
        }
        AnswerForm::Words => {
            let field = TextEdit::multiline(&mut answer).char_limit(LONGEST_ANSWER);
            ui.add(field.desired_rows(3).desired_width(f32::INFINITY));
        }
    });
    if let Some((remark, is_fault)) = remark {
        ui.label(RichText::new(remark).small().color(if is_fault { theme::alarm() } else { theme::faint() }));
    }
    answer
}
