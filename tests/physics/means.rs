//! Means over time, and the forces on fixed bodies.

use forcelab_sim::Options;

use crate::lab_files::refuses;
use crate::rig::*;

const FALL: &str = r#"(bodies: [(name: "a", shape: Point)], sliders: [(name: "span", value: 1, range: (0, 2))],
    readouts: [(name: "v", value: "mean(a.vy, span)"), (name: "twice", value: "mean(v, 100)"), (name: "drop", value: "mean(a.y, 1)")],
    events: [(name: "fast", when: Zero("mean(a.speed,1) - 20"))], plots: [(y: ["mean(t, 2)"])])"#;

#[test]
fn mean_is_over_the_last_seconds_or_since_the_start() {
    let early = run(FALL, "verlet", 0.5, DT);
    near(early.readout("v"), -G * 0.25, 1e-12);
    near(early.readout("twice"), -G * 0.125, 1e-12);
    let late = early.until(3.0);
    near(late.readout("v"), -G * 2.5, 1e-11);
    near(late.quantity("mean(t,2)"), 2.0, 1e-12);
    near(late.frame.events[0].time, 20.0 / G + 0.5, DT * DT);
    let error = |dt| (run(FALL, "verlet", 2.0, dt).readout("drop") + G * 7.0 / 6.0).abs();
    near(order(0.02, error), 2.0, 0.01);
}

#[test]
fn mean_is_the_same_however_it_is_watched_and_goes_on_from_a_checkpoint() {
    let watched =
        (1..=96).fold(run(FALL, "verlet", 0.0, 0.03125), |rig, step| rig.until(f64::from(step) / 32.0));
    assert_eq!(watched.frame.readouts, run(FALL, "verlet", 3.0, 0.03125).frame.readouts);
    run(FALL, "verlet", 1.5, DT).check_resumes_in(run(FALL, "verlet", 0.0, DT), 2.0);
}

#[test]
fn mean_force_on_a_wall_is_the_pressure_of_a_gas() {
    // Each atom flies 2·0.9 m between its impacts on one wall, and gives it 2·m·v at each.
    let atom = |n: u32| {
        format!(
            r#"(name: "atom{n}", shape: Sphere(radius: 0.05), position: (0.31, {n}, 0), velocity: ({}, 0, 0), restitution: 1),"#,
            1.8 * f64::from(n)
        )
    };
    let lab = format!(
        r#"(gravity: (0, 0, 0), bodies: [{} (name: "wall", shape: Plane(normal: (1, 0, 0)), restitution: 1),
        (shape: Plane(normal: (-1, 0, 0)), position: (1, 0, 0), restitution: 1)],
        readouts: [(name: "now", value: "wall.force"), (name: "all", value: "mean(wall.force, 1)"), (name: "same", value: "mean(now, 1)"),
        (name: "one", value: "mean(wall.normal.atom2, 1)"), (name: "signed", value: "mean(wall.fx, 1)")])"#,
        (1..=3).map(atom).collect::<String>()
    );
    let rig = run(&lab, "verlet", 2.5, DT);
    for (name, squares) in [("all", 14.0), ("same", 14.0), ("one", 4.0), ("signed", -14.0)] {
        near(rig.readout(name), 2.0 * 1.8 * squares, 1e-9);
    }
}

#[test]
fn mean_net_force_is_the_change_of_momentum_through_a_bounce() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))), (name: "a", shape: Sphere(radius: 0.1), position: (0, 1, 0), restitution: 0.8)],
        readouts: [(name: "f", value: "mean(a.fy, 5)")])"#;
    let rig = run(lab, "verlet", 1.0, DT);
    near(rig.readout("f"), rig.body("a").velocity.y, 1e-10);
}

#[test]
fn fixed_body_feels_its_contacts_ropes_and_springs() {
    let lab = r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))), (name: "hook", shape: Point, fixed: true, position: (0, 5, 0)),
        (name: "box", shape: Box(size: (1, 1, 1)), mass: 2, position: (3, 0.5, 0)), (name: "a", shape: Point, mass: 3, position: (0, 4, 0)),
        (name: "b", shape: Point, position: (0, 3, 0))],
        joints: [Rope(between: ("hook", "a"))], forces: [Spring(between: ("b", "hook"), stiffness: 9.81, length: 1)])"#;
    for rig in [0.0, 0.5].map(|time| run(lab, "verlet", time, DT)) {
        let names =
            ["floor.fy", "floor.normal.box", "floor.tz", "hook.force", "hook.tension.a", "hook.spring_y"];
        for (name, masses) in names.into_iter().zip([-2.0, 2.0, -6.0, 4.0, 3.0, -1.0]) {
            near(rig.quantity(name), masses * G, 1e-8);
        }
    }
}

#[test]
fn readout_called_work_wins_and_unsound_readouts_are_refused() {
    let lab = r#"(readouts: [(name: "work", value: 3), (name: "more", value: "work + 1")])"#;
    assert_eq!(Rig::new(lab, &Options::default()).readout("more"), 4.0);
    refuses(r#"(readouts: [(name: "p", value: ▸"1 + mean(p, 1)")])"#, "`p` depends on itself");
    refuses(r#"(readouts: [(name: "p", value: ▸"q"), (name: "q", value: "2*p")])"#, "`p` depends on itself");
    refuses(r#"(readouts: [(name: "p", value: ▸"q"), (name: "q", value: "t")])"#, "comes after");
    refuses(r#"(readouts: [(name: "p", value: ▸"mean(t, 0)")])"#, "more than zero");
    refuses(r#"(readouts: [(name: "p", value: ▸"mean(t, t)")])"#, "sliders");
    refuses(r#"(readouts: [(name: "p", value: ▸"mean(enrgy, 1)")])"#, "`energy`");
}
