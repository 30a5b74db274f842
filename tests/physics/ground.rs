//! A ground with a hole: its rim is real, and its floor stays still when the hole moves.

use forcelab_sdk::{Vec3, vec3};

use crate::rig::*;

/// A ground whose hole is at the origin, and a body named `it`.
fn scene(ground: &str, body: &str) -> String {
    format!(r#"(bodies: [(name: "ground", restitution: 0, {ground}), (name: "it", mass: 2, {body})])"#)
}

#[test]
fn ball_too_large_sits_on_the_rim_and_one_that_fits_falls_freely() {
    for (solver, tolerance) in BACKENDS.into_iter().zip([1e-6, 2e-3]) {
        let dropped = |radius: f64, x: f64, time: f64| {
            let ball = format!("shape: Sphere(radius: {radius}), position: ({x}, 0.6, {x})");
            run(&scene("shape: Ground(hole: 0.3), friction: 0.5", &ball), solver, time, DT)
        };
        for (radius, x) in [(0.5, 0.0), (0.5, 0.05), (0.31, 0.0)] {
            let rig = dropped(radius, x, 12.0);
            let height = (radius * radius - 0.3 * 0.3f64).sqrt();
            near_vector(rig.body("it").position, [0.0, height, 0.0], tolerance);
            let held = rig.force("it", "normal") + rig.force("it", "friction");
            // Rapier's ball shivers a little, and the arrows must show that too.
            let acceleration = rig.frame.body("it").unwrap().last_step.as_ref().unwrap().acceleration;
            near_vector(held, 2.0 * (acceleration + Vec3::y() * G), 1e-6);
            near_vector(acceleration, [0.0; 3], 5.0 * tolerance * G);
        }
        near(dropped(0.29, 0.0, 1.0).body("it").velocity.y, -G, 1e-9);
    }
}

/// A ball that creeps over an edge leaves it where gravity can no longer bend its path round it.
/// With I = k·m·r², that is at cos θ = 2/(3 + k).
#[test]
fn ball_tips_over_the_rim_along_its_normal_and_leaves_at_the_textbook_angle() {
    for solver in BACKENDS {
        for (friction, cosine) in [(0.0, 2.0 / 3.0), (1000.0, 10.0 / 17.0)] {
            let text = scene(
                &format!("shape: Ground(hole: 3), friction: {friction}"),
                "shape: Sphere(radius: 0.5), position: (3.01, 0.5, 0), velocity: (-0.05, 0, 0), spin: (0, 0, 0.1)",
            );
            let mut rig = run(&text, solver, 0.3, 1e-3);
            let from_rim = |rig: &Rig| (rig.body("it").position - vec3(3.0, 0.0, 0.0)) / 0.5;
            let mut last_touch = from_rim(&rig);
            while from_rim(&rig).y > 0.0 {
                if let Some(normal) = rig.force("it", "normal").try_normalize(1e-6) {
                    last_touch = from_rim(&rig);
                    near_vector(normal, last_touch, 0.01);
                }
                let time = rig.frame.time;
                rig = rig.until(time + 1e-3);
            }
            // Rapier's ball goes round a curve in small hops, and the last begins early.
            near(last_touch.y, cosine, if solver == "rapier" { 0.03 } else { 0.005 });
        }
    }
}

#[test]
fn moving_hole_drags_nothing() {
    for solver in BACKENDS {
        for shape in ["Sphere(radius: 0.5)", "Box(size: (1, 1, 1))"] {
            let [still, rig] = ["0, 0, 0", "2, 0, 1"].map(|velocity| {
                let ground = format!("shape: Ground(hole: 0.3), friction: 1, velocity: ({velocity})");
                run(&scene(&ground, &format!("shape: {shape}, position: (2, 0.5, -2)")), solver, 2.0, DT)
            });
            near_vector(rig.body("ground").position, [4.0, 0.0, 2.0], 1e-9);
            // A soft contact settles a little, whether the hole moves or not.
            near_vector(still.body("it").position, [2.0, 0.5, -2.0], 1e-3);
            near_vector(rig.body("it").position, still.body("it").position, 1e-6);
            near_vector(rig.body("it").spin, [0.0; 3], 1e-6);
            near_vector(rig.force("it", "friction"), [0.0; 3], 1e-6);
        }
    }
}

#[test]
fn box_bridges_a_small_hole_that_passes_under_it() {
    for solver in BACKENDS {
        let ground = "shape: Ground(hole: 0.3), friction: 1, position: (-2, 0, 0.1), velocity: (2, 0, 0)";
        let rig =
            run(&scene(ground, "shape: Box(size: (2, 0.4, 1.6)), position: (0, 0.2, 0)"), solver, 2.0, DT);
        near_vector(rig.body("it").position, [0.0, 0.2, 0.0], 1e-3);
    }
}

#[test]
fn wall_of_a_moving_hole_bats_a_ball_at_twice_its_speed() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(shape: Ground(hole: 2), velocity: (1, 0, 0)),
        (name: "it", shape: Sphere(radius: 0.25), position: (-1, -1, 0))])"#;
    for solver in BACKENDS {
        near_vector(run(text, solver, 1.5, DT).body("it").velocity, [2.0, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn box_tips_in_only_when_its_centre_is_past_its_supports() {
    // The box's sides, at z = ±0.6, cross the rim at x = 1.6.
    for solver in BACKENDS {
        let placed = |x: f64| {
            let plank = format!("shape: Box(size: (1, 0.1, 1.2)), position: ({x}, 0.05, 0)");
            *run(&scene(r#"shape: Ground(hole: "hypot(1.6, 0.6)"), friction: 0.5"#, &plank), solver, 3.0, DT)
                .body("it")
        };
        near_vector(placed(1.63).position, [1.63, 0.05, 0.0], 1e-3);
        near_vector(placed(1.63).rotation * Vec3::y(), Vec3::y(), 1e-3);
        assert!(placed(1.57).position.y < -2.0, "{solver}");
    }
}
