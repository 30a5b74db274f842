//! Broken lab files, and runs that go wrong: each gets its place, its cause and its remedy.

use forcelab_sim::{Failure, Options};

use crate::rig::*;

/// `▸` in the text marks where the message must point.
#[track_caller]
pub fn refuses(marked: &str, words: &str) {
    let before = marked.split_once('▸').unwrap().0;
    let place = format!(
        "lab.ron:{}:{}",
        before.split('\n').count(),
        before.rsplit('\n').next().unwrap().chars().count() + 1
    );
    match Rig::try_new(&marked.replace('▸', ""), &Options::default()) {
        Err(Failure::Input(message)) => assert!(
            message.to_string().contains(&format!("{place}\n")) && message.to_string().contains(words),
            "{place}, {words}:\n{message}"
        ),
        other => panic!("{marked}: {:?}", other.map(|_| "it was accepted")),
    }
}

fn body(fields: &str) -> String {
    format!("(\n  title: \"Café\", bodies: [({fields})],\n)")
}

#[test]
fn broken_grammar_is_shown_at_its_place() {
    refuses("(\n  dt: 0.01\n  ▸seed: 2,\n)", "comma");
    refuses("(dt: 1▸/240)", "quotes");
    refuses("(title: ▸“Ramp”)", "straight");
    refuses("(dt: ▸0,01)", "point");
    refuses("(bodies: ▸(shape: Point))", "square");
    refuses("(bodies: ▸[(shape: Point))", "closing");
    refuses("// Mine.\n▸dt: 1", "between `(` and `)`");
    refuses("▸", "empty");
}

#[test]
fn unknown_names_suggest_the_nearest() {
    refuses("(\n  ▸gravty: (0, 0, 0))", "`gravity`");
    refuses(&body("shape: Point, ▸Mass: 2"), "`mass`");
    refuses(&body("shape: ▸sphere(radius: 1)"), "`Sphere`");
    refuses(&body("shape: Sphere(▸radios: 1)"), "`radius`");
    refuses(r#"(solver: ▸"verlett")"#, "`verlet`");
    refuses(r#"(plugin: ▸"magnet")"#, "`magnets`");
    refuses(r#"(plugin: "magnets", params: { ▸"maze-size": 3 })"#, "`maze_size`");
    refuses(r#"(forces: [Plugin(name: ▸"trap")])"#, "--plugin");
    refuses(
        r#"(bodies: [(name: "ball", shape: Point)], forces: [Push(on: ▸"bal", force: (1, 0, 0))])"#,
        "`ball`",
    );
}

#[test]
fn impossible_values_are_refused() {
    refuses(&body("shape: Point, mass: ▸0"), "more than zero");
    refuses(&body("shape: Point, mass: ▸NaN"), "finite");
    refuses(&body("shape: Point, mass: ▸\"1/0\""), "finite");
    refuses(&body("shape: Point, mass: ▸\"2*\""), "formula");
    refuses(&body("shape: Point, mass: ▸heavy"), "number");
    refuses(&body("shape: Sphere(radius: ▸-1)"), "more than zero");
    refuses(&body("shape: Box(size: (1, ▸0, 1))"), "more than zero");
    refuses(&body("shape: Plane(normal: (▸0, 0, 0))"), "direction");
    refuses(&body("shape: Point, restitution: ▸1.2"), "from 0 to 1");
    refuses(&body("shape: Ground(hole: 1), spin: (▸0, 1, 0)"), "spin");
    refuses(&body("shape: Point, color: ▸\"blurple\""), "colour");
    refuses(r#"(bodies: [(name: "a", shape: Point), (name: ▸"a", shape: Point)])"#, "two bodies");
    refuses("(dt: ▸-0.1)", "more than zero");
    refuses(r#"(plugin: "magnets", params: { "maze_size": ▸2.5 })"#, "whole number from 2 to 40");
    refuses("(format: ▸3, wings: [])", "newer");
}

#[test]
fn broken_joints_sliders_readouts_and_regions_are_refused() {
    let with = |more: &str| {
        format!(
            r#"(bodies: [(name: "a", shape: Point), (name: "b", shape: Point, position: (1, 0, 0))], {more})"#
        )
    };
    refuses(&with(r#"joints: [Rod(between: ("a", ▸"a"))]"#), "itself");
    refuses(&with(r#"joints: [Rope(between: ("a", "b"), length: ▸0)]"#), "more than zero");
    refuses(&with(r#"joints: [Pulley(between: (▸"a", "b"), over: ((0, 0, 0), (1, 1, 0)))]"#), "no direction");
    refuses(&with(r#"sliders: [(name: "k", value: ▸9, range: (0, 5))]"#), "from 0 to 5");
    refuses(&with(r#"sliders: [(name: ▸"pi", value: 1, range: (0, 5))]"#), "taken");
    refuses(&with(r#"readouts: [(name: "r", value: ▸"a.sped")]"#), "`speed`");
    refuses(&with(r#"readouts: [(name: "r", value: 1, expected: ▸"c.x")]"#), "no body called `c`");
    refuses(
        &with("regions: [(count: 9, size: (▸1, 1, 1), body: (shape: Sphere(radius: 0.25)))]"),
        "room for only 8",
    );
    refuses(&with(r#"view: (hide: [▸"gravty"])"#), "`gravity`");
    refuses(r#"(bodies: [(name: "a", shape: Point), (shape: Point, on: ▸"a")])"#, "not a plane");
    refuses(&body("shape: Point, mass: ▸\"t\""), "not defined");
}

fn failure_of(lab: &str, solver: &str) -> Failure {
    Rig::try_new(lab, &options(solver, 0.01)).and_then(|mut rig| rig.simulation.run_until(100.0)).unwrap_err()
}

#[test]
fn two_charges_at_one_point_are_named() {
    let lab = r#"(forces: [Coulomb(k: 1)], bodies: [(name: "a", shape: Point, charge: 1), (name: "b", shape: Point, charge: 1)])"#;
    for solver in BACKENDS {
        let Failure::Run(message) = failure_of(lab, solver) else { panic!() };
        assert!(
            ["`a`", "`b`", "same point", "t = 0"].iter().all(|words| message.to_string().contains(words)),
            "{message}"
        );
    }
}

#[test]
fn charges_that_fall_onto_each_other_are_named() {
    let lab = r#"(gravity: (0, 0, 0), forces: [Coulomb(k: 1)],
        bodies: [(name: "a", shape: Point, charge: 1), (name: "b", shape: Point, charge: -1, position: (1, 0, 0))])"#;
    for solver in ["verlet", "rk4", "reference", "rapier"] {
        // The charges fall together in π/4 s.
        let Failure::Run(message) = failure_of(lab, solver) else { panic!() };
        assert!(
            ["`a` and `b`", "one point", "t = 0.7"].iter().all(|words| message.to_string().contains(words)),
            "{solver}: {message}"
        );
    }
}

#[test]
fn a_run_that_blows_up_names_the_body_and_the_step() {
    let lab = r#"(forces: [Spring(between: ("hook", "bob"), stiffness: 1e9, length: 0)], bodies: [(name: "calm", shape: Sphere(radius: 1), position: (0, 0, 9)),
        (name: "hook", shape: Point, fixed: true), (name: "bob", shape: Sphere(radius: 0.1), position: (1, 0, 0))])"#;
    for solver in ["euler", "verlet", "rk4", "rapier"] {
        let Failure::Run(message) = failure_of(lab, solver) else { panic!() };
        assert!(
            message.to_string().contains("`bob`") && message.to_string().contains("`dt`"),
            "{solver}: {message}"
        );
    }
}

#[test]
fn a_slow_blow_up_and_a_body_that_reaches_its_pulley_are_stopped_too() {
    let stiff = r#"(forces: [Spring(between: ("hook", "bob"), stiffness: 40010, length: 0)],
        bodies: [(name: "hook", shape: Point, fixed: true), (name: "bob", shape: Point, position: (1, 0, 0))])"#;
    assert!(failure_of(stiff, "verlet").to_string().contains("blown up: `bob`"));

    // At g/2 the lighter body rises 2 m in 0.903 s.
    let atwood = r#"(joints: [Pulley(between: ("a", "b"), over: ((0, 2, 0), (1, 2, 0)))],
        bodies: [(name: "a", shape: Point, mass: 3), (name: "b", shape: Point, position: (1, 0, 0))])"#;
    assert!(failure_of(atwood, "verlet").to_string().contains("t = 0.900 s `b` ran into its pulley"));
}

#[test]
fn a_backend_that_lacks_a_property_says_so() {
    let lab = r#"(bodies: [(name: "ball", shape: Sphere(radius: 1), friction: 0.2, static_friction: 0.5)])"#;
    let Failure::Input(message) = failure_of(lab, "rapier").refusal() else { panic!() };
    assert!(
        ["`rapier`", "static_friction", "`ball`", "`verlet`"]
            .iter()
            .all(|words| message.to_string().contains(words)),
        "{message}"
    );
}
