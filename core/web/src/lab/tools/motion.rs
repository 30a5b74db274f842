//! The energy bars, each body's motion, and the events.

use forcelab_presenter::marks::Bars;
use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::View;
use forcelab_presenter::tables;
use forcelab_wording::text;

use crate::form::{Form, element};

pub fn show(form: &mut Form, run: &Run, view: &View, axis: &mut Option<usize>) {
    if let Some(bars) = Bars::of(run) {
        let canvas = element("canvas#bars").with("style", format!("height: {}px", bars.size().y));
        if let Some(canvas) = form.picture(canvas, bars.in_words()) {
            canvas.sheet(canvas.area, |sheet| bars.draw(sheet, canvas.area));
        }
    }
    form.add("div.row", |form| {
        form.text("span.faint", text!(show_vectors_as));
        let components =
            ["x", "y", "z"].into_iter().enumerate().map(|(index, name)| (Some(index), name.into()));
        let all = [(None, text!(vector_size))].into_iter().chain(components);
        *axis = form.choice(text!(show_vectors_as), axis, all).unwrap_or(*axis);
    });
    let rows = tables::motion(run, view, *axis);
    form.table(text!(page_table), &rows[0], |form| {
        rows[1..].iter().for_each(|[name, values @ ..]| form.row("tr", values, |form| form.words(name)))
    });
    if run.frame().moving.len() > 1 {
        form.text("p.faint.small", text!(velocity_of_all));
    }
    events(form, run);
}

pub fn events(form: &mut Form, run: &Run) {
    if run.description.events.is_empty() {
        return;
    }
    form.text("h3", text!(events));
    let events = tables::events(run);
    if events.is_empty() {
        form.text("p.faint", text!(no_events));
    }
    for tables::Event { text, readouts } in events {
        form.add("details", |form| {
            form.text("summary", text);
            form.text("p.problem.faint", readouts);
        });
    }
}
