//! The torques of laws, plugins and contacts, and the angles of bodies.

use std::f64::consts::PI;
use std::rc::Rc;

use forcelab_labfile::Document;
use forcelab_sdk::prelude::*;
use forcelab_sim::{Catalog, Interaction, Maker, Simulation};

use crate::rig::*;
use crate::typed_forces::weightless;

/// Lifts each body with 1 N, and turns it with 2 N·m.
struct Twist;

impl Force for Twist {
    fn info(&self) -> Info {
        Info::new("twist").force("lift", Depends::NOTHING).force("twist", Depends::ROTATION)
    }

    fn forces(&self, _: &Scene, forces: &mut Forces) {
        forces.labelled("lift").fill(Vec3::y());
        forces.torques("twist").fill(Vec3::z() * 2.0);
    }
}

fn start(text: &str, solver: &str, dt: f64) -> Result<Rig, forcelab_sim::Failure> {
    let mut catalog = Catalog::default();
    catalog.add(Maker::Backend(Rc::new(|| Ok(Box::new(forcelab_simple::Simple)))))?;
    catalog.add(Maker::Force(Rc::new(|| Ok(Box::new(Twist)))))?;
    let document = Document::read("lab.ron", text)?;
    let mut simulation = Simulation::new(&document, &options(solver, dt), &catalog, &|name| Ok(name.into()))?;
    Ok(Rig { frame: simulation.frame()?, simulation })
}

fn turned(text: &str, time: f64) -> Rig {
    start(text, "verlet", 1e-3).unwrap().until(time)
}

fn only(rig: &Rig, label: &str) -> Interaction {
    let labels = &rig.simulation.description().labels;
    let all = rig.frame.interactions(labels, &[rig.frame.body("a").unwrap()]).concat();
    let [only] = &all.into_iter().filter(|each| labels[each.label] == label).collect::<Vec<_>>()[..] else {
        panic!("there is not one `{label}`")
    };
    only.clone()
}

/// A disc whose moment of inertia about its axis is 1 kg·m².
const DISC: &str = r#"(name: "a", shape: Cylinder(radius: 1, length: 0.1), mass: 2, rotation: (axis: (0, 0, 1), degrees: 450))"#;

#[test]
fn torsion_pendulum_swings_through_more_than_a_turn_by_a_torque_or_a_potential() {
    for law in [r#"Torque(torque: (0, 0, "-4*angle"))"#, r#"Potential(energy: "2*angle^2")"#] {
        let (rig, angle) = (turned(&weightless(DISC, law), 1.2), 2.5 * PI * 2.4_f64.cos());
        near(rig.quantity("a.angle"), angle, 1e-5);
        near(rig.quantity("a.tz"), -4.0 * angle, 1e-4);
        near(rig.quantity("a.torque"), 4.0 * angle.abs(), 1e-4);
        near(rig.imbalance(), 0.0, 1e-3);
        let step = rig.frame.moving[0].last_step.as_ref().unwrap();
        near_vector(step.torques.iter().sum(), step.spin_momentum_rate, 1e-9);
        let couple = only(&rig, &rig.simulation.description().labels[0]);
        assert_eq!((couple.force, couple.mean_torque), (Vec3::zeros(), step.torques[0]));
    }
}

#[test]
fn push_and_spring_act_at_points_that_go_with_the_body() {
    let bodies = format!(r#"{DISC}, (name: "hook", shape: Point, fixed: true, position: (3, 0, 0))"#);
    let laws = r#"Push(on: "a", force: (2, 0, 0), at: (0, 1, 0)),
        Spring(between: ("a", "hook"), at: ((0, -0.5, 0), (3, -0.5, 0)), stiffness: 5, length: 2)"#;
    let rig = turned(&weightless(&bodies, laws), 0.0);
    near(rig.quantity("a.tz"), -2.0 + 2.5, 1e-14);
    near_vector(only(&rig, "spring").point, [0.0, -0.5, 0.0], 1e-14);
    near(rig.quantity("hook.tz"), -2.5, 1e-14);
    let rig = rig.until(2.0);
    let angle = rig.quantity("a.angle") - 2.5 * PI;
    near_vector(only(&rig, "push").point - rig.body("a").position, [-angle.sin(), angle.cos(), 0.0], 1e-12);
    assert!(angle.abs() > 0.01 && rig.frame.statistics.max_drift < 1e-5 && rig.quantity("work") == 0.0);
}

#[test]
fn tilted_raft_is_righted_by_the_moment_of_a_wall_sided_ship() {
    let lab = |drag: f64| {
        format!(
            r#"(forces: [Fluid(drag: {drag})], bodies: [(name: "a", shape: Box(size: (2, 1, 1)), mass: 1000,
            rotation: (axis: (0, 0, 1), degrees: 15))])"#
        )
    };
    // The arm is (GM + ½·BM·tan²θ)·sin θ, with BM = b²/(12·draught) = 2/3 and GM = BM − ¼.
    let (rig, tilt) = (turned(&lab(0.0), 0.0), 15_f64.to_radians());
    let arm = (2.0 / 3.0 - 0.25 + tilt.tan().powi(2) / 3.0) * tilt.sin();
    near(rig.quantity("a.tz"), -1000.0 * G * arm, 1e-9);
    near(only(&rig, "buoyancy").point.x, -arm, 1e-14);
    assert!(rig.until(3.0).frame.statistics.max_drift < 1e-3);
    let damped = turned(&lab(500.0), 3.0);
    assert!(damped.imbalance().abs() < 1e-3 * damped.quantity("lost.drag"));
}

#[test]
fn fluid_slows_spin_and_velocity_alike() {
    let ball = r#"(name: "a", shape: Sphere(radius: 1), mass: 2, velocity: (1, 0, 0), spin: (0, 0, 1))"#;
    // Half of the ball is submerged.
    let rig = turned(&weightless(ball, "Fluid(drag: 2)"), 1.0);
    near(rig.body("a").velocity.x, (-0.5_f64).exp(), 1e-4);
    near(rig.body("a").spin.z, rig.body("a").velocity.x, 1e-12);
}

#[test]
fn plugin_gives_a_torque_and_a_solver_without_torques_is_refused() {
    let rig = turned(&weightless(DISC, r#"Plugin(name: "twist")"#), 1.0);
    near(rig.body("a").spin.z, 2.0, 1e-12);
    assert_eq!((only(&rig, "twist").torque, only(&rig, "lift").torque), (Vec3::z() * 2.0, Vec3::zeros()));
    let lab = weightless(
        r#"(shape: Sphere(radius: 1), position: (5, 0, 0)), (name: "a", shape: Sphere(radius: 1))"#,
        r#"Torque(on: "a", torque: (0, 0, 1))"#,
    );
    assert!(start(&lab, "simple", DT).err().unwrap().to_string().contains("has no torques, which `a` needs"));
}

#[test]
fn torque_that_stops_being_finite_is_named() {
    let mut rig =
        turned(&weightless(DISC, r#"Torque(label: "odd", torque: (0, 0, "sqrt(0.4999 - t)"))"#), 0.0);
    assert!(rig.simulation.run_until(1.0).unwrap_err().to_string().contains("s the torque `odd` on `a`"));
}

#[test]
fn angle_counts_turns_that_are_too_fast_to_see_and_a_law_that_reads_it_is_warned_once() {
    let ball = r#"(name: "a", shape: Sphere(radius: 1), spin: (0, 0, -4000))"#;
    let free = turned(&weightless(ball, "Torque(torque: (0, 0, 0))"), 0.01);
    near(free.quantity("a.angle"), -40.0, 1e-10);
    assert!(free.frame.warnings.is_empty());
    assert_eq!(turned(&weightless(ball, r#"Potential(energy: "angle")"#), 0.01).frame.warnings.len(), 1);
}

#[test]
fn moments_of_contacts_turn_a_ball_and_cancel_on_a_sliding_box() {
    let lab = |shape: &str| {
        format!(
            r#"(bodies: [(shape: Plane(normal: (0, 1, 0)), friction: 0.3),
            (name: "a", shape: {shape}, position: (0, 0.5, 0), velocity: (9, 0, 0), friction: 0.3)])"#
        )
    };
    for time in [0.0, 0.1] {
        near(run(&lab("Sphere(radius: 0.5)"), "verlet", time, DT).quantity("a.tz"), -0.3 * G * 0.5, 1e-7);
        near(run(&lab("Box(size: (1, 1, 1))"), "verlet", time, DT).quantity("a.torque"), 0.0, 1e-4);
    }
    let smooth = run(&lab("Sphere(radius: 0.5)").replace("0.3", "0"), "verlet", 0.1, DT);
    assert!(smooth.frame.moving[0].torques.is_empty());
}
