//! The charts of a comparison: each solver's distance from the reference, energy, momentum and phase space.

use std::collections::VecDeque;

use ecolor::Color32;
use forcelab_sdk::Vec3;
use forcelab_sim::Totals;
use forcelab_study::{REFERENCE_COLOR, is_strobed};
use forcelab_wording::text;

use super::{Axis, Chart, Dashes, Marker, Trace};
use crate::playback::{Comparison, Moment, Run};
use crate::theme;

/// Each solver's distance from the reference, in powers of ten.
pub fn distance(comparison: &Comparison) -> (String, Chart) {
    let (board, reference) = (comparison.board(), &comparison.board().reference);
    let (horizon, top) = (reference.horizon(), reference.extent().max(f64::MIN_POSITIVE).log10());
    let power = |distance: f64| (distance > 0.0).then(|| distance.log10().clamp(top - 17.0, top + 3.0));
    let mut traces = curves(comparison, |moment, run| {
        moment.distances[run].filter(|_| moment.time <= horizon).and_then(power)
    });
    for (solver, standing) in board.standings().into_iter().enumerate() {
        let (color, dashes) = (theme::solver_color(solver), Dashes::Dashed(5.0));
        traces.extend(standing.diverges_at.map(|x| Trace::Vertical { x, color, width: 1.0, dashes }));
    }
    let color = theme::rule().gamma_multiply(0.6);
    traces.extend(reference.end().map(|end| Trace::Band {
        range: [end, comparison.time],
        color,
        label: text!(no_reference),
    }));
    let include = [vec![reference.span[0], comparison.time], vec![top, top - 3.0]];
    (text!(chart_distance), Chart { axes: [Axis::Time, Axis::Powers], include, traces })
}

/// Each run's energy. A run that blows up must not flatten the others, so the mildest run sets the scale.
pub fn energy(comparison: &Comparison) -> (String, Chart) {
    let totals = |run: usize| comparison.history.moments.iter().filter_map(move |moment| moment.totals[run]);
    let peaks =
        runs(comparison).map(|(run, ..)| totals(run).map(|totals| totals.kinetic).fold(0.0, f64::max));
    let kinetic = peaks.filter(|peak| *peak > 0.0).fold(f64::INFINITY, f64::min);
    (text!(chart_energy), total(comparison, Totals::energy, [10.0 * kinetic, 1e-4 * kinetic]))
}

/// The size of each run's momentum.
pub fn momentum(comparison: &Comparison) -> (String, Chart) {
    let heaviest = |run: &Run| run.frame().moving.iter().map(|view| view.body.mass).fold(0.0, f64::max);
    let largest = |run: &Run| run.recent.largest_momentum.max(heaviest(run) * crawl(comparison));
    let typical = comparison.runs.iter().flatten().map(largest).fold(f64::INFINITY, f64::min);
    let count = comparison.focused().map_or(0, |run| run.frame().moving.len());
    let chart =
        total(comparison, |totals| totals.momentum.norm(), [4.0 * typical * count as f64, 0.1 * typical]);
    (text!(chart_momentum), chart)
}

/// One body's velocity against its position, along the axis on which it has moved furthest.
pub fn phase_space(comparison: &Comparison) -> Option<(String, Chart)> {
    let ((name, paths), crawl) = (&comparison.history.phase, crawl(comparison));
    let spread = |path: &VecDeque<[Vec3; 2]>, part: usize| {
        let [low, high] =
            [Vec3::inf, Vec3::sup].map(|end| path.iter().map(|point| point[part]).reduce(|a, b| end(&a, &b)));
        Some(high? - low?)
    };
    let spreads = paths.iter().filter_map(|path| Some((path, spread(path, 0)?, spread(path, 1)?)));
    let (mildest, positions, velocities) =
        spreads.min_by(|(.., a), (.., b)| a.norm().total_cmp(&b.norm()))?;
    let (axis, start) = (positions.imax(), mildest[0][1]);
    let is_near =
        |point: &&[Vec3; 2]| (point[1] - start).norm() <= 3.0 * (velocities.norm() + start.norm() + crawl);
    let trace = |(run, color, dashes): (usize, _, _)| {
        let points: Vec<_> =
            paths.get(run)?.iter().filter(is_near).map(|point| point.map(|part| part[axis])).collect();
        let jumps = points.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs());
        Some(match is_strobed(jumps, 3.5 * positions[axis]) {
            true => Trace::Markers { points, color, radius: 1.5, marker: Marker::Disc },
            false => Trace::Line { points, color, width: theme::thick(1.5), dashes },
        })
    };
    let traces = runs(comparison).filter_map(trace).collect();
    let title = text!(chart_phase, axis = ["x", "y", "z"][axis], name);
    Some((title, Chart { axes: [Axis::Plain; 2], include: [Vec::new(), vec![crawl, -crawl]], traces }))
}

/// A speed that is too slow to see. No axis shows less, or rest would look like motion.
fn crawl(comparison: &Comparison) -> f64 {
    1e-3 * comparison.board().reference.extent()
        / comparison.focused().map_or(1.0, |run| run.description.pace())
}

/// Each run's index in the history's lists, with its colour and its dashes. The reference is drawn first.
fn runs(comparison: &Comparison) -> impl Iterator<Item = (usize, Color32, Dashes)> {
    let count = comparison.runs.len();
    let solvers = (0..count).map(|solver| (solver, theme::solver_color(solver), Dashes::of_curve(solver)));
    [(count, theme::legible(theme::hex(REFERENCE_COLOR)), Dashes::None)].into_iter().chain(solvers)
}

fn curves(comparison: &Comparison, mut value: impl FnMut(&Moment, usize) -> Option<f64>) -> Vec<Trace> {
    let curve = |(run, color, dashes)| {
        let points =
            comparison.history.moments.iter().filter_map(|moment| Some([moment.time, value(moment, run)?]));
        Trace::Line { points: points.collect(), color, width: theme::thick(2.0), dashes }
    };
    runs(comparison).map(curve).collect()
}

/// The axis goes no further than `most` from the start. It goes at least as far as `least`, so that
/// rounding error looks like no change.
fn total(comparison: &Comparison, value: fn(&Totals) -> f64, [most, least]: [f64; 2]) -> Chart {
    let start = comparison.history.moments[0].totals.iter().flatten().next().map_or(0.0, value);
    let least = if least.is_finite() { least } else { 0.0 };
    // A curve that goes further is drawn to the edge, and ends there.
    let mut is_out = vec![false; comparison.runs.len() + 1];
    let traces = curves(comparison, |moment, run| {
        let change = value(moment.totals[run].as_ref()?) - start;
        let was_out = std::mem::replace(&mut is_out[run], change.abs() > most);
        (!(was_out && is_out[run])).then(|| start + change.clamp(-most, most))
    });
    Chart {
        axes: [Axis::Time, Axis::Plain],
        include: [Vec::new(), vec![start - least, start + least]],
        traces,
    }
}
