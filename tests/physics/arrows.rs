//! Each arrow is the force that was applied.

use forcelab_sdk::{Vec3, vec3};

use crate::rig::*;

const CHARGES: &str = r#"(gravity: (0, 0, 0), forces: [Coulomb(k: 8.988e9)], bodies: [
    (name: "a", shape: Sphere(radius: 0.1), mass: 2, charge: 3e-6),
    (name: "b", shape: Sphere(radius: 0.1), mass: 5, charge: 2e-5, position: (0.6, 0.8, 0)),
])"#;

#[test]
fn coulomb_arrow_is_coulombs_law_and_changes_the_momentum_by_as_much() {
    for solver in BACKENDS {
        let before = run(CHARGES, solver, 1.0, DT);
        let offset = before.body("b").position - before.body("a").position;
        let force = offset.normalize() * 8.988e9 * 3e-6 * 2e-5 / offset.norm_squared();
        near_vector(before.force("b", "coulomb"), force, 1e-12);
        near_vector(before.force("a", "coulomb"), -force, 1e-12);

        // The force itself changes by 0.2% during the step.
        let velocity = before.body("b").velocity;
        let after = before.until(1.0 + DT);
        near_vector(5.0 * (after.body("b").velocity - velocity) / DT, force, 2e-3 * force.norm());
    }
}

#[test]
fn normal_force_on_a_resting_ball_is_its_weight() {
    for floor in [
        "shape: Plane(normal: (0, 1, 0))",
        "shape: Box(size: (2, 1, 2)), position: (0, -0.5, 0), fixed: true",
    ] {
        let lab = format!(
            r#"(bodies: [(name: "floor", {floor}), (name: "ball", shape: Sphere(radius: 0.1), mass: 3, position: (0, 0.1, 0), restitution: 0.5)])"#
        );
        for solver in ["euler", "symplectic-euler", "verlet", "rk4", "rapier"] {
            let rig = run(&lab, solver, 2.0, DT);
            near_vector(rig.force("ball", "gravity"), [0.0, -3.0 * G, 0.0], 1e-12);
            near_vector(rig.force("ball", "normal"), [0.0, 3.0 * G, 0.0], 1e-6);
            let [contact] = &rig.frame.contacts[..] else { panic!("{solver}: {:?}", rig.frame.contacts) };
            let up = if &*contact.between[0] == "floor" { 1.0 } else { -1.0 };
            near_vector(contact.normal, [0.0, up, 0.0], 1e-12);
            near_vector(contact.force, [0.0, up * 3.0 * G, 0.0], 1e-6);
            near_vector(contact.point, [0.0; 3], 1e-4);
        }
    }
}

#[test]
fn an_electrons_mass_or_a_planets_falls_and_rests_like_any_other() {
    for (mass, solver) in [9.1e-31, 6e24].into_iter().flat_map(|mass| BACKENDS.map(|solver| (mass, solver))) {
        let lab = format!(
            r#"(bodies: [(shape: Plane(normal: (0, 1, 0))),
            (name: "ball", shape: Sphere(radius: 0.1), mass: {mass:e}, position: (0, 1, 0), restitution: 0)])"#
        );
        let rig = run(&lab, solver, 2.0, DT);
        near(rig.body("ball").position.y, 0.1, 1e-3);
        near(rig.force("ball", "normal").y / mass, G, 1e-6);
    }
}

#[test]
fn free_body_diagram_adds_up_to_m_a_through_bounces_and_sliding() {
    let lab = r#"(forces: [Push(on: "ball", force: (1, 0, 2))], bodies: [
        (shape: Plane(normal: (0, 1, 0))),
        (name: "ball", shape: Sphere(radius: 0.1), mass: 2, position: (0, 0.5, 0), velocity: (4, 0, 0), restitution: 0.5, friction: 0.1),
    ])"#;
    for solver in BACKENDS {
        let mut rig = run(lab, solver, 0.0, DT);
        for step in 1..=480 {
            rig = rig.until(f64::from(step) * DT);
            let step = rig.frame.body("ball").unwrap().last_step.as_ref().unwrap();
            near_vector(step.forces.iter().sum::<Vec3>(), 2.0 * step.acceleration, 1e-8);
        }
        assert!(rig.frame.statistics.impacts >= 3);
    }
}

#[test]
fn each_law_has_its_textbook_value() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [
        (name: "anchor", shape: Point, mass: 7, fixed: true),
        (name: "p", shape: Point, mass: 2, charge: 3, position: (0, 0, 2), velocity: (3, 0, 4)),
    ], forces: [
        Gravitation(g: 10),
        Field(electric: (1, 0, 0), magnetic: (0, 0, 2)),
        Spring(between: ("anchor", "p"), stiffness: 20, length: 1.5, damping: 0.5),
        Drag(linear: 0.1, quadratic: 0.2),
        Push(on: "p", force: (0, 0, 5)),
    ])"#;
    let rig = run(lab, "verlet", 0.0, DT);
    near_vector(rig.force("p", "gravitation"), [0.0, 0.0, -10.0 * 7.0 * 2.0 / 4.0], 1e-12);
    near_vector(rig.force("p", "field"), [3.0, -3.0 * 3.0 * 2.0, 0.0], 1e-12);
    near_vector(rig.force("p", "spring"), [0.0, 0.0, -(20.0 * 0.5 + 0.5 * 4.0)], 1e-12);
    near_vector(rig.force("p", "drag"), vec3(3.0, 0.0, 4.0) * -(0.1 + 0.2 * 5.0), 1e-12);
    near_vector(rig.force("p", "push"), [0.0, 0.0, 5.0], 0.0);
    near(rig.frame.totals.potential, -10.0 * 7.0 * 2.0 / 2.0 + 20.0 * 0.25 / 2.0 - 5.0 * 2.0, 1e-12);
}

/// Each spring is stretched by the weight of all the beads below it.
#[test]
fn long_chain_of_springs_hangs_still_and_holds_up_each_bead() {
    let (count, stiffness) = (2000, 1000.0);
    let (mut beads, mut springs, mut height) = (String::new(), String::new(), 0.0);
    for bead in 1..=count {
        height -= 0.1 + f64::from(count - bead + 1) * G / stiffness;
        beads += &format!(r#"(name: "p{bead}", shape: Point, position: (0, {height}, 0)),"#);
        let above = bead - 1;
        springs +=
            &format!(r#"Spring(between: ("p{above}", "p{bead}"), stiffness: {stiffness}, length: 0.1),"#);
    }
    let lab = format!(r#"(bodies: [(name: "p0", shape: Point, fixed: true), {beads}], forces: [{springs}])"#);
    let rig = run(&lab, "verlet", 0.1, DT);
    for view in &rig.frame.moving {
        near_vector(rig.force(&view.name, "spring"), [0.0, G, 0.0], 1e-6);
        near_vector(view.body.velocity, [0.0; 3], 1e-6);
    }
}

#[test]
fn an_impact_between_two_frames_is_in_the_second() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))), (shape: Sphere(radius: 0.1), position: (2, 1.1, 0))])"#;
    for solver in BACKENDS {
        let rig = run(lab, solver, 0.8, DT);
        assert_eq!((rig.frame.contacts.len(), rig.frame.impacts.len()), (0, 1), "{solver}");
        near_vector(rig.frame.impacts[0].point, [2.0, 0.0, 0.0], 0.01);
    }
}
