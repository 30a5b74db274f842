//! Events happen at their exact time, wherever that falls in a step.

use std::f64::consts::PI;

use crate::rig::*;

fn times(rig: &Rig, name: &str) -> Vec<f64> {
    rig.frame.events.iter().filter(|event| event.name == name).map(|event| event.time).collect()
}

fn dropped(restitution: f64, events: &str) -> String {
    format!(
        r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0)), position: (0, -0.1, 0), restitution: {restitution}),
                     (name: "ball", shape: Sphere(radius: 0.1), position: (0, 2, 0), velocity: (3, 0, 0))],
            readouts: [(name: "speed", value: "ball.vy"), (name: "x", value: "ball.x")], events: [{events}])"#
    )
}

#[test]
fn gate_and_landing_are_timed_within_the_step() {
    let text = dropped(
        0.5,
        r#"(name: "gate", when: Zero("ball.y - 1")), (name: "landing", when: Impact("ball", "floor"), stop: true)"#,
    );
    let [gate, landing] = [1.0, 2.0].map(|fall: f64| (2.0 * fall / G).sqrt());
    // Rapier's own fall is ahead by half a substep.
    for (solver, dt, tolerance) in
        [("verlet", DT, 1e-9), ("rk4", 0.3, 1e-9), ("verlet", 5.0, 1e-8), ("rapier", DT, DT / 2.0)]
    {
        let rig = run(&text, solver, 10.0, dt);
        let [first, second] = &rig.frame.events[..] else { panic!("{solver}: {:?}", rig.frame.events) };
        near(first.time, gate, tolerance);
        near(second.time, landing, tolerance);
        assert!(rig.frame.is_over && rig.frame.time == second.time && rig.frame.readouts == second.readouts);
        // The readouts are taken on arrival, before the bounce.
        near(first.readouts[0], -G * gate, G * tolerance);
        near(second.readouts[0], -G * landing, G * tolerance);
        near(rig.body("ball").position.x, 3.0 * landing, 3.0 * tolerance);
    }
}

#[test]
fn landing_at_the_very_end_of_a_step_or_just_after_it_has_its_speed_of_arrival() {
    let landing = (4.0 / G).sqrt();
    for restitution in [0.0, 0.5] {
        let text = dropped(restitution, r#"(name: "landing", when: Impact("ball", "floor"), stop: true)"#);
        for lateness in [-1e-9, 0.0, 1e-12, 1e-10, 1e-8, 1e-6, 1e-5, 1e-4] {
            let rig = run(&text, "verlet", 1.0, (landing - lateness) / 100.0);
            let [event] = &rig.frame.events[..] else { panic!("{lateness}: {:?}", rig.frame.events) };
            // The solver may count the ball as touching from the end of the step before.
            assert!((-1e-9..=lateness.abs() + 1e-9).contains(&(landing - event.time)), "{lateness}");
            near(event.readouts[0], -G * event.time, 1e-8);
        }
    }
}

#[test]
fn each_bounce_is_an_event_even_when_several_fall_in_one_step() {
    let rig = run(&dropped(0.5, r#"(name: "bounce", when: Impact("floor", "ball"))"#), "verlet", 1.8, DT);
    // Each flight is half as long as the one before.
    let wanted = [1.0, 2.0, 2.5, 2.75].map(|falls| falls * (4.0 / G).sqrt());
    assert_eq!(times(&rig, "bounce").len(), 4);
    times(&rig, "bounce").into_iter().zip(wanted).for_each(|(got, want)| near(got, want, 1e-7));

    let between_walls = r#"(gravity: (0, 0, 0), events: [(name: "bounce", when: Impact("right", "ball"))], bodies: [
        (shape: Plane(normal: (1, 0, 0)), position: (-0.6, 0, 0)), (name: "right", shape: Plane(normal: (-1, 0, 0)), position: (0.6, 0, 0)),
        (name: "ball", shape: Sphere(radius: 0.1), velocity: (10, 0, 0))])"#;
    let rig = run(between_walls, "verlet", 1.0, 0.5);
    assert_eq!(times(&rig, "bounce").len(), 5);
    (0..5).for_each(|index| near(times(&rig, "bounce")[index], 0.05 + 0.2 * index as f64, 1e-7));
}

#[test]
fn landing_too_slow_to_bounce_is_one_event_and_its_energy_is_booked() {
    let text = dropped(0.0, r#"(name: "landing", when: Impact("floor", "ball"))"#)
        .replace("(0, 2, 0)", "(0, 0.01, 0)");
    let rig = run(&text, "verlet", 1.0, 1.0 / 30.0);
    assert_eq!((times(&rig, "landing").len(), rig.frame.statistics.impacts), (1, 0));
    near(times(&rig, "landing")[0], (0.02 / G).sqrt(), 1e-6);
    near(rig.frame.statistics.lost.impacts, 0.01 * G, 1e-9);
}

#[test]
fn every_change_of_sign_counts_but_not_a_start_at_zero() {
    let text = r#"(gravity: (0, 0, 0), forces: [Spring(between: ("hook", "bob"), stiffness: 4)],
        bodies: [(name: "hook", shape: Point, fixed: true, position: (-5, 0, 0)), (name: "bob", shape: Point, velocity: (1, 0, 0))],
        events: [(name: "middle", when: Zero("bob.x")), (name: "never", when: Zero("bob.y")), (name: "push", when: Zero("bob.ax"))])"#;
    let rig = run(text, "reference", 5.0, 0.1);
    assert_eq!(["middle", "never", "push"].map(|name| times(&rig, name).len()), [3, 0, 3]);
    for (index, time) in times(&rig, "middle").into_iter().enumerate() {
        near(time, (index + 1) as f64 * PI / 2.0, 1e-9);
    }
}

#[test]
fn event_that_does_not_stop_a_run_changes_no_bit_of_it() {
    let events =
        r#"(name: "gate", when: Zero("ball.y - 0.3")), (name: "bounce", when: Impact("floor", "ball"))"#;
    for solver in ["verlet", "dopri5", "rapier", "simple"] {
        let [with, without] = [events, ""].map(|events| run(&dropped(0.7, events), solver, 2.0, DT));
        assert!(times(&with, "gate").len() >= 3 && times(&with, "bounce").len() >= 2, "{solver}");
        assert_eq!(
            (with.frame.hash(), with.frame.statistics),
            (without.frame.hash(), without.frame.statistics)
        );
    }
}

#[test]
fn event_that_names_nothing_real_is_refused() {
    for (event, words) in [
        (r#"(name: "a", when: Impact("ball", "flor"))"#, "`floor`"),
        (r#"(name: "a", when: Impact("ball", "ball"))"#, "lab.ron:3"),
        (r#"(name: "a", when: Zero("ball.height"))"#, "`height`"),
    ] {
        let message = refusal(&dropped(1.0, event));
        assert!(message.contains(words), "{message}");
    }
}
