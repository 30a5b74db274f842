//! The free-body diagram of the selected body, and its tables.

use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{View, bodies};
use forcelab_presenter::tables::{ForceRow, ForceTable, FreeBody, MomentTable};
use forcelab_wording::text;

use crate::form::{Form, element};

pub fn show(form: &mut Form, run: &Run, view: &mut View) {
    if !run.description.solvers.is_empty() {
        choose_body(form, run, view);
    }
    let free_body = match FreeBody::of(run, view) {
        Ok(free_body) => free_body,
        Err(hint) => return form.text("p.faint", hint),
    };
    form.text("p", free_body.summary());
    let forces = free_body.table();
    if !free_body.selected.body.fixed {
        let canvas = element("canvas#diagram").with("style", format!("height: {}px", free_body.height()));
        if let Some(canvas) = form.picture(canvas, text!(free_body_diagram)) {
            canvas.sheet(canvas.area, |sheet| free_body.draw(sheet));
        }
        table(form, text!(layer_forces), forces);
        if let Some(MomentTable { title, table: moments }) = free_body.moments() {
            form.text("p.small", title);
            table(form, text!(layer_torques), moments);
        }
        form.text("p.faint.small", free_body.footnote());
    } else if !forces.forces.is_empty() {
        form.text("p", text!(free_body_pressing));
        table(form, text!(layer_forces), forces);
    }
}

/// A small body that moves is easier to choose from a menu than to tap.
fn choose_body(form: &mut Form, run: &Run, view: &mut View) {
    let fixed = view.selection(run.frame()).filter(|selected| selected.body.fixed);
    let listed: Vec<_> = bodies::listed(run.frame(), view.selected).chain(fixed).collect();
    let names = listed.iter().map(|body| (body.order.to_string(), body.name.to_string()));
    let current = view.selection(run.frame()).map_or(String::new(), |selected| selected.order.to_string());
    let all = [(String::new(), text!(choose_quantity))].into_iter().chain(names);
    if let Some(order) = form.select(text!(selected_body), &current, all) {
        view.selected = listed.iter().find(|body| body.order.to_string() == order).map(|body| body.body.id);
    }
}

fn table(form: &mut Form, name: String, ForceTable { unit, headings, forces, sums }: ForceTable) {
    let count = forces.len();
    form.table(name, &[&[unit][..], &headings].concat(), |form| {
        for (index, ForceRow { name, color, cells }) in forces.into_iter().chain(sums).enumerate() {
            form.row(if index == count { "tr.sum" } else { "tr" }, &cells, |form| {
                form.swatch(color);
                form.words(name);
            });
        }
    });
}
