//! Each force by what exerts it, from before the first step.

use forcelab_sdk::Vec3;
use forcelab_sim::Interaction;

use crate::rig::*;

/// The forces with this label on a body, each with the name of its source.
fn forces_on(rig: &Rig, name: &str, label: &str) -> Vec<(String, Interaction)> {
    let labels = &rig.simulation.description().labels;
    let all = rig.frame.interactions(labels, &[rig.frame.body(name).unwrap()]).concat().into_iter();
    all.filter(|each| labels[each.label] == label)
        .map(|each| (each.by.as_deref().unwrap_or("").to_string(), each))
        .collect()
}

#[track_caller]
fn only(rig: &Rig, name: &str, label: &str, by: &str) -> Interaction {
    let mut found = forces_on(rig, name, label).into_iter().filter(|(source, _)| source == by);
    let (first, second) = (found.next(), found.next());
    assert!(second.is_none(), "{name} has two forces from {by}");
    first.unwrap_or_else(|| panic!("{name} has no {label} from {by}")).1
}

/// The ropes are at right angles, so each takes the weight's component along itself.
#[test]
fn sign_on_two_ropes_has_a_tension_along_each() {
    let lab = r#"(joints: [Rope(between: ("left", "sign")), Rope(between: ("sign", "right"))], bodies: [(name: "sign", shape: Point, mass: 5),
        (name: "left", shape: Point, fixed: true, position: (-3, 4, 0)), (name: "right", shape: Point, fixed: true, position: (0.8, 0.6, 0))])"#;
    for (solver, time, tolerance) in
        [("verlet", 0.0, 1e-8), ("verlet", 1.0, 1e-8), ("rapier", 0.0, 1e-8), ("rapier", 1.0, 0.3)]
    {
        let rig = run(lab, solver, time, DT);
        assert_eq!(forces_on(&rig, "sign", "tension").len(), 2);
        near_vector(
            only(&rig, "sign", "tension", "left").force,
            Vec3::new(-0.6, 0.8, 0.0) * 4.0 * G,
            tolerance,
        );
        near(rig.quantity("sign.tension.right"), 3.0 * G, tolerance);
        near(rig.quantity("sign.tension.left + sign.tension.right"), 7.0 * G, 2.0 * tolerance);
        near_vector(rig.force("sign", "tension"), [0.0, 5.0 * G, 0.0], tolerance);
    }
}

/// The floor's push is under the centre of mass of the two together.
#[test]
fn block_under_another_is_pushed_up_by_the_floor_and_down_by_its_load() {
    let lab = r#"(bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0)), friction: 0.5, restitution: 0),
        (name: "low", shape: Box(size: (2, 0.2, 1)), mass: 3, position: (0, 0.1, 0), friction: 0.5, restitution: 0),
        (name: "up", shape: Box(size: (0.2, 0.2, 0.2)), position: (0.6, 0.3, 0))])"#;
    for (solver, time, tolerance) in
        [("verlet", 0.0, 1e-6), ("rk4", 0.5, 1e-6), ("rapier", 0.0, 1e-6), ("rapier", 1.0, 0.02)]
    {
        let rig = run(lab, solver, time, DT);
        let [floor, load] = ["floor", "up"].map(|by| only(&rig, "low", "normal", by));
        near_vector(floor.force, [0.0, 4.0 * G, 0.0], tolerance);
        near_vector(floor.point, [0.15, 0.0, 0.0], tolerance);
        near_vector(load.force, [0.0, -G, 0.0], tolerance);
        near_vector(load.point, [0.6, 0.2, 0.0], tolerance);
        near_vector(only(&rig, "up", "normal", "low").force, -load.force, 0.0);
        near_vector(only(&rig, "low", "gravity", "").point, rig.body("low").position, 0.0);
    }
}

#[test]
fn supports_that_are_more_than_enough_share_a_load_evenly() {
    let hook = |n: i32| {
        format!(
            r#"(name: "h{n}", shape: Point, fixed: true, position: ("cos({n}*pi/3)", 1, "sin({n}*pi/3)")),"#
        )
    };
    let ropes: String = (0..6).map(|n| format!(r#"Rope(between: ("h{n}", "lamp")),"#)).collect();
    let lamp = format!(
        r#"(joints: [{ropes}], bodies: [(name: "lamp", shape: Point, mass: 6), {}])"#,
        (0..6).map(hook).collect::<String>()
    );
    let beam = r#"(bodies: [(name: "a", shape: Box(size: (0.3, 1, 1)), position: (-1, -0.5, 0), fixed: true),
        (name: "b", shape: Box(size: (0.3, 1, 1)), position: (1, -0.5, 0), fixed: true),
        (name: "beam", shape: Box(size: (3, 0.1, 0.4)), position: (0, 0.05, 0), mass: 8, friction: 0.7)])"#;
    for time in [0.0, 1.0] {
        let [lamp, beam] = [&*lamp, beam].map(|lab| run(lab, "verlet", time, DT));
        (0..6).for_each(|n| near(lamp.quantity(&format!("lamp.tension.h{n}")), G * 2_f64.sqrt(), 1e-3));
        ["a", "b"]
            .into_iter()
            .for_each(|by| near(beam.quantity(&format!("beam.normal.{by}")), 4.0 * G, 1e-6));
        near(beam.quantity("beam.friction.a"), 0.0, 1e-6);
    }
}

#[test]
fn springs_pushes_and_a_few_charges_are_each_listed_apart() {
    let lab = |others: u32| {
        let other = |n: u32| {
            format!(r#"(name: "q{n}", shape: Point, charge: 1, position: (0, {}, 0), fixed: true),"#, n + 1)
        };
        format!(
            r#"(gravity: (0, 0, 0), bodies: [(name: "p", shape: Point, charge: 2), {}], forces: [Coulomb(k: 3), Push(on: "p", force: (1, 0, 0)),
            Push(on: "p", force: (-1, 0, 0)), Spring(between: ("p", "q0"), stiffness: 10, length: 0.5), Spring(between: ("q1", "p"), stiffness: 1, length: 3)])"#,
            (0..others).map(other).collect::<String>()
        )
    };
    let few = run(&lab(11), "verlet", 0.0, DT);
    near_vector(only(&few, "p", "coulomb", "q1").force, [0.0, -3.0 * 2.0 / 4.0, 0.0], 1e-12);
    near_vector(only(&few, "p", "spring", "q0").force, [0.0, 5.0, 0.0], 1e-12);
    near_vector(only(&few, "p", "spring", "q1").force, [0.0, -1.0, 0.0], 1e-12);
    assert_eq!([forces_on(&few, "p", "push").len(), forces_on(&few, "p", "coulomb").len()], [2, 11]);

    let many = run(&lab(12), "verlet", 0.0, DT);
    assert_eq!(forces_on(&many, "p", "coulomb").len(), 1);
    assert!(many.quantity("p.coulomb.q1").is_nan());
}

#[test]
fn forces_apart_add_up_to_their_sums_and_to_m_a_through_impacts() {
    let lab = r#"(forces: [Spring(between: ("a", "b"), stiffness: 20, length: 0.3, damping: 0.2)], joints: [Rope(between: ("b", "c"), length: 0.8)],
        bodies: [(shape: Plane(normal: (0, 1, 0)), friction: 0.4, restitution: 0.5), (name: "a", shape: Sphere(radius: 0.1), position: (0, 0.3, 0)),
        (name: "b", shape: Box(size: (0.2, 0.2, 0.2)), position: (0.5, 0.4, 0), spin: (1, 2, 3)), (name: "c", shape: Sphere(radius: 0.1), position: (1, 0.5, 0), velocity: (2, 0, 0))])"#;
    for solver in BACKENDS {
        let mut rig = run(lab, solver, 0.0, DT);
        for step in 1..=240 {
            rig = rig.until(f64::from(step) * DT);
            let (labels, view) = (&rig.simulation.description().labels, rig.frame.body("b").unwrap());
            let all = rig.frame.interactions(labels, &[view]).concat();
            assert!(all.iter().all(|each| each.by.is_some() || labels[each.label] == "gravity"), "{all:?}");
            near_vector(all.iter().map(|each| each.force).sum(), view.forces.iter().sum::<Vec3>(), 1e-8);
            near_vector(
                all.iter().map(|each| each.mean).sum(),
                view.last_step.as_ref().unwrap().acceleration,
                0.01 * G,
            );
        }
    }
}

#[test]
fn lesson_has_its_tension_and_acceleration_before_it_moves() {
    let lab = r#"(sliders: [(name: "m", value: 3, range: (1, 9))], joints: [Pulley(between: ("a", "b"), over: ((0, 2, 0), (1, 2, 0)))],
        bodies: [(name: "a", shape: Point, mass: "m"), (name: "b", shape: Point, position: (1, 0, 0))])"#;
    for mass in [3.0, 7.0] {
        let set = vec![("m".to_string(), mass.to_string())];
        let rig = Rig::new(lab, &forcelab_sim::Options { set, ..options("euler", DT) });
        near(rig.quantity("b.tension"), 2.0 * mass * G / (mass + 1.0), 1e-9);
        near(rig.quantity("b.ay"), G * (mass - 1.0) / (mass + 1.0), 1e-9);
    }
}

#[test]
fn looking_before_the_first_step_does_not_change_the_run() {
    let looked = bundled("lesson-4-energy", "verlet", 1, &[]);
    assert!(looked.quantity("block.normal") > 0.0 && looked.frame.statistics.force_evaluations == 0);
    let document = forcelab_labfile::Document::read("lab.ron", &text_of("lesson-4-energy")).unwrap();
    let catalog = forcelab_sim::Catalog::default();
    let mut unseen =
        forcelab_sim::Simulation::new(&document, &forcelab_sim::Options::default(), &catalog, &|name| {
            Ok(name.into())
        })
        .unwrap();
    unseen.run_until(0.5).unwrap();
    assert_eq!(unseen.frame().unwrap().hash(), looked.until(0.5).frame.hash());
}

#[test]
fn body_whose_name_looks_like_a_force_keeps_its_quantities() {
    let lab = r#"(bodies: [(name: "x", shape: Plane(normal: (0, 1, 0))), (name: "a", shape: Sphere(radius: 1), position: (0, 1, 0)),
        (name: "a.normal", shape: Point, position: (7, 0, 0))])"#;
    near(run(lab, "verlet", 0.0, DT).quantity("a.normal.x"), 7.0, 0.0);
}
