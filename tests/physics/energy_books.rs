//! Energy by its kinds, and the other quantities that can be plotted.

use crate::rig::*;

#[test]
fn friction_takes_its_force_times_the_distance_slid() {
    let text = r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0)), restitution: 0),
        (name: "block", shape: Box(size: (1, 0.2, 1)), on: "floor", mass: 2, velocity: (3, 0, 0), friction: 0.25)])"#;
    for (solver, tolerance) in [("verlet", 1e-6), ("rapier", 0.05)] {
        let sliding = run(text, solver, 0.5, DT);
        let slid = 3.0 * 0.5 - 0.25 * G * 0.5 * 0.5 / 2.0;
        near(sliding.quantity("lost.friction"), 0.25 * 2.0 * G * slid, tolerance);
        near(sliding.quantity("block.friction_x"), -0.25 * 2.0 * G, tolerance);
        near(sliding.quantity("block.acceleration"), 0.25 * G, tolerance);
        near(sliding.until(3.0).quantity("lost"), 9.0, tolerance.max(1e-3));
    }
}

#[test]
fn ball_that_skids_into_rolling_loses_two_sevenths_and_then_no_more() {
    let text = r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0)), restitution: 0),
        (name: "ball", shape: Sphere(radius: 0.1), on: "floor", mass: 2, velocity: (7, 0, 0), friction: 0.5)])"#;
    let rig = run(text, "verlet", 4.0, DT);
    near(rig.quantity("lost.friction"), 14.0, 0.01);
    near(rig.quantity("rotational"), 10.0, 1e-6);
    near(rig.quantity("ball.px"), 10.0, 1e-6);
}

#[test]
fn bounce_takes_one_less_the_restitution_squared() {
    let text = r#"(bodies: [(shape: Plane(normal: (0, 1, 0)), position: (0, -0.1, 0), restitution: 0.6),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0, 2, 0))])"#;
    let rig = run(text, "verlet", 1.0, DT);
    near(rig.quantity("lost.impacts"), (1.0 - 0.36) * 2.0 * G, 1e-9);
    near(rig.until(5.0).quantity("lost"), 2.0 * G, 1e-4);
}

#[test]
fn drag_and_dampers_are_booked_and_potentials_are_kept_apart() {
    let text = r#"(forces: [Spring(between: ("hook", "bob"), stiffness: 30, length: 1, damping: 0.4), Drag(quadratic: 0.3)],
        bodies: [(name: "hook", shape: Point, fixed: true), (name: "bob", shape: Point, position: (1, 0, 0))])"#;
    let rig = run(text, "rk4", 3.0, DT);
    let place = rig.body("bob").position;
    near(rig.quantity("potential.gravity"), G * place.y, 1e-12);
    near(rig.quantity("potential.spring"), 15.0 * (place.norm() - 1.0).powi(2), 1e-12);
    assert!(rig.quantity("lost.drag") > 5.0);
    near(rig.quantity("energy + lost"), 0.0, 1e-4);
}

#[test]
fn solvers_own_error_is_not_called_a_loss() {
    let rig = bundled("pendulum", "backward-euler", 1, &[]).until(10.0);
    assert!(rig.frame.statistics.max_drift > 0.1);
    assert_eq!(rig.quantity("lost"), 0.0);
}

#[test]
fn rounding_error_reads_as_zero_but_the_weakest_real_pull_does_not() {
    let held = bundled("lesson-4-energy", "verlet", 1, &[("friction", "0.6")]).until(5.0);
    let shown = held.simulation.description().show_readouts(&held.frame, 4);
    assert_eq!(shown.iter().map(|(_, value, _)| value).collect::<Vec<_>>(), ["0 m/s", "0 J", "0 m"]);

    let text = r#"(gravity: (0, 0, 0), forces: [Gravitation()], readouts: [(name: "speed", value: "a.speed", unit: "m/s")],
        bodies: [(name: "a", shape: Point), (shape: Point, position: (100, 0, 0))])"#;
    let pulled = run(text, "verlet", 1.0, DT);
    assert_eq!(pulled.simulation.description().show_readouts(&pulled.frame, 4)[0].1, "6.674e-15 m/s");
}
