//! Hinges, rails, balls and welds, with their limits, friction and motors.

use std::f64::consts::{FRAC_PI_2, PI};

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::{Action, Grip, Options};

use crate::rig::*;

/// A plank of 2 kg and 1 m, level, and hinged at its left end.
fn plank(hinge: &str, more: &str) -> String {
    format!(
        r#"(bodies: [(name: "pivot", shape: Point, fixed: true),
                     (name: "plank", shape: Box(size: (1, 0.1, 0.2)), mass: 2, position: (0.5, 0, 0))],
            joints: [Hinge(name: "pin", between: ("pivot", "plank"), at: (0, 0, 0), {hinge})], {more})"#
    )
}

/// The plank's moment of inertia about its hinged end.
const PLANK: f64 = 2.0 * (1.01 / 12.0 + 0.25);

/// A wheel with I = 0.5 on a fixed axle.
pub fn wheel(spin: f64, hinge: &str, more: &str) -> String {
    format!(
        r#"(bodies: [(name: "axle", shape: Point, fixed: true),
                     (name: "wheel", shape: Cylinder(radius: 1, length: 0.1), spin: (0, 0, {spin}))],
            joints: [Hinge(name: "pin", between: ("axle", "wheel"), at: (0, 0, 0), {hinge})], {more})"#
    )
}

/// A crank, a coupler and a rocker, whose four hinges have three conditions too many.
fn four_bar(coupler_end: f64, first_hinge: &str) -> String {
    let bar = |name: &str, [from, to]: [Vec3; 2]| {
        let (middle, way) = ((from + to) / 2.0, to - from);
        format!(
            r#"(name: "{name}", shape: Box(size: ({}, 0.04, 0.04)), position: ({}, {}, 0), rotation: (axis: (0, 0, 1), degrees: {}))"#,
            way.norm(),
            middle.x,
            middle.y,
            way.y.atan2(way.x).to_degrees()
        )
    };
    let (a, b, c, d) = (Vec3::zeros(), vec3(0.3, -0.4, 0.0), vec3(1.3, coupler_end, 0.0), Vec3::x());
    format!(
        r#"(bodies: [(name: "ground", shape: Point, fixed: true), {}, {}, {}],
            joints: [Hinge(between: ("ground", "crank"), at: (0, 0, 0), {first_hinge}), Hinge(between: ("crank", "coupler"), at: (0.3, -0.4, 0)),
                     Hinge(between: ("coupler", "rocker"), at: (1.3, {coupler_end}, 0)), Hinge(between: ("rocker", "ground"), at: (1, 0, 0))])"#,
        bar("crank", [a, b]),
        bar("coupler", [b, c]),
        bar("rocker", [c, d])
    )
}

/// Two bodies in three dimensions, on a slanted hinge and a joint of any kind.
fn arm(joint: &str) -> String {
    format!(
        r#"(bodies: [(name: "pivot", shape: Point, fixed: true),
                     (name: "upper", shape: Box(size: (1, 0.2, 0.3)), position: (0.5, 0, 0)),
                     (name: "lower", shape: Wedge(size: (0.6, 0.3, 0.4)), mass: 2, position: (1.4, 0.1, 0.5))],
            joints: [Hinge(between: ("pivot", "upper"), at: (0, 0, 0), axis: (0.2, 0.5, 1)), {joint}])"#
    )
}

#[test]
fn every_joint_has_the_order_of_every_integrator() {
    let between = r#"between: ("upper", "lower")"#;
    let joints = [
        format!("Hinge({between}, at: (1, 0, 0.2), axis: (1, 1, 0))"),
        format!(r#"Hinge({between}, at: (1, 0, 0.2), axis: (1, 1, 0), motor: "3*sin(5*t)")"#),
        format!("Hinge({between}, at: (1, 0, 0.2), axis: (1, 0, 0), friction: 0.01)"),
        format!("Rail({between}, axis: (1, 0.3, 0))"),
        format!(r#"Rail({between}, axis: (1, 0.3, 0), motor: "t^2")"#),
        format!("Ball({between}, at: (1, 0, 0.2))"),
        format!("Weld({between})"),
        format!("Rod({between}, at: ((1, 0.1, 0), (1.3, 0.2, 0.5)))"),
    ];
    for joint in joints {
        let end = |solver: &str, dt: f64| *run(&arm(&joint), solver, 0.25, dt).body("lower");
        let truth = end("reference", DT);
        for (solver, wanted) in ORDERS.into_iter().filter(|(solver, _)| *solver != "rapier") {
            let error = |dt: f64| {
                (end(solver, dt).position - truth.position).norm()
                    + (end(solver, dt).spin - truth.spin).norm()
            };
            let found = order(1.0 / 256.0, error);
            assert!((found - wanted).abs() < 0.35, "{solver} has the order {found} with {joint}");
        }
    }
}

#[test]
fn hinged_plank_swings_with_its_inertia_about_the_hinge() {
    // From level, the bottom comes after K(1/2)·√(I/mgd).
    let rig = run(&plank("", ""), "rk4", 1.854_074_677_301_372 * (PLANK / G).sqrt(), DT);
    let spin = (2.0 * G / PLANK).sqrt();
    near_vector(rig.body("plank").spin, [0.0, 0.0, -spin], 1e-7);
    near(rig.quantity("pin.angle"), -FRAC_PI_2, 1e-7);
    near_vector(rig.force("plank", "support"), [0.0, 2.0 * G + spin * spin, 0.0], 1e-6);
    near(rig.quantity("pin.force"), 2.0 * G + spin * spin, 1e-6);
}

#[test]
fn hinge_bears_a_quarter_of_a_thin_plank_before_the_first_step() {
    near(
        run(&plank("", ""), "verlet", 0.0, DT).force("plank", "support").y,
        2.0 * G * (1.0 - 0.5 / PLANK),
        1e-9,
    );
}

#[test]
fn limit_stops_a_hinge_dead_and_then_bears_its_torque() {
    let rig = run(&plank("limits: (-30, 10)", ""), "verlet", 2.0, DT);
    near(rig.quantity("pin.angle"), -PI / 6.0, 1e-6);
    near(rig.quantity("pin.torque"), G * (PI / 6.0).cos(), 1e-5);
    near(rig.frame.statistics.lost.impacts, G / 2.0, 1e-3);
}

#[test]
fn friction_stops_a_wheel_at_the_exact_angle() {
    for solver in ["verlet", "rk4", "reference"] {
        let rig = run(&wheel(7.0, "friction: 0.3", ""), solver, 13.0, DT);
        near(rig.quantity("pin.angle"), 0.25 * 49.0 / 0.3, 1e-7);
        near(rig.quantity("wheel.angle"), 0.25 * 49.0 / 0.3, 1e-7);
        near(rig.body("wheel").spin.z, 0.0, 1e-12);
        near(rig.frame.statistics.lost.friction, 0.25 * 49.0, 1e-7);
    }
}

#[test]
fn friction_holds_until_the_instant_that_the_torque_exceeds_it() {
    let text = wheel(0.0, "friction: 0.333", r#"forces: [Torque(torque: (0, 0, "t"))]"#);
    near(run(&text, "rk4", 0.33, DT).body("wheel").spin.z, 0.0, 1e-15);
    near(run(&text, "rk4", 1.0, DT).body("wheel").spin.z, 0.667 * 0.667, 1e-9);
}

#[test]
fn spring_on_a_rough_rail_loses_the_same_distance_in_each_swing() {
    let text = r#"(bodies: [(name: "wall", shape: Point, fixed: true), (name: "cart", shape: Box(size: (0.1, 0.1, 0.1)), position: (1, 0, 0))],
        joints: [Rail(between: ("wall", "cart"), axis: (1, 0, 0), friction: 1.1)], forces: [Potential(energy: "5*x^2")])"#;
    // Each swing is about a point 0.11 short of the middle, so it goes 1, −0.78, 0.56, −0.34, 0.12 and 0.1.
    near_vector(run(text, "rk4", 8.0, DT).body("cart").position, [0.1, 0.0, 0.0], 1e-8);
}

#[test]
fn friction_of_a_seesaw_holds_a_small_load_and_slips_under_a_large_one() {
    let spin = |mass: f64| {
        let text = format!(
            r#"(bodies: [(name: "pivot", shape: Point, fixed: true),
                (name: "plank", shape: Box(size: (2, 0.02, 0.3)), mass: 3, restitution: 0, friction: 1),
                (name: "load", shape: Box(size: (0.02, 0.02, 0.02)), mass: {mass}, position: (0.5, 0.02, 0))],
                joints: [Hinge(between: ("pivot", "plank"), at: (0, 0, 0), friction: 5)])"#
        );
        run(&text, "verlet", 0.1, DT).body("plank").spin.z
    };
    near(spin(1.0), 0.0, 1e-9);
    near(spin(2.0), -0.1 * (G - 5.0) / (1.0001 + 2.0 * 0.2505), 3e-4);
}

#[test]
fn motor_follows_its_formula_across_a_jump_and_its_work_is_booked() {
    let rig = run(&plank(r#"motor: "if(t < 0.701, 2*t, -1)", friction: 0.5"#, ""), "verlet", 1.5, DT);
    near(rig.quantity("pin.angle"), 0.701 * 0.701 - 0.799, 1e-9);
    near(rig.frame.statistics.lost.friction, 0.5 * (0.701 * 0.701 + 0.799), 3e-3);
    near(rig.imbalance(), 0.0, 5e-3);
}

#[test]
fn motor_waits_at_a_limit_until_it_turns_back() {
    let text = wheel(0.0, r#"motor: "sin(t)", limits: (-90, "1/deg")"#, "");
    near(run(&text, "verlet", 3.0, DT).quantity("pin.angle"), 1.0, 1e-9);
    near(run(&text, "verlet", 1.5 * PI, DT).quantity("pin.angle"), 0.0, 1e-5);
}

#[test]
fn bead_on_a_turning_rail_flies_out_as_a_hyperbolic_cosine() {
    let text = r#"(gravity: (0, 0, 0),
        bodies: [(name: "arm", shape: Box(size: (9, 0.1, 0.1)), fixed: true, spin: (0, 0, 2)), (name: "bead", shape: Point, position: (0.1, 0, 0), velocity: (0, 0.2, 0))],
        joints: [Rail(between: ("arm", "bead"), axis: (1, 0, 0))])"#;
    let rig = run(text, "rk4", 1.5, DT);
    near_vector(rig.body("bead").position, vec3(3_f64.cos(), 3_f64.sin(), 0.0) * (0.1 * 3_f64.cosh()), 1e-8);
    near(rig.imbalance(), 0.0, 2e-4);
}

#[test]
fn parallelogram_of_hinges_swings_as_one_pendulum() {
    // Two cranks of 1 kg and 0.5 m carry a coupler that does not turn.
    let (inertia, weight) = (2.0 * (0.2516 / 12.0 + 0.0625) + 0.25, G);
    let rig = run(&four_bar(-0.4, ""), "rk4", 0.3, DT);
    let drop = -rig.body("coupler").position.y / 0.5 - 0.8;
    near(rig.body("crank").spin.z.powi(2), 2.0 * weight * drop / inertia, 1e-7);
    near_vector(rig.body("coupler").spin, [0.0; 3], 1e-8);
    assert!(drop > 0.15 && rig.frame.warnings.is_empty());
}

#[test]
fn closed_loop_keeps_its_energy_and_a_motor_can_turn_it_for_ever() {
    let rig = run(&four_bar(-0.9, ""), "verlet", 60.0, DT);
    assert!(rig.drift() < 2e-4 && rig.frame.warnings.is_empty(), "{}", rig.drift());
    let start = run(&four_bar(-0.9, "motor: \"2*pi\""), "verlet", 0.0, DT);
    let rocker = start.body("rocker").position;
    let rig = start.until(20.0);
    near_vector(rig.body("rocker").position, rocker, 1e-8);
    near(rig.imbalance(), 0.0, 1e-2);
}

#[test]
fn welded_dumbbell_bounces_as_one_body_and_its_halves_do_not_collide() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "low", shape: Sphere(radius: 0.3), position: (0, 0.4, 0), velocity: (0, -1, 0)),
        (name: "high", shape: Sphere(radius: 0.3), position: (0.4, 0.7, 0), velocity: (0, -1, 0))], joints: [Weld(between: ("low", "high"))])"#;
    let (rig, inertia) = (run(text, "verlet", 0.15, DT), 2.0 * (0.036 + 0.0625));
    let impulse = 2.0 / (0.5 + 0.04 / inertia);
    near(rig.body("high").spin.z, -0.2 * impulse / inertia, 1e-9);
    assert!(rig.frame.warnings.is_empty(), "{:?}", rig.frame.warnings);
}

#[test]
fn point_that_is_welded_to_a_plank_weighs_on_it_and_does_not_lock_it() {
    let text = plank("", "")
        .replace("(0.5, 0, 0))]", r#"(0.5, 0, 0)), (name: "weight", shape: Point, position: (1, 0, 0))]"#);
    let text = text.replace("joints: [", r#"joints: [Weld(between: ("plank", "weight")), "#);
    near(run(&text, "rk4", 0.01, DT).body("plank").spin.z, -0.01 * 2.0 * G / (PLANK + 1.0), 1e-7);
}

#[test]
fn top_that_starts_at_the_right_rate_precesses_steadily() {
    let text = r#"(bodies: [(name: "pivot", shape: Point, fixed: true),
        (name: "top", shape: Cylinder(radius: 0.2, length: 0.02), position: (0, 0, 0.1), spin: (0, 0.981, 50), velocity: (0.0981, 0, 0))],
        joints: [Ball(between: ("pivot", "top"), at: (0, 0, 0))])"#;
    near_vector(
        run(text, "reference", 2.0, DT).body("top").position,
        vec3(1.962_f64.sin(), 0.0, 1.962_f64.cos()) / 10.0,
        1e-8,
    );
}

#[test]
fn wheel_with_mass_gives_an_atwood_machine_two_tensions() {
    let text = wheel(0.0, "", "").replace("spin: (0, 0, 0))]", r#"mass: 6), (name: "a", shape: Point, mass: 4, position: (-1, -5, 0)), (name: "b", shape: Point, position: (0.5, -5, 0))]"#);
    let spools = r#"Spool(between: ("a", "wheel"), at: (-1, 0, 0)), Spool(between: ("b", "wheel"), at: (0.5, 0, 0)), "#;
    let (rig, alpha) = (
        run(&text.replace("joints: [", &format!("joints: [{spools}")), "verlet", 1.5, DT),
        3.5 * G / (3.0 + 4.0 + 0.25),
    );
    near(rig.body("wheel").spin.z, 1.5 * alpha, 1e-8);
    near(rig.force("a", "tension").y, 4.0 * (G - alpha), 1e-7);
    near(rig.force("b", "tension").y, G + alpha / 2.0, 1e-7);
}

#[test]
fn ball_that_winds_itself_round_a_post_keeps_its_speed_until_it_runs_into_it() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(name: "post", shape: Cylinder(radius: 0.05, length: 1), fixed: true),
        (name: "ball", shape: Point, position: (0.05, 1, 0), velocity: (-1, 0, 0))], joints: [Spool(between: ("ball", "post"), at: (0.05, 0, 0))])"#;
    // The straight part has ℓ² = 1 − 2·ρ·v·t.
    let mut rig = run(text, "rk4", 7.5, DT);
    near(rig.body("ball").position.norm_squared(), 0.25 + 0.0025, 1e-8);
    near(rig.force("ball", "tension").norm(), 2.0, 1e-7);
    let stop = rig.simulation.run_until(11.0).unwrap_err().to_string();
    assert!(stop.contains("`ball`") && stop.contains("10.0 s"), "{stop}");
}

#[test]
fn joints_that_contradict_each_other_stop_the_run_by_name() {
    let two_motors = wheel(0.0, "motor: 1", "")
        .replace("joints: [", r#"joints: [Hinge(between: ("axle", "wheel"), at: (0, 0, 0), motor: 2), "#);
    let welded = wheel(0.0, r#"motor: "t""#, "")
        .replace("joints: [", r#"joints: [Weld(between: ("axle", "wheel")), "#);
    for text in [two_motors, welded] {
        let stop =
            Rig::try_new(&text, &options("verlet", DT)).and_then(|mut rig| rig.simulation.run_until(1.0));
        assert!(stop.as_ref().is_err_and(|stop| stop.to_string().contains("`wheel`")), "{stop:?}");
    }
}

#[test]
fn joints_that_make_no_sense_are_refused_at_their_place() {
    let cases = [
        (plank("axis: (0, 0, 0)", ""), "direction"),
        (plank("limits: (10, 20)", ""), "starts"),
        (plank("limits: (20, -20)", ""), "smaller"),
        (plank(r#"motor: "plank.wz""#, ""), "plank.wz"),
        (plank("friction: -1", ""), "friction"),
        (plank("", "").replace("Box(size: (1, 0.1, 0.2))", "Point"), "cannot turn"),
        (plank("", "").replace("Hinge", "Spool"), "cylinder"),
        (wheel(0.0, "", "").replace("Hinge", "Spool"), "axis"),
    ];
    for (text, cause) in cases {
        let message = refusal(&text);
        assert!(message.contains(cause) && message.contains("lab.ron:"), "{message}");
    }
}

#[test]
fn turned_hinge_goes_on_from_a_checkpoint_and_keeps_its_limit() {
    let text = wheel(5.0, "limits: (-10, 1000)", "");
    run(&text, "verlet", 2.0, DT).check_resumes_in(run(&text, "verlet", 0.0, DT), 5.0);
    near(
        run(&text, "verlet", 2.0, DT)
            .after(forcelab_sim::Action::Solver("rk4".into()))
            .until(5.0)
            .quantity("pin.angle"),
        1000_f64.to_radians(),
        1e-8,
    );
}

#[test]
fn hinge_beside_a_planar_body_has_no_couple_out_of_the_plane() {
    let lab = plank("", "planar: true").replace("at: (0, 0, 0)", "at: (0, 0, 0.3)");
    let rig = run(&lab, "rk4", 0.2, DT);
    near_vector(rig.frame.joints[0].torques[1], Vec3::zeros(), 1e-9);
}

#[test]
fn motor_that_starts_a_wheel_does_only_the_work_that_the_wheel_gains() {
    for solver in ["verlet", "rk4", "rapier"] {
        let rig = run(&wheel(0.0, "motor: 10", ""), solver, 0.5, DT);
        near(rig.quantity("work"), 25.0, 1e-3);
        near(rig.quantity("lost"), 0.0, 1e-9);
    }
}

#[test]
fn weld_gives_the_bending_moment_at_its_own_point() {
    let lab = r#"(bodies: [(name: "wall", shape: Box(size: (0.1, 1, 1)), fixed: true),
        (name: "beam", shape: Box(size: (2, 0.1, 0.1)), mass: 3, position: (1, 0, 0))],
        joints: [Weld(name: "root", between: ("wall", "beam"), at: (0, 0, 0))])"#;
    near(run(lab, "verlet", 0.5, DT).quantity("root.torque"), 3.0 * G, 1e-9);
}

#[test]
fn hand_leaves_no_torque_behind_when_it_lets_go() {
    let on_screen = Options { is_on_screen: true, ..options("verlet", DT) };
    let rig = Rig::new(&plank("", "gravity: (0, 0, 0)"), &on_screen);
    let body = rig.body("plank").id.to_bits();
    let grip = Grip { body, arm: vec3(0.5, 0.0, 0.0), target: vec3(0.8, 0.6, 0.0) };
    let rig = rig.after(Action::Pull(Some(grip))).until(0.05).after(Action::Pull(None)).until(0.5);
    // The plank coasts, so its hinge gives it only the centripetal force, −m·ω²·r.
    let plank = rig.body("plank");
    assert!(plank.spin.z > 1.0, "{}", plank.spin.z);
    near_vector(rig.force("plank", "support"), -2.0 * plank.spin.z.powi(2) * plank.position, 1e-2);
}
