//! Marking a class: its hand-ins go in, and the gradebook, the summary and the feedback come out.

use forcelab_presenter::classroom::{Results, Tally};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_wording::text;

use crate::form::{Form, element};
use crate::icons::Icon;

pub fn show(form: &mut Form, screen: &mut Screen) {
    if !screen.has_questions() {
        return form.text("p.faint", text!(class_needs_questions));
    }
    let Screen { marking, requests, .. } = screen;
    let mut offer = |form: &mut Form, icon, purpose: Purpose| {
        requests
            .extend(form.tool("button", icon, purpose.dialog().0).then_some(ShellRequest::Choose(purpose)))
    };
    form.text("p.faint.small", text!(class_help));
    offer(form, Icon::Open, Purpose::HandIns);
    marking.roster().into_iter().for_each(|name| form.text("p.small", text!(class_roster, name)));
    match marking.results() {
        None => {}
        Some(Err(problem)) => form.text("p.alarm.problem", problem.located()),
        Some(Ok(results)) => {
            form.add("div.row", |form| {
                for purpose in [Purpose::Gradebook, Purpose::ClassSummary, Purpose::Feedback] {
                    offer(form, Icon::Save, purpose);
                }
            });
            summary(form, results);
        }
    }
}

fn summary(form: &mut Form, Results { class, .. }: &Results) {
    class.notes.iter().for_each(|note| form.text("p.alarm.small.problem", note.brief()));
    let scores = class.scores();
    form.table(text!(class_marks), &[text!(class_size, count = scores.len()), text!(class_marks)], |form| {
        scores.iter().for_each(|[name, score @ ..]| form.row("tr.wrapped", score, |form| form.words(name)))
    });
    for Tally { heading, counts, written } in class.tallies() {
        form.text("h3", heading);
        for (title, count) in counts {
            form.add("label.tally", |form| {
                form.words(title);
                form.text("strong", count.to_string());
                form.empty(element("meter").with("max", scores.len()).with("value", count));
            });
        }
        for [name, words] in written {
            form.add("div.box", |form| {
                form.text("strong", name);
                form.text("p.problem", words);
            });
        }
    }
}
