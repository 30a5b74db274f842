//! Measured data: the form that matches a column to a quantity, and the residuals.

use forcelab_labfile::Series;
use forcelab_presenter::measured::Measured;
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_wording::text;

use crate::chart;
use crate::form::{Form, element};
use crate::icons::Icon;
use crate::lab::quantities;

pub fn show(form: &mut Form, screen: &mut Screen) {
    if screen.measured.matching.is_some() {
        return matching(form, screen);
    }
    let indices = 0..screen.measured.series.len();
    let mut is_unwanted = |index: &usize| {
        form.scope(index, |form| form.add("div.box", |form| series(form, &mut screen.measured, *index)))
    };
    let unwanted = indices.filter(&mut is_unwanted).last();
    unwanted.into_iter().for_each(|index| screen.measured.remove(index));
    if screen.measured.series.is_empty() {
        form.text("p.faint", text!(no_readings));
    }
    if form.tool("button", Icon::Open, text!(open_readings)) {
        screen.requests.push(ShellRequest::Choose(Purpose::Readings));
    }
}

/// Returns whether the series is to be removed.
fn series(form: &mut Form, measured: &mut Measured, index: usize) -> bool {
    let is_unwanted = form.add("div.heading", |form| {
        let Series { quantity, name, .. } = &measured.series[index];
        form.text("span", format!("{quantity} = {name}"));
        form.icon_button(Icon::Close, text!(remove_readings))
    });
    match measured.residual(index) {
        Some(Ok((text, chart))) => {
            let id = format!("residual-{index}");
            form.add("div.heading", |form| {
                form.text("p.finding", text);
                form.sound_table_button(&id, &text!(residual_help), || chart.clone());
            });
            let canvas = element("canvas.residual").with("id", id);
            form.picture(canvas, text!(residual_help)).map(|canvas| chart::draw(&canvas, canvas.area, chart));
        }
        Some(Err(why)) => form.text("p.alarm", why),
        None => form.text("p.faint", text!(residual_running)),
    }
    form.add("label.inline", |form| {
        form.words(text!(readings_start));
        form.number(text!(readings_start), &mut measured.series[index].start);
        form.words("s");
    });
    is_unwanted
}

fn matching(form: &mut Form, screen: &mut Screen) {
    let known = quantities::of(screen);
    let Some(matching) = &mut screen.measured.matching else { return };
    form.text("h3", text!(match_column));
    let columns =
        matching.headings().into_iter().enumerate().map(|(index, heading)| (index.to_string(), heading));
    let column = form.select(text!(match_column), &matching.column.to_string(), columns);
    matching.column = column.and_then(|index| index.parse().ok()).unwrap_or(matching.column);
    form.text("h3", text!(match_quantity));
    form.add("div.row.tight", |form| {
        let typed = form.field("input.wide", text!(match_quantity), &matching.quantity);
        let chosen = typed.or(form.menu(text!(choose_quantity), &known));
        chosen.into_iter().for_each(|name| matching.quantity = name.trim().into());
    });
    form.add("label.inline", |form| {
        form.words(text!(match_unit));
        let unit =
            form.field(element("input.number").with("placeholder", "SI"), text!(match_unit), &matching.unit);
        unit.into_iter().for_each(|unit| matching.unit = unit.trim().into());
    });
    form.text(element("p.alarm").with("role", "status"), matching.fault.clone().unwrap_or_default());
    form.add("div.row", |form| {
        if form.button("button.primary", text!(match_readings)) {
            screen.match_readings();
        }
        if form.button("button", text!(cancel)) {
            screen.measured.matching = None;
        }
    });
}
