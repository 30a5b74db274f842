//! The rules of the growing hole.

use std::f64::consts::PI;

use forcelab_sdk::{Shape, Vec3, vec3};
use forcelab_sim::{Action, Options};
use rand::{RngExt, SeedableRng};

use crate::rig::*;

/// A ball far from the hole, which keeps a stage from being cleared.
const FAR: &str = r#"(name: "far", shape: Sphere(radius: 1), position: (0, 1, 5.5))"#;

fn stage(solver: &str, bodies: &str) -> Rig {
    Rig::new(
        &format!(r#"(plugin: "hole", scenes: {{ "a": (bodies: [{bodies}, {FAR}]) }})"#),
        &options(solver, DT),
    )
}

fn drag_to(place: Vec3) -> Action {
    Action::Click { origin: place + Vec3::y(), direction: -Vec3::y() }
}

#[test]
fn body_counts_only_once_it_has_fallen_through_and_then_adds_its_area() {
    let ball = ("Sphere(radius: 0.2)", 0.2);
    let cube = ("Box(size: (0.4, 0.4, 0.4))", (0.064 * 3.0 / (4.0 * PI)).cbrt());
    for (solver, (shape, bulk)) in BACKENDS.into_iter().zip([ball, cube]) {
        // The body's top falls from 0.4 m above the ground to 0.8 m below.
        let time = (2.0 * 1.2 / G).sqrt();
        let rig = stage(solver, &format!("(shape: {shape}, position: (0, 0.2, 0))")).after(set("drag", 0));
        let rig = rig.until(time - 2.0 * DT);
        assert_eq!([rig.readout("swallowed"), rig.readout("radius")], [0.0, 0.35]);
        let rig = rig.until(time + 3.0 * DT);
        assert_eq!((rig.readout("swallowed"), rig.frame.moving.len()), (1.0, 1));
        near(rig.until(1.0).readout("radius").powi(2), 0.35 * 0.35 + 0.6 * bulk * bulk, 1e-12);
    }
}

#[test]
fn ball_too_large_stays_on_the_rim_until_it_is_spat_out() {
    for solver in BACKENDS {
        let rig =
            stage(solver, r#"(name: "it", shape: Sphere(radius: 0.4), position: (0, 0.4, 0))"#).until(5.0);
        near(rig.body("it").position.y, (0.4 * 0.4 - 0.35 * 0.35f64).sqrt(), 2e-3);
        assert!(rig.readout("swallowed") == 0.0 && rig.status().contains("Too large"));
        near(rig.after(key("spit")).until(15.0).body("it").position.y, 0.4, 2e-3);
    }
}

#[test]
fn hole_follows_a_drag_and_drags_nothing_with_it() {
    for solver in BACKENDS {
        let start = || stage(solver, r#"(name: "it", shape: Box(size: (1, 1, 1)), position: (1, 0.5, 2))"#);
        let rig = start().after(drag_to(vec3(4.0, 0.0, 0.0))).until(0.8);
        near_vector(rig.body("ground").velocity, [3.0, 0.0, 0.0], 1e-9);
        let rig =
            rig.after(Action::Pointer { origin: vec3(-3.0, 5.0, -1.0), direction: -Vec3::y() }).until(8.0);
        near_vector(rig.body("ground").position, [-3.0, 0.0, -1.0], 1e-6);
        near_vector(rig.body("it").position, start().until(8.0).body("it").position, 1e-6);
        near(rig.body("far").position.x, 0.0, 1e-6);

        let away = Action::Pointer { origin: Vec3::y(), direction: -Vec3::y() };
        let rig = rig.after(Action::Release).after(away).until(9.0);
        near_vector(rig.body("ground").position, [-3.0, 0.0, -1.0], 1e-6);
    }
}

#[test]
fn keys_move_the_hole_as_far_as_the_wall() {
    for (name, way) in [("left", -Vec3::x()), ("right", Vec3::x()), ("forward", -Vec3::z())] {
        let rig =
            stage("verlet", "(shape: Sphere(radius: 1), position: (3, 1, 3))").after(key(name)).until(4.0);
        near_vector(rig.body("ground").position, way * (7.0 - 0.35), 1e-9);
    }
}

#[test]
fn bodies_bounce_off_the_walls_and_friction_makes_them_roll() {
    for solver in BACKENDS {
        let ball =
            r#"(name: "it", shape: Sphere(radius: 0.5), position: (2, 0.5, 0), velocity: (3.5, 0, 0))"#;
        let rig = stage(solver, ball).after(set("drag", 0)).until(1.0);
        near(rig.body("it").velocity.x, 3.5 * 5.0 / 7.0, 0.01);
        // The smooth wall leaves its spin, so it rolls on at (5·v + 2·ω·r)/7.
        near(rig.until(3.0).body("it").velocity.x, (5.0 * -0.45 * 2.5 + 2.0 * 2.5) / 7.0, 0.01);
    }
}

#[test]
fn second_stage_has_eight_moving_balls_that_fit_only_in_order_of_size() {
    let rig = bundled("hole", "verlet", 1, &[("first_stage", "2")]);
    let mut radii: Vec<_> = rig.frame.moving.iter().map(|view| view.body.shape().outer_radius()).collect();
    radii.sort_by(f64::total_cmp);
    let is_moving_ball = |view: &forcelab_sim::BodyView| {
        matches!(view.body.shape(), Shape::Sphere { .. }) && view.body.velocity.norm() > 0.5
    };
    assert!(radii.len() >= 8 && rig.frame.moving.iter().all(is_moving_ball));
    let mut hole = rig.readout("radius");
    for (index, radius) in radii.iter().enumerate() {
        assert!(*radius < hole && radii.get(index + 1).is_none_or(|next| *next > hole), "ball {index}");
        hole = (hole * hole + 0.6 * radius * radius).sqrt();
    }
}

#[test]
fn pilot_swallows_all_three_stages_on_both_backends_and_across_swaps() {
    for solver in BACKENDS {
        let rig = bundled("hole", solver, 1, &[("autoplay", "true")]).until_won();
        assert_eq!([rig.readout("stage"), rig.readout("swallowed")], [3.0, 6.0 + 8.0 + 33.0]);
    }
    let mut rig = bundled("hole", "simple", 1, &[("autoplay", "true")]);
    let solvers =
        ["euler", "rapier", "symplectic-euler", "backward-euler", "midpoint", "rk4", "yoshida4", "dopri5"];
    for (solver, turn) in solvers.into_iter().cycle().zip(1..40) {
        rig = rig.at(2.0 * f64::from(turn), Action::Solver(solver.into()));
    }
    rig.until_won();
}

#[test]
fn no_stage_clears_itself() {
    for solver in BACKENDS {
        for number in ["1", "2", "3"] {
            let rig = bundled("hole", solver, 1, &[("first_stage", number)]).until(40.0);
            assert_eq!((rig.readout("stage").to_string().as_str(), rig.readout("won")), (number, 0.0));
            assert!(
                rig.frame.moving.iter().all(|view| view.body.velocity.norm() < 0.01),
                "{solver}, {number}"
            );
        }
    }
}

#[test]
fn wild_play_loses_no_body_and_buries_none_in_the_ground() {
    for (solver, seed) in BACKENDS.into_iter().cycle().zip(0..6) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let number = (seed / 2 + 1).to_string();
        let mut rig = bundled("hole", solver, 1, &[("first_stage", &number), ("speed", "6")]);
        for turn in 1..=60 {
            let place = vec3(random.random_range(-9.0..9.0), 0.0, random.random_range(-9.0..9.0));
            rig = rig
                .after(if turn % 7 == 0 { key("spit") } else { drag_to(place) })
                .until(0.5 * f64::from(turn));
            let (ground, radius) = (rig.body("ground"), rig.readout("radius"));
            assert!(ground.position.norm() + radius <= 7.0 / (PI / 16.0).cos() + 1e-9);
            for view in &rig.frame.moving {
                let (place, speed) = (view.body.position, view.body.velocity.norm());
                let is_free = ground.distance_to(place).0 > 0.5 * view.body.shape().inner_radius();
                assert!(
                    is_free && place.xz().norm() < 7.0 && speed < 40.0,
                    "{solver}, {seed}, {turn}: {view:?}"
                );
            }
        }
    }
}

#[test]
fn game_goes_on_from_a_checkpoint() {
    let game = || bundled("hole", "verlet", 1, &[("autoplay", "true")]);
    game().until(4.0).check_resumes_in(game(), 20.0);
}

#[test]
fn malformed_stage_is_refused_with_its_place() {
    let cases = [
        ("(shape: Sphere(radius: 1), position: (6.5, 1, 0))", "not inside the arena"),
        ("(shape: Box(size: (1, 3, 1)))", "at least 1.500"),
        ("(shape: Plane(normal: (0, 1, 0)))", "only spheres and boxes"),
        ("(shape: Sphere(radius: -1))", "radius"),
    ];
    for (body, cause) in cases {
        let message = refusal(&format!(
            "(plugin: \"hole\", scenes: {{ \"a\": (bodies: [{FAR}]),\n\"b\": (bodies: [{FAR},\n{body}]) }})"
        ));
        assert!(message.contains("lab.ron:3:") && message.contains(cause), "{message}");
    }
    let message = refusal("(plugin: \"hole\",\nscenes: { \"a\": (bodies: []) })");
    assert!(message.contains("lab.ron:2:") && message.contains("nothing to swallow"), "{message}");

    let beyond = Options { set: vec![("first_stage".into(), "2".into())], ..Options::default() };
    let failure =
        Rig::try_new(&format!(r#"(plugin: "hole", scenes: {{ "a": (bodies: [{FAR}]) }})"#), &beyond).err();
    assert!(failure.unwrap().to_string().contains("the last stage is 1"));
}
