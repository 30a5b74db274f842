//! Regions full of bodies: gases and piles.

use forcelab_sim::Options;

use crate::rig::*;

/// A region inside a cube of planes, 2 m wide.
fn room(gravity: f64, regions: &str) -> String {
    let wall = |n: i32| {
        let at = |sign: i32| {
            [0, 1, 2].map(|axis| (sign * i32::from(axis == n % 3) * (n / 3 * 2 - 1)).to_string()).join(", ")
        };
        format!("(shape: Plane(normal: ({})), position: ({})),", at(-1), at(1))
    };
    format!(
        "(gravity: (0, {gravity}, 0), bodies: [{}], regions: [{regions}])",
        (0..6).map(wall).collect::<String>()
    )
}

#[test]
fn region_is_seeded_and_starts_with_no_overlap() {
    let lab = room(0.0, "(count: 900, size: (2, 2, 2), speed: 3, body: (shape: Sphere(radius: 0.099)))");
    let [first, again, other] =
        [1, 1, 2].map(|seed| Rig::new(&lab, &Options { seed: Some(seed), ..Options::default() }));
    assert!(first.frame.hash() == again.frame.hash() && first.frame.hash() != other.frame.hash());
    near(first.frame.totals.kinetic, 900.0 * 4.5, 1e-9);
    assert_eq!(deepest_overlap(&first), 0.0);
}

#[test]
fn dense_elastic_gas_keeps_its_energy_and_never_overlaps() {
    let rig = run(
        &room(-G, "(count: 400, size: (2, 2, 2), speed: 3, body: (shape: Sphere(radius: 0.1)))"),
        "verlet",
        2.0,
        1.0 / 60.0,
    );
    assert!(rig.frame.statistics.impacts > 10_000 && rig.drift() < 1e-10 && deepest_overlap(&rig) < 1e-9);
}

#[test]
fn heap_of_boxes_poured_at_a_long_step_comes_to_rest() {
    let lab = "(bodies: [(shape: Plane(normal: (0, 1, 0)))], regions: [(count: 80, center: (0, 2, 0), size: (2, 3, 2),
        body: (shape: Box(size: (0.3, 0.2, 0.25)), friction: 0.5, restitution: 0.1))])";
    let rig = run(lab, "verlet", 6.0, 1.0 / 60.0);
    assert!(
        deepest_overlap(&rig) < 0.005
            && rig.frame.totals.kinetic < 1e-3 * rig.frame.statistics.start.energy()
    );
}

#[test]
fn pile_of_balls_and_boxes_comes_to_rest() {
    let regions = "(count: 60, center: (0, -0.5, 0), size: (2, 1, 2), body: (shape: Sphere(radius: 0.16), restitution: 0.3, friction: 0.5)),
        (count: 30, center: (0, 0.5, 0), size: (2, 1, 2), body: (shape: Box(size: (0.3, 0.2, 0.25)), restitution: 0.3, friction: 0.5))";
    let rig = run(&room(-G, regions), "verlet", 8.0, 1.0 / 120.0);
    let mut speeds: Vec<_> = rig.frame.moving.iter().map(|view| view.body.velocity.norm()).collect();
    speeds.sort_by(f64::total_cmp);
    assert!(
        speeds[45] < 0.005 && deepest_overlap(&rig) < 0.002,
        "{} m/s, {} m",
        speeds[45],
        deepest_overlap(&rig)
    );
}
