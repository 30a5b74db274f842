//! The `simple` backend makes exactly the short cuts that it says it does.

use forcelab_sim::{Action, Failure};

use crate::rig::*;

fn one_step(gravity: f64, bodies: &str) -> Rig {
    run(&format!("(gravity: (0, {gravity}, 0), bodies: [{bodies}])"), "simple", 0.1, 0.1)
}

#[test]
fn body_moves_first_and_then_gains_speed() {
    let rig = one_step(-10.0, r#"(name: "a", shape: Sphere(radius: 1), velocity: (2, 3, 0))"#);
    near_vector(rig.body("a").position, [0.2, 0.3, 0.0], 1e-15);
    near_vector(rig.body("a").velocity, [2.0, 2.0, 0.0], 1e-15);
}

#[test]
fn ball_past_a_boundary_goes_back_to_the_nearest_allowed_point_and_is_reflected() {
    let ball = r#"(name: "a", shape: Sphere(radius: 1), position: (5, 1.1, 0), velocity: (2, -4, 0))"#;
    for floor in ["Plane(normal: (0, 1, 0))", "Ground(hole: 1)"] {
        let rig = one_step(0.0, &format!("{ball}, (shape: {floor})"));
        near_vector(rig.body("a").position, [5.2, 1.0, 0.0], 1e-12);
        near_vector(rig.body("a").velocity, [0.9 * 2.0, 0.9 * 4.0, 0.0], 1e-12);
    }
}

#[test]
fn rim_reflects_along_its_own_normal() {
    // The ball's centre ends half a radius from the rim, along (−0.6, 0.8).
    let ball = r#"(name: "a", shape: Sphere(radius: 1), position: (4.7, 1.4, 0), velocity: (0, -10, 0))"#;
    let rig = one_step(0.0, &format!("{ball}, (shape: Ground(hole: 5))"));
    near_vector(rig.body("a").position, [4.4, 0.8, 0.0], 1e-12);
    near_vector(rig.body("a").velocity, [0.9 * 16.0 * -0.6, 0.9 * (16.0 * 0.8 - 10.0), 0.0], 1e-12);
}

#[test]
fn balls_share_an_overlap_and_bounce_as_if_their_masses_were_equal() {
    let rig = one_step(
        0.0,
        r#"(name: "a", shape: Sphere(radius: 1), mass: 1, velocity: (5, 0, 0)),
           (name: "b", shape: Sphere(radius: 1), mass: 100, position: (2.1, 0, 0))"#,
    );
    near_vector(rig.body("a").position, [0.5 - 0.2, 0.0, 0.0], 1e-12);
    near_vector(rig.body("b").position, [2.1 + 0.2, 0.0, 0.0], 1e-12);
    near_vector(rig.body("a").velocity, [0.0; 3], 1e-12);
    near_vector(rig.body("b").velocity, [0.9 * 5.0, 0.0, 0.0], 1e-12);
    assert_eq!((rig.frame.statistics.impacts, rig.frame.contacts.len()), (1, 1));
}

#[test]
fn it_plays_the_sphere_stages_and_at_the_town_offers_solvers_that_can_go_on() {
    let mut rig = bundled("hole", "simple", 1, &[("autoplay", "true")]);
    let Err(Failure::Solver { lack, able }) = rig.simulation.run_until(300.0) else { panic!() };
    assert!(
        lack.to_string().contains("boxes") && BACKENDS.iter().all(|name| able.contains(&name.to_string())),
        "{lack}"
    );
    assert!(!able.contains(&"simple".to_string()));

    let rig = rig.after(Action::Solver("rapier".into()));
    assert_eq!([rig.readout("stage"), rig.readout("swallowed")], [3.0, 6.0 + 8.0]);
    rig.until_won();
}
