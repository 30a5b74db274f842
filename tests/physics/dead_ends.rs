//! A run that comes to where its laws give no answer stops, and names the body.

use forcelab_sdk::Vec3;
use forcelab_sim::{Action, Grip, Options};

use crate::rig::*;

const SOLVERS: [&str; 3] = ["verlet", "rk4", "rapier"];

fn on_a_rail(motor: &str, bodies: &str, joints: &str) -> String {
    format!(
        r#"(bodies: [(name: "post", shape: Point, fixed: true, position: (-1, 0, 0)), (name: "ram", shape: Box(size: (0.2, 0.2, 0.2))), {bodies}],
            joints: [Rail(between: ("post", "ram"), axis: (1, 0, 0), motor: "{motor}"), {joints}])"#
    )
}

#[test]
fn motor_that_meets_a_wall_stops_the_run() {
    for wall in [
        "Box(size: (0.2, 2, 2)), fixed: true, position: (0.7, 0, 0)",
        "Plane(normal: (-1, 0, 0)), position: (0.6, 0, 0)",
    ] {
        for solver in ["verlet", "rk4"] {
            let stop =
                stop_of(&on_a_rail("1", &format!(r#"(name: "wall", shape: {wall})"#), ""), solver, 0.7);
            assert!(stop.contains("`ram`") && stop.contains("t = 0.5"), "{stop}");
        }
    }
}

#[test]
fn press_that_crushes_a_ball_stops_the_run() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))), (name: "ball", shape: Sphere(radius: 0.1), position: (0, 0.1, 0), restitution: 0),
        (shape: Box(size: (1, 0.2, 1)), position: (0, 1, 0), motion: (0, "-t", 0))])"#;
    for solver in SOLVERS {
        let stop = stop_of(lab, solver, 0.9);
        assert!(stop.contains("`ball`") && stop.contains("forced through"), "{stop}");
    }
}

#[test]
fn thin_coin_that_only_rests_on_a_turntable_is_not_crushed() {
    for solver in SOLVERS {
        let rig = run(include_str!("../../labs/turntable.ron"), solver, 1.0, DT);
        near(rig.body("coin").position.xz().norm(), 0.1, 0.005);
    }
}

#[test]
fn motor_whose_rate_has_a_pole_stops_the_run() {
    let stop = stop_of(&on_a_rail("1/(1.001 - t)", "", ""), "verlet", 1.1);
    assert!(stop.contains("`ram`") && stop.contains("finite"), "{stop}");
}

#[test]
fn rapier_warns_of_a_rope_that_a_motor_stretches() {
    let lab = on_a_rail("1", "", r#"Rope(between: ("post", "ram"), length: 1.5)"#);
    assert!(run(&lab, "rapier", 0.4, DT).frame.warnings.is_empty());
    assert!(!run(&lab, "rapier", 1.0, DT).frame.warnings.is_empty());
}

/// A body with 2 J, beside one that is out of the way.
fn thrown_at(force: &str) -> String {
    format!(
        r#"(gravity: (0, 0, 0), forces: [{force}], bodies: [(name: "idle", shape: Point, position: (-9, 9, 0)),
            (name: "thrown", shape: Point, velocity: (2, 0, 0)), (name: "target", shape: Point, fixed: true, position: (2.001, 0, 0))])"#
    )
}

#[test]
fn jump_in_a_potential_stops_the_run() {
    for force in [r#"Potential(energy: "if(x > 1.001, 5, 0)")"#, r#"Pair(energy: "if(r < 1, -0.1, 0)")"#] {
        for solver in SOLVERS {
            let stop = stop_of(&thrown_at(force), solver, 0.6);
            assert!(stop.contains("`thrown`") && stop.contains("jumps"), "{stop}");
        }
    }
}

#[test]
fn smooth_step_turns_a_body_back_in_silence_unless_it_is_too_steep() {
    let step =
        |width: f64| thrown_at(&format!(r#"Potential(energy: "2.5 + 2.5*tanh((x - 1.001)/{width})")"#));
    let rig = run(&step(0.02), "rk4", 1.0, DT);
    near(rig.body("thrown").velocity.x, -2.0, 0.01);
    assert!(rig.frame.warnings.is_empty());
    assert!(run(&step(0.001), "verlet", 1.0, DT).frame.warnings[0].to_string().contains("`thrown`"));
}

#[test]
fn fall_through_a_typed_pole_is_never_silent() {
    for solver in SOLVERS {
        let mut rig = Rig::new(&thrown_at(r#"Pair(energy: "-1/r", on: "thrown")"#), &options(solver, DT));
        let has_stopped = rig.simulation.run_until(1.5).is_err();
        assert!(has_stopped || !rig.look().frame.warnings.is_empty(), "{solver}");
    }
}

#[test]
fn rounding_in_a_motion_that_has_come_to_rest_is_no_jump() {
    // The large terms cancel, so the platform stays at y = 0.1 but for rounding.
    let lab = r#"(bodies: [(name: "ball", shape: Sphere(radius: 0.1), position: (1, 0, 0)), (name: "platform",
        shape: Box(size: (1, 0.1, 1)), motion: (0, "(t + 1000)^2 - (t + 999)^2 - 2*t - 1998.9", 0))])"#;
    near(run(lab, "verlet", 1.0, 0.01).frame.body("platform").unwrap().body.position.y, 0.1, 1e-8);
}

#[test]
fn spring_that_blows_up_in_the_hand_is_blamed_on_the_step() {
    // With ω·dt = 3.3, past the limit of 2, every step makes the motion larger.
    let on_screen = Options { is_on_screen: true, ..options("simple", 1.0 / 60.0) };
    let rig = Rig::new(&text_of("stiff-spring"), &on_screen);
    let grip = Grip { body: rig.body("bob").id.to_bits(), arm: Vec3::zeros(), target: Vec3::x() };
    let why = rig.after(Action::Pull(Some(grip))).simulation.run_until(60.0).unwrap_err().to_string();
    assert!(why.contains("step is too long"), "{why}");
}
