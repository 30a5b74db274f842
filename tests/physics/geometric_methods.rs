//! The methods that keep a structure of the motion: each has the property that it is known for.

use std::f64::consts::TAU;

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::{Action, Options};

use crate::flight::{ORBIT, kepler};
use crate::rig::*;

const CYCLOTRON: &str = r#"(gravity: (0, 0, 0), forces: [Field(magnetic: (0, 0, 3))],
    bodies: [(name: "ion", shape: Point, mass: 2, charge: 4, velocity: (1, 0, 0))])"#;

/// The q·B/m of the ion in `CYCLOTRON`, in rad/s.
const GYROFREQUENCY: f64 = 6.0;

/// A sun with two planets, each of this `mass`.
fn planets(mass: f64) -> String {
    format!(
        r#"(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [
        (name: "outer", shape: Point, mass: {mass}, position: (0, 2, 0.1), velocity: (-0.7, 0, 0)), (name: "sun", shape: Point),
        (name: "inner", shape: Point, mass: {mass}, position: (1, 0, 0), velocity: (0, 1.05, 0.1))])"#
    )
}

#[test]
fn gauss_methods_turn_any_spring_by_their_pade_angle_and_keep_its_energy() {
    // With θ = ω·dt, a step multiplies by P(iθ)/P(−iθ). P(z) is 1 + z/2 for one node, and 1 + z/2 + z²/12 for two.
    for (solver, square) in [("implicit-midpoint", 0.0), ("gauss4", 1.0 / 12.0)] {
        for theta in [0.3, 2.5, 100.0_f64] {
            let lab = format!(
                r#"(gravity: (0, 0, 0), forces: [Spring(between: ("a", "b"), stiffness: {}, length: 0)],
                bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0))])"#,
                (10.0 * theta).powi(2)
            );
            let (rig, angle) =
                (run(&lab, solver, 10.0, 0.1), 2.0 * (theta / 2.0).atan2(1.0 - square * theta * theta));
            near(rig.body("b").position.x, (100.0 * angle).cos(), 1e-10);
            near(rig.drift(), 0.0, 1e-10);
        }
    }
}

#[test]
fn gauss_methods_keep_an_orbits_angular_momentum_and_its_energy_does_not_drift() {
    for solver in ["implicit-midpoint", "gauss4"] {
        let [short, long] =
            [5.0, 100.0].map(|orbits| run(ORBIT, solver, (orbits * TAU / 0.05).round() * 0.05, 0.05));
        near(long.frame.totals.angular_momentum.z, 3_f64.sqrt() / 2.0, 1e-11);
        near(long.drift(), short.drift(), 0.05 * short.drift());
    }
}

#[test]
fn boris_turns_a_charge_by_twice_the_arctangent_at_one_evaluation_a_step() {
    for dt in [0.05, 1.0, 20.0] {
        let rig = run(CYCLOTRON, "boris", 1000.0 * dt, dt);
        let angle = -1000.0 * 2.0 * (GYROFREQUENCY * dt / 2.0).atan();
        near_vector(rig.body("ion").velocity, [angle.cos(), angle.sin(), 0.0], 1e-11);
        assert_eq!(
            (rig.frame.statistics.force_evaluations, rig.frame.statistics.has_implicit_kick),
            (1000, false)
        );
    }
}

#[test]
fn boris_has_the_exact_drift_in_crossed_fields_at_any_step() {
    // A charge with the velocity E × B/B² feels no force.
    let lab = r#"(gravity: (0, 0, 0), forces: [Field(electric: (0, 6, 0), magnetic: (0, 0, 3))],
        bodies: [(name: "ion", shape: Point, charge: -5, velocity: (2, 0, 0.5))])"#;
    near_vector(run(lab, "boris", 100.0, 2.0).body("ion").position, [200.0, 0.0, 50.0], 1e-11);
}

#[test]
fn boris_is_second_order_in_a_bottle_and_keeps_the_speed() {
    let (lab, place) = (text_of("magnetic-bottle"), |rig: Rig| rig.body("ion").position);
    let exact = place(run(&lab, "reference", 2.0, 0.1));
    near(order(0.002, |dt| (place(run(&lab, "boris", 2.0, dt)) - exact).norm()), 2.0, 0.05);
    near(run(&lab, "boris", 100.0, 0.025).body("ion").velocity.norm(), 2.5, 1e-12);
}

#[test]
fn explicit_kick_is_the_textbooks_and_gains_energy_in_a_magnetic_field() {
    // Each kick of length h adds Ω·h·v at right angles to v.
    let gain = |h: f64, kicks: i32| (1.0 + (GYROFREQUENCY * h).powi(2)).powi(kicks);
    for (solver, wanted, evaluations) in
        [("symplectic-euler", gain(0.01, 100), 100), ("verlet", gain(0.005, 200), 200)]
    {
        let explicit = run(CYCLOTRON, &format!("{solver}:kick=explicit"), 1.0, 0.01).frame;
        let implicit = run(CYCLOTRON, solver, 1.0, 0.01).frame;
        near(explicit.totals.energy(), wanted, 1e-12);
        near(implicit.totals.energy(), 1.0, 1e-12);
        assert_eq!(explicit.statistics.force_evaluations, evaluations);
        assert!(implicit.statistics.has_implicit_kick && !explicit.statistics.has_implicit_kick);
    }
}

#[test]
fn wisdom_holman_has_no_error_for_one_planet_at_any_step() {
    for dt in [0.01, 1.0, 50.0] {
        near_vector(
            run(ORBIT, "wisdom-holman", 100.0, dt).body("planet").position,
            kepler(0.5, 100.0),
            1e-10,
        );
    }
    // The separation of two free bodies follows the same ellipse, while their centre of mass coasts.
    let binary = r#"(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [(name: "sun", shape: Sphere(radius: 0.1), mass: 0.95),
        (name: "planet", shape: Sphere(radius: 0.01), mass: 0.05, position: (0.5, 0, 0), velocity: (0, "sqrt(3)", 0))])"#;
    let rig = run(binary, "wisdom-holman", 20.0, 0.1);
    near_vector(rig.body("planet").position - rig.body("sun").position, kepler(0.5, 20.0), 1e-11);
    near_vector(rig.frame.center_of_mass().unwrap(), 0.05 * vec3(0.5, 20.0 * 3_f64.sqrt(), 0.0), 1e-12);
}

#[test]
fn wisdom_holmans_error_goes_as_the_planets_mass_and_the_square_of_the_step() {
    let error = |mass: f64, dt: f64| {
        let place = |solver: &str| run(&planets(mass), solver, 8.0, dt).body("inner").position;
        (place("wisdom-holman") - place("reference")).norm()
    };
    near(order(0.1, |dt| error(1e-3, dt)), 2.0, 0.05);
    near(order(1e-4, |mass| error(mass, 0.1)), 1.0, 0.05);
}

#[test]
fn wisdom_holman_keeps_its_order_under_drag_and_other_forces() {
    let lab = planets(1e-3)
        .replace("(g: 1)", r#"(g: 1), Drag(on: "inner", linear: 1e-4), Push(force: ("1e-5*sin(t)", 0, 0))"#);
    let place = |solver: &str, dt: f64| run(&lab, solver, 2.0, dt).body("inner").position;
    near(order(0.02, |dt| (place("wisdom-holman", dt) - place("reference", 0.1)).norm()), 2.0, 0.05);
}

#[test]
fn outer_planets_keep_their_energy_and_angular_momentum_and_come_back() {
    let (lab, dt) = (text_of("outer-planets"), 100.0 * 86400.0);
    let [short, long] = [4_000.0, 40_000.0].map(|steps| run(&lab, "wisdom-holman", steps * dt, dt));
    assert!(long.drift() < 1.2 * short.drift() && short.drift() < 1e-6);
    let start = long.frame.statistics.start.angular_momentum;
    near_vector(long.frame.totals.angular_momentum, start, 1e-12 * start.norm());

    let first = Rig::new(&lab, &Options::default()).body("jupiter").position;
    let back = short.after(Action::Reverse).until(8_000.0 * dt);
    near_vector(back.body("jupiter").position, first, 1e-9 * first.norm());
}

#[test]
fn wisdom_holman_refuses_a_scene_with_no_dominant_mass_and_says_why() {
    let why = |lab: &str| Rig::try_new(lab, &options("wisdom-holman", DT)).err().unwrap().to_string();
    assert!(
        why(&text_of("three-body")).contains("only 0.500 times") && why(&planets(0.06)).contains("`sun`")
    );
    assert!(why(CYCLOTRON).contains("no `Gravitation`") && why(CYCLOTRON).contains("`boris`"));
    assert!(!why(CYCLOTRON).split_once("Use").unwrap().1.contains("wisdom-holman"));

    let swapped = Rig::new(CYCLOTRON, &options("boris", DT)).after(Action::Solver("wisdom-holman".into()));
    assert!(swapped.frame.solver == "boris" && swapped.frame.warnings.len() == 1);
    assert_ne!(swapped.until(1.0).body("ion").position, Vec3::zeros());
}

#[test]
fn implicit_kick_is_solved_in_a_magnetic_field_of_any_strength() {
    // As a complex number, v is multiplied by (1 + z/2)/(1 − z/2) in each step, where z = −(0.1 + i·B)·dt.
    for (solver, field) in
        ["symplectic-euler", "boris"].into_iter().flat_map(|solver| [30.0, 50.0, 1e4].map(|b| (solver, b)))
    {
        let lab = format!(
            "(gravity: (0, 0, 0), forces: [Field(magnetic: (0, 0, {field})), Drag(linear: 0.1)],
              bodies: [(shape: Point, charge: 1, velocity: (1, 0, 0))])"
        );
        let (rig, across) = (run(&lab, solver, 2.0, 0.1), 0.05 * field);
        near(
            rig.frame.totals.energy(),
            0.5 * (0.995_f64.hypot(across) / 1.005_f64.hypot(across)).powi(40),
            1e-11,
        );
        assert!(rig.frame.warnings.is_empty());
    }
}

#[test]
fn implicit_step_that_has_no_solution_is_warned_of() {
    // A force that jumps from 1 to −1 N has no velocity at which to stop the body within a step.
    let lab = r#"(gravity: (0, 0, 0), forces: [Push(force: ("if(vx > 0, -1, 1)", 0, 0))],
        bodies: [(shape: Point, velocity: (0.01, 0, 0))])"#;
    for solver in ["symplectic-euler", "backward-euler", "implicit-midpoint", "gauss4"] {
        let warnings = run(lab, solver, 0.1, 0.1).frame.warnings;
        assert!(
            warnings.iter().any(|warning| warning.to_string().contains("could not be solved")),
            "{solver}"
        );
    }
}

#[test]
fn wisdom_holman_comes_back_when_two_planets_have_changed_places() {
    // On a horseshoe orbit the inner planet and the outer one swap at each meeting.
    let lab = r#"(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [(shape: Point),
        (name: "a", shape: Point, mass: 1e-4, position: (1, 0, 0), velocity: (0, 1, 0)),
        (shape: Point, mass: 1e-4, position: (-1.01, 0, 0), velocity: (0, "-1/sqrt(1.01)", 0))])"#;
    for time in [100.0, 240.0, 320.0, 400.0] {
        let back = run(lab, "wisdom-holman", time, 0.125).after(Action::Reverse).until(2.0 * time);
        near_vector(back.body("a").position, [1.0, 0.0, 0.0], 1e-9);
    }
}

#[test]
fn wisdom_holman_stops_a_fall_into_the_sun() {
    // From rest at a distance of 1, the fall takes π/√8 s.
    let lab = ORBIT.replace("(0.5, 0, 0)", "(1, 0, 0)").replace(r#""sqrt(3)""#, "0");
    assert!(run(&lab, "wisdom-holman", 1.1, DT).body("planet").position.x < 0.1);
    assert!(stop_of(&lab, "wisdom-holman", 2.0).contains("t = 1.11"));
}
