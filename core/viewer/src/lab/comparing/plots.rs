//! Each solver's distance from the reference, energy, momentum and phase space.

use egui::{Color32, Ui};
use egui_plot::{Line, LineStyle, PlotUi, Points, Span, VLine};
use forcelab_sdk::Vec3;
use forcelab_sim::Totals;
use forcelab_study::{REFERENCE_COLOR, is_strobed};

use crate::lab::plots::axes::{against_time, dashes, plain, round_marks};
use crate::playback::{Contest, Moment, Run};
use crate::theme;

pub fn show(ui: &mut Ui, contest: &Contest) {
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.spacing_mut().interact_size.y = 18.0;
    ui.columns_const(|[first, second, third, fourth]| {
        distance(first, contest);
        // A run that blows up must not flatten the others, so the mildest sets how far they go.
        let most = |run: usize| {
            contest
                .history
                .moments
                .iter()
                .filter_map(|moment| moment.totals[run])
                .map(|totals| totals.kinetic)
                .fold(0.0, f64::max)
        };
        let kinetic =
            runs(contest).map(|(run, _)| most(run)).filter(|most| *most > 0.0).fold(f64::INFINITY, f64::min);
        total(second, contest, "Energy (J)", Totals::energy, [10.0 * kinetic, 1e-4 * kinetic]);
        let heaviest = |run: &Run| run.frame().moving.iter().map(|view| view.body.mass).fold(0.0, f64::max);
        let momenta = contest
            .runs
            .iter()
            .flatten()
            .map(|run| run.recent.largest_momentum.max(heaviest(run) * crawl(contest)));
        let (typical, count) = (
            momenta.fold(f64::INFINITY, f64::min),
            contest.focused().map_or(0, |run| run.frame().moving.len()),
        );
        total(
            third,
            contest,
            "Momentum |p| (kg·m/s)",
            |totals| totals.momentum.norm(),
            [4.0 * typical * count as f64, 0.1 * typical],
        );
        phase_space(fourth, contest);
    });
}

/// A speed that is too slow to see. No axis shows less, or rest would look like motion.
fn crawl(contest: &Contest) -> f64 {
    1e-3 * contest.board().reference.extent() / contest.focused().map_or(1.0, |run| run.description.pace())
}

/// Each run's place in the history's lists, with its colour. The reference is drawn first.
fn runs(contest: &Contest) -> impl Iterator<Item = (usize, Color32)> {
    let count = contest.runs.len();
    [(count, theme::legible(theme::hex(REFERENCE_COLOR)))]
        .into_iter()
        .chain((0..count).map(|solver| (solver, theme::solver_color(solver))))
}

fn style_of(contest: &Contest, run: usize) -> LineStyle {
    if run < contest.runs.len() { dashes(run) } else { LineStyle::Solid }
}

fn curves(plot: &mut PlotUi, contest: &Contest, mut value: impl FnMut(&Moment, usize) -> Option<f64>) {
    for (run, color) in runs(contest) {
        let points: Vec<_> = contest
            .history
            .moments
            .iter()
            .filter_map(|moment| Some([moment.time, value(moment, run)?]))
            .collect();
        plot.line(Line::new("", points).color(color).width(theme::thick(2.0)).style(style_of(contest, run)));
    }
}

fn distance(ui: &mut Ui, contest: &Contest) {
    let reference = &contest.board().reference;
    ui.label("Distance from the reference (m)");
    let whole_powers =
        |input| round_marks(input).into_iter().filter(|mark| mark.value.fract() == 0.0).collect();
    let plot = against_time("distance")
        .y_grid_spacer(whole_powers)
        .y_axis_formatter(|mark, _| format!("1e{}", mark.value + 0.0));
    let (horizon, top) = (reference.horizon(), reference.extent().max(f64::MIN_POSITIVE).log10());
    let plot = plot
        .show_y(false)
        .include_x(reference.span[0])
        .include_x(contest.time)
        .include_y(top)
        .include_y(top - 3.0);
    plot.show(ui, |plot| {
        let power = |distance: f64| (distance > 0.0).then(|| distance.log10().clamp(top - 17.0, top + 3.0));
        curves(plot, contest, |moment, run| {
            moment.distances[run].filter(|_| moment.time <= horizon).and_then(power)
        });
        for (solver, standing) in contest.board().standings().into_iter().enumerate() {
            let mark = |time| {
                VLine::new("", time).color(theme::solver_color(solver)).style(LineStyle::dashed_dense())
            };
            standing.diverges_at.into_iter().for_each(|time| plot.vline(mark(time)));
        }
        if let Some(end) = reference.end() {
            plot.span(Span::new("no reference", end..=contest.time).fill(theme::rule().gamma_multiply(0.6)));
        }
    });
}

/// The axis goes no further than `most` from the start, and at least as far as `least`, so that
/// rounding error looks like none.
fn total(ui: &mut Ui, contest: &Contest, title: &str, value: fn(&Totals) -> f64, [most, least]: [f64; 2]) {
    ui.label(title);
    let start = contest.history.moments[0].totals.iter().flatten().next().map_or(0.0, value);
    let least = if least.is_finite() { least } else { 0.0 };
    against_time(title).include_y(start - least).include_y(start + least).show(ui, |plot| {
        // A curve that goes further is drawn to the edge, and ends there.
        let mut is_out = vec![false; contest.runs.len() + 1];
        curves(plot, contest, |moment, run| {
            let change = value(moment.totals[run].as_ref()?) - start;
            let was_out = std::mem::replace(&mut is_out[run], change.abs() > most);
            (!(was_out && is_out[run])).then(|| start + change.clamp(-most, most))
        });
    });
}

/// Along the axis on which the body has moved furthest.
fn phase_space(ui: &mut Ui, contest: &Contest) {
    let (name, paths) = &contest.history.phase;
    let spreads = |path: &std::collections::VecDeque<[Vec3; 2]>| {
        let spread = |part: usize| {
            let [low, high] = [Vec3::inf, Vec3::sup]
                .map(|end| path.iter().map(|point| point[part]).reduce(|a, b| end(&a, &b)));
            Some(high? - low?)
        };
        Some([spread(0)?, spread(1)?])
    };
    let Some((model, spread)) = paths
        .iter()
        .filter_map(|path| Some((path, spreads(path)?)))
        .min_by(|(_, a), (_, b)| a[1].norm().total_cmp(&b[1].norm()))
    else {
        return;
    };
    let axis = spread[0].imax();
    let letter = ["x", "y", "z"][axis];
    ui.add(egui::Label::new(format!("v{letter} (m/s) against {letter} (m): {name}")).truncate())
        .on_hover_text("Phase space. Select a body to see its own");
    let is_near = |point: &&[Vec3; 2]| {
        (point[1] - model[0][1]).norm() <= 3.0 * (spread[1].norm() + model[0][1].norm() + crawl(contest))
    };
    plain("phase").include_y(crawl(contest)).include_y(-crawl(contest)).show(ui, |plot| {
        for (run, path, color) in runs(contest).filter_map(|(run, color)| Some((run, paths.get(run)?, color)))
        {
            let points: Vec<_> =
                path.iter().filter(is_near).map(|point| point.map(|part| part[axis])).collect();
            if is_strobed(
                points.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()),
                3.5 * spread[0][axis],
            ) {
                plot.points(Points::new("", points).color(color).radius(1.5));
            } else {
                plot.line(
                    Line::new("", points).color(color).width(theme::thick(1.5)).style(style_of(contest, run)),
                );
            }
        }
    });
}
