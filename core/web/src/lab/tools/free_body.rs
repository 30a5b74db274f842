//! The free-body diagram of the selected body, and its tables.

use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{ForceChoice, View, bodies};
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
    let (forces, mut chosen) = (free_body.table(), None);
    if !free_body.selected.body.fixed {
        let canvas = element("canvas#diagram").with("style", format!("height: {}px", free_body.height()));
        if let Some(canvas) = form.picture(canvas, text!(free_body_diagram)) {
            canvas.sheet(canvas.area, |sheet| free_body.draw(sheet));
        }
        chosen = table(form, text!(layer_forces), forces, view);
        free_body.partner().into_iter().for_each(|words| form.text("p#partner.small", words));
        if let Some(MomentTable { title, table: moments }) = free_body.moments() {
            form.text("p.small", title);
            table(form, text!(layer_torques), moments, view);
        }
        form.text("p.faint.small", free_body.footnote());
    } else if !forces.forces.is_empty() {
        form.text("p", text!(free_body_pressing));
        table(form, text!(layer_forces), forces, view);
    }
    chosen.into_iter().for_each(|force| view.choose_force(force));
}

/// A small body that moves is easier to choose from a menu than to tap.
pub fn choose_body(form: &mut Form, run: &Run, view: &mut View) {
    let fixed = view.selection(run.frame()).filter(|selected| selected.body.fixed);
    let listed: Vec<_> = bodies::listed(run.frame(), view.selected).chain(fixed).collect();
    let names = listed.iter().map(|body| (body.order.to_string(), run.description.say(&body.name)));
    let current = view.selection(run.frame()).map_or(String::new(), |selected| selected.order.to_string());
    let all = [(String::new(), text!(choose_quantity))].into_iter().chain(names);
    if let Some(order) = form.select(text!(selected_body), &current, all) {
        view.selected = listed.iter().find(|body| body.order.to_string() == order).map(|body| body.body.id);
    }
}

/// Gives the force whose name has been pressed.
fn table(form: &mut Form, name: String, table: ForceTable, view: &View) -> Option<ForceChoice> {
    let (ForceTable { unit, headings, forces, sums }, mut chosen) = (table, None);
    let count = forces.len();
    form.table(name, &[&[unit][..], &headings].concat(), |form| {
        for (index, ForceRow { name, color, cells, choice }) in forces.into_iter().chain(sums).enumerate() {
            form.row(if index == count { "tr.sum" } else { "tr" }, &cells, |form| {
                form.swatch(color);
                let button = element("button.plain.force").pressed(choice == view.chosen_force);
                match choice {
                    Some(_) => chosen = choice.filter(|_| form.button(button, name)).or(chosen.take()),
                    None => form.words(name),
                }
            });
        }
    });
    chosen
}
