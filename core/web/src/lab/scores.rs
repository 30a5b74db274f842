//! The scoreboard and the charts of a comparison.

use forcelab_presenter::playback::Comparison;
use forcelab_presenter::plots::comparison as charts;
use forcelab_presenter::screen::Screen;
use forcelab_presenter::tables::{ScoreRow, Scores};
use forcelab_presenter::theme;
use forcelab_wording::text;

use super::plots::sample;
use crate::chart;
use crate::form::{Form, element};

pub fn show(form: &mut Form, screen: &mut Screen) {
    let shows_charts = screen.layout.shows_charts && !screen.shows_plots();
    let Some(comparison) = screen.playback.comparison_mut() else { return };
    form.add("div#scores", |form| scoreboard(form, comparison));
    if shows_charts {
        form.add("div#curves.charts", |form| curves(form, comparison));
    }
}

fn scoreboard(form: &mut Form, comparison: &mut Comparison) {
    let Scores { headings, rows, verdict, remarks } = Scores::of(comparison.board());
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
        remarks.into_iter().for_each(|[short, whole]| form.text(element("p.alarm").help(whole), short));
    });
}

fn curves(form: &mut Form, comparison: &Comparison) {
    let totals = [charts::distance, charts::energy, charts::momentum].map(|make| make(comparison));
    for (index, (title, chart)) in totals.into_iter().chain(charts::phase_space(comparison)).enumerate() {
        form.add("figure", |form| {
            form.text("figcaption", &title);
            let canvas = form.picture(element("canvas").with("id", format!("curve-{index}")), title);
            canvas.map(|canvas| chart::draw(&canvas, canvas.area, chart));
        });
    }
}
