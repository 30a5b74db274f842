//! Bodies that are driven, planar scenes, and chains.

use std::f64::consts::PI;

use forcelab_sdk::{Vec3, vec3};

use crate::rig::*;

#[test]
fn floor_of_a_lift_pushes_with_more_than_the_weight_from_the_start() {
    let text = r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0)), motion: (0, "1.5*t^2", 0), restitution: 0),
        (name: "load", shape: Box(size: (0.2, 0.2, 0.2)), mass: 10, on: "floor")])"#;
    for time in [0.0, 2.0] {
        let rig = run(text, "verlet", time, DT);
        near_vector(rig.force("load", "normal"), [0.0, 10.0 * (G + 3.0), 0.0], 1e-6);
        near(rig.frame.statistics.work, 10.0 * (G + 3.0) * 1.5 * time * time, 1e-5);
        near_vector(rig.body("floor").velocity, [0.0, 3.0 * time, 0.0], 1e-12);
    }
}

#[test]
fn belt_loses_half_of_its_work_to_friction_under_one_box_and_under_a_crowd() {
    for side in [1, 6] {
        let boxes = (0..side * side).map(|n| {
            format!(
                r#"(shape: Box(size: (0.2, 0.1, 0.2)), position: ({}, 0, {}), on: "belt", restitution: 0)"#,
                0.201 * f64::from(n % side),
                0.201 * f64::from(n / side)
            )
        });
        let text = format!(
            r#"(bodies: [(name: "belt", shape: Plane(normal: (0, 1, 0)), velocity: (2, 0, 0), friction: 0.4), {}])"#,
            Vec::from_iter(boxes).join(",")
        );
        let (rig, mass) = (run(&text, "verlet", 1.0, DT), f64::from(side * side));
        near_vector(rig.frame.totals.momentum / mass, [2.0, 0.0, 0.0], 1e-6);
        near(rig.frame.statistics.work / mass, 4.0, 1e-5);
        near(rig.frame.statistics.lost.total() / mass, 2.0, 1e-4);
    }
}

#[test]
fn coin_rides_a_turntable_until_friction_cannot_hold_it() {
    let radius_after = |spin: f64| {
        let text = format!(
            r#"(bodies: [(shape: Cylinder(radius: 2, length: 0.1), rotation: (axis: (1, 0, 0), degrees: 90), position: (0, -0.05, 0), fixed: true, spin: (0, {spin}, 0), friction: 0.4, restitution: 0),
                (name: "coin", shape: Box(size: (0.02, 0.004, 0.02)), position: (0.5, 0.002, 0), velocity: (0, 0, {}), spin: (0, {spin}, 0))])"#,
            -0.5 * spin
        );
        let rig = run(&text, "verlet", 3.0, DT);
        (rig.body("coin").position.xz().norm(), rig.force("coin", "friction").norm())
    };
    // It holds while ω²·r < μ·g, which is up to 2.80 rad/s.
    let (radius, friction) = radius_after(2.75);
    near(radius, 0.5, 2e-4);
    near(friction, 2.75 * 2.75 * 0.5, 5e-3);
    assert!(radius_after(2.85).0 > 0.6);
}

#[test]
fn friction_on_a_round_coin_stays_steady_as_it_goes_round() {
    let text = r#"(bodies: [(shape: Cylinder(radius: 0.2, length: 0.01), fixed: true, spin: (0, 1, 0), position: (0, -0.005, 0), rotation: (axis: (1, 0, 0), degrees: 90), restitution: 0),
        (name: "coin", shape: Cylinder(radius: 0.012, length: 0.002), friction: 0.6, position: (0.1, 0.001, 0), rotation: (axis: (1, 0, 0), degrees: 90), velocity: (0, 0, -0.1), spin: (0, 1, 0))])"#;
    let mut rig = run(text, "verlet", 0.0, DT);
    for steps in (1..60).map(|look| 41 * look) {
        rig = rig.until(f64::from(steps) * DT);
        near(rig.force("coin", "friction").norm(), 0.1, 1e-3);
    }
}

#[test]
fn bat_gives_a_ball_twice_its_own_speed_at_the_exact_time() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(name: "bat", shape: Box(size: (0.2, 1, 1)), motion: ("sin(3*t)", 0, 0)),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0.8, 0, 0))])"#;
    let (rig, speed) = (run(text, "verlet", 1.0, DT), 2.0 * 3.0 * 0.8);
    near(rig.body("ball").position.x, 0.8 + speed * (1.0 - 0.6_f64.asin() / 3.0), 1e-9);
    near(rig.frame.statistics.work, speed * speed / 2.0, 1e-9);
}

#[test]
fn paddle_that_turns_hits_a_ball_with_the_speed_of_its_blade() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(shape: Box(size: (4, 0.2, 1)), fixed: true, spin: (0, 0, 5)),
        (name: "ball", shape: Sphere(radius: 0.4), position: (0, 1.3, 0))])"#;
    near(run(text, "verlet", 0.3, DT).body("ball").velocity.norm(), 2.0 * 5.0 * 1.2, 1e-8);
}

#[test]
fn pendulum_on_a_shaken_pivot_has_the_order_of_every_integrator() {
    let text = r#"(bodies: [(name: "hand", shape: Point, motion: ("0.2*(1 - cos(5*t))", "t^3", 0)), (name: "bob", shape: Point, position: (0.6, -0.8, 0)),
        (name: "tail", shape: Point, position: (0, -2, 0))], joints: [Rod(between: ("hand", "bob"))], forces: [Spring(between: ("hand", "tail"), stiffness: 30, damping: 1)])"#;
    let end = |solver: &str, dt: f64| {
        let rig = run(text, solver, 0.5, dt);
        rig.body("bob").position + rig.body("tail").position
    };
    let truth = end("reference", DT);
    for (solver, wanted) in ORDERS.into_iter().filter(|(solver, _)| *solver != "rapier") {
        near(order(1.0 / 256.0, |dt| (end(solver, dt) - truth).norm()), wanted, 0.3);
    }
    near(run(text, "rk4", 2.0, DT).imbalance(), 0.0, 5e-3);
}

#[test]
fn hand_that_pulls_a_slack_rope_taut_loses_half_of_its_work() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(name: "hand", shape: Point, fixed: true, position: (0.5, 0, 0), velocity: (2, 0, 0)), (name: "sled", shape: Point, mass: 3)],
        joints: [Rope(between: ("hand", "sled"), length: 1.01)])"#;
    let rig = run(text, "verlet", 1.0, DT);
    near(rig.body("sled").position.x, 2.5 - 1.01, 1e-9);
    near(rig.frame.statistics.work, 12.0, 1e-9);
    near(rig.frame.statistics.lost.impacts, 6.0, 1e-9);
    run(text, "verlet", 0.1, DT).check_resumes_in(run(text, "verlet", 0.0, DT), 1.0);
}

#[test]
fn shaken_heap_stays_in_its_box_and_its_books_balance() {
    let walls = ["(0, 1, 0)", "(1, 0, 0)", "(0, 0, 1)"]
        .map(|normal| format!(r#"(shape: Plane(normal: {normal}), motion: (0, "0.02*(1 - cos(30*t))", 0))"#));
    let text = format!(
        r#"(gravity: (-3, -9, -3), bodies: [{}], regions: [(count: 60, center: (0.4, 0.4, 0.4), size: (0.7, 0.7, 0.7), body: (shape: Sphere(radius: 0.06), restitution: 0.3, friction: 0.3))])"#,
        walls.join(",")
    );
    let rig = run(&text, "verlet", 3.0, DT);
    assert!(deepest_overlap(&rig) < 0.006 && rig.frame.statistics.work > 10.0);
    near(rig.imbalance() / rig.frame.statistics.lost.total(), 0.0, 0.02);
}

#[test]
fn motion_that_is_not_finite_or_jumps_stops_the_run_by_name() {
    for (motion, time) in [("sqrt(0.5 - t)", "0.49"), ("floor(t)", "0.99")] {
        let text = format!(
            r#"(bodies: [(name: "hand", shape: Point, motion: ("{motion}", 0, 0)), (shape: Point)])"#
        );
        let stop = run(&text, "verlet", 0.0, DT).simulation.run_until(2.0).unwrap_err().to_string();
        assert!(stop.contains("`hand`") && stop.contains(time), "{stop}");
    }
    assert!(refusal(r#"(bodies: [(name: "a", shape: Point, motion: ("a.x", 0, 0))])"#).contains("a.x"));
}

#[test]
fn planar_bodies_keep_their_z_whatever_pushes_them_out_of_it() {
    let text = r#"(planar: true, gravity: (0, -9.81, 4), bodies: [(shape: Plane(normal: (0, 0.8, 0.6)), position: (0, -1, 0), friction: 0.5, restitution: 0.5),
        (name: "a", shape: Wedge(size: (0.5, 0.4, 0.3)), position: (0, 1, 0.1), spin: (0, 0, 3), rotation: (axis: (1, 2, 3), degrees: 50)),
        (name: "b", shape: Sphere(radius: 0.2), position: (0.1, 2, 0))])"#;
    let start = run(text, "verlet", 0.0, DT);
    let axis = start.body("a").rotation.inverse() * Vec3::z();
    let rig = start.until(4.0);
    assert_eq!([rig.body("a").position.z, rig.body("b").position.z], [0.1, 0.0]);
    near_vector(rig.body("a").rotation * axis, Vec3::z(), 1e-12);
    assert!(deepest_overlap(&rig) < 1e-3 && rig.body("a").position.y < 0.0);
    near(rig.imbalance(), 0.0, 0.02);
    assert!(refusal(&text.replace("spin: (0, 0, 3)", "spin: (1, 0, 3)")).contains("planar"));
}

#[test]
fn planar_blow_off_the_plane_of_the_centres_is_that_of_two_discs() {
    // Seen along z the two balls touch 0.8 apart, and meet head on.
    let text = r#"(planar: true, gravity: (0, 0, 0), bodies: [(name: "a", shape: Sphere(radius: 0.5), position: (-2, 0, 0.6), velocity: (1, 0, 0)), (name: "b", shape: Sphere(radius: 0.5))])"#;
    let rig = run(text, "verlet", 2.0, DT);
    near_vector(rig.body("a").position, [-0.8, 0.0, 0.6], 1e-9);
    near_vector(rig.body("b").position, [0.8, 0.0, 0.0], 1e-9);
}

#[test]
fn chain_of_springs_between_two_walls_has_its_normal_mode() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(name: "left", shape: Point, fixed: true), (name: "right", shape: Point, fixed: true, position: (4, 0, 0))],
        chains: [(count: 3, from: "left", to: "right", body: (name: "bead", shape: Point), link: Spring(stiffness: 9, length: 0))],
        forces: [Push(force: (0, "sin(pi*x/4)", 0))])"#;
    // A steady push in the shape of the first mode swings it out to twice its static height.
    let rate = 6.0 * (PI / 8.0).sin();
    let rig = run(text, "rk4", PI / rate, DT);
    near_vector(rig.body("bead2").position, [2.0, 2.0 / (rate * rate), 0.0], 1e-8);
}

#[test]
fn chain_between_two_points_has_a_body_at_each() {
    for link in ["Rod", "Rope", "Rod(length: 0.5)"] {
        let rig = run(
            &format!(
                r#"(chains: [(count: 5, from: (1, 0, 0), to: (1, 2, 0), body: (name: "bead", shape: Point), link: {link})])"#
            ),
            "verlet",
            0.0,
            DT,
        );
        near_vector(rig.body("bead4").position, vec3(1.0, 1.5, 0.0), 1e-12);
        assert_eq!((rig.frame.moving.len(), rig.frame.joints.len()), (5, 4));
    }
    let chain = |count: &str| {
        refusal(&format!(
            "(chains: [(count: {count}, from: (0, 0, 0), to: (1, 0, 0), body: (shape: Point), link: Rod)])"
        ))
    };
    assert!(chain("1").contains("two") && chain("2.5").contains("whole") && chain("1e9").contains("200"));
}

#[test]
fn driven_body_has_the_acceleration_of_its_formula() {
    let lab = r#"(bodies: [(name: "lift", shape: Box(size: (1, 0.2, 1)), motion: (0, "t^2 + t^3", 0))])"#;
    for time in [0.0, 0.5] {
        near(run(lab, "verlet", time, DT).quantity("lift.ay"), 2.0 + 6.0 * time, 1e-12);
    }
}
