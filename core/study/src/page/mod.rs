//! A comparison as one HTML page, which needs no other file and has no script.

mod chart;

use forcelab_sdk::Vec3;
use forcelab_sim::figures::{plain, significant};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::chart::{Axis, Curve, Style};
use crate::{Comparison, REFERENCE_COLOR, Rung, Track, color_of, is_strobed};

/// The page. maud escapes every text that goes into it.
pub fn page(comparison: &Comparison) -> String {
    let Comparison { description, board, time, reference_runs: [best, loose], .. } = comparison;
    let prose = |text: &str| html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (description.title) ": solvers compared" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (description.title) ": solvers compared over " (plain(*time)) " s" }
                p { (description.summary) }
                p.verdict { (prose(&board.verdict())) }
                (table(board.table(true)))
                @for remark in comparison.remarks() { p.remark { (prose(&remark.to_string())) } }
                (table(comparison.sweep_table()))
                h2 { "Paths" }
                p.method { "The reference is grey, as far as it goes." }
                .figures {
                    @for (index, track) in comparison.tracks.iter().enumerate() {
                        figure { figcaption { (name(index, &board.entrants[index].choice.to_string())) } (paths(comparison, index, track)) }
                    }
                }
                h2 { "Error" }
                p { @for (index, entrant) in board.entrants.iter().enumerate() { (name(index, &entrant.choice.to_string())) " " } }
                .figures {
                    @for (caption, svg) in charts(comparison) { figure { figcaption { (caption) } (PreEscaped(svg)) } }
                }
                p.method {
                    "Error is the largest distance of any body from the reference, at 100 evenly spaced times. A solver leaves \
                     the reference when that passes 1% of the extent of the motion, which is "
                    (significant(board.reference.extent(), 3)) " m. The reference is " code { (best) } ", checked against " code { (loose) }
                    ". Made by Forcelab, with seed " (description.seed)
                    @for parameter in &description.parameters { ", " (parameter.name) " = " (parameter.control.text()) } "."
                }
            }
        }
    };
    page.into_string()
}

fn name(index: usize, name: &str) -> Markup {
    html! { b.name style=(format!("color: #{:06x}", color_of(index))) { (index + 1) ". " (name) } }
}

fn table(rows: Vec<Vec<String>>) -> Markup {
    html! {
        .table { table {
            @for header in rows.iter().take(1) { tr { @for cell in header { th { (cell) } } } }
            @for (index, row) in rows.iter().skip(1).enumerate() {
                tr { td { (name(index, &row[0])) } @for cell in &row[1..] { td { (cell) } } }
            }
        } }
    }
}

/// One solver's paths over the reference's, seen along the axis on which there is least motion.
fn paths(comparison: &Comparison, index: usize, track: &Track) -> Markup {
    let reference = &comparison.board.reference;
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
    let height = ((high - low)[shown[0]] / chart::ASPECT).max((high - low)[shown[1]]);
    let axes = [(shown[0], chart::ASPECT), (shown[1], 1.0)].map(|(axis, stretch)| {
        let (middle, half) = ((low + high)[axis] / 2.0, stretch * height / 2.0);
        Axis::linear(["x (m)", "y (m)", "z (m)"][axis], Some(middle - half..middle + half))
    });

    let curve = |(path, color): (&Vec<Vec3>, u32)| {
        let jumps = path.windows(2).map(|pair| (pair[1] - pair[0]).norm());
        let style = if is_strobed(jumps, reference.extent()) { Style::Dots } else { Style::Line };
        Curve {
            points: path.iter().map(|place| shown.map(|axis| place[axis])).collect(),
            color,
            style,
            number: None,
        }
    };
    let grey = comparison.reference_track.paths.values().map(|path| (path, REFERENCE_COLOR));
    let curves: Vec<_> =
        grey.chain(track.paths.values().map(|path| (path, color_of(index)))).map(curve).collect();
    PreEscaped(chart::draw(axes, &curves))
}

fn charts(comparison: &Comparison) -> Vec<(&'static str, String)> {
    let numbered = |style, lists: &mut dyn Iterator<Item = Vec<[f64; 2]>>| -> Vec<Curve> {
        lists
            .enumerate()
            .map(|(index, points)| Curve { points, color: color_of(index), style, number: Some(index + 1) })
            .collect()
    };
    let against_time = |title: &str, points: &dyn Fn(&Track) -> Vec<[f64; 2]>| {
        let mut curves = numbered(Style::Line, &mut comparison.tracks.iter().map(points));
        curves.insert(
            0,
            Curve {
                points: points(&comparison.reference_track),
                color: REFERENCE_COLOR,
                style: Style::Line,
                number: None,
            },
        );
        chart::draw([Axis::linear("time (s)", Some(0.0..comparison.time)), Axis::logarithmic(title)], &curves)
    };
    let furthest_so_far = |track: &Track| {
        let start = track.energies.first().map_or(0.0, |[_, energy]| *energy);
        let widen = |most: &mut f64, &[time, energy]: &[f64; 2]| {
            *most = most.max((energy - start).abs());
            Some([time, *most])
        };
        track.energies.iter().scan(0.0, widen).collect()
    };
    let resolution = comparison.board.reference.resolution(comparison.board.reference.horizon());
    let error_against = |title: &str, value: fn(&Rung) -> f64| {
        let point = |rung: &Rung| {
            Some([value(rung), rung.error.filter(|error| rung.is_stable && *error > resolution)?])
        };
        let mut lists =
            comparison.sweeps.iter().map(|sweep| sweep.rungs.iter().rev().filter_map(point).collect());
        chart::draw(
            [Axis::logarithmic(title), Axis::logarithmic("error (m)")],
            &numbered(Style::Both, &mut lists),
        )
    };
    vec![
        (
            "Against time. Grey is the distance between the reference's two runs.",
            against_time("distance (m)", &|track| track.distances.clone()),
        ),
        (
            "Against the step, where that is stable. The slope is the order.",
            error_against("dt (s)", |rung| rung.dt),
        ),
        (
            "Against cost. The lowest curve gives the most for the work.",
            error_against("force evaluations", |rung| rung.force_evaluations as f64),
        ),
        (
            "Against wall time, on the machine that made this page.",
            error_against("time spent stepping (s)", |rung| rung.step_seconds),
        ),
        (
            "The furthest that the energy has been from its start. Grey is the reference.",
            against_time("energy drift (J)", &furthest_so_far),
        ),
    ]
}
