//! The charts of a comparison: its errors, its phase space, and its tests of structure.

use ecolor::Color32;
use forcelab_sim::Totals;
use forcelab_study::{Curve, Picture, REFERENCE_COLOR, Style, energy_picture};
use forcelab_wording::text;

use super::{Axis, Chart, Dashes, Marker, Series, Trace};
use crate::playback::{Comparison, Moment, Run};
use crate::theme;

/// Which of a comparison's charts are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named after its title")]
pub enum Charts {
    Errors,
    PhaseSpace,
    Structure,
}

impl Charts {
    /// Every choice.
    pub const ALL: [Charts; 3] = [Charts::Errors, Charts::PhaseSpace, Charts::Structure];

    /// What its tab says.
    pub fn title(self) -> String {
        match self {
            Charts::Errors => text!(charts_of_errors),
            Charts::PhaseSpace => text!(charts_of_phase),
            Charts::Structure => text!(charts_of_structure),
        }
    }

    /// Whether these charts need more height than curves against time do.
    pub fn are_tall(self) -> bool {
        self != Charts::Errors
    }

    /// How to see more in these charts, if there is a way.
    pub fn help(self) -> Option<String> {
        match self {
            Charts::Errors => None,
            Charts::PhaseSpace => Some(text!(phase_help)),
            Charts::Structure => Some(text!(structure_help)),
        }
    }

    /// The charts, each with its title. There are none of structure until its tests have been made.
    pub fn of(self, comparison: &Comparison) -> Vec<(String, Chart)> {
        let portrait = &comparison.history.portrait;
        let phase =
            || portrait.phase(crawl(comparison)).map(|picture| drawn(comparison, &picture, Axis::Plain));
        let sections =
            || portrait.sections().into_iter().map(|picture| drawn(comparison, &picture, Axis::Plain));
        match self {
            Charts::Errors => {
                let totals = [distance(comparison), energy(comparison), momentum(comparison)];
                totals.into_iter().chain(sections().next().or_else(phase)).collect()
            }
            Charts::PhaseSpace => phase().into_iter().chain(sections()).collect(),
            Charts::Structure => structure(comparison).into_iter().flatten().collect(),
        }
    }
}

/// The way back of every solver, and the patch and the region of stability of the solver in focus.
fn structure(comparison: &Comparison) -> Option<[(String, Chart); 3]> {
    let (structure, focus) = (comparison.structure()?, comparison.focus);
    let of_focus = |picture: Picture| {
        let (title, chart) = drawn(comparison, &picture.only(focus), Axis::Plain);
        (text!(chart_of_solver, solver = structure.solvers[focus].choice.name, title), chart)
    };
    let [ways, patches, maps] = structure.pictures();
    Some([drawn(comparison, &ways, Axis::Time), of_focus(patches), of_focus(maps)])
}

/// A picture as a chart, with its title. Its axis `across` is labelled in that way.
fn drawn(comparison: &Comparison, picture: &Picture, across: Axis) -> (String, Chart) {
    let mut traces = Vec::new();
    for curve @ Curve { solver, style, .. } in &picture.curves {
        let (color, dashes) = look(*solver);
        let stretches = picture.stretches(curve);
        let line = |color, width, dashes| move |points| Trace::Line { points, color, width, dashes };
        match style {
            Style::Dots => traces.push(Trace::Markers {
                points: stretches.concat(),
                color,
                radius: 1.2,
                marker: Marker::Disc,
            }),
            Style::Hatch => {
                traces.extend(stretches.into_iter().map(line(color.gamma_multiply(0.25), 1.5, Dashes::None)))
            }
            Style::Line | Style::Both => {
                traces.extend(stretches.into_iter().map(line(color, theme::thick(1.5), dashes)))
            }
        }
    }
    let axes = [across, if picture.axes[1].is_logarithmic { Axis::Powers } else { Axis::Plain }];
    let include = picture.axes.each_ref().map(|scale| scale.range.into_iter().flatten().collect());
    let headings = picture.axes.each_ref().map(|scale| scale.title.clone());
    let series = picture.curves.iter().map(|Curve { solver, points, .. }| Series {
        name: name_of(comparison, *solver),
        headings: headings.clone(),
        points: points.iter().filter(|[x, y]| (x + y).is_finite()).copied().collect(),
    });
    (picture.title.replace('`', ""), Chart { axes, include, traces, series: series.collect() })
}

/// The name of a solver, or with none that of the reference.
fn name_of(comparison: &Comparison, solver: Option<usize>) -> String {
    solver.map_or(text!(the_reference), |solver| comparison.board().entrants[solver].choice.to_string())
}

/// The numbers of each run that has a `value`, which is called by the `heading`.
fn series(
    comparison: &Comparison,
    heading: String,
    value: impl Fn(&Moment, usize) -> Option<f64>,
) -> Vec<Series> {
    let count = comparison.runs.len();
    let series = |run: usize| Series {
        name: name_of(comparison, (run < count).then_some(run)),
        headings: [text!(axis_time), heading.clone()],
        points: comparison.history.moments.iter().filter_map(|it| Some([it.time, value(it, run)?])).collect(),
    };
    (0..=count).map(series).filter(|series| !series.points.is_empty()).collect()
}

/// Each solver's distance from the reference, in powers of ten.
fn distance(comparison: &Comparison) -> (String, Chart) {
    let (board, reference) = (comparison.board(), &comparison.board().reference);
    let (horizon, top) = (reference.horizon(), reference.extent().max(f64::MIN_POSITIVE).log10());
    let power = |distance: f64| (distance > 0.0).then(|| distance.log10().clamp(top - 17.0, top + 3.0));
    let distance = |moment: &Moment, run: usize| moment.distances[run].filter(|_| moment.time <= horizon);
    let mut traces = curves(comparison, |moment, run| distance(moment, run).and_then(power));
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
    let series = series(comparison, text!(chart_distance), distance);
    (text!(chart_distance), Chart { axes: [Axis::Time, Axis::Powers], include, traces, series })
}

/// The signed error of each solver's energy.
fn energy(comparison: &Comparison) -> (String, Chart) {
    let errors = |solver: usize| {
        let moments = comparison.history.moments.iter();
        (solver, moments.filter_map(|moment| Some([moment.time, moment.energy_errors[solver]?])).collect())
    };
    drawn(
        comparison,
        &energy_picture(&comparison.board().reference, (0..comparison.runs.len()).map(errors).collect()),
        Axis::Time,
    )
}

/// The size of each run's momentum.
fn momentum(comparison: &Comparison) -> (String, Chart) {
    let heaviest = |run: &Run| run.frame().moving.iter().map(|view| view.body.mass).fold(0.0, f64::max);
    let largest = |run: &Run| run.recent.largest_momentum.max(heaviest(run) * crawl(comparison));
    let typical = comparison.runs.iter().flatten().map(largest).fold(f64::INFINITY, f64::min);
    let count = comparison.focused().map_or(0, |run| run.frame().moving.len());
    let chart =
        total(comparison, |totals| totals.momentum.norm(), [4.0 * typical * count as f64, 0.1 * typical]);
    let size = |moment: &Moment, run: usize| Some(moment.totals[run]?.momentum.norm());
    (text!(chart_momentum), Chart { series: series(comparison, text!(chart_momentum), size), ..chart })
}

/// A speed that is too slow to see. No axis shows less, or rest would look like motion.
fn crawl(comparison: &Comparison) -> f64 {
    comparison.board().reference.crawl(comparison.focused().map_or(1.0, |run| run.description.pace()))
}

/// The colour and the dashes of a solver, or with none those of the reference.
fn look(solver: Option<usize>) -> (Color32, Dashes) {
    match solver {
        Some(solver) => (theme::solver_color(solver), Dashes::of_curve(solver)),
        None => (theme::legible(theme::hex(REFERENCE_COLOR)), Dashes::None),
    }
}

/// A curve for each run, by its index in the history's lists. The reference is drawn first.
fn curves(comparison: &Comparison, mut value: impl FnMut(&Moment, usize) -> Option<f64>) -> Vec<Trace> {
    let count = comparison.runs.len();
    let curve = |run: usize| {
        let (color, dashes) = look((run < count).then_some(run));
        let points =
            comparison.history.moments.iter().filter_map(|moment| Some([moment.time, value(moment, run)?]));
        Trace::Line { points: points.collect(), color, width: theme::thick(2.0), dashes }
    };
    [count].into_iter().chain(0..count).map(curve).collect()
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
        series: Vec::new(),
    }
}
