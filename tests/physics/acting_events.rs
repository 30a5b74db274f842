//! Events that cut, kick and join.

use std::f64::consts::FRAC_PI_4;

use forcelab_sdk::vec3;
use forcelab_sim::{Action, Options};

use crate::rig::*;

const WHIRL: &str = r#"(gravity: (0, 0, 0),
    bodies: [(name: "pivot", shape: Point, fixed: true), (name: "ball", shape: Point, position: (1, 0, 0), velocity: (0, 2, 0))],
    joints: [Rope(name: "string", between: ("pivot", "ball"))],
    events: [(name: "cut", when: Zero("ball.x"), then: [Cut("string")]), (name: "gate", when: Zero("ball.x + 0.001"))])"#;

#[test]
fn cut_comes_at_its_exact_time_and_the_run_keeps_its_steps() {
    let rig = run(WHIRL, "rk4", 2.0, DT);
    near_vector(rig.body("ball").position, [-2.0 * (2.0 - FRAC_PI_4), 1.0, 0.0], 1e-8);
    assert_eq!((rig.frame.steps, rig.frame.joints.len()), (480, 0));
    let times: Vec<_> = rig.frame.events.iter().map(|event| event.time - FRAC_PI_4).collect();
    assert!(times.len() == 2 && times[0].abs() < 1e-8 && (times[1] - 0.0005).abs() < 1e-8, "{times:?}");
}

#[test]
fn cut_rope_stays_cut_after_a_checkpoint_and_a_swap_and_where_events_are_ignored() {
    for time in [0.5, 1.0] {
        run(WHIRL, "verlet", time, DT).check_resumes_in(run(WHIRL, "verlet", 0.0, DT), 2.0);
        near(
            run(WHIRL, "verlet", time, DT)
                .after(Action::Solver("rapier".into()))
                .until(2.0)
                .body("ball")
                .position
                .y,
            1.0,
            0.02,
        );
    }
    let text = WHIRL.replace("then:", "stop: true, then:");
    let mut rig = Rig::new(&text, &Options { ignores_events: true, ..options("rk4", 0.05) }).until(0.75);
    // A look ahead within the step sees the cut, and does not make it.
    let ahead = rig.simulation.glimpse(0.799).unwrap();
    near(ahead.body("ball").unwrap().body.position.y, 1.0, 1e-5);
    near(rig.until(2.0).body("ball").position.y, 1.0, 1e-4);
}

#[test]
fn kick_happens_once_and_its_work_is_the_energy_that_it_gives() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(name: "ball", shape: Point, mass: 2, velocity: (1, 0, 0))],
        events: [(name: "kick", when: Zero("ball.x - 0.7771"), then: [Kick(on: "ball", impulse: (-6, 0, 0))])])"#;
    for solver in BACKENDS {
        let rig = run(text, solver, 1.0, DT);
        near(rig.body("ball").position.x, 0.7771 - 2.0 * 0.2229, 1e-9);
        near(rig.frame.statistics.work, 3.0, 1e-12);
    }
}

#[test]
fn kick_on_a_pendulum_gives_only_what_its_rod_allows() {
    let text = r#"(bodies: [(name: "pivot", shape: Point, fixed: true), (name: "bob", shape: Point, position: (0, -1, 0))], joints: [Rod(between: ("pivot", "bob"))],
        events: [(name: "kick", when: Zero("t - 0.5"), then: [Kick(on: "bob", impulse: (3, -4, 0))])])"#;
    let rig = run(text, "rk4", 1.0, DT);
    near(rig.frame.statistics.work, 4.5, 1e-9);
    near(rig.frame.statistics.lost.total(), 0.0, 1e-9);
}

#[test]
fn events_at_one_instant_all_act() {
    let kick = |name: &str| {
        format!(r#"(name: "{name}", when: Zero("t - 0.301"), then: [Kick(on: "ball", impulse: (1, 0, 0))])"#)
    };
    let text = format!(
        r#"(gravity: (0, 0, 0), bodies: [(name: "ball", shape: Point)], events: [{}, {}])"#,
        kick("a"),
        kick("b")
    );
    let rig = run(&text, "verlet", 1.0, DT);
    near(rig.body("ball").position.x, 2.0 * 0.699, 1e-9);
    assert_eq!(rig.frame.events.len(), 2);
}

#[test]
fn dart_that_sticks_in_a_free_rod_keeps_both_momenta_and_books_the_loss() {
    let text = r#"(gravity: (0, 0, 0), bodies: [(name: "rod", shape: Box(size: (0.1, 2, 0.1)), mass: 3),
        (name: "dart", shape: Sphere(radius: 0.05), position: (-1, 0.8, 0), velocity: (7, 0, 0))],
        events: [(name: "hit", when: Impact("dart", "rod"), then: [Join("rod", "dart")])])"#;
    let (rig, inertia) = (run(text, "rk4", 1.0, DT), 3.0 * 4.01 / 12.0 + 0.001 + 0.75 * 0.65);
    let spin = -7.0 * 0.6 / inertia;
    near_vector(rig.body("rod").spin, vec3(0.0, 0.0, spin), 1e-8);
    near(rig.frame.statistics.lost.impacts, 24.5 - 49.0 / 8.0 - inertia * spin * spin / 2.0, 1e-8);
    assert_eq!(rig.frame.events.len(), 1);
    assert!(rig.force("dart", "support").norm() > 1.0);
}

#[test]
fn acts_on_what_is_not_there_are_refused_at_their_place() {
    let cases = [
        (r#"Cut("strng")"#, "`string`"),
        (r#"Kick(on: "pivot", impulse: (1, 0, 0))"#, "fixed"),
        (r#"Join("ball", "ball")"#, "itself"),
    ];
    for (act, cause) in cases {
        let message = refusal(&WHIRL.replace(r#"Cut("string")"#, act));
        assert!(message.contains(cause) && message.contains("lab.ron:"), "{message}");
    }
}

#[test]
fn scene_with_no_energy_until_its_rope_is_cut_has_not_blown_up() {
    let lab = r#"(gravity: (0, -10, 0),
        bodies: [(name: "hook", shape: Point, fixed: true, position: (-0.8, 0.6, 0)), (name: "bead", shape: Point)],
        joints: [Track(on: "bead", through: [(-4, 3, 0), (8, -6, 0)]), Rope(name: "rope", between: ("hook", "bead"))],
        events: [(name: "cut", when: Zero("t - 0.301"), then: [Cut("rope")])])"#;
    // The slope's sine is 0.6.
    near(run(lab, "euler", 1.0, DT).body("bead").velocity.norm(), 6.0 * 0.699, 1e-6);
}

#[test]
fn event_may_wait_for_a_comparison() {
    let lab = r#"(bodies: [(name: "ball", shape: Point)], events: [(name: "low", when: Zero("ball.y < -1"), stop: true)])"#;
    near(run(lab, "verlet", 1.0, DT).frame.time, (2.0 / G).sqrt(), 1e-9);
}

#[test]
fn act_that_is_due_at_the_start_happens() {
    for when in ["t", "delay - t", "t > 0"] {
        let lab = format!(
            r#"(sliders: [(name: "delay", value: 0, range: (0, 1))], bodies: [(name: "ball", shape: Point)],
                events: [(name: "go", when: Zero("{when}"), then: [Kick(on: "ball", impulse: (3, 0, 0))])])"#
        );
        near(run(&lab, "verlet", 1.0, DT).body("ball").position.x, 3.0, 1e-9);
    }
}
