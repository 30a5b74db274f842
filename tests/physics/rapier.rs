//! What Rapier gets right only if our adapter sets it up well.

use std::f64::consts::TAU;

use forcelab_sdk::Vec3;

use crate::rig::*;

/// Two equal elastic balls, 2 cm wide. The first starts `offset` above the line of the second.
fn balls(speeds: [f64; 2], gap: f64, offset: f64) -> Rig {
    let [first, second] = speeds;
    let lab = format!(
        r#"(gravity: (0, 0, 0), bodies: [
            (name: "a", shape: Sphere(radius: 0.01), position: ({}, {offset}, 0), velocity: ({first}, 0, 0)),
            (name: "b", shape: Sphere(radius: 0.01), velocity: ({second}, 0, 0))])"#,
        -gap
    );
    run(&lab, "rapier", 1.0 / first + 0.03, DT)
}

#[test]
fn small_fast_balls_exchange_their_velocities() {
    for speed in [1.0, 3.0, 10.0, 50.0, 1000.0] {
        for (gap, other) in [0.43, 0.47, 0.51].into_iter().flat_map(|gap| [(gap, 0.0), (gap, -speed)]) {
            let rig = balls([speed, other], gap, 0.0);
            near(rig.body("a").velocity.x, other, 0.01 * speed);
            near(rig.body("b").velocity.x, speed, 0.01 * speed);
        }
    }
}

#[test]
fn fast_ball_strikes_a_resting_one_at_the_right_angle_and_misses_one_that_it_should() {
    for speed in [10.0, 50.0, 1000.0] {
        // The line of centres is at 30°, so the struck ball gets cos² 30° of the speed along x.
        near(balls([speed, 0.0], 0.47, 0.01).body("b").velocity.x, 0.75 * speed, 0.01 * speed);
        assert_eq!(balls([speed, 0.0], 0.47, 0.025).body("b").velocity.norm(), 0.0);
    }
}

#[test]
fn double_pendulum_keeps_its_energy_to_a_fiftieth() {
    assert!(bundled("double-pendulum", "rapier", 1, &[]).until(40.0).drift() < 0.02);
}

#[test]
fn friction_arrows_of_a_stack_add_up_to_mass_times_acceleration_as_it_comes_to_rest() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "a", shape: Box(size: (2, 0.2, 1)), position: (0, 0.1, 0), velocity: (0.5, 0, 0), friction: 0.3, restitution: 0),
        (name: "b", shape: Box(size: (1, 0.1, 0.5)), position: (0, 0.25, 0), friction: 0.3, restitution: 0),
        (name: "c", shape: Box(size: (0.4, 0.1, 0.4)), position: (0, 0.35, 0), friction: 0.3, restitution: 0)])"#;
    let mut rig = run(lab, "rapier", 0.0, DT);
    for step in 1..40 {
        let before = ["a", "b", "c"].map(|name| (name, rig.body(name).velocity.x));
        rig = rig.until(f64::from(step) * DT);
        for (name, before) in before {
            let (body, net) = (rig.body(name), rig.force(name, "friction") + rig.force(name, "normal"));
            near(net.x, body.mass * (body.velocity.x - before) / DT, 1e-6);
        }
    }
}

#[test]
fn box_that_slides_askew_keeps_its_direction_and_slows_at_mu_g() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "a", shape: Box(size: (0.4, 0.2, 0.4)), position: (0, 0.1, 0), velocity: (4, 0, 3), friction: 0.3, restitution: 0)])"#;
    let speed = 5.0 - 0.3 * G;
    near_vector(run(lab, "rapier", 1.0, DT).body("a").velocity, [0.8 * speed, 0.0, 0.6 * speed], 1e-3);
}

const FLOORS: [&str; 3] = [
    "Plane(normal: (0, 1, 0))",
    "Box(size: (9, 1, 9)), position: (0, -0.5, 0), fixed: true",
    "Ground(hole: 0.3), position: (0, 0, 3)",
];

fn on_floor(floor: &str, body: &str) -> String {
    format!(r#"(bodies: [(shape: {floor}, friction: 0.5, restitution: 0), (name: "it", {body})])"#)
}

#[test]
fn sliding_hoop_and_disc_end_up_rolling_on_every_floor() {
    for (floor, factor) in FLOORS.into_iter().flat_map(|floor| [(floor, 0.5), (floor, 1.0)]) {
        let body = format!(
            "shape: Cylinder(radius: 0.1, length: 0.2), inertia_factor: {factor}, position: (0, 0.1, 0), velocity: (1.5, 0, 0)"
        );
        let (rig, speed) = (run(&on_floor(floor, &body), "rapier", 1.0, DT), 1.5 / (1.0 + factor));
        near(rig.body("it").velocity.x, speed, 0.01);
        near_vector(rig.body("it").spin, [0.0, 0.0, -speed / 0.1], 0.1);
    }
}

#[test]
fn prism_with_many_sides_settles_upright_on_every_floor() {
    for (floor, sides) in FLOORS.into_iter().flat_map(|floor| [5, 6, 32].map(|sides| (floor, sides))) {
        let corner = |number: i32| {
            let (sine, cosine) = (TAU * f64::from(number) / f64::from(sides)).sin_cos();
            format!("({0}, -0.15, {1}), ({0}, 0.15, {1}),", 0.2 * cosine, 0.2 * sine)
        };
        let body = format!(
            "shape: Hull(points: [{}]), position: (0, 0.2, 0), rotation: (axis: (1, 0, 0.3), degrees: 10)",
            (0..sides).map(corner).collect::<String>()
        );
        let rig = run(&on_floor(floor, &body), "rapier", 3.0, DT);
        near(rig.body("it").position.y, 0.15, 1e-3);
        near_vector(rig.body("it").rotation * Vec3::y(), Vec3::y(), 2e-3);
    }
}

#[test]
fn wedge_and_cylinder_fall_through_a_hole() {
    for shape in ["Wedge(size: (0.2, 0.15, 0.2))", "Cylinder(radius: 0.05, length: 0.2)"] {
        let body = format!("shape: {shape}, position: (0.27, 0.05, 3), velocity: (-0.5, 0, 0)");
        assert!(run(&on_floor(FLOORS[2], &body), "rapier", 2.0, DT).body("it").position.y < -2.0, "{shape}");
    }
}

#[test]
fn smooth_wedge_recoils_from_the_block_that_slides_down_it() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "wedge", shape: Wedge(size: (0.9, 0.9, 1)), mass: 3, position: (0, 0.3, 0), restitution: 0),
        (shape: Box(size: (0.1, 0.1, 0.1)), position: (0, "0.6 + 0.05*sqrt(2)", 0), rotation: (axis: (0, 0, 1), degrees: 45))])"#;
    // The wedge gains m·g·sin θ·cos θ / (M + m·sin²θ) each second.
    near(run(lab, "rapier", 0.3, DT).body("wedge").velocity.x, -0.3 * G * 0.5 / 3.5, 1e-3);
}

#[test]
fn tumbling_wedge_and_cylinder_keep_their_angular_momentum() {
    for shape in ["Wedge(size: (0.6, 0.3, 0.2))", "Cylinder(radius: 0.3, length: 0.1)"] {
        let lab = format!(r#"(gravity: (0, 0, 0), bodies: [(name: "it", shape: {shape}, spin: (1, 2, 3))])"#);
        let [start, end] = [0.0, 2.0].map(|time| run(&lab, "rapier", time, DT).body("it").spin_momentum());
        near_vector(end, start, 5e-3 * start.norm());
    }
}

#[test]
fn torque_that_depends_on_the_angle_makes_a_torsion_pendulum() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(name: "disc", shape: Cylinder(radius: 1, length: 0.1), spin: (0, 0, 30))],
        forces: [Torque(torque: (0, 0, "-4.5*angle"))])"#;
    near(run(lab, "rapier", 2.5, DT).quantity("disc.angle"), 10.0 * 7.5_f64.sin(), 1e-3);
}

#[test]
fn planar_bodies_have_their_friction_and_stay_in_their_plane() {
    let lab = r#"(planar: true, gravity: (0, -9.81, 2), bodies: [(shape: Plane(normal: (0, 1, 0)), friction: 0.3, restitution: 0),
        (name: "box", shape: Box(size: (0.4, 0.1, 0.2)), position: (0, 0.05, 1), velocity: (4, 0, 0)),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0, 0.1, 0), velocity: (1.4, 0, 0))])"#;
    let rig = run(lab, "rapier", 1.0, DT);
    near_vector(rig.body("box").velocity, [4.0 - 0.3 * G, 0.0, 0.0], 1e-3);
    near_vector(rig.body("ball").velocity, [1.0, 0.0, 0.0], 1e-2);
    assert_eq!((rig.body("box").position.z, rig.body("box").spin.xy().norm()), (1.0, 0.0));
}

#[test]
fn planar_block_is_carried_by_the_friction_of_the_one_below() {
    for below in ["", "friction: 1,"] {
        let lab = format!(
            r#"(planar: true, forces: [Push(on: "below", force: (15, 0, 0))], bodies: [
                (name: "above", shape: Box(size: (0.4, 0.2, 0.3)), mass: 2, position: (0.3, 0.3, 0), friction: 0.4, restitution: 0),
                (name: "below", shape: Box(size: (1, 0.2, 0.4)), mass: 3, {below} position: (0, 0.1, 0)),
                (shape: Plane(normal: (0, 1, 0)), friction: 0, restitution: 0)])"#
        );
        near(run(&lab, "rapier", 1.0, DT).body("above").velocity.x, 15.0 / 5.0, 1e-3);
    }
}

#[test]
fn planar_box_slides_down_a_rough_slope_as_any_other_does() {
    let lab = r#"(planar: true, bodies: [(name: "ramp", shape: Plane(normal: (0.6, 0.8, 0)), friction: 0.3, restitution: 0),
        (name: "box", shape: Box(size: (0.4, 0.1, 0.2)), on: "ramp")])"#;
    near(run(lab, "rapier", 1.0, DT).body("box").velocity.norm(), G * (0.6 - 0.3 * 0.8), 1e-3);
}

#[test]
fn planar_body_that_lies_askew_turns_with_its_inertia_about_z() {
    let lab = r#"(planar: true, gravity: (0, 0, 0), forces: [Torque(torque: (5, 0, 1))],
        bodies: [(name: "it", shape: Box(size: (1, 2, 3)), mass: 12, rotation: (axis: (1, 0, 0), degrees: 45))])"#;
    let it = *run(lab, "rapier", 3.0, DT).body("it");
    near_vector(it.spin, [0.0, 0.0, 3.0 / ((10.0 + 5.0) / 2.0)], 1e-9);
    near((it.rotation * Vec3::z()).z, 0.5_f64.sqrt(), 1e-12);
}

#[test]
fn rising_plane_presses_with_m_times_g_plus_a_and_does_the_work() {
    let lab = on_floor(
        r#"Plane(normal: (0, 1, 0)), motion: (0, "t^2", 0)"#,
        "shape: Box(size: (0.2, 0.2, 0.2)), mass: 5, position: (0, 0.1, 0)",
    );
    let rig = run(&lab, "rapier", 2.0, DT);
    near(rig.body("it").position.y, 4.1, 1e-3);
    near(rig.force("it", "normal").y, 5.0 * (G + 2.0), 1e-3);
    near(rig.frame.statistics.work, 5.0 * (G + 2.0) * 4.0, 0.1);
    assert_eq!(rig.frame.statistics.impacts, 0);
}

#[test]
fn turntable_carries_a_coin_round_by_friction() {
    let lab = on_floor(
        "Cylinder(radius: 1, length: 0.1), position: (0, -0.05, 0), rotation: (axis: (1, 0, 0), degrees: 90), fixed: true, spin: (0, 2, 0)",
        "shape: Box(size: (0.1, 0.02, 0.1)), position: (0.5, 0.01, 0), velocity: (0, 0, -1), spin: (0, 2, 0)",
    );
    let rig = run(&lab, "rapier", 1.0, DT);
    near_vector(rig.body("it").position, [0.5 * 2_f64.cos(), 0.01, -0.5 * 2_f64.sin()], 5e-3);
    near(rig.force("it", "friction").norm(), 2.0, 0.05);
}

#[test]
fn driven_bat_sends_a_ball_off_at_twice_its_speed_in_one_impact() {
    for (speed, shape) in [1.0, 300.0]
        .into_iter()
        .flat_map(|speed| ["Box(size: (0.01, 1, 1))", "Plane(normal: (1, 0, 0))"].map(|shape| (speed, shape)))
    {
        let lab = format!(
            r#"(gravity: (0, 0, 0), bodies: [(shape: {shape}, fixed: true, velocity: ({speed}, 0, 0)),
                (name: "ball", shape: Sphere(radius: 0.02), position: (0.47, 0, 0))])"#
        );
        let rig = run(&lab, "rapier", 1.0, DT);
        near_vector(rig.body("ball").velocity, [2.0 * speed, 0.0, 0.0], 0.01 * speed);
        near(rig.frame.statistics.work, 2.0 * speed * speed, 0.02 * speed * speed);
        assert_eq!(rig.frame.statistics.impacts, 1);
    }
}
