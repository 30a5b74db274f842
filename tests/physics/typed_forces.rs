//! Forces that a lab file gives as formulas, and the work that they do.

use std::f64::consts::PI;

use forcelab_sim::Failure;

use crate::lab_files::refuses;
use crate::rig::*;

pub fn weightless(bodies: &str, forces: &str) -> String {
    format!("(gravity: (0, 0, 0), bodies: [{bodies}], forces: [{forces}])")
}

const A: &str = r#"(name: "a", shape: Point, mass: 2, charge: 3, position: (1, 0, 0))"#;

#[test]
fn push_that_varies_keeps_the_order_of_the_solver_and_its_work_is_booked_to_second_order() {
    // 2·x″ = 6·cos t gives v = 3·sin t.
    let lab = weightless(A, r#"Push(force: ("6*cos(t)", 0, 0))"#);
    let error = |dt| (run(&lab, "rk4", 1.0, dt).body("a").position.x - (4.0 - 3.0 * 1_f64.cos())).abs();
    near(order(0.05, error), 4.0, 0.1);
    let work = |dt| (run(&lab, "rk4", 1.0, dt).quantity("work") - 9.0 * 1_f64.sin().powi(2)).abs();
    near(order(0.01, work), 2.0, 0.05);
    assert!(run(&lab, "rk4", 1.0, DT).simulation.description().potentials.is_empty());
}

#[test]
fn constant_push_and_field_keep_their_potentials_and_do_no_work() {
    let rig =
        run(&weightless(A, r#"Push(force: ("2*m", 0, 0)), Field(electric: ("q", 0, 0))"#), "verlet", 1.0, DT);
    near(rig.body("a").velocity.x, (4.0 + 9.0) / 2.0, 1e-12);
    near(rig.quantity("potential.push"), -4.0 * (1.0 + 6.5 / 2.0), 1e-11);
    assert!(rig.drift() < 1e-12 && rig.quantity("work") == 0.0);
}

#[test]
fn slider_wins_over_a_variable_and_a_push_may_follow_another_body() {
    let lab = r#"(gravity: (0, 0, 0), sliders: [(name: "x", value: 5, range: (0, 9))],
        bodies: [(name: "a", shape: Point), (name: "b", shape: Point, position: (0, 2, 0), velocity: (3, 0, 4))],
        forces: [Push(on: "a", label: "pull", force: ("x", "b.y - y", "if(b.speed > 4.5, b.vz, 0)"))])"#;
    near_vector(run(lab, "verlet", 0.0, DT).force("a", "pull"), [5.0, 2.0, 4.0], 0.0);
}

#[test]
fn potential_that_names_two_bodies_acts_on_both_and_counts_once() {
    let bodies = format!(r#"{A}, (name: "b", shape: Point, mass: 2), (shape: Point)"#);
    for law in [r#"Potential(on: "a", energy: "2*(x - b.x)^2")"#, r#"Potential(energy: "2*(a.x - b.x)^2")"#] {
        // The reduced mass is 1 and the stiffness 4.
        let rig = run(&weightless(&bodies, law), "reference", 1.0, DT);
        near(rig.quantity("a.x - b.x"), 2_f64.cos(), 1e-11);
        near(rig.quantity("px"), 0.0, 1e-12);
        near(rig.quantity("energy"), 2.0, 1e-11);
    }
}

#[test]
fn potential_that_changes_with_time_does_work() {
    let lab = weightless(A, r#"Potential(energy: "4*(x - sin(t))^2")"#);
    near(order(0.02, |dt| run(&lab, "rk4", 2.0, dt).imbalance().abs()), 2.0, 0.1);
    let sudden = run(&weightless(A, r#"Potential(energy: "if(t > 0.501, 7*m, 0)")"#), "verlet", 1.0, DT);
    assert_eq!(sudden.quantity("work"), 14.0);
}

#[test]
fn electric_field_that_varies_does_work_and_a_magnetic_one_does_none() {
    // 2·x″ = −3·(2·x/3), so x = cos t.
    let rig = run(&weightless(A, r#"Field(electric: ("-2*x/3", 0, 0))"#), "rk4", 1.0, DT);
    near(rig.body("a").position.x, 1_f64.cos(), 1e-10);
    near(rig.quantity("work"), 1_f64.sin().powi(2), 1e-5);
    let ion = "(shape: Point, charge: 1, position: (0, 0.1, 0), velocity: (1, 0, 0.7))";
    let rig = run(&weightless(ion, r#"Field(magnetic: ("-x*z", "-y*z", "1 + z^2"))"#), "reference", 3.0, DT);
    assert!(rig.drift() < 1e-12 && rig.quantity("work") == 0.0);
}

/// Charges at irregular places, of which every fifth is fixed.
fn charges(count: u32) -> String {
    let charge = |n: u32| {
        let (k, is_fixed) = (f64::from(n), n % 5 == 4);
        format!(
            r#"(name: "q{n}", shape: Point, fixed: {is_fixed}, mass: {}, charge: {}, position: ({k}, {}, 0)),"#,
            k + 1.0,
            k.cos(),
            k.sin()
        )
    };
    (0..count).map(charge).collect::<String>() + "(shape: Plane(normal: (0, 1, 0)), position: (0, -5, 0))"
}

#[test]
fn pair_can_be_the_laws_of_coulomb_and_newton() {
    for count in [6, 75] {
        let typed =
            run(&weightless(&charges(count), r#"Pair(energy: "(2*q1*q2 - m1*m2/8)/r")"#), "verlet", 0.0, DT);
        let built_in =
            run(&weightless(&charges(count), "Coulomb(k: 2), Gravitation(g: 0.125)"), "verlet", 0.0, DT);
        for (ours, theirs) in typed.frame.moving.iter().zip(&built_in.frame.moving) {
            near_vector(ours.forces[0], theirs.forces[0] + theirs.forces[1], 1e-10);
        }
        near(typed.quantity("potential"), built_in.quantity("potential"), 1e-8);
        let apart = typed.quantity("q0.pair.q4");
        match count {
            6 => near(apart, (2.0 * 4_f64.cos() - 5.0 / 8.0).abs() / (16.0 + 4_f64.sin().powi(2)), 1e-14),
            _ => assert!(apart.is_nan()),
        }
    }
}

#[test]
fn pair_on_one_body_has_only_its_pairs_with_that_body_first() {
    let bodies =
        format!(r#"(name: "b", shape: Point, mass: 5), (name: "c", shape: Point, position: (3, 0, 0)), {A}"#);
    let rig = run(&weightless(&bodies, r#"Pair(on: "a", energy: "m1^2*m2*r")"#), "verlet", 0.0, DT);
    assert_eq!(["a", "b", "c"].map(|name| rig.force(name, "pair").x), [-16.0, 20.0, -4.0]);
    assert_eq!(
        [rig.quantity("potential"), rig.quantity("b.pair.c"), rig.quantity("b.pair.a")],
        [28.0, 0.0, 20.0]
    );
}

#[test]
fn pair_keeps_its_energy_as_it_comes_within_reach() {
    let bodies = format!(r#"{A}, (shape: Point, position: (4, 0, 0), velocity: (-2, 0, 0))"#);
    let lab = weightless(&bodies, r#"Pair(energy: "5 + (2 - r)^4*9", reach: 2)"#);
    assert_eq!(run(&lab, "rk4", 0.4, DT).quantity("potential"), 0.0);
    // The two bodies part as after an elastic collision.
    let rig = run(&lab, "rk4", 3.0, DT);
    near(rig.body("a").velocity.x, -4.0 / 3.0, 1e-6);
    assert!(rig.drift() < 1e-6);
}

#[test]
fn ball_of_half_the_density_bobs_about_its_middle_with_its_energy_kept() {
    let lab = |y: f64| {
        format!(
            r#"(bodies: [(name: "ball", shape: Sphere(radius: 1), mass: "400*4/3*pi", position: (0, {y}, 0))],
            forces: [Fluid(level: 2, density: 800)])"#
        )
    };
    // The stiffness is ρ·g·π·r², so ω² = 3·g/(2·r).
    near(run(&lab(2.001), "rk4", PI / (1.5 * G).sqrt(), DT).body("ball").position.y, 1.999, 1e-9);
    assert!(run(&lab(4.0), "rk4", 4.0, 1e-3).drift() < 1e-8);
    near(run(&lab(0.0), "rapier", 0.0, DT).force("ball", "buoyancy").y, 800.0 * G * 4.0 / 3.0 * PI, 1e-9);
}

#[test]
fn labels_of_their_own_name_the_arrows_and_the_potentials() {
    let laws =
        r#"Drag(label: "air", linear: 1), Coulomb(label: "zap"), Potential(label: "angle", energy: "5*x")"#;
    let rig = run(&weightless(A, laws), "verlet", 0.0, DT);
    assert_eq!(rig.simulation.description().labels, ["air", "zap", "angle"]);
    assert_eq!(rig.simulation.description().potentials, ["zap", "angle"]);
    assert_eq!(rig.quantity("a.angle"), 5.0);
}

#[test]
fn push_that_starts_gently_is_no_blow_up() {
    let rig = run(&weightless(A, r#"Push(force: ("exp(-40*(t - 1)^2)*(1 - t)", 0, 0))"#), "rk4", 2.0, DT);
    near(rig.body("a").velocity.x, 0.0, 1e-12);
}

#[test]
fn formula_that_stops_being_finite_names_its_body_label_and_time() {
    let bodies = r#"(name: "b", shape: Point, position: (9, 9, 0)),
        (name: "a", shape: Point, position: (1, 0, 0), velocity: (-1, 0, 0))"#;
    let laws = [
        r#"Push(on: "a", label: "odd", force: (0, "sqrt(0.999 - t)", 0))"#,
        r#"Push(label: "odd", force: (0, "sqrt(x - 0.001)", 0))"#,
        r#"Potential(label: "odd", energy: "1e-12*ln(x - 0.001)")"#,
    ];
    for (law, solver) in
        laws.iter().flat_map(|law| ["verlet", "euler", "rk4", "dopri5", "rapier"].map(|it| (law, it)))
    {
        let mut rig = Rig::new(&weightless(bodies, law), &options(solver, DT));
        let Err(Failure::Run(problem)) = rig.simulation.run_until(2.0) else {
            panic!("{law} on {solver} went on")
        };
        let text = problem.to_string();
        let has_time = text.contains("t = 1 s") || text.contains("t = 0.99") || text.contains("t = 1.00");
        assert!(text.contains("`odd`") && text.contains("`a`") && has_time, "{law} on {solver}: {text}");
    }
    assert!(refusal(&weightless(A, r#"Push(force: ("1/t", 0, 0))"#)).contains("`push` force on `a`"));
    let pair = refusal(&weightless(bodies, r#"Pair(energy: "ln(1 - r)")"#));
    assert!(pair.contains("`pair` of `b`"), "{pair}");
}

#[test]
fn unsound_forces_are_refused_at_their_place() {
    let lab = |law: &str| {
        format!(r#"(bodies: [{A}], readouts: [(name: "height", value: "a.y")], forces: [{law}])"#)
    };
    for name in ["ax", "a.fx", "a.torque", "a.gravity_y", "a.normal.floor", "height"] {
        refuses(&lab(&format!(r#"Push(force: (0, ▸"2*{name}", 0))"#)), "depends on itself");
    }
    refuses(&lab(r#"Push(force: (▸"sped", 0, 0))"#), "`speed`");
    refuses(&lab(r#"Push(force: (▸"b.x", 0, 0))"#), "no body called `b`");
    refuses(&lab(r#"Push(force: (▸"1/0", 0, 0))"#), "finite");
    refuses(&lab(r#"Push(force: (▸"mean(x, 1)", 0, 0))"#), "only a readout");
    refuses(&lab(r#"Push(force: (1, 0, 0), at: (▸0, 0, 0))"#), "Add `on`");
    refuses(&lab(r#"Push(on: "a", force: (1, 0, 0), at: (▸0, 0, 0))"#), "is a point");
    refuses(&lab(r#"Torque(on: ▸"a", torque: (0, 0, 1))"#), "is a point");
    refuses(&lab(r#"Potential(energy: ▸"x*a.vy")"#), "velocity");
    refuses(&lab(r#"Pair(energy: ▸"a.x*r")"#), "m1");
    refuses(&lab(r#"Pair(energy: "r", reach: ▸0)"#), "more than zero");
    refuses(&lab(r#"Drag(label: ▸"")"#), "label");
    refuses(&lab("Fluid(density: ▸-1)"), "density");
    refuses("(gravity: (▸1, -9, 0), forces: [Fluid()])", "level surface");
}
