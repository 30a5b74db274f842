//! Gravitation among many bodies: softening, the tree, and discs.

use std::f64::consts::TAU;

use forcelab_sdk::Vec3;
use forcelab_sim::{Action, Options};

use crate::rig::*;

/// A cube of 1,000 points at rest, with a mass of 1 kg in all.
fn cluster(settings: &str) -> String {
    format!(
        "(gravity: (0, 0, 0), forces: [Gravitation(g: 1, {settings})],
          regions: [(count: 1000, size: (1, 1, 1), body: (shape: Point, mass: 0.001))])"
    )
}

fn forces(rig: &Rig) -> Vec<Vec3> {
    rig.frame.moving.iter().map(|view| view.forces[0]).collect()
}

#[test]
fn softened_pair_has_plummers_force_and_energy_and_passes_through() {
    let lab = |x: f64| {
        format!(
            r#"(gravity: (0, 0, 0), forces: [Gravitation(g: 2, softening: 4)], bodies: [
            (shape: Point, mass: 32, fixed: true), (name: "star", shape: Point, position: ({x}, 0, 0))])"#
        )
    };
    let rig = run(&lab(3.0), "rk4", 0.0, DT);
    near_vector(rig.force("star", "gravitation"), [-64.0 * 3.0 / 125.0, 0.0, 0.0], 1e-14);
    near(rig.frame.totals.potential, -64.0 / 5.0, 1e-14);
    // Near the centre the force is that of a spring with ω² = G·M/ε³ = 1.
    near(run(&lab(1e-4), "rk4", TAU / 2.0, DT).body("star").position.x, -1e-4, 1e-12);
}

#[test]
fn cluster_that_stops_is_told_of_softening_and_then_converges() {
    let pair = "(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [(shape: Point), (shape: Point, position: (1, 0, 0))])";
    assert!(stop_of(pair, "verlet", 2.0).contains("Gravitation(softening:"));
    let heavy = cluster("").replace("mass: 0.001", "mass: 1");
    assert!(stop_of(&heavy, "verlet", 1.0).contains("Gravitation(softening:"));

    // The softened force is smooth, so even through the collapse Verlet's error goes as the square of the step.
    near(order(DT, |dt| run(&cluster("softening: 0.05"), "verlet", 1.0, dt).drift()), 2.0, 0.1);
}

#[test]
fn trees_error_shrinks_with_its_opening_angle_and_the_reference_has_none() {
    let exact = run(&cluster(""), "verlet", 0.0, DT);
    let error = |rig: &Rig| {
        let misses = forces(rig)
            .into_iter()
            .zip(forces(&exact))
            .map(|(own, exact)| (own - exact).norm() / exact.norm());
        (misses.map(|miss| miss * miss).sum::<f64>() / 1000.0).sqrt()
    };
    let [narrow, wide] =
        [0.4, 0.8].map(|angle| run(&cluster(&format!("opening: {angle}")), "verlet", 0.0, DT));
    // A cell of side s pulls from a distance d as its whole mass does, but for a quadrupole. No cell's is more than
    // about (s/d)²/4 of that, and their signs differ.
    assert!(error(&narrow) > 0.0 && error(&wide) > 4.0 * error(&narrow) && error(&wide) < 0.8 * 0.8 / 16.0);
    near(wide.frame.totals.potential, exact.frame.totals.potential, 1e-3);

    assert_eq!(error(&run(&cluster("opening: 0.8"), "reference", 0.0, DT)), 0.0);
    let swapped = wide.after(Action::Solver("reference".into()));
    assert_eq!(error(&swapped), 0.0);
    assert!(error(&swapped.after(Action::Solver("rk4".into()))) > 0.0);
}

#[test]
fn stars_of_a_disc_circle_their_core_as_it_moves() {
    let lab = r#"(gravity: (0, 0, 0), forces: [Gravitation(g: 2, softening: 0.5)],
        bodies: [(name: "core", shape: Point, mass: 3, position: (5, 0, 0), velocity: (0, 0, 1))],
        discs: [(count: 4, around: "core", radii: (1, 3), axis: (1, 1, 0), body: (name: "star", shape: Point, mass: 1e-12))])"#;
    let rig = run(lab, "reference", 7.0, 0.5);
    for (star, radius) in ["star1", "star2", "star3", "star4"].into_iter().zip([1.25, 1.75, 2.25, 2.75]) {
        let (star, core) = (rig.body(star), rig.body("core"));
        let (arm, velocity) = (star.position - core.position, star.velocity - core.velocity);
        near(arm.norm(), radius, 1e-9);
        near_vector(arm.cross(&velocity).normalize(), Vec3::new(1.0, 1.0, 0.0).normalize(), 1e-9);
    }
    for (old, new, words) in [
        ("Gravitation(g: 2, softening: 0.5)", "", "nothing would hold"),
        ("softening: 0.5", "softening: -1", "softening"),
        ("softening: 0.5", "opening: 1.5", "opening"),
        ("(1, 3)", "(3, 1)", "inner radius first"),
        ("count: 4", "count: 1e9", "200"),
        ("around: \"core\"", "around: \"cor\"", "`core`"),
        ("Point, mass: 1e-12", "Sphere(radius: 1)", "must be points"),
    ] {
        assert!(refusal(&lab.replace(old, new)).contains(words), "{new}");
    }
}

#[test]
fn galaxies_keep_their_energy_and_throw_out_tails() {
    let rig = Rig::new(&text_of("galaxies"), &Options::default());
    let scale = rig.frame.totals.kinetic - rig.frame.totals.potential;
    let rig = rig.until(12.0);
    assert!(rig.frame.statistics.max_drift < 1e-3 * scale && rig.frame.warnings.is_empty());
    let is_far =
        |place: Vec3| ["red", "blue"].iter().all(|core| (place - rig.body(core).position).norm() > 1.6);
    assert!(rig.frame.moving.iter().filter(|view| is_far(view.body.position)).count() > 50);
}
