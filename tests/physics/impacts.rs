//! Impacts: at their time, and by the textbook's rule.

use forcelab_sdk::vec3;

use crate::rig::*;

fn drop_from_two_metres(restitution: f64) -> String {
    format!(
        r#"(bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0, 2.1, 0), restitution: {restitution})])"#
    )
}

#[test]
fn each_bounce_reaches_e_squared_of_the_last_height() {
    let fall = (4.0 / G).sqrt();
    let rig = run(&drop_from_two_metres(0.8), "verlet", fall * (1.0 + 2.0 * 0.8 + 0.64), DT);
    near(rig.body("ball").position.y, 0.1 + 2.0 * 0.8_f64.powi(4), 1e-9);
    assert_eq!(rig.frame.statistics.impacts, 2);
}

#[test]
fn elastic_ball_bounces_for_ever() {
    let rig = run(&drop_from_two_metres(1.0), "verlet", 100.0, 1.0 / 60.0);
    assert!(rig.drift() < 1e-10);
    assert_eq!(rig.frame.statistics.impacts, (100.0 / (4.0 / G).sqrt() / 2.0).round() as u64);
}

#[test]
fn dying_bounces_end_at_rest() {
    for solver in ["symplectic-euler", "verlet", "rk4", "rapier"] {
        let rig = run(&drop_from_two_metres(0.8), solver, 12.0, DT);
        near(rig.body("ball").position.y, 0.1, 1e-4);
        near_vector(rig.body("ball").velocity, [0.0; 3], 1e-9);
    }
}

#[test]
fn head_on_collision_follows_newtons_rule() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [
        (name: "a", shape: Sphere(radius: 0.1), mass: 3, position: (-1, 0, 0), velocity: (2, 0, 0), restitution: 0.5),
        (name: "b", shape: Sphere(radius: 0.1), mass: 1, velocity: (-1, 0, 0), restitution: 0.9),
    ])"#;
    // The centre of mass moves at 1.25 m/s, and the balls part at half of 3 m/s.
    for solver in BACKENDS {
        let rig = run(lab, solver, 1.0, DT);
        near(rig.body("a").velocity.x, 1.25 - 1.5 / 4.0, 1e-9);
        near(rig.body("b").velocity.x, 1.25 + 1.5 * 3.0 / 4.0, 1e-9);
    }
}

#[test]
fn rough_floor_sends_a_ball_off_rolling_at_five_sevenths() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0, 1, 0), velocity: (1.4, -3, 0), restitution: 0.5, friction: 1)])"#;
    let rig = run(lab, "verlet", 1.0, DT);
    near_vector(rig.body("ball").velocity, [1.0, 1.5, 0.0], 1e-12);
    near_vector(rig.body("ball").spin, [0.0, 0.0, -10.0], 1e-11);

    // A slippery floor gives only μ times the normal impulse.
    let rig = run(&lab.replace("friction: 1", "friction: 0.05"), "verlet", 1.0, DT);
    near(rig.body("ball").velocity.x, 1.4 - 0.05 * 1.5 * 3.0, 1e-12);
}

#[test]
fn bullet_does_not_pass_through_a_thin_wall() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Box(size: (0.002, 1, 1)), fixed: true),
        (name: "bullet", shape: Sphere(radius: 0.004), position: (-3.005, 0, 0), velocity: (900, 0, 0))])"#;
    near(run(lab, "verlet", 0.1, 1.0 / 60.0).body("bullet").position.x, -0.005 - 87.0, 1e-9);
    // Rapier's contacts are soft, and give way at 900 m/s. At 20 m/s the bullet still flies over 160 wall
    // widths in a step.
    assert!(run(&lab.replace("900", "20"), "rapier", 0.5, 1.0 / 60.0).body("bullet").position.x < -6.0);
}

#[test]
fn ball_glances_off_a_boxs_edge_along_the_line_to_its_centre() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Box(size: (2, 2, 2)), position: (1, -1, 0), fixed: true),
        (name: "ball", shape: Sphere(radius: 0.5), position: (-2, 0.3, 0), velocity: (5, 0, 0))])"#;
    let (velocity, normal) = (vec3(5.0, 0.0, 0.0), vec3(-0.8, 0.6, 0.0));
    near_vector(
        run(lab, "verlet", 1.0, DT).body("ball").velocity,
        velocity - 2.0 * velocity.dot(&normal) * normal,
        1e-10,
    );
}

#[test]
fn cradle_passes_the_blow_along() {
    let row: String = (0..4)
        .map(|n| {
            format!(
                r#"(name: "b{n}", shape: Sphere(radius: 0.05), position: ({}, 0.05, 0)),"#,
                f64::from(n) / 10.0
            )
        })
        .collect();
    let lab = format!(
        r#"(bodies: [(shape: Plane(normal: (0, 1, 0))), {row}
        (name: "striker", shape: Sphere(radius: 0.05), position: (-0.5, 0.05, 0), velocity: (1, 0, 0))])"#
    );
    let rig = run(&lab, "verlet", 1.0, DT);
    for (name, speed) in [("striker", 0.0), ("b0", 0.0), ("b1", 0.0), ("b2", 0.0), ("b3", 1.0)] {
        near_vector(rig.body(name).velocity, [speed, 0.0, 0.0], 1e-9);
    }
}

/// Galperin, "Playing pool with π" (2003).
#[test]
fn collisions_count_the_digits_of_pi() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Plane(normal: (1, 0, 0))), (shape: Sphere(radius: 0.1), position: (1, 0, 0)),
        (shape: Sphere(radius: 0.1), mass: 1e6, position: (2, 0, 0), velocity: (-1, 0, 0))])"#;
    assert_eq!(run(lab, "verlet", 3000.0, 0.1).frame.statistics.impacts, 3141);
}

#[test]
fn charges_that_collide_again_and_again_keep_their_energy() {
    let lab = r#"(gravity: (0, 0, 0), forces: [Coulomb(k: 1)], bodies: [
        (shape: Sphere(radius: 0.2), charge: 1), (shape: Sphere(radius: 0.2), charge: -1, position: (1, 0, 0), velocity: (0, 0.3, 0))])"#;
    let rig = run(lab, "rk4", 100.0, DT);
    assert!(rig.frame.statistics.impacts > 50 && rig.drift() < 1e-6, "{}", rig.drift());
}

#[test]
fn ball_wedged_between_two_walls_ends_with_a_warning() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Plane(normal: (1, 0, 0))), (shape: Plane(normal: (-1, 0, 0)), position: (1, 0, 0)),
        (name: "ball", shape: Sphere(radius: 0.5), position: (0.5, 0, 0), velocity: (1, 2, 0))])"#;
    let rig = run(lab, "verlet", 1.0, DT);
    near_vector(rig.body("ball").position, [0.5, 2.0, 0.0], 1e-9);
    assert!(rig.frame.warnings.iter().any(|warning| warning.to_string().contains("wedged")));
}

#[test]
fn bodies_that_start_overlapping_are_parted_and_not_flung() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(name: "a", shape: Sphere(radius: 0.5)), (name: "b", shape: Sphere(radius: 0.5), position: (0.4, 0, 0))])"#;
    for solver in BACKENDS {
        let rig = Rig::new(lab, &options(solver, DT));
        assert!(rig.frame.warnings[0].to_string().contains("`a` and `b` start inside each other"));
        let rig = rig.until(2.0);
        near((rig.body("b").position - rig.body("a").position).norm(), 1.0, 0.01);
        near(rig.frame.totals.kinetic, 0.0, 1e-6);
    }
}
