//! The scoreboard and the charts of a comparison.

use forcelab_presenter::playback::Comparison;
use forcelab_presenter::plots::Charts;
use forcelab_presenter::screen::Screen;
use forcelab_presenter::tables::{ScoreRow, Scores};
use forcelab_presenter::theme;
use forcelab_wording::text;

use super::plots::sample;
use crate::chart;
use crate::form::{Form, element};

pub fn show(form: &mut Form, screen: &mut Screen) {
    let charts = screen.shown_charts();
    let Some(comparison) = screen.playback.comparison_mut() else { return };
    form.add("div#scores", |form| scoreboard(form, comparison, charts));
    if charts.is_some() {
        let row =
            if charts.is_some_and(Charts::are_tall) { "div#curves.charts.tall" } else { "div#curves.charts" };
        form.add(row, |form| curves(form, comparison, &mut screen.layout.charts));
    }
}

fn scoreboard(form: &mut Form, comparison: &mut Comparison, charts: Option<Charts>) {
    let Scores { headings, rows, verdict, notes, remarks } = Scores::of(comparison, charts);
    form.table(text!(scoreboard), &headings, |form| {
        for (solver, ScoreRow { name, cells }) in rows.into_iter().enumerate() {
            let button = element("button.plain").with("id", format!("solver-{solver}"));
            let button = button.pressed(solver == comparison.focus).help(text!(score_row_help));
            let is_picked = form.row("tr", &cells, |form| {
                sample(form, solver, theme::solver_color(solver));
                form.button(button, name)
            });
            if is_picked {
                comparison.focus_on(solver);
            }
        }
    });
    form.add("div#verdict", |form| {
        form.text("p", verdict);
        notes.into_iter().for_each(|texts| abridged(form, "p.faint", "summary.faint", texts));
        remarks.into_iter().for_each(|texts| abridged(form, "p.alarm", "summary.alarm", texts));
    });
}

/// A `line`, or if the text has been cut short a `summary` that opens to show the whole of it.
fn abridged(form: &mut Form, line: &'static str, summary: &'static str, [short, whole]: [String; 2]) {
    match short == whole {
        true => form.text(line, short),
        false => form.add("details", |form| {
            form.text(summary, short);
            form.text(line, whole);
        }),
    }
}

fn curves(form: &mut Form, comparison: &Comparison, chosen: &mut Charts) {
    let tabs = Charts::ALL.into_iter().map(|charts| (charts, charts.title()));
    let holder = element("div#chart-tabs").help(chosen.help().unwrap_or_default());
    *chosen = form.add(holder, |form| form.choice(text!(charts_to_show), chosen, tabs)).unwrap_or(*chosen);
    for (index, (title, chart)) in chosen.of(comparison).into_iter().enumerate() {
        form.add("figure", |form| {
            form.text("figcaption", &title);
            let id = format!("curve-{index}");
            form.sound_table_button(&id, &title, || chart.clone());
            let canvas = form.picture(element("canvas").with("id", id), title);
            canvas.map(|canvas| chart::draw(&canvas, canvas.area, chart));
        });
    }
}
