//! Scenes that are hard for a constraint solver, beside the clock and beside smaller ones of their kind.

use forcelab_sim::{Catalog, Options};

use crate::memory::peak_during;
use crate::scenes::{Scene, run_until, start};
use crate::timing::{Sheet, Times, in_turn, seconds};

/// The time that a lab file takes for `duration`, at the usual step.
fn time_for(text: &str, duration: f64) -> f64 {
    let options = Options { solver: Some("verlet".into()), dt: Some(1.0 / 240.0), ..Options::default() };
    let mut simulation = start(text, &options, &Catalog::default());
    seconds(|| run_until(&mut simulation, duration))
}

fn lab(bodies: impl Iterator<Item = String>, joints: impl Iterator<Item = String>) -> String {
    format!("(bodies: [{}], joints: [{}])", bodies.collect::<String>(), joints.collect::<String>())
}

/// Beads on rods of 10 cm, which start level.
fn chain(rods: u32) -> String {
    let bead =
        |n: u32| format!(r#"(name: "p{n}", shape: Point, position: ("{n}/10", 0, 0), fixed: {}),"#, n == 0);
    lab((0..=rods).map(bead), (0..rods).map(|n| format!(r#"Rod(between: ("p{n}", "p{}")),"#, n + 1)))
}

fn pendulums(count: u32) -> String {
    let bodies = |n: u32| {
        format!(
            r#"(name: "hook{n}", shape: Point, position: (0, 0, {n}), fixed: true), (name: "bob{n}", shape: Sphere(radius: 0.05), position: (1, 0, {n})),"#
        )
    };
    lab((0..count).map(bodies), (0..count).map(|n| format!(r#"Rod(between: ("hook{n}", "bob{n}")),"#)))
}

/// 30 planks on ropes between two fixed ones, with six crates on them.
fn bridge() -> String {
    let place = |n: u32| {
        let x = 0.3 * (f64::from(n) - 15.5);
        (x, 0.45 * ((x / 4.65).powi(2) - 1.0))
    };
    let body = |name: String, size: &str, mass: f64, (x, y): (f64, f64), is_fixed: bool| {
        format!(
            r#"(name: "{name}", shape: Box(size: {size}), mass: {mass}, position: ({x}, {y}, 0), fixed: {is_fixed}, friction: 0.6, restitution: 0.1),"#
        )
    };
    let planks = (0..32).map(|n| body(format!("plank{n}"), "(0.26, 0.04, 0.8)", 2.0, place(n), n % 31 == 0));
    let crates = [4, 9, 13, 18, 22, 27]
        .map(|n| body(format!("crate{n}"), "(0.2, 0.2, 0.2)", 5.0, (place(n).0, place(n).1 + 0.13), false));
    lab(planks.chain(crates), (0..31).map(|n| format!(r#"Rope(between: ("plank{n}", "plank{}")),"#, n + 1)))
}

fn pace(sheet: &mut Sheet, time: Times, duration: f64, least: f64) {
    let pace = duration / time.best();
    sheet.target(
        pace >= least,
        format!("{time} for {duration} s: {pace:.1}× real time"),
        &format!("{least}×"),
    );
}

pub fn joints(sheet: &mut Sheet) {
    for (what, [few, many], least) in [
        ("A chain of 100 rods", [100, 1000].map(chain), 10.0),
        ("150 pendulums", [150, 1500].map(pendulums), 1.0),
    ] {
        sheet.heading(format!("{what}, and ten times as many"));
        let [few, many] = in_turn([&mut || time_for(&few, 2.0), &mut || time_for(&many, 2.0)]);
        pace(sheet, few, 2.0, least);
        let growth = many.over(few);
        sheet.target(growth.best <= 13.0, format!("ten times as many cost {growth}"), "13×");
    }
    sheet.heading("Memory for a chain");
    let [few, many] = [3000, 30_000].map(chain).map(|text| peak_during(|| _ = time_for(&text, 0.02)));
    // A list doubles when it is full, so it may be up to twice as long as it needs to be.
    let finding = format!("{few:.1} MB for 3000 rods, {many:.1} MB for 30000");
    sheet.target(many < 20.0 * few, finding, "in step with their number");
}

pub fn real_time(sheet: &mut Sheet) {
    let ball = |start: &str| format!("(shape: Sphere(radius: 0.15), mass: 5, {start})");
    let [from_the_front, from_the_side] =
        ["position: (0.03, 0.7, -2), velocity: (0, 1, 8)", "position: (-3, 0.7, 0.02), velocity: (8, 1, 0)"]
            .map(ball);
    for (what, text) in [
        (
            "55 smooth elastic boxes, hit by a ball",
            Scene::pyramid(10, "restitution: 1").with(&from_the_front).text,
        ),
        (
            "55 rough elastic boxes, hit from the front",
            Scene::pyramid(10, "friction: 0.5").with(&from_the_front).text,
        ),
        (
            "55 rough elastic boxes, hit from the side",
            Scene::pyramid(10, "friction: 0.5").with(&from_the_side).text,
        ),
        ("1,000 balls of restitution 0.8 in a heap", Scene::lively_heap(10).text),
        ("A bridge of 30 planks, with six crates", bridge()),
    ] {
        sheet.heading(what);
        let [time] = in_turn([&mut || time_for(&text, 4.0)]);
        pace(sheet, time, 4.0, 1.0);
    }
}
