//! Resting, sliding and rolling.

use crate::rig::*;

/// A ball on a ramp with sin θ = 0.6.
fn ramp(ball: &str) -> String {
    format!(
        r#"(bodies: [(shape: Plane(normal: (3, 4, 0))),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0.06, 0.08, 0), restitution: 0, {ball})])"#
    )
}

#[test]
fn ball_rolls_down_a_ramp_at_g_sin_theta_over_one_plus_its_inertia() {
    // Rapier's contact point turns with the ball during a step, so a fast ball hops a little.
    for (solver, time, tolerance) in [("verlet", 2.0, 1e-6), ("rk4", 2.0, 1e-6), ("rapier", 0.3, 0.02)] {
        for factor in [0.4, 2.0 / 3.0] {
            let rig = run(&ramp(&format!("friction: 0.8, inertia_factor: {factor}")), solver, time, DT);
            let acceleration = G * 0.6 / (1.0 + factor);
            near(rig.body("ball").velocity.norm() / (time * acceleration), 1.0, tolerance);
            near(rig.body("ball").spin.z / (-10.0 * time * acceleration), 1.0, tolerance);
            near(rig.force("ball", "friction").norm() / (factor * acceleration), 1.0, 10.0 * tolerance);
            near(rig.force("ball", "normal").norm() / (G * 0.8), 1.0, tolerance);
        }
    }
}

#[test]
fn ball_turns_by_the_distance_that_it_rolls() {
    let rig = run(&ramp("friction: 0.8"), "verlet", 0.3, DT);
    near_vector(
        rig.body("ball").rotation.scaled_axis(),
        [0.0, 0.0, -5.0 / 7.0 * G * 0.6 * 0.09 / 2.0 / 0.1],
        1e-6,
    );
}

/// Rolling here needs μ ≥ (2/7)·tan θ = 0.214.
#[test]
fn static_friction_decides_whether_a_ball_rolls_and_kinetic_how_it_slides() {
    let speed = |friction| run(&ramp(friction), "verlet", 1.0, DT).body("ball").velocity.norm();
    near(speed("friction: 0.1, static_friction: 0.22"), 5.0 / 7.0 * G * 0.6, 1e-6);
    near(speed("friction: 0.1, static_friction: 0.21"), G * (0.6 - 0.1 * 0.8), 1e-6);
}

#[test]
fn bowled_ball_slides_until_it_rolls_at_five_sevenths() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0, 0.1, 0), velocity: (4.2, 0, 5.6), friction: 0.2, restitution: 0)])"#;
    for (solver, tolerance) in [("verlet", 1e-6), ("rapier", 0.02)] {
        let sliding = run(lab, solver, 0.5, DT);
        near_vector(sliding.force("ball", "friction"), [-0.6 * 0.2 * G, 0.0, -0.8 * 0.2 * G], tolerance);
        let rolling = sliding.until(2.0);
        let start = rolling.body("ball").position;
        near_vector(rolling.until(3.0).body("ball").position - start, [3.0, 0.0, 4.0], tolerance);
    }
}

#[test]
fn contact_with_no_stated_friction_has_none_even_beside_a_rough_body() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0)), restitution: 0),
        (name: "smooth", shape: Sphere(radius: 0.1), position: (0, 0.1, 0), velocity: (7, 0, 0)),
        (name: "rough", shape: Sphere(radius: 0.1), position: (0, 0.1, 1), velocity: (7, 0, 0), friction: 0.9)])"#;
    for solver in BACKENDS {
        let rig = run(lab, solver, 1.0, DT);
        near(rig.body("smooth").velocity.x, 7.0, 1e-9);
        near(rig.body("rough").velocity.x, 5.0, 0.02);
    }
}

/// From rest at θ₀ the normal force is m·g·(3 cos θ − 2 cos θ₀), until that is zero.
#[test]
fn ball_sliding_off_a_dome_feels_the_centripetal_term() {
    let lab = r#"(bodies: [(shape: Sphere(radius: 0.9), fixed: true),
        (name: "ball", shape: Sphere(radius: 0.1), position: ("sin(0.1)", "cos(0.1)", 0))])"#;
    let mut rig = run(lab, "verlet", 0.0, DT);
    for step in 1..=280 {
        let before = rig.body("ball").position;
        rig = rig.until(f64::from(step) * DT);
        let cosine = (before + rig.body("ball").position).normalize().y;
        near(
            rig.force("ball", "normal").norm(),
            G * (3.0 * cosine - 2.0 * 0.1_f64.cos()).max(0.0),
            0.005 * G,
        );
    }
    assert!(rig.body("ball").position.norm() > 1.1 && rig.drift() < 1e-4, "{}", rig.drift());
}

#[test]
fn column_of_balls_bears_the_weight_above_each() {
    let balls: String = (0..5)
        .map(|n| {
            format!(
                r#"(name: "b{n}", shape: Sphere(radius: 0.1), position: (0, {}, 0), restitution: 0.1),"#,
                0.3 + 0.25 * f64::from(n)
            )
        })
        .collect();
    let rig = run(&format!("(bodies: [(shape: Plane(normal: (0, 1, 0))), {balls}])"), "verlet", 3.0, DT);
    assert_eq!(rig.frame.contacts.len(), 5);
    for contact in &rig.frame.contacts {
        near(contact.force.norm(), G * (5.0 - (contact.point.y / 0.2).round()), 1e-4);
    }
}
