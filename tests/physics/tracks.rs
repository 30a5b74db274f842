//! Bodies that follow a curve.

use std::f64::consts::PI;

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::Action;

use crate::rig::*;

fn bead(start: &str, track: &str) -> String {
    format!(r#"(bodies: [(name: "car", shape: Point, {start})], joints: [Track(on: "car", {track})])"#)
}

const LOOP: &str = r#"x: "sin(s)", y: "1 - cos(s)", range: (-1, 12), holds: false"#;

#[test]
fn track_has_the_order_of_every_integrator_with_friction_too() {
    for friction in [0.0, 0.2] {
        let text = bead(
            "velocity: (1, -0.5, 1)",
            &format!(
                r#"x: "sin(s)", y: "-s/2 - s^2/3", z: "s + 1 - cos(s)", range: (-1, 9), friction: {friction}"#
            ),
        );
        let end = |solver: &str, dt: f64| run(&text, solver, 0.5, dt).body("car").position;
        let truth = end("reference", DT);
        for (solver, wanted) in ORDERS.into_iter().filter(|(solver, _)| *solver != "rapier") {
            let found = order(1.0 / 128.0, |dt| (end(solver, dt) - truth).norm());
            assert!((found - wanted).abs() < 0.3, "{solver} has the order {found} at μ = {friction}");
        }
    }
}

#[test]
fn spline_keeps_the_fourth_order_across_its_points() {
    let text = bead(
        "position: (0, 3, 0)",
        "through: [(-0.5, 4, 0), (0, 3, 0), (1, 1.5, 0), (2, 1, 0), (3, 1.4, 0), (4, 0.5, 0), (6, 0, 0), (9, 1, 0)]",
    );
    let end = |solver: &str, dt: f64| run(&text, solver, 1.5, dt).body("car").position;
    let truth = end("reference", 1e-3);
    // The error of a step that straddles a point depends on where the point falls, so the steps differ widely.
    let [coarse, fine] = [1.0 / 64.0, 1.0 / 1024.0].map(|dt| (end("rk4", dt) - truth).norm());
    let found = (coarse / fine).log2() / 4.0;
    assert!(found > 3.7, "{found}");
}

#[test]
fn bead_on_a_helix_falls_with_the_square_of_its_slope() {
    let text = bead("position: (1, 0, 0)", r#"x: "cos(s)", y: "-0.75*s", z: "sin(s)", range: (0, 100)"#);
    near(run(&text, "rk4", 3.0, DT).body("car").position.y, -G * 0.36 * 4.5, 1e-6);
}

#[test]
fn car_leaves_a_loop_at_the_exact_time_and_lands_with_no_bounce() {
    // With v² = 3.5·g·R the car leaves after 120°, and its parabola meets the circle again at the very
    // bottom.
    let text = bead(r#"velocity: ("sqrt(3.5*9.81)", 0, 0)"#, LOOP)
        .replace("joints", r#"events: [(name: "top", when: Zero("car.vy"), stop: true)], joints"#);
    near_vector(
        run(&text, "rk4", 1.0, DT).body("car").position,
        [3.0 * 3_f64.sqrt() / 8.0, 27.0 / 16.0, 0.0],
        1e-8,
    );
    let rig = run(&text.replace(", stop: true", ""), "rk4", 1.35, DT);
    near(rig.frame.statistics.lost.impacts, 27.0 / 16.0 * G, 1e-6);
    near((rig.body("car").position - Vec3::y()).norm(), 1.0, 1e-9);
}

#[test]
fn skier_leaves_a_dome_at_two_thirds_of_its_height() {
    let text = bead(
        "position: (0, 1, 0), velocity: (0.3, 0, 0)",
        r#"x: "sin(s)", y: "cos(s)", range: (-1, 3), holds: false"#,
    );
    let height = (2.0 + 0.09 / G) / 3.0;
    near(run(&text, "rk4", 2.0, DT).body("car").velocity.x, (G * height).sqrt() * height, 1e-8);
}

#[test]
fn fast_car_goes_round_a_loop_that_crosses_itself_and_flies_off_the_end() {
    let track = r#"x: "s/3 + sin(s)", y: "1 - cos(s)", range: (-1, "2*pi"), holds: false"#;
    let (text, solver) = (bead("velocity: (8, 0, 0)", track), "rk4");
    let rig = run(&text, solver, 2.0, DT);
    near(rig.body("car").velocity.x, 8.0, 1e-6);
    let flight = (rig.body("car").position.x - 2.0 * PI / 3.0) / 8.0;
    near(rig.body("car").position.y, -G * flight * flight / 2.0, 1e-5);
    // The car is on the loop both when the run is saved and when the solver is swapped.
    run(&text, solver, 0.5, DT).check_resumes_in(run(&text, solver, 0.0, DT), 2.0);
    near_vector(
        run(&text, solver, 0.7, DT).after(Action::Solver("reference".into())).until(2.0).body("car").position,
        rig.body("car").position,
        1e-5,
    );
}

#[test]
fn friction_on_a_level_circle_slows_a_bead_exponentially() {
    let text = bead(
        "position: (2, 0, 0), velocity: (0, 3, 0)",
        r#"x: "2*cos(s)", y: "2*sin(s)", range: (-99, 99), friction: 0.1"#,
    )
    .replace("(bodies", "(gravity: (0, 0, 0), bodies");
    let (rig, speed) = (run(&text, "rk4", 10.0, DT), 3.0 / (1.0 + 0.05 * 3.0 * 10.0));
    near(rig.body("car").velocity.norm(), speed, 1e-9);
    near(rig.force("car", "normal").norm(), speed * speed / 2.0, 1e-8);
    near(rig.force("car", "friction").norm(), speed * speed / 20.0, 1e-8);
    near(rig.imbalance(), 0.0, 1e-5);
}

#[test]
fn friction_stops_a_block_on_a_gentle_slope_and_holds_it() {
    for holds in [true, false] {
        let text = bead(
            "velocity: (4, 3, 0)",
            &format!("through: [(-4, -3, 0), (8, 6, 0)], friction: 0.8, holds: {holds}"),
        );
        let rig = run(&text, "verlet", 2.0, DT);
        near_vector(rig.body("car").position, vec3(0.8, 0.6, 0.0) * (12.5 / (G * (0.6 + 0.64))), 1e-9);
        near_vector(rig.force("car", "friction"), vec3(0.8, 0.6, 0.0) * (0.6 * G), 1e-9);
    }
}

#[test]
fn landing_on_a_rough_track_takes_its_share_of_the_speed_along_it() {
    let text = bead(
        "position: (0, 0.2, 0), velocity: (3, 0, 0)",
        "through: [(-1, 0, 0), (9, 0, 0)], friction: 0.2, holds: false",
    );
    // All the weight's impulse comes through the track, sooner or later.
    let rig = run(&text, "verlet", 1.0, DT);
    near_vector(rig.body("car").velocity, [3.0 - 0.2 * G, 0.0, 0.0], 1e-9);
    near(rig.imbalance(), 0.0, 1e-7);
}

#[test]
fn skater_on_a_spline_keeps_the_energy() {
    let text = bead(
        "position: (-3, 2, 0)",
        "through: [(-4, 4, 0), (-3, 2, 0), (0, 0, 0), (1.5, 0.3, 0), (3, 1, 0), (4, 4, 0)], holds: false",
    );
    let rig = run(&text, "verlet", 60.0, DT);
    assert!(rig.drift() < 1e-3 && rig.body("car").position.y > -0.1, "{}", rig.drift());
}

#[test]
fn two_beads_on_square_wires_fall_as_a_ladder_does() {
    let text = r#"(bodies: [(name: "top", shape: Point, position: (0, 4, 0)), (name: "foot", shape: Point, position: (3, 0, 0))],
        joints: [Track(on: "top", y: "s", range: (-9, 9)), Track(on: "foot", x: "s", range: (-9, 9)), Rod(between: ("top", "foot"))])"#;
    let rig = run(text, "rk4", 1.0, DT);
    // The two speeds are the sides of a triangle whose hypotenuse is 5·θ̇.
    near(
        rig.body("top").velocity.y.powi(2),
        2.0 * G * (4.0 - rig.body("top").position.y) * (rig.body("foot").position.x / 5.0).powi(2),
        1e-7,
    );
}

#[test]
fn tracks_that_cannot_be_followed_are_refused_at_their_place() {
    let cases = [
        (bead("mass: 1", r#"x: "s^2", y: "s^3", range: (-1, 2)"#), "cusp"),
        (bead("mass: 1", r#"x: "s", y: "abs(s - 0.3)", range: (-1, 2)"#), "s = 0.3"),
        (bead("mass: 1", r#"x: "s", y: "floor(s + 0.5)", range: (0, 2)"#), "s = 0.5"),
        (bead("mass: 1", r#"x: "s", y: "sqrt(s)", range: (-1, 2)"#), "finite"),
        (bead("mass: 1", r#"x: "s", y: "sin(s)", range: (0, 1e5)"#), "bends"),
        (bead("position: (0, 5, 0)", r#"x: "s", range: (-1, 2)"#), "far"),
        (bead("position: (0, -1, 0)", LOOP), "side"),
        (bead("mass: 1", r#"x: "s", z: "s", range: (-1, 2), holds: false"#), "constant z"),
        (bead("mass: 1", r#"x: "s""#), "range"),
        (bead("mass: 1", "through: [(0, 0, 0), (0, 0, 0)]"), "points"),
        (bead("fixed: true", LOOP), "fixed"),
    ];
    for (text, cause) in cases {
        let message = refusal(&text);
        assert!(message.contains(cause) && message.contains("lab.ron:"), "{message}");
    }
}

#[test]
fn bead_that_starts_at_a_crossing_takes_the_branch_that_it_moves_along() {
    for side in [1.0, -1.0] {
        let text =
            bead(&format!("velocity: ({side}, 1, 0)"), r#"x: "sin(s)", y: "sin(2*s)/2", range: (-0.5, 6)"#);
        near(run(&text, "rk4", 0.1, DT).quantity("energy"), 1.0, 1e-8);
    }
}
