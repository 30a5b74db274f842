//! Marking a class: its hand-ins go in, and the gradebook, the summary and the feedback come out.

use egui::{Label, RichText, Sides, Ui};
use forcelab_presenter::classroom::{Results, Tally};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_presenter::theme;
use forcelab_wording::text;

use crate::lab::controls::subheading;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    if !screen.has_questions() {
        return drop(ui.weak(text!(class_needs_questions)));
    }
    let Screen { marking, requests, .. } = screen;
    let mut offer = |ui: &mut Ui, purpose: Purpose| {
        requests.extend(ui.button(purpose.dialog().0).clicked().then_some(ShellRequest::Choose(purpose)))
    };
    ui.label(RichText::new(text!(class_help)).small().weak());
    offer(ui, Purpose::HandIns);
    marking.roster().into_iter().for_each(|name| drop(ui.small(text!(class_roster, name))));
    match marking.results() {
        None => {}
        Some(Err(problem)) => drop(ui.colored_label(theme::alarm(), problem.located())),
        Some(Ok(results)) => {
            ui.horizontal_wrapped(|ui| {
                [Purpose::Gradebook, Purpose::ClassSummary, Purpose::Feedback]
                    .map(|purpose| offer(ui, purpose))
            });
            summary(ui, results);
        }
    }
}

fn summary(ui: &mut Ui, Results { class, .. }: &Results) {
    let line = |ui: &mut Ui, title: String, value: String| {
        Sides::new().height(theme::scaled(18.0)).shrink_left().wrap().show(
            ui,
            |ui| ui.add(Label::new(title).wrap()),
            |ui| ui.label(value),
        );
    };
    class.notes.iter().for_each(|note| drop(ui.colored_label(theme::alarm(), note.brief())));
    let scores = class.scores();
    subheading(ui, text!(class_size, count = scores.len()));
    scores.into_iter().for_each(|[name, score]| line(ui, name, score));
    for Tally { heading, counts, written } in class.tallies() {
        subheading(ui, heading);
        counts.into_iter().for_each(|(title, count)| line(ui, title, count.to_string()));
        for [name, words] in written {
            ui.weak(name);
            ui.label(words);
        }
    }
}
