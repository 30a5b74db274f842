//! Crowds of inelastic bodies, whose contacts are solved all at once.

use forcelab_sdk::Vec3;

use crate::rig::*;

const LONG_STEP: f64 = 1.0 / 60.0;
const FLOOR: &str = "(shape: Plane(normal: (0, 1, 0))),";

/// Bodies named `b0`, `b1` and so on, on a lattice with `counts` along each axis.
fn lattice(counts: [usize; 3], first: [f64; 3], spacing: [f64; 3], fields: &str) -> String {
    let body = |index: usize| {
        let cell = [index % counts[0], index / counts[0] % counts[1], index / counts[0] / counts[1]];
        let [x, y, z] = [0, 1, 2].map(|axis| first[axis] + cell[axis] as f64 * spacing[axis]);
        format!("(name: \"b{index}\", position: ({x}, {y}, {z}), {fields}),")
    };
    (0..counts.iter().product()).map(body).collect()
}

/// 16 towers of 5 cubes of 2 kg.
fn towers(restitution: f64) -> String {
    let cube =
        format!("shape: Box(size: (0.2, 0.2, 0.2)), mass: 2, friction: 0.5, restitution: {restitution}");
    lattice([4, 5, 4], [0.0, 0.1, 0.0], [0.5, 0.2, 0.5], &cube)
}

#[test]
fn towers_stand_and_each_level_bears_the_weight_above_it() {
    for solver in ["verlet", "symplectic-euler", "rk4"] {
        let rig = run(&format!("(bodies: [{FLOOR} {}])", towers(0.0)), solver, 5.0, LONG_STEP);
        for level in 0..5 {
            let name = format!("b{}", 4 * level);
            near_vector(rig.body(&name).position, [0.0, 0.1 + 0.2 * f64::from(level), 0.0], 1e-3);
            let is_under = |contact: &&forcelab_sim::ContactView| {
                contact.between.iter().any(|body| **body == name)
                    && contact.point.y < rig.body(&name).position.y
            };
            let load: f64 =
                rig.frame.contacts.iter().filter(is_under).map(|contact| contact.force.y.abs()).sum();
            near(load, f64::from(5 - level) * 2.0 * G, 1e-3);
        }
    }
}

#[test]
fn tall_towers_stand_alone_or_in_a_crowd() {
    let long = [(1, 10), (2, 15), (7, 7), (8, 10), (4, 15)].map(|towers| (towers, LONG_STEP));
    for ((count, height), dt) in long.into_iter().chain([((3, 20), DT)]) {
        let cube = |index: usize| {
            let (x, y, z) =
                (index / height, 0.1 + 0.2 * (index % height) as f64, 0.01 * (index as f64).sin());
            format!(
                "(shape: Box(size: (0.2, 0.2, 0.2)), position: ({x}, {y}, {z}), friction: 0.5, restitution: 0),"
            )
        };
        let lab = format!("(bodies: [{FLOOR} {}])", (0..count * height).map(cube).collect::<String>());
        let [start, end] = [0.0, 10.0].map(|time| run(&lab, "verlet", time, dt).frame.moving);
        for (start, end) in start.iter().zip(end) {
            near_vector(end.body.position, start.body.position, 0.005);
            near_vector(end.body.velocity, Vec3::zeros(), 1e-4);
        }
    }
}

#[test]
fn crowd_of_boxes_on_a_slope_holds_by_static_friction_and_slides_by_kinetic() {
    let cube = "shape: Box(size: (0.3, 0.1, 0.3)), friction: 0.3, static_friction: 0.5, restitution: 0";
    let boxes = lattice([8, 1, 8], [0.0, 0.05, 0.0], [1.0; 3], cube);
    for (slope, acceleration) in [(0.45, 0.0), (0.6, (0.6 - 0.3) * G)] {
        let rig = run(
            &format!("(gravity: ({}, -{G}, 0), bodies: [{FLOOR} {boxes}])", slope * G),
            "verlet",
            0.5,
            DT,
        );
        let start = *rig.body("b0");
        // The first step may still be on static friction.
        near(start.velocity.x, acceleration * 0.5, 0.2 * G * DT + 1e-6);
        let end = *rig.until(1.5).body("b0");
        near(end.velocity.x - start.velocity.x, acceleration, 1e-6);
        near(end.position.x - start.position.x, start.velocity.x + acceleration / 2.0, 1e-5);
    }
}

#[test]
fn heavy_ball_that_ploughs_into_a_cloud_keeps_the_momentum_and_makes_no_energy() {
    for (shape, restitution) in
        [("Sphere(radius: 0.1)", 0.0), ("Sphere(radius: 0.1)", 0.5), ("Box(size: (0.2, 0.2, 0.2))", 0.2)]
    {
        let cloud = lattice(
            [6; 3],
            [0.0; 3],
            [0.2; 3],
            &format!("shape: {shape}, friction: 0.4, restitution: {restitution}"),
        );
        let ball = "(shape: Sphere(radius: 0.3), mass: 50, position: (-1, 0.43, 0.56), velocity: (6, 0, 0))";
        let mut rig =
            run(&format!("(gravity: (0, 0, 0), bodies: [{cloud} {ball}])"), "verlet", 0.0, LONG_STEP);
        let mut energy = 0.5 * 50.0 * 36.0;
        for step in 1..=60 {
            rig = rig.until(f64::from(step) * LONG_STEP);
            near_vector(rig.frame.totals.momentum, [300.0, 0.0, 0.0], 1e-9);
            let now = rig.frame.totals.kinetic;
            assert!(now <= energy * (1.0 + 1e-9), "{shape}, step {step}: {energy} J to {now} J");
            // A step that missed the impact would leave an overlap as deep as the ball travels in one step.
            assert!(
                deepest_overlap(&rig) < 6.0 * LONG_STEP / 2.0,
                "{shape}, step {step}: {}",
                deepest_overlap(&rig)
            );
            energy = now;
        }
        // No loss can take the energy of the centre of mass.
        assert!((300.0 * 300.0 / (2.0 * 266.0)..800.0).contains(&energy), "{shape}: {energy} J");
    }
}

#[test]
fn ball_bounces_off_a_heap_and_exactly_off_the_floor_beside_it() {
    let ball = |name: &str, x: f64, y: f64| {
        format!("(name: \"{name}\", shape: Sphere(radius: 0.05), mass: 0.01, position: ({x}, {y}, 0)),")
    };
    let floor = "(shape: Plane(normal: (0, 1, 0)), restitution: 0.5),";
    let lab = format!(
        "(bodies: [{floor} {} {} {}])",
        towers(0.5),
        ball("on", 0.0, 2.05),
        ball("beside", -1.0, 1.05)
    );
    // Each ball falls 1 m, and comes back up e² of that.
    let top = (2.0 / G).sqrt() * 1.5;
    let rig = run(&lab, "verlet", top, DT);
    near(rig.body("beside").position.y, 0.05 + 0.25, 1e-9);
    near(rig.body("on").position.y, 1.05 + 0.25, 0.01);
}

#[test]
fn cubes_dropped_flat_in_a_crowd_bounce_straight_up() {
    let cubes = lattice(
        [8, 1, 8],
        [0.0, 1.1, 0.0],
        [1.0; 3],
        "shape: Box(size: (0.2, 0.2, 0.2)), friction: 0.5, restitution: 0.5",
    );
    let rig = run(&format!("(bodies: [{FLOOR} {cubes}])"), "verlet", (2.0 / G).sqrt() * 1.5, DT);
    near_vector(rig.body("b0").position, [0.0, 0.1 + 0.25, 0.0], 1e-3);
}

#[test]
fn fast_ball_that_only_just_misses_a_heap_flies_on() {
    for (speed, start) in [3.0, 30.0, 100.0]
        .into_iter()
        .flat_map(|speed| (0..4).map(move |k| (speed, -1.0 - 0.03 * f64::from(k))))
    {
        let cloud = lattice(
            [4; 3],
            [0.0; 3],
            [0.2; 3],
            "shape: Box(size: (0.2, 0.2, 0.2)), friction: 0.5, restitution: 0",
        );
        let ball = format!(
            "(name: \"ball\", shape: Sphere(radius: 0.05), position: ({start}, 0.755, 0.2), velocity: ({speed}, 0, 0))"
        );
        let rig =
            run(&format!("(gravity: (0, 0, 0), bodies: [{cloud} {ball}])"), "verlet", 3.0 / speed, LONG_STEP);
        near_vector(rig.body("ball").velocity, [speed, 0.0, 0.0], 1e-12);
    }
}

#[test]
fn rubble_that_falls_together_and_spins_keeps_both_its_momenta() {
    let ball = |index: i32| {
        let [x, y, z] = [index % 5, index / 5 % 5, index / 25].map(|cell| 0.26 * f64::from(cell - 2));
        let y = y + 0.02 * f64::from(index * index).sin();
        format!(
            "(shape: Sphere(radius: 0.1), position: ({x}, {y}, {z}), velocity: ({z}, 0, {}), friction: 0.5, restitution: 0.2),",
            -x
        )
    };
    let lab = format!(
        "(gravity: (0, 0, 0), forces: [Gravitation(g: 0.02)], bodies: [{}])",
        (0..125).map(ball).collect::<String>()
    );
    let frame = run(&lab, "verlet", 8.0, DT).frame;
    let (start, end) = (frame.statistics.start, frame.totals);
    assert!(frame.contacts.len() > 150);
    near_vector(end.momentum, start.momentum, 1e-10);
    // The few resting contacts outside the crowd keep the angular momentum only to the order of the step.
    near_vector(end.angular_momentum, start.angular_momentum, 1e-3 * start.angular_momentum.norm());
}

#[test]
fn nothing_in_a_heap_is_knocked_through_a_thin_wall() {
    let cloud =
        lattice([3, 5, 5], [0.0; 3], [0.2; 3], "shape: Sphere(radius: 0.1), friction: 0.3, restitution: 0");
    let wall = "(shape: Box(size: (0.002, 400, 400)), position: (0.9, 0, 0), fixed: true),";
    for speed in [20.0, 60.0, 200.0] {
        let ball = format!(
            "(shape: Sphere(radius: 0.1), mass: 5, position: (-1, 0.41, 0.42), velocity: ({speed}, 0, 0))"
        );
        let rig =
            run(&format!("(gravity: (0, 0, 0), bodies: [{cloud} {wall} {ball}])"), "verlet", 0.5, LONG_STEP);
        assert!(rig.frame.moving.iter().all(|view| view.body.position.x < 0.81), "{speed} m/s");
    }
}

#[test]
fn cradle_in_a_crowd_still_passes_its_blow_along() {
    let ball = |index: u32| {
        let (x, speed) = if index == 0 { (-0.5, 1.0) } else { (0.2 * f64::from(index), 0.0) };
        format!(
            "(name: \"c{index}\", shape: Sphere(radius: 0.1), position: ({x}, 0.1, -2), velocity: ({speed}, 0, 0)),"
        )
    };
    let floor = "(shape: Plane(normal: (0, 1, 0)), restitution: 0),";
    let rig = run(
        &format!("(bodies: [{floor} {} {}])", towers(0.0), (0..5).map(ball).collect::<String>()),
        "verlet",
        1.0,
        DT,
    );
    for index in 0..5 {
        near_vector(rig.body(&format!("c{index}")).velocity, Vec3::x() * f64::from(index == 4), 1e-9);
    }
}
