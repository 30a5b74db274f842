//! The kinds of contact that engines are known to get wrong.

use forcelab_sdk::{Vec3, vec3};

use crate::rig::*;

const DEAD_FLOOR: &str = "(shape: Plane(normal: (0, 1, 0)), restitution: 0, friction: 0.6),";

/// Two slabs whose tops are at y = 0, and which meet at x = 0.
const SLABS: &str = "(shape: Box(size: (4, 0.3, 2)), position: (-2, -0.15, 0), fixed: true),
    (shape: Box(size: (4, 0.2, 3)), position: (2, -0.1, 0), fixed: true),";

/// How far energy + lost is from the energy at the start. Nothing in these scenes does work from outside, so
/// unlike `Rig::imbalance` this allows for none.
fn unbooked(rig: &Rig) -> f64 {
    rig.frame.totals.energy() + rig.frame.statistics.lost.total() - rig.frame.statistics.start.energy()
}

#[test]
fn box_dropped_on_a_ball_of_any_size_gains_no_energy_and_rests_on_a_huge_one() {
    for radius in [3.0, 30.0, 300.0, 3000.0, 6e6] {
        let lab = format!(
            r#"(bodies: [(shape: Sphere(radius: {radius}), position: (0, -{radius}, 0), fixed: true, restitution: 0, friction: 0.8),
            (name: "box", shape: Box(size: (0.3, 0.1, 0.5)), mass: 2, position: (0, 0.25, 0), rotation: (axis: (1, 0, 2), degrees: 8))])"#
        );
        let mut rig = run(&lab, "verlet", 0.5, DT);
        let landed = rig.frame.totals.energy();
        for second in 1..=8 {
            rig = rig.until(f64::from(second));
            assert!(rig.frame.totals.energy() < landed + 0.01, "radius {radius}, after {second} s");
        }
        if radius > 100.0 {
            near(rig.frame.totals.energy(), 2.0 * G * 0.05, 0.01);
        }
    }
}

#[test]
fn body_that_bounces_along_does_not_catch_on_a_seam() {
    for (shape, start) in ["Box(size: (0.3, 0.1, 0.2))", "Sphere(radius: 0.05)"]
        .into_iter()
        .flat_map(|shape| (0..12).map(move |n| (shape, -0.2 - 0.11 * f64::from(n))))
    {
        let lab = format!(
            r#"(bodies: [{SLABS} (name: "it", shape: {shape}, position: ({start}, 0.15, 0), velocity: (1.5, 0, 0), restitution: 0.6)])"#
        );
        let rig = run(&lab, "verlet", 2.0, DT);
        near_vector(rig.body("it").velocity, [1.5, 0.0, 0.0], 1e-6);
        near_vector(rig.body("it").spin, [0.0; 3], 1e-6);
    }
}

/// By symmetry the two struck balls leave at ±30°. Momentum and energy then send the striker back at a fifth
/// of its speed.
#[test]
fn ball_that_meets_two_at_once_parts_them_alike_in_any_order() {
    let ball =
        |name: &str, fields: &str| format!(r#"(name: "{name}", shape: Sphere(radius: 0.1), {fields}),"#);
    let mut balls = [
        ball("striker", "position: (0, -1, 0), velocity: (0, 5, 0)"),
        ball("left", "position: (-0.1, 0, 0)"),
        ball("right", "position: (0.1, 0, 0)"),
    ];
    for _ in 0..3 {
        balls.rotate_left(1);
        let rig = run(&format!("(gravity: (0, 0, 0), bodies: [{}])", balls.concat()), "verlet", 0.5, DT);
        near_vector(rig.body("striker").velocity, [0.0, -1.0, 0.0], 1e-9);
        near_vector(rig.body("right").velocity, [3_f64.sqrt(), 3.0, 0.0], 1e-9);
    }
}

#[test]
fn elastic_ball_on_an_elastic_crate_keeps_its_energy() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))), (shape: Box(size: (0.6, 0.3, 0.6)), position: (0, 0.15, 0), mass: 30),
        (shape: Sphere(radius: 0.04), position: (0, 1.14, 0), mass: 0.2)])"#;
    assert!(run(lab, "verlet", 40.0, DT).frame.statistics.max_drift < 0.005 * 0.2 * G * 0.8);
}

#[test]
fn ball_that_rolls_along_a_groove_loses_nothing() {
    let lab = r#"(gravity: (2, -9, 0), bodies: [(shape: Plane(normal: (0, 1, 1)), friction: 0.9), (shape: Plane(normal: (0, 1, -1)), friction: 0.9),
        (name: "ball", shape: Sphere(radius: 0.02), position: (0, "0.02*sqrt(2)", 0), restitution: 0)])"#;
    let rig = run(lab, "verlet", 2.0, DT);
    // The ball rolls on a radius of r/√2.
    near(rig.body("ball").velocity.x, 2.0 * 2.0 / (1.0 + 0.4 * 2.0), 1e-6);
    near(rig.frame.statistics.lost.total(), 0.0, 1e-9);
}

#[test]
fn rope_that_snaps_taut_is_booked_whenever_in_the_step_it_does() {
    for start in [0.5, 0.503, 0.5 + 3.0 * DT] {
        let lab = format!(
            r#"(gravity: (0, 0, 0), joints: [Rope(between: ("a", "b"), length: 2)],
            bodies: [(name: "a", shape: Point, mass: 6), (name: "b", shape: Point, mass: 2, position: ({start}, 0, 0), velocity: (3, 0, 0))])"#
        );
        // The reduced mass is 1.5 kg.
        near(run(&lab, "verlet", 1.0, DT).frame.statistics.lost.impacts, 1.5 * 9.0 / 2.0, 1e-9);
    }
}

/// The torque is μ·m·g times the mean distance of the face from its middle.
#[test]
fn spinning_box_is_slowed_as_by_an_even_pressure() {
    for (a, b) in [(0.3, 0.3), (0.5, 0.1_f64)] {
        let diagonal = f64::hypot(a, b);
        let mean_distance = (diagonal
            + a * a / (2.0 * b) * ((b + diagonal) / a).ln()
            + b * b / (2.0 * a) * ((a + diagonal) / b).ln())
            / 6.0;
        let lab = format!(
            r#"(bodies: [{DEAD_FLOOR} (name: "box", shape: Box(size: ({a}, 0.05, {b})), position: (0, 0.025, 0), spin: (0, 15, 0))])"#
        );
        let slowing = 0.6 * G * mean_distance / (diagonal * diagonal / 12.0);
        near(run(&lab, "verlet", 0.2, DT).body("box").spin.y, 15.0 - 0.2 * slowing, 1e-6);
    }
}

#[test]
fn block_bears_one_a_hundred_thousand_times_heavier_that_is_dropped_on_it() {
    let lab = format!(
        r#"(bodies: [{DEAD_FLOOR} (name: "light", shape: Box(size: (0.3, 0.04, 0.3)), position: (0, 0.02, 0), mass: 0.02, restitution: 0, friction: 0.4),
        (name: "heavy", shape: Box(size: (0.4, 0.4, 0.4)), position: (0.03, 0.7, -0.02), mass: 2000)])"#
    );
    let rig = run(&lab, "verlet", 1.5, DT);
    near_vector(rig.body("heavy").position, [0.03, 0.24, -0.02], 1e-5);
    near_vector(rig.force("heavy", "normal"), [0.0, 2000.0 * G, 0.0], 1e-3);
}

#[test]
fn tower_of_forty_stands_even_when_a_pebble_lands_on_it() {
    let cube = |n: i32| {
        let [x, y, z] = [0.002 * f64::from(n).sin(), 0.075 + 0.15 * f64::from(n), 0.002 * f64::from(n).cos()];
        format!(
            r#"(name: "b{n}", shape: Box(size: (0.15, 0.15, 0.15)), position: ({x}, {y}, {z}), restitution: 0, friction: 0.6),"#
        )
    };
    let pebble = "(shape: Sphere(radius: 0.02), mass: 0.01, position: (0, 6.3, 0)),";
    for (more, dt) in [("", 1.0 / 60.0), (pebble, DT)] {
        let lab = format!("(bodies: [{DEAD_FLOOR} {} {more}])", (0..40).map(cube).collect::<String>());
        let [start, end] = [0.0, 6.0].map(|time| run(&lab, "verlet", time, dt));
        near_vector(end.body("b39").position, start.body("b39").position, 1e-3);
    }
}

#[test]
fn pyramid_of_210_cubes_stands_and_the_floor_bears_it_evenly() {
    let cube = |(row, place): (i32, i32)| {
        let [x, y] = [0.1 * f64::from(2 * place + row - 19), 0.1 + 0.2 * f64::from(row)];
        format!(
            r#"(name: "b{row}_{place}", shape: Box(size: (0.2, 0.2, 0.2)), position: ({x}, {y}, 0), restitution: 0, friction: 0.5),"#
        )
    };
    let cubes: String =
        (0..20).flat_map(|row| (0..20 - row).map(move |place| (row, place))).map(cube).collect();
    let rig = run(&format!("(bodies: [{DEAD_FLOOR} {cubes}])"), "verlet", 20.0, 1.0 / 60.0);
    near_vector(rig.body("b19_0").position, [0.0, 3.9, 0.0], 1e-3);
    let on_floor = || rig.frame.contacts.iter().filter(|contact| contact.fixed.contains(&true));
    near(on_floor().map(|contact| contact.force.y.abs()).sum(), 210.0 * G, 0.01);
    near(on_floor().map(|contact| contact.force.y.abs() * contact.point.x).sum(), 0.0, 0.01);
}

#[test]
fn rope_bridge_with_crates_only_loses_energy_and_books_it() {
    let place = |n: i32| vec3(0.25 * f64::from(n - 12), 0.003 * f64::from((n - 12).pow(2)), 0.0);
    let body = |name: String, size: &str, mass: f64, at: Vec3, is_fixed: bool| {
        format!(
            r#"(name: "{name}", shape: Box(size: {size}), mass: {mass}, position: ({}, {}, 0), fixed: {is_fixed}, friction: 0.5, restitution: 0.2),"#,
            at.x, at.y
        )
    };
    let planks = (0..=24).map(|n| body(format!("plank{n}"), "(0.21, 0.03, 0.6)", 1.5, place(n), n % 24 == 0));
    let crates = [5, 11, 14, 20]
        .map(|n| body(format!("crate{n}"), "(0.18, 0.18, 0.18)", 6.0, place(n) + Vec3::y() * 0.12, false));
    let ropes: String =
        (0..24).map(|n| format!(r#"Rope(between: ("plank{n}", "plank{}")),"#, n + 1)).collect();
    let mut rig = run(
        &format!("(bodies: [{}], joints: [{ropes}])", planks.chain(crates).collect::<String>()),
        "verlet",
        0.0,
        DT,
    );
    for step in 1..=480 {
        let before = rig.frame.totals.energy();
        rig = rig.until(f64::from(step) * DT);
        // The moving planks and the crates weigh 574 N, so 0.574 J would lift them all by a millimetre.
        assert!(
            rig.frame.totals.energy() < before + 0.05 && unbooked(&rig).abs() < 0.574,
            "step {step}: {}",
            unbooked(&rig)
        );
    }
}

#[test]
fn reference_follows_a_chain_of_ropes_and_a_dozen_boxes_to_the_end() {
    let beads = (0..=15).map(|n| {
        format!(
            r#"(name: "p{n}", shape: Point, position: ("{n}/15", 3, 0), mass: {}, fixed: {}),"#,
            if n == 15 { 3.0 } else { 0.04 },
            n == 0
        )
    });
    let ropes: String = (0..15).map(|n| format!(r#"Rope(between: ("p{n}", "p{}")),"#, n + 1)).collect();
    let chain = format!("(bodies: [{}], joints: [{ropes}])", beads.collect::<String>());
    let boxes = format!(
        "(bodies: [{DEAD_FLOOR}], regions: [(count: 12, center: (0, 1, 0), size: (0.9, 1.6, 0.9), body: (shape: Box(size: (0.3, 0.2, 0.25)), friction: 0.5, restitution: 0.3))])"
    );
    for lab in [chain, boxes] {
        let rig = run(&lab, "reference", 2.0, DT);
        assert!(unbooked(&rig).abs() < 0.002 * rig.frame.statistics.start.energy(), "{}", unbooked(&rig));
    }
}

#[test]
fn whipping_chain_of_rods_keeps_its_energy_on_verlet() {
    let beads: String = (0..=10)
        .map(|n| format!(r#"(name: "p{n}", shape: Point, position: ("{n}/10", 0, 0), fixed: {}),"#, n == 0))
        .collect();
    let rods: String = (0..10).map(|n| format!(r#"Rod(between: ("p{n}", "p{}")),"#, n + 1)).collect();
    let rig = run(&format!("(bodies: [{beads}], joints: [{rods}])"), "verlet", 30.0, DT);
    // Hanging straight down, the chain has 5.5·g less than at the start.
    near(rig.frame.totals.energy(), 0.0, 0.03 * 5.5 * G);
}

#[test]
fn crowd_that_is_hit_says_so_and_leaves_a_lone_body_exact() {
    let lab = r#"(bodies: [(shape: Plane(normal: (0, 1, 0))), (name: "ball", shape: Sphere(radius: 0.1), position: (9, 1.1, 0), restitution: 0.5)],
        regions: [(count: 100, center: (0, 0.8, 0), size: (1.4, 1.5, 1.4), body: (shape: Sphere(radius: 0.1), restitution: 0.2, friction: 0.5))])"#;
    let rig = run(lab, "verlet", (2.0 / G).sqrt() * 1.5, DT);
    near(rig.body("ball").position.y, 0.1 + 0.25, 1e-9);
    assert!(rig.frame.warnings.iter().any(|warning| warning.to_string().contains("a crowd of bodies")));
}
