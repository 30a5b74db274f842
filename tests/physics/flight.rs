//! Free flight: each method makes exactly its own error.

use std::f64::consts::{PI, TAU};

use forcelab_sdk::{Vec3, vec3};

use crate::rig::*;

pub const ORBIT: &str = r#"(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [
    (shape: Point, fixed: true),
    (name: "planet", shape: Point, position: (0.5, 0, 0), velocity: (0, "sqrt(3)", 0)),
])"#;

/// The place on an orbit with a = 1 and GM = 1, from Kepler's equation.
pub fn kepler(eccentricity: f64, time: f64) -> Vec3 {
    let mut anomaly = PI;
    for _ in 0..60 {
        anomaly -=
            (anomaly - eccentricity * anomaly.sin() - time % TAU) / (1.0 - eccentricity * anomaly.cos());
    }
    vec3(anomaly.cos() - eccentricity, (1.0 - eccentricity * eccentricity).sqrt() * anomaly.sin(), 0.0)
}

#[test]
fn first_order_methods_miss_a_parabola_by_half_g_t_dt() {
    let lab = r#"(bodies: [(name: "ball", shape: Sphere(radius: 0.1), velocity: (10, 10, 0))])"#;
    let lag = G * 2.0 * 0.01 / 2.0;
    for (solver, error) in [
        ("euler", lag),
        ("symplectic-euler", -lag),
        ("rapier", -lag / 4.0),
        ("backward-euler", -lag),
        ("midpoint", 0.0),
        ("verlet", 0.0),
        ("rk4", 0.0),
    ] {
        near_vector(
            run(lab, solver, 2.0, 0.01).body("ball").position,
            [20.0, 20.0 - 2.0 * G + error, 0.0],
            1e-9,
        );
    }
}

#[test]
fn each_method_has_its_order_on_an_orbit() {
    for (solver, wanted) in ORDERS {
        let error = |dt| (run(ORBIT, solver, 2.0, dt).body("planet").position - kepler(0.5, 2.0)).norm();
        near(order(if wanted == 1.0 { 0.001 } else { 0.005 }, error), wanted, 0.2);
    }
}

#[test]
fn a_force_that_depends_on_velocity_costs_no_method_its_order() {
    // A circle that drag winds inwards. As a complex number, x = (1 − exp(−s·t))/s with s = ½ + i.
    let lab = r#"(gravity: (0, 0, 0), forces: [Field(magnetic: (0, 0, 2)), Drag(linear: 1)],
        bodies: [(name: "ion", shape: Point, mass: 2, charge: 1, velocity: (1, 0, 0))])"#;
    let (cos, sin) = (2_f64.cos() * (-1_f64).exp(), 2_f64.sin() * (-1_f64).exp());
    let exact = vec3(0.5 * (1.0 - cos) + sin, 0.5 * sin - (1.0 - cos), 0.0) / 1.25;
    for (solver, wanted) in ORDERS {
        near(order(0.02, |dt| (run(lab, solver, 2.0, dt).body("ion").position - exact).norm()), wanted, 0.2);
    }
}

#[test]
fn euler_multiplies_an_oscillators_energy_by_one_plus_omega_dt_squared() {
    let lab = r#"(gravity: (0, 0, 0), forces: [Spring(between: ("a", "b"), stiffness: 4, length: 0)],
        bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0))])"#;
    near(run(lab, "euler", 10.0, 0.01).frame.totals.energy(), 2.0 * (1.0 + 4e-4_f64).powi(1000), 1e-10);
}

#[test]
fn verlet_keeps_an_orbits_energy_at_one_force_evaluation_a_step() {
    let rig = run(ORBIT, "verlet", 200.0 * TAU, 0.01);
    assert!(rig.drift() < 1e-3);
    assert_eq!(rig.frame.statistics.force_evaluations, rig.frame.steps + 1);
}

#[test]
fn reference_is_back_at_its_start_after_a_thousand_orbits() {
    near_vector(run(ORBIT, "reference", 1000.0 * TAU, TAU).body("planet").position, [0.5, 0.0, 0.0], 1e-9);
}

#[test]
fn ring_of_many_masses_pulls_each_by_the_sum_of_its_chords() {
    // Two masses an angle θ apart on a unit ring pull each other inwards with 1/(4·sin(θ/2)).
    let angles = || (0..500).map(|index| TAU * f64::from(index) / 500.0);
    let mass = |angle: f64| format!("(shape: Point, position: ({}, {}, 0)),", angle.cos(), angle.sin());
    let lab = format!(
        "(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [{}])",
        angles().map(mass).collect::<String>()
    );
    let (rig, pull) =
        (run(&lab, "verlet", 0.0, DT), angles().skip(1).map(|angle| 0.25 / (angle / 2.0).sin()).sum::<f64>());
    near(rig.frame.totals.potential, -500.0 * pull, 1e-7);
    for view in &rig.frame.moving {
        near_vector(rig.force(&view.name, "gravitation"), -view.body.position * pull, 1e-7);
    }
}

#[test]
fn adaptive_methods_follow_a_comet_at_any_scale() {
    // Lengths of a, and times of a·√(a/GM): a toy, a nucleus, and the solar system.
    for (a, unit) in [(1.0, 1.0), (1e-14, 1e-21), (1.5e11, 5e6_f64)] {
        let lab = format!(
            r#"(gravity: (0, 0, 0), forces: [Gravitation(g: {:e})], bodies: [(shape: Point, fixed: true),
            (name: "comet", shape: Point, position: ({:e}, 0, 0), velocity: (0, {:e}, 0))])"#,
            a * (a / unit).powi(2),
            0.1 * a,
            19_f64.sqrt() * a / unit
        );
        for (solver, tolerance) in [("reference", 1e-10), ("dopri5", 1e-5)] {
            near_vector(
                run(&lab, solver, 20.0 * unit, 0.5 * unit).body("comet").position / a,
                kepler(0.9, 20.0),
                tolerance,
            );
        }
    }
}

#[test]
fn backward_euler_divides_a_stiff_springs_energy_by_one_plus_omega_dt_squared() {
    let lab = r#"(gravity: (0, 0, 0), forces: [Spring(between: ("a", "b"), stiffness: 1e6, length: 0), Spring(between: ("a", "c"), stiffness: 4e4, length: 0)],
        bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0)), (name: "c", shape: Point, position: (0, 1, 0))])"#;
    near(
        run(lab, "backward-euler", 0.03, 0.01).frame.totals.energy(),
        5e5 / 101_f64.powi(3) + 2e4 / 125.0,
        1e-6,
    );
}

#[test]
fn strong_drag_reaches_terminal_velocity_at_a_long_step() {
    let lab = r#"(forces: [Drag(linear: 1000)], bodies: [(name: "mote", shape: Point)])"#;
    near(run(lab, "verlet", 2.0, 1.0 / 60.0).body("mote").velocity.y, -G / 1000.0, 1e-9);
}

#[test]
fn nothing_sleeps_and_nothing_is_capped() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [
        (name: "slow", shape: Sphere(radius: 0.1), velocity: (0.001, 0, 0)),
        (name: "fast", shape: Sphere(radius: 0.1), position: (0, 5, 0), velocity: (2000, 0, 0), spin: (0, 900, 0)),
    ])"#;
    for solver in BACKENDS {
        let rig = run(lab, solver, 20.0, 1.0 / 60.0);
        near(rig.body("slow").position.x, 0.02, 1e-9);
        near_vector(rig.body("fast").velocity + rig.body("fast").spin, [2000.0, 900.0, 0.0], 1e-9);
    }
}

#[test]
fn a_fall_from_almost_no_energy_is_no_blow_up() {
    let rig =
        run(r#"(bodies: [(name: "stone", shape: Point, position: (0, 1e-20, 0))])"#, "euler", 1.0, 0.01);
    near(rig.body("stone").velocity.y, -G, 1e-12);
}

#[test]
fn a_run_ends_exactly_at_its_time() {
    let rig = run(r#"(bodies: [(name: "stone", shape: Point)])"#, "verlet", 0.25, 0.1);
    assert_eq!((rig.frame.time, rig.frame.steps), (0.25, 3));
    near(rig.body("stone").position.y, -G * 0.25 * 0.25 / 2.0, 1e-14);
    assert_eq!(run("()", "verlet", 0.3, 0.1).frame.steps, 3);
}

#[test]
fn points_move_to_the_same_bits_with_or_without_a_solid_in_the_scene() {
    let lab = |more: &str| {
        format!(
            r#"(forces: [Spring(between: ("a", "b"), stiffness: 7, length: 1), Field(magnetic: (0, 1, 2))], bodies: [
            (name: "a", shape: Point, charge: 1, velocity: (1, 2, 3)), (name: "b", shape: Point, position: (2, 0, 0)), {more}])"#
        )
    };
    for solver in ["euler", "symplectic-euler:kick=explicit", "rk4", "boris"] {
        let [alone, beside] = ["", "(shape: Sphere(radius: 1), position: (99, 0, 0))"]
            .map(|more| run(&lab(more), solver, 1.0, DT));
        assert_eq!([alone.body("a"), alone.body("b")], [beside.body("a"), beside.body("b")], "{solver}");
    }
}
