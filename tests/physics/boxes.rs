//! Boxes: tumbling, landing, sliding, tipping and stacking.

use forcelab_sdk::{Rotation, Vec3, vec3};

use crate::rig::*;

/// A symmetric top turns about L at |L|/I₁, and about its own axis at ω₃·(1 − I₃/I₁).
#[test]
fn each_method_tumbles_a_box_at_its_order() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(name: "box", shape: Box(size: (1, 1, 2)), mass: 12, spin: (2, 0, 3))])"#;
    let exact = Rotation::from_scaled_axis(vec3(5.0 * 2.0, 0.0, 2.0 * 3.0) / 5.0)
        * Rotation::from_scaled_axis(Vec3::z() * 3.0 * (1.0 - 2.0 / 5.0));
    let error = |solver, dt| (run(lab, solver, 1.0, dt).body("box").rotation / exact).imag().norm();
    for (solver, wanted) in ORDERS {
        // Free tumbling is all drift, which is second order, so symplectic Euler gains one.
        let wanted = if solver == "symplectic-euler" { 2.0 } else { wanted };
        let measured = order(0.01, |dt| error(solver, dt));
        assert!((measured - wanted).abs() < 0.2, "{solver} has order {measured}");
    }
    assert!(error("reference", 1.0) < 1e-12);
}

#[test]
fn cube_dropped_flat_comes_back_flat_from_a_plane_or_a_box() {
    for floor in [
        "shape: Plane(normal: (0, 1, 0))",
        "shape: Box(size: (3, 1, 3)), position: (0.3, -0.5, 0), fixed: true",
    ] {
        let lab = format!(
            r#"(bodies: [({floor}), (name: "cube", shape: Box(size: (0.5, 0.5, 0.5)), position: (0, 1.25, 0))])"#
        );
        let rig = run(&lab, "verlet", 2.0 * (2.0 / G).sqrt(), DT);
        near_vector(rig.body("cube").position, [0.0, 1.25, 0.0], 1e-9);
        near_vector(rig.body("cube").spin, [0.0; 3], 1e-9);
    }
}

/// The impulse is (1 + e)·u / (1/m₁ + 1/m₂ + d²/I), for an impact at d from the centre.
#[test]
fn ball_spins_a_bar_that_it_strikes_off_centre() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(name: "bar", shape: Box(size: (0.2, 2, 0.2)), mass: 3),
        (name: "ball", shape: Sphere(radius: 0.1), position: (-1, 0.7, 0), velocity: (4, 0, 0), mass: 0.5, restitution: 0.8)])"#;
    let inertia = 3.0 * 4.04 / 12.0;
    let impulse = 1.8 * 4.0 / (2.0 + 1.0 / 3.0 + 0.49 / inertia);
    let rig = run(lab, "verlet", 0.23, DT);
    near_vector(rig.body("bar").spin, [0.0, 0.0, -0.7 * impulse / inertia], 1e-10);
    near(rig.body("ball").velocity.x, 4.0 - 2.0 * impulse, 1e-10);
}

#[test]
fn fast_box_does_not_pass_through_a_thin_one() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Box(size: (0.002, 1, 1)), fixed: true),
        (name: "slug", shape: Box(size: (0.008, 0.01, 0.01)), position: (-3.005, 0, 0), velocity: (900, 0, 0))])"#;
    near(run(lab, "verlet", 0.1, 1.0 / 60.0).body("slug").position.x, -0.005 - 87.0, 1e-7);
}

#[test]
fn block_on_a_skew_slope_slides_straight_down_it_or_holds() {
    let lab = |friction: f64| {
        format!(
            r#"(gravity: (3, -10, 4), bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))),
        (name: "block", shape: Box(size: (1, 0.2, 1)), mass: 2, on: "floor", friction: {friction}, restitution: 0)])"#
        )
    };
    for (solver, tolerance) in [("verlet", 1e-5), ("rapier", 0.05)] {
        near_vector(run(&lab(0.3), solver, 2.0, DT).body("block").velocity, [2.4, 0.0, 3.2], tolerance);
        let held = run(&lab(0.7), solver, 5.0, DT);
        near_vector(held.body("block").position, [0.0, 0.1, 0.0], tolerance);
        near_vector(held.force("block", "friction"), [-6.0, 0.0, -8.0], tolerance);
    }
}

/// The block tips when tan θ passes its width over its height, here at 26.6°.
#[test]
fn tall_block_tips_only_past_its_angle() {
    let tilt = |degrees: f64| {
        let lab = format!(
            r#"(gravity: ("9.81*sin({degrees}*deg)", "-9.81*cos({degrees}*deg)", 0), bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))),
            (name: "block", shape: Box(size: (0.5, 1, 0.5)), on: "floor", friction: 2, restitution: 0)])"#
        );
        run(&lab, "verlet", 2.0, DT).body("block").rotation.angle()
    };
    assert!(tilt(26.0) < 1e-6 && tilt(27.5) > 1.0);
}

#[test]
fn static_friction_holds_right_up_to_its_limit() {
    for (push, acceleration) in [(0.495, 0.0), (0.505, (0.505 - 0.3) * G)] {
        let lab = format!(
            r#"(forces: [Push(on: "cube", force: ("{push}*9.81", 0, 0))], bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))),
            (name: "cube", shape: Box(size: (0.2, 0.2, 0.2)), on: "floor", friction: 0.3, static_friction: 0.5, restitution: 0)])"#
        );
        near(run(&lab, "verlet", 1.0, DT).body("cube").velocity.x, acceleration, 1e-4 + 0.01 * acceleration);
    }
}

/// The box straddles the seam from x = −0.1 to 0.1, so its stopping distance is known only to within 0.1 m.
#[test]
fn box_slides_across_the_seam_between_flush_tiles() {
    let lab = |friction: f64| {
        format!(
            r#"(bodies: [(shape: Box(size: (10, 1, 2)), position: (-5, -0.5, 0), fixed: true, friction: 0),
        (shape: Box(size: (10, 1, 2)), position: (5, -0.5, 0), fixed: true, friction: {friction}),
        (name: "box", shape: Box(size: (0.2, 0.1, 0.2)), position: (-1, 0.05, 0), velocity: (2, 0, 0))])"#
        )
    };
    near_vector(run(&lab(0.0), "verlet", 2.0, DT).body("box").position, [3.0, 0.05, 0.0], 1e-4);
    near(run(&lab(0.1), "verlet", 4.0, DT).body("box").position.x, 4.0 / (2.0 * 0.1 * G), 0.1);
}

#[test]
fn light_box_bears_one_a_thousand_times_heavier() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "light", shape: Box(size: (0.2, 0.2, 0.2)), position: (0, 0.1, 0), friction: 0.5, restitution: 0),
        (name: "heavy", shape: Box(size: (0.2, 0.2, 0.2)), position: (0, 0.3, 0), mass: 1000, friction: 0.5, restitution: 0)])"#;
    let rig = run(lab, "verlet", 1.0, DT);
    near_vector(rig.body("light").position, [0.0, 0.1, 0.0], 1e-4);
    near_vector(rig.force("heavy", "normal"), [0.0, 1000.0 * G, 0.0], 1.0);
}

#[test]
fn box_that_pivots_on_its_edge_keeps_its_energy() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))), (name: "cube", shape: Box(size: (1, 1, 1)), friction: 2, restitution: 0,
        rotation: (axis: (0, 0, 1), degrees: 40), position: (0, "sin(85*deg)/sqrt(2)", 0))])"#;
    let rig = run(lab, "verlet", 0.7, DT);
    assert!(rig.body("cube").spin.norm() > 0.8 && rig.drift() < 1e-4, "{}", rig.drift());
}

#[test]
fn thrown_dice_come_to_rest_on_a_face() {
    for (floor, spin) in [
        "shape: Plane(normal: (0, 1, 0))",
        "shape: Box(size: (30, 1, 30)), position: (0, -0.5, 0), fixed: true",
    ]
    .into_iter()
    .flat_map(|floor| (1..6).map(move |n| (floor, 3 * n)))
    {
        let lab = format!(
            r#"(bodies: [({floor}), (name: "die", shape: Box(size: (0.2, 0.2, 0.2)), position: (0, 1, 0),
            velocity: (1, 0, 0.5), spin: ({spin}, 2, 7), restitution: 0.5, friction: 0.5)])"#
        );
        let rig = run(&lab, "verlet", 5.0, DT);
        near(rig.body("die").position.y, 0.1, 1e-4);
        assert!(rig.frame.totals.kinetic < 1e-12, "{floor}, {spin}: {}", rig.frame.totals.kinetic);
    }
}

#[test]
fn stack_of_ten_stands_and_the_floor_bears_it_all() {
    let cube = |n: i32| {
        format!(
            r#"(name: "box{n}", shape: Box(size: (0.5, 0.5, 0.5)), position: ({}, {}, 0), friction: 0.5, restitution: 0),"#,
            0.02 * f64::from(n % 2),
            0.25 + 0.5 * f64::from(n)
        )
    };
    let rig = run(
        &format!(
            r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))), {}])"#,
            (0..10).map(cube).collect::<String>()
        ),
        "verlet",
        8.0,
        DT,
    );
    near_vector(rig.body("box9").position, [0.02, 4.75, 0.0], 2e-3);
    let on_floor = rig.frame.contacts.iter().filter(|contact| contact.fixed.contains(&true));
    near(on_floor.map(|contact| contact.force.y.abs()).sum(), 10.0 * G, 0.01 * G);
}
