//! What Rapier gets right only if our adapter sets it up well.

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
