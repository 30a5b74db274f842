//! Rods, ropes and pulleys.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use forcelab_sdk::Vec3;
use forcelab_sim::Failure;

use crate::rig::*;

const PENDULUM: &str = r#"(joints: [Rod(between: ("pivot", "bob"))],
    bodies: [(name: "pivot", shape: Point, fixed: true), (name: "bob", shape: Sphere(radius: 0.05), position: (1, 0, 0))])"#;

/// The time that a 1 m pendulum takes to fall from level, by the arithmetic–geometric mean.
fn quarter_period() -> f64 {
    let (mean, _) =
        (0..8).fold((1.0, FRAC_PI_4.cos()), |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt()));
    FRAC_PI_2 / mean / G.sqrt()
}

#[test]
fn each_method_keeps_its_order_on_a_rod() {
    let time = quarter_period();
    for (solver, wanted) in ORDERS {
        let error = |dt| (run(PENDULUM, solver, time, dt).body("bob").position + Vec3::y()).norm();
        let measured = order(time / if wanted == 4.0 { 50.0 } else { 400.0 }, error);
        assert!((measured - wanted).abs() < 0.25, "{solver} has order {measured}");
    }
    near_vector(run(PENDULUM, "reference", 9.0 * time, time).body("bob").position, [0.0, -1.0, 0.0], 1e-10);
}

#[test]
fn rod_bears_three_weights_at_the_bottom() {
    for solver in ["verlet", "rk4", "rapier"] {
        let tension =
            run(PENDULUM, solver, quarter_period(), quarter_period() / 500.0).force("bob", "tension");
        near_vector(tension, [0.0, 3.0 * G, 0.0], 0.02 * G);
    }
}

#[test]
fn verlet_keeps_a_pendulums_energy() {
    assert!(run(PENDULUM, "verlet", 200.0, DT).frame.statistics.max_drift < 2e-4 * G);
}

#[test]
fn rope_snaps_taut_and_keeps_only_the_motion_across_it() {
    // The rope comes taut at (0.6, 0.8), after 0.8 s.
    let lab = r#"(gravity: (0, 0, 0), joints: [Rope(between: ("hook", "ball"), length: 1)],
        bodies: [(name: "hook", shape: Point, fixed: true), (name: "ball", shape: Point, position: (0.6, 0, 0), velocity: (0, 1, 0))])"#;
    let rig = run(lab, "rk4", 2.0, 0.03);
    let angle = 0.8_f64.atan2(0.6) + 0.6 * 1.2;
    near_vector(rig.body("ball").position, [angle.cos(), angle.sin(), 0.0], 1e-8);
    near(rig.force("ball", "tension").norm(), 0.36, 1e-4);
    near(run(lab, "rapier", 2.0, DT).body("ball").velocity.norm(), 0.6, 0.01);
}

/// With v² = 3.5·g·L at the bottom the rope goes slack 30° above level, and the ball rises to 11/16·L.
#[test]
fn rope_goes_slack_where_it_would_have_to_push() {
    let lab = r#"(joints: [Rope(between: ("hook", "ball"))], bodies: [(name: "hook", shape: Point, fixed: true),
        (name: "ball", shape: Point, position: (0, -1, 0), velocity: ("sqrt(3.5*9.81)", 0, 0))])"#;
    let mut rig = run(lab, "verlet", 0.1, DT);
    while rig.body("ball").velocity.y > 0.0 {
        let time = rig.frame.time;
        rig = rig.until(time + DT);
    }
    near(rig.body("ball").position.y, 11.0 / 16.0, 2e-4);
    near_vector(rig.force("ball", "tension"), [0.0; 3], 0.0);
}

#[test]
fn hanging_weight_drags_a_block_across_a_table_only_past_its_friction() {
    for (weight, acceleration) in [(0.5, 0.0), (1.0, G * (1.0 - 0.3 * 2.0) / 3.0)] {
        let lab = format!(
            r#"(joints: [Pulley(between: ("block", "weight"), over: ((5, 0.1, 0), (5, 0.1, 0)))], bodies: [
            (name: "table", shape: Plane(normal: (0, 1, 0))), (name: "weight", shape: Point, mass: {weight}, position: (5, -1, 0)),
            (name: "block", shape: Box(size: (0.6, 0.2, 0.4)), mass: 2, on: "table", friction: 0.3, restitution: 0)])"#
        );
        let rig = run(&lab, "verlet", 1.0, DT);
        near(rig.body("block").position.x, acceleration / 2.0, 1e-5);
        near_vector(rig.force("weight", "tension"), [0.0, weight * (G - acceleration), 0.0], 1e-4);

        let Err(Failure::Solver { lack: refusal, .. }) = Rig::try_new(&lab, &options("rapier", DT)) else {
            panic!()
        };
        assert!(refusal.to_string().contains("`rapier` has no `Pulley`"));
    }
}

/// Along the rod the dumbbell is one body of 2 kg.
#[test]
fn blow_to_a_jointed_body_is_felt_through_the_joint() {
    let lab = r#"(gravity: (0, 0, 0), joints: [Rod(between: ("near", "far"))], bodies: [
        (name: "near", shape: Sphere(radius: 0.1)), (name: "far", shape: Point, position: (1, 0, 0)),
        (name: "striker", shape: Sphere(radius: 0.1), position: (-1, 0, 0), velocity: (3, 0, 0))])"#;
    let rig = run(lab, "verlet", 1.0, DT);
    for (name, speed) in [("striker", -1.0), ("near", 2.0), ("far", 2.0)] {
        near_vector(rig.body(name).velocity, [speed, 0.0, 0.0], 1e-10);
    }
}

#[test]
fn chain_that_cracks_like_a_whip_holds_together() {
    let beads: String = (0..=20)
        .map(|n| format!(r#"(name: "p{n}", shape: Point, position: ("{n}/10", 0, 0), fixed: {}),"#, n == 0))
        .collect();
    let rods: String = (0..20).map(|n| format!(r#"Rod(between: ("p{n}", "p{}")),"#, n + 1)).collect();
    for solver in ["verlet", "rk4", "rapier"] {
        let rig = run(&format!("(bodies: [{beads}], joints: [{rods}])"), solver, 5.0, DT);
        // Hanging straight down, the chain has 206 J less than at the start.
        assert!(
            rig.body("p20").position.norm() < 2.02 && rig.frame.totals.energy() < 0.05 * 206.0,
            "{solver}"
        );
    }
}

#[test]
fn swing_on_two_rods_passes_through_the_level_where_they_line_up() {
    let lab = r#"(joints: [Rod(between: ("left", "a")), Rod(between: ("right", "b")), Rod(between: ("a", "b"))], bodies: [
        (name: "left", shape: Point, fixed: true), (name: "right", shape: Point, fixed: true, position: (2, 0, 0)),
        (name: "a", shape: Point, position: (0, -1, 0), velocity: (7, 0, 0)), (name: "b", shape: Point, position: (2, -1, 0), velocity: (7, 0, 0))])"#;
    let rig = run(lab, "verlet", 4.0, DT);
    near_vector(rig.body("b").position - rig.body("a").position, [2.0, 0.0, 0.0], 1e-6);
    near(rig.frame.totals.energy(), 49.0 - 2.0 * G, 0.01);
}

#[test]
fn rod_of_another_length_moves_its_body_with_a_warning() {
    let rig = Rig::new(&PENDULUM.replace(r#""bob"))"#, r#""bob"), length: 2)"#), &options("rapier", DT));
    near_vector(rig.body("bob").position, [2.0, 0.0, 0.0], 1e-12);
    assert!(rig.frame.warnings[0].to_string().contains("moved to fit"));
}
