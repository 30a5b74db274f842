//! The pictures that only the report has: the paths, and the errors against time, step and cost.

use forcelab_sdk::Vec3;
use forcelab_sim::figures::significant;

use super::chart::ASPECT;
use crate::picture::{Curve, Picture, Scale, Style};
use crate::{Comparison, Mark, Sweep, Track};

/// One solver's paths over the reference's, seen along the axis on which there is least motion.
pub fn paths(comparison: &Comparison, solver: usize) -> Picture {
    let (reference, track) = (&comparison.board.reference, &comparison.tracks[solver]);
    let places =
        || [track, &comparison.reference_track].into_iter().flat_map(|track| track.paths.values().flatten());
    // A body that flies off is followed only so far.
    let limit = reference.room.padded(reference.leeway());
    let held = || places().map(|place| place.sup(&limit.low).inf(&limit.high));
    let [low, high] = [Vec3::inf, Vec3::sup].map(|end| held().reduce(|a, b| end(&a, &b)).unwrap_or_default());
    let own = reference.room.high - reference.room.low;
    let shown = if own.z <= own.x.min(own.y) {
        [0, 1]
    } else if own.x <= own.y {
        [2, 1]
    } else {
        [0, 2]
    };
    let height = ((high - low)[shown[0]] / ASPECT).max((high - low)[shown[1]]);
    let axes = [(shown[0], ASPECT), (shown[1], 1.0)].map(|(axis, stretch)| {
        let (middle, half) = ((low + high)[axis] / 2.0, 1.001 * stretch * height / 2.0);
        Scale::linear(["x (m)", "y (m)", "z (m)"][axis].into(), Some([middle - half, middle + half]))
    });

    let curve = |(path, solver): (&Vec<Vec3>, Option<usize>)| {
        let jumps = path.windows(2).map(|pair| (pair[1] - pair[0]).norm());
        let points = path.iter().map(|place| shown.map(|axis| place[axis])).collect();
        Curve { solver, points, style: Style::of_samples(jumps, reference.extent()) }
    };
    let grey = comparison.reference_track.paths.values().map(|path| (path, None));
    let curves = grey.chain(track.paths.values().map(|path| (path, Some(solver)))).map(curve).collect();
    Picture { title: String::new(), axes, curves }
}

/// The error against time, against the step, and against the two kinds of cost.
pub fn errors(comparison: &Comparison) -> Vec<Picture> {
    let against_time = |(solver, track): (Option<usize>, &Track)| Curve {
        solver,
        points: track.distances.clone(),
        style: Style::Line,
    };
    let tracks = comparison.tracks.iter().enumerate().map(|(solver, track)| (Some(solver), track));
    let of_time = Picture {
        title: "Against time. Grey is the distance between the reference's two runs.".into(),
        axes: [
            Scale::linear("time (s)".into(), Some([0.0, comparison.board.reference.horizon()])),
            Scale::logarithmic("distance (m)".into()),
        ],
        curves: [(None, &comparison.reference_track)].into_iter().chain(tracks).map(against_time).collect(),
    };
    let of_sweeps = |title: String, across: &str, points: &dyn Fn(&Sweep) -> Vec<[f64; 2]>| {
        let curve =
            |(solver, sweep)| Curve { solver: Some(solver), points: points(sweep), style: Style::Both };
        let axes = [across, "error (m)"].map(|title| Scale::logarithmic(title.into()));
        Picture { title, axes, curves: comparison.sweeps.iter().enumerate().map(curve).collect() }
    };
    let of_costs = |title: String, across: &str, cost: fn(&Mark) -> f64| {
        of_sweeps(title, across, &|sweep| sweep.costs.iter().map(|mark| [cost(mark), mark.error]).collect())
    };
    let until = significant(comparison.costs_until, 3);
    let pictures = [
        of_time,
        of_sweeps(
            "Against the step, for the runs that gave each order, each up to its time in the table. The slope is the order; the heights cannot be compared if those times differ.".into(),
            "dt (s)",
            &|sweep| sweep.order_errors.iter().rev().copied().collect(),
        ),
        of_costs(
            format!("Against cost, up to t = {until} s. The lowest curve gives the most for the work."),
            "force evaluations",
            |mark| mark.force_evaluations as f64,
        ),
        of_costs(
            "The same against wall time, on the machine that made this page.".into(),
            "time spent stepping (s)",
            |mark| mark.step_seconds,
        ),
    ];
    pictures
        .into_iter()
        .filter(|picture| picture.curves.iter().any(|curve| !curve.points.is_empty()))
        .collect()
}
