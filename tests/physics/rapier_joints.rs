//! Hinges, rails, balls, welds and anchors on Rapier, and the forces that it reports for them.

use std::f64::consts::{PI, TAU};

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::Action;

use crate::bearings::wheel;
use crate::rig::*;

/// A bar of 3 kg and 1 m, level, and hinged at its left end.
fn bar(hinge: &str) -> String {
    format!(
        r#"(bodies: [(name: "pivot", shape: Point, fixed: true),
                     (name: "bar", shape: Box(size: (1, 0.04, 0.04)), mass: 3, position: (0.5, 0, 0))],
            joints: [Hinge(name: "pin", between: ("pivot", "bar"), at: (0, 0, 0), {hinge})])"#
    )
}

/// The bar's moment of inertia about its hinged end, and the torque of its weight while it is level.
const BAR: f64 = 3.0 * (1.0016 / 12.0 + 0.25);
const WEIGHT: f64 = 1.5 * G;

fn link(name: &str, [x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> String {
    format!(
        r#"(name: "{name}", shape: Box(size: ({}, 0.04, 0.04)), position: ({}, {}, 0), rotation: (axis: (0, 0, 1), degrees: {}))"#,
        (x1 - x0).hypot(y1 - y0),
        (x0 + x1) / 2.0,
        (y0 + y1) / 2.0,
        (y1 - y0).atan2(x1 - x0).to_degrees()
    )
}

#[test]
fn hinged_bar_swings_through_the_bottom_at_the_right_time_and_keeps_swinging() {
    let rig = run(&bar(""), "rapier", 1.854_074_677 * (BAR / WEIGHT).sqrt(), DT);
    let square = 2.0 * WEIGHT / BAR;
    near(rig.quantity("pin.angle"), -PI / 2.0, 5e-3);
    near(rig.force("bar", "support").y, 3.0 * (G + 0.5 * square), 0.2);
    near(rig.quantity("pin.torque"), 0.0, 1e-6);
    near(rig.until(30.0).frame.totals.energy(), 0.0, 0.02 * WEIGHT);
}

#[test]
fn impulses_of_every_joint_add_up_to_the_change_of_momentum_and_of_angular_momentum() {
    let joints = [
        "Hinge(@, at: (1, 0, 0.2), axis: (1, 1, 0))",
        "Hinge(@, at: (1, 0, 0.2), axis: (1, 1, 0), limits: (-2, 2), friction: 0.1)",
        r#"Hinge(@, at: (1, 0, 0.2), axis: (1, 1, 0), motor: "12*t")"#,
        "Rail(@, axis: (1, 0.3, 0), limits: (-0.02, 0.02))",
        r#"Rail(@, axis: (1, 0.3, 0), motor: "t")"#,
        "Ball(@, at: (1, 0, 0.2))",
        "Weld(@)",
        "Rod(@, at: ((1, 0.1, 0), (1.3, 0.2, 0.5)))",
        "Rope(@, at: ((1, 0.1, 0), (1.3, 0.2, 0.5)))",
    ];
    for joint in joints {
        // Four joints of one kind are as many as Rapier would solve in one batch.
        let (mut bodies, mut all) = (String::new(), String::new());
        for (name, height) in [("a", 0), ("b", 3), ("c", 6), ("d", 9)] {
            bodies += &format!(
                r#"(name: "{name}", shape: Box(size: (0.5, 0.3, 0.4)), position: (1.4, {height}, 0.9)),"#
            );
            all += &joint.replace('@', &format!(r#"name: "to_{name}", between: ("hub", "{name}")"#));
            all += ",";
        }
        let lab = format!(
            r#"(gravity: (0, 0, 0), forces: [Push(on: "hub", force: (-9, -9, 0)), Torque(on: "hub", torque: (3, 2, 5))],
                bodies: [{bodies} (name: "hub", shape: Wedge(size: (1, 0.9, 0.6)), mass: 20)], joints: [{all}])"#
        );
        // With one substep, the force at the end of a step is that of the whole step.
        let (solver, dt) = ("rapier:substeps=1", DT / 4.0);
        let rig = run(&lab, solver, 0.5, dt);
        let before = *rig.body("a");
        let rig = rig.until(0.5 + dt);
        let (after, pin) = (rig.body("a"), &rig.frame.joints[0]);
        let force = (after.velocity - before.velocity) * after.mass / dt;
        near_vector(pin.forces[1], force, 1e-9);
        assert!(force.norm() > 1e-3, "{joint}");
        let last_step = rig.frame.body("a").unwrap().last_step.as_ref().unwrap();
        let torque = (after.spin_momentum() - before.spin_momentum()) / dt;
        near_vector(last_step.torques.iter().sum(), torque, 0.01 * torque.norm() + 1e-3);
    }
}

#[test]
fn limit_stops_a_bar_and_then_bears_its_torque_steadily() {
    let mut rig = run(&bar("limits: (-30, 10)"), "rapier", 2.0, DT);
    for step in 1..10 {
        rig = rig.until(2.0 + f64::from(step) * DT);
        near(rig.quantity("pin.angle"), -PI / 6.0, 1e-6);
        near(rig.quantity("pin.torque"), WEIGHT * (PI / 6.0).cos(), 1e-3);
        near_vector(rig.force("bar", "support"), [0.0, 3.0 * G, 0.0], 1e-3);
    }
    near(rig.frame.statistics.lost.impacts, WEIGHT / 2.0, 0.1);
}

#[test]
fn hinge_keeps_a_limit_that_is_turns_away_through_swaps_in_both_directions() {
    let mut rig = run(&wheel(5.0, "limits: (-10, 1500)", ""), "verlet", 2.0, DT);
    for (solver, time) in [("rapier", 3.5), ("rk4", 4.0), ("rapier", 5.0)] {
        rig = rig.after(Action::Solver(solver.into())).until(time);
        near(rig.quantity("pin.angle"), 5.0 * time, 1e-3);
    }
    let rig = rig.until(6.0);
    near(rig.quantity("pin.angle"), 1500_f64.to_radians(), 1e-6);
    near(rig.body("wheel").spin.z, 0.0, 1e-6);
}

#[test]
fn friction_stops_a_wheel_at_the_right_angle_and_holds_a_bar_only_if_it_is_strong_enough() {
    let rig = run(&wheel(4.0, "friction: 0.5", ""), "rapier", 5.0, DT);
    near(rig.quantity("pin.angle"), 8.0, 5e-3);
    near(rig.frame.statistics.lost.friction, 4.0, 5e-3);
    near(run(&bar("friction: 15"), "rapier", 2.0, DT).quantity("pin.angle"), 0.0, 1e-4);
    near(run(&bar("friction: 12"), "rapier", 0.1, DT).body("bar").spin.z, -0.1 * (WEIGHT - 12.0) / BAR, 1e-3);
}

#[test]
fn motor_lifts_a_bar_against_friction_waits_at_its_limit_and_comes_back() {
    let rig = run(&bar(r#"motor: "sin(t)", limits: (-90, 90), friction: 2"#), "rapier", 3.0, DT);
    near(rig.quantity("pin.angle"), PI / 2.0, 1e-5);
    near(rig.frame.statistics.lost.friction, PI, 1e-3);
    near(rig.frame.statistics.work, WEIGHT + PI, 0.1);
    near(rig.until(1.5 * PI).quantity("pin.angle"), PI / 2.0 - 1.0, 1e-4);
}

#[test]
fn motor_whirls_a_small_ball_on_a_long_arm_at_its_rate() {
    let lab = bar("motor: 3").replace("Box(size: (1, 0.04, 0.04))", "Sphere(radius: 0.02)");
    let rig = run(&lab, "rapier", 1.0, DT);
    near_vector(rig.body("bar").position, vec3(3_f64.cos(), 3_f64.sin(), 0.0) * 0.5, 1e-3);
    assert!(rig.frame.warnings.is_empty());
}

#[test]
fn bead_on_a_driven_rail_flies_out_as_a_hyperbolic_cosine() {
    let lab = r#"(gravity: (0, 0, 0), joints: [Rail(between: ("arm", "bead"), axis: (1, 0, 0))],
        bodies: [(name: "arm", shape: Box(size: (9, 0.1, 0.1)), fixed: true, spin: (0, 0, 1)),
                 (name: "bead", shape: Point, position: (0.2, 0, 0), velocity: (0, 0.2, 0))])"#;
    let rig = run(lab, "rapier", 2.0, DT);
    near_vector(rig.body("bead").position, vec3(2_f64.cos(), 2_f64.sin(), 0.0) * (0.2 * 2_f64.cosh()), 5e-3);
    near(rig.frame.statistics.work, 0.04 * 2_f64.sinh().powi(2), 0.01);
}

#[test]
fn parallelogram_of_four_hinges_swings_as_one_pendulum() {
    let [a, b, c, d] = [[0.0, 0.0], [0.4, -0.3], [1.4, -0.3], [1.0, 0.0]];
    for planar in [false, true] {
        let lab = format!(
            r#"(planar: {planar}, bodies: [(name: "ground", shape: Point, fixed: true), {}, {}, {}],
                joints: [Hinge(between: ("ground", "left"), at: (0, 0, 0)), Hinge(between: ("left", "top"), at: (0.4, -0.3, 0)),
                         Hinge(between: ("top", "right"), at: (1.4, -0.3, 0)), Hinge(between: ("right", "ground"), at: (1, 0, 0))])"#,
            link("left", a, b),
            link("top", b, c),
            link("right", c, d)
        );
        let rig = run(&lab, "rapier", 0.3, DT);
        // Two cranks of 1 kg and 0.5 m carry a coupler that does not turn.
        let (inertia, drop) = (2.0 * (0.2516 / 12.0 + 0.0625) + 0.25, -rig.body("top").position.y - 0.3);
        near(rig.body("left").spin.z, -(4.0 * G * drop / inertia).sqrt(), 0.02);
        near_vector(rig.body("top").spin, Vec3::zeros(), 1e-3);
        assert!(drop > 0.15 && rig.until(20.0).frame.warnings.is_empty());
    }
}

#[test]
fn motor_drives_a_slider_through_a_crank() {
    let lab = format!(
        r#"(bodies: [(name: "ground", shape: Point, fixed: true), {}, {},
                     (name: "slider", shape: Box(size: (0.1, 0.1, 0.1)), position: (1, 0, 0.2))],
            joints: [Hinge(between: ("ground", "crank"), at: (0, 0, 0), motor: "2*pi"), Hinge(between: ("crank", "rod"), at: (0.25, 0, 0)),
                     Hinge(between: ("rod", "slider"), at: (1, 0, 0)), Rail(between: ("ground", "slider"), axis: (1, 0, 0), friction: 2)])"#,
        link("crank", [0.0, 0.0], [0.25, 0.0]),
        link("rod", [0.25, 0.0], [1.0, 0.0])
    );
    let mut rig = run(&lab, "rapier", 0.0, DT);
    for time in [0.3, 1.6, 4.0] {
        let (sine, cosine) = (TAU * time).sin_cos();
        rig = rig.until(time);
        near(rig.body("slider").position.x, 0.25 * cosine + (0.5625 - 0.0625 * sine * sine).sqrt(), 1e-3);
    }
    // The slider goes 1 m in each turn.
    near(rig.frame.statistics.lost.friction, 8.0, 0.02);
}

#[test]
fn boxes_that_are_welded_while_they_touch_stop_pressing_on_each_other_and_a_weld_can_be_cut() {
    let lab = r#"(bodies: [(name: "table", shape: Box(size: (1, 1, 1)), fixed: true, restitution: 0),
                           (name: "box", shape: Box(size: (0.2, 0.2, 0.2)), position: (0, 0.6, 0))],
        events: [(name: "glue", when: Zero("t - 0.5"), then: [Join("table", "box")])])"#;
    let rig = run(lab, "rapier", 1.0, DT);
    near_vector(rig.force("box", "support"), [0.0, G, 0.0], 1e-3);
    near_vector(rig.force("box", "normal"), Vec3::zeros(), 0.0);
    let lab = r#"(bodies: [(name: "hook", shape: Point, fixed: true), (name: "weight", shape: Point, position: (1, 0, 0))],
        joints: [Weld(name: "arm", between: ("hook", "weight"))], events: [(name: "cut", when: Zero("t - 0.5"), then: [Cut("arm")])])"#;
    near_vector(run(lab, "rapier", 1.0, DT).body("weight").velocity, [0.0, -0.5 * G, 0.0], 1e-3);
}

#[test]
fn motor_that_is_jammed_brings_a_warning() {
    let lab =
        wheel(0.0, "motor: 1", "").replace("joints: [", r#"joints: [Weld(between: ("axle", "wheel")), "#);
    assert!(!run(&lab, "rapier", 1.0, DT).frame.warnings.is_empty());
}

#[test]
fn step_that_is_cut_short_leaves_the_speed_and_the_force_as_they_were() {
    for (joint, label) in [("Rod(@)", "tension"), ("Ball(@, at: (0, 0, 0))", "support")] {
        let lab = format!(
            r#"(gravity: (0, 0, 0), joints: [{}], bodies: [(name: "pivot", shape: Point, fixed: true),
                (name: "ball", shape: Sphere(radius: 0.1), position: (1, 0, 0), velocity: (0, 3, 0), spin: (0, 0, 3))])"#,
            joint.replace('@', r#"between: ("pivot", "ball")"#)
        );
        for rest in [1e-7, 1e-5, 1e-3] {
            let rig = run(&lab, "rapier", 1.0 + rest, DT);
            near(rig.body("ball").velocity.norm(), 3.0, 5e-3);
            near(rig.force("ball", label).norm(), 9.0, 0.3);
        }
    }
}

#[test]
fn motor_holds_a_weight_in_its_place_on_a_rail_that_spins() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(name: "axle", shape: Point, fixed: true),
        (name: "hub", shape: Sphere(radius: 0.2), mass: 50, spin: (0, 0, 6)),
        (name: "weight", shape: Sphere(radius: 0.05), position: (0.5, 0, 0), velocity: (0, 3, 0), spin: (0, 0, 6))],
        joints: [Hinge(between: ("axle", "hub"), at: (0, 0, 0)), Rail(between: ("hub", "weight"), axis: (1, 0, 0), motor: 0)])"#;
    near(run(lab, "rapier", 10.0, DT).body("weight").position.norm(), 0.5, 1e-3);
}
