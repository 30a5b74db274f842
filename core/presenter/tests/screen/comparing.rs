//! The charts and the tables of a comparison.

use std::f64::consts::FRAC_1_SQRT_2;

use forcelab_presenter::plots::{Charts, Trace};
use forcelab_presenter::screen::{Purpose, Screen};
use forcelab_presenter::tables::Scores;

use crate::shell::*;

/// A mass that circles on a spring with ω = 4 rad/s. It crosses x = y towards greater x once in each turn.
const CIRCLE: &str = r#"(compare: ["euler", "gauss4"], dt: "1/64", gravity: (0, 0, 0),
    events: [(name: "diagonal", when: Zero("b.x - b.y"))], plots: [(x: "b.y", y: ["b.vx"])],
    forces: [Spring(between: ("a", "b"), stiffness: 16, length: 0)],
    bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0), velocity: (0, 4, 0))])"#;

fn circled() -> Screen {
    let mut screen = open(CIRCLE);
    screen.layout.shows_plots = false;
    wait(&mut screen, 5.0);
    screen
}

/// The points of each trace of the chart whose title has these `words`.
fn points(screen: &Screen, charts: Charts, words: &str) -> Vec<Vec<[f64; 2]>> {
    let mut all = charts.of(screen.playback.comparison().unwrap()).into_iter();
    let (_, chart) = all.find(|(title, _)| title.contains(words)).unwrap();
    let of_trace = |trace| match trace {
        Trace::Line { points, .. } | Trace::Markers { points, .. } => points,
        _ => Vec::new(),
    };
    chart.traces.into_iter().map(of_trace).collect()
}

#[test]
fn section_has_one_point_for_each_turn_and_energy_error_has_its_sign() {
    let screen = circled();
    let section = points(&screen, Charts::PhaseSpace, "b.vx (m/s) against b.y (m), at each diagonal");
    for run in [&section[0], &section[2]] {
        assert_eq!(run.len(), 3);
        run.iter().for_each(|[y, vx]| near((y + FRAC_1_SQRT_2).hypot(vx - 4.0 * FRAC_1_SQRT_2), 0.0, 1e-6));
    }
    // Each of Euler's steps multiplies the 16 J by 1 + (ω·dt)².
    for [time, error] in &points(&screen, Charts::Errors, "Energy error")[0] {
        near(*error, 16.0 * ((1.0 + 1.0 / 256.0_f64).powf(64.0 * time) - 1.0), 1e-9);
    }
}

#[test]
fn structure_is_tested_when_it_is_asked_for_and_takes_the_scoreboards_place() {
    let mut screen = circled();
    assert!(screen.playback.comparison().unwrap().structure().is_none());
    screen.layout.charts = Charts::Structure;
    while screen.work() {}
    assert!(screen.tick(0.0));
    let comparison = screen.playback.comparison().unwrap();
    let rows = Scores::of(comparison, screen.shown_charts()).rows;
    assert_eq!([&rows[0].cells[2..], &rows[1].cells[1..3]], [["0", "2.00"], ["1.000000", "16 or more"]]);
    // Euler's region is the disc |1 + z| ≤ 1.
    let edge = points(&screen, Charts::Structure, "Stable").pop().unwrap();
    assert!(edge.len() > 50);
    edge.iter().for_each(|[x, y]| near((1.0 + x).hypot(*y), 1.0, 0.01));
}

#[test]
fn trajectories_and_energies_are_exported_for_every_run() {
    let mut screen = circled();
    for (purpose, start) in
        [(Purpose::Trajectories, "0.0,b,1.0,0.0,0.0,0.0,4.0"), (Purpose::Energies, "0.0,8.0,8.0,16.0")]
    {
        let table = String::from_utf8(screen.export(purpose).unwrap()).unwrap();
        assert!(
            ["euler", "gauss4", "reference"].iter().all(|run| table.contains(&format!("\n{run},{start}"))),
            "{table}"
        );
        assert!(table.lines().count() > 3 * 100);
    }
}
