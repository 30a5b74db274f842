//! Cylinders, wedges and hulls: rolling, sliding, tipping and stacking.

use forcelab_sdk::{Vec3, vec3};

use crate::rig::*;

const FLOOR: &str = r#"(name: "floor", shape: Plane(normal: (0, 1, 0)))"#;
const SLAB: &str = r#"(shape: Box(size: (40, 1, 40)), position: (0, -0.5, 0), fixed: true)"#;
const ROUGH: &str = "friction: 0.8, restitution: 0";
const UPRIGHT: &str = "rotation: (axis: (1, 0, 0), degrees: 90)";

fn verlet(lab: &str, time: f64) -> Rig {
    run(lab, "verlet", time, DT)
}

/// Both ramps have a slope of 3 in 4, which ends on the floor at x = 4.
const RAMPS: [&str; 2] = [
    r#"(shape: Wedge(size: (4, 3, 2)), position: ("4/3", 1, 0), fixed: true)"#,
    r#"(shape: Box(size: (6, 1, 2)), position: (1.7, 1.1, 0), rotation: (axis: (0, 0, 1), degrees: "-atan(0.75)/deg"), fixed: true)"#,
];

/// The landing keeps the angular momentum about the floor's line, so v becomes v·(k + cos θ)/(k + 1).
#[test]
fn cylinder_rolls_down_a_ramp_and_on_to_the_floor() {
    for (ramp, k) in RAMPS.into_iter().flat_map(|ramp| [(ramp, 0.5), (ramp, 1.0)]) {
        let lab = format!(
            r#"(bodies: [{FLOOR}, {ramp}, (name: "roller", shape: Cylinder(radius: 0.1, length: 0.3),
            position: (0.86, 2.48, 0.2), inertia_factor: {k}, {ROUGH})])"#
        );
        let rig = verlet(&lab, 1.0);
        near_vector(rig.body("roller").velocity, vec3(0.8, -0.6, 0.0) * G * 0.6 / (1.0 + k), 1e-9);
        let landing = (2.0 * G * 2.38 / (1.0 + k)).sqrt();
        let roller = *rig.until(3.0).body("roller");
        near_vector(roller.velocity, Vec3::x() * landing * (k + 0.8) / (k + 1.0), 1e-6);
        near_vector(roller.spin, -Vec3::z() * roller.velocity.x / 0.1, 1e-6);
    }
}

#[test]
fn cylinder_that_skids_rolls_on_at_two_thirds_of_its_speed() {
    for floor in [FLOOR, SLAB, "(shape: Ground(hole: 1), position: (0, 0, 5))"] {
        let lab = format!(
            r#"(bodies: [{floor}, (name: "roller", shape: Cylinder(radius: 0.1, length: 0.3), position: (0, 0.1, 0),
            velocity: (6, 0, 0), friction: 0.25, restitution: 0)])"#
        );
        let rig = verlet(&lab, 0.5);
        near_vector(rig.body("roller").velocity, [6.0 - 0.25 * G * 0.5, 0.0, 0.0], 1e-9);
        near_vector(rig.until(2.0).body("roller").velocity, [4.0, 0.0, 0.0], 1e-9);
    }
}

#[test]
fn cylinder_rolls_over_flush_slabs_as_over_one() {
    let slabs = r#"(shape: Box(size: (1, 1, 4)), position: (0, -0.5, 0), fixed: true),
        (shape: Wedge(size: (1, 0.6, 4)), position: ("0.5 + 2/3", -0.2, 0), rotation: (axis: (0, 0, 1), degrees: 180), fixed: true),
        (shape: Hull(points: [(0, 0, 2), (0, 0, -2), (2, 0, 2), (2, 0, -2), (1, -1, 0)]), position: (2.5, -0.25, 0), fixed: true)"#;
    for (degrees, speed) in [(0.0_f64, 0.3), (0.0, 3.0), (20.0, 0.3), (20.0, 3.0)] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let (velocity, spin) = (vec3(cosine, 0.0, -sine) * speed, vec3(sine, 0.0, cosine) * -speed / 0.1);
        let lab = format!(
            r#"(bodies: [{slabs}, (name: "roller", shape: Cylinder(radius: 0.1, length: 0.3), position: (0, 0.1, 0),
            rotation: (axis: (0, 1, 0), degrees: {degrees}), velocity: ({}, 0, {}), spin: ({}, 0, {}), {ROUGH})])"#,
            velocity.x, velocity.z, spin.x, spin.z
        );
        near_vector(verlet(&lab, 2.5 / speed).body("roller").velocity, velocity, 1e-6);
    }
}

/// The cylinder tips when tan θ passes its diameter over its length, here at 26.6°, whichever way the floor
/// falls.
#[test]
fn standing_cylinder_tips_only_past_its_angle() {
    for (floor, bearing) in [(FLOOR, 0), (FLOOR, 22), (SLAB, 70)] {
        let height = |degrees: f64| {
            let side = G * degrees.to_radians().sin();
            let lab = format!(
                r#"(gravity: ("{side}*cos({bearing}*deg)", "-9.81*cos({degrees}*deg)", "{side}*sin({bearing}*deg)"), bodies: [{floor},
                (name: "can", shape: Cylinder(radius: 0.25, length: 1), position: (0, 0.5, 0), {UPRIGHT}, friction: 2, restitution: 0)])"#
            );
            verlet(&lab, 2.0).body("can").position.y
        };
        near(height(26.3), 0.5, 1e-4);
        assert!(height(27.0) < 0.3);
    }
}

/// A coin that leans in rolls round a circle at a rate Ω. Its spin ω is Ω times a fixed vector, which rolling
/// sets, and the floor's force F must give the torque that turns its angular momentum: Ω × I·ω = arm × F.
#[test]
fn leaning_coin_rolls_round_a_circle() {
    let (r, length, path, (sine, cosine)) = (0.1, 0.01, 0.5, 20.0_f64.to_radians().sin_cos());
    // The coin starts at +z and goes towards +x.
    let axis = vec3(0.0, sine, cosine);
    let arm = vec3(0.0, -cosine, sine) * r - axis * length / 2.0;
    let spin = Vec3::y() - axis * (path + arm.z) / r;
    let (along, across) = (r * r / 2.0, r * r / 4.0 + length * length / 12.0);
    let momentum = spin * across + axis * axis.dot(&spin) * (along - across);
    let rate = (-arm.z * G / (momentum.z + arm.y * path)).sqrt();
    let lab = format!(
        r#"(bodies: [{FLOOR}, (name: "coin", shape: Cylinder(radius: {r}, length: {length}), position: (0, {}, {path}),
        rotation: (axis: (1, 0, 0), degrees: -20), velocity: ({}, 0, 0), spin: (0, {}, {}), {ROUGH})])"#,
        -arm.y,
        rate * path,
        rate * spin.y,
        rate * spin.z
    );
    let (rig, (x, z)) = (verlet(&lab, 3.0), (3.0 * rate).sin_cos());
    near_vector(rig.body("coin").position, [path * x, -arm.y, path * z], 5e-3);
    assert!(rig.drift() < 1e-4, "{}", rig.drift());
}

/// The cylinder leaves the edge where cos θ = 4/7, if friction holds until then. That instant is found to
/// within one step, in which the speed grows by under 2/3·g·dt.
#[test]
fn cylinder_rolls_off_an_edge_at_the_textbook_angle() {
    let lab = r#"(bodies: [(shape: Box(size: (2, 2, 2)), position: (-1, -1, 0), fixed: true),
        (name: "roller", shape: Cylinder(radius: 1, length: 1), position: (-0.01, 1, 0), velocity: (0.02, 0, 0),
         spin: (0, 0, -0.02), friction: 1000, restitution: 0)])"#;
    let (cosine, rig) = (4.0_f64 / 7.0, verlet(lab, 3.5));
    assert!(rig.body("roller").position.y < -1.0);
    near_vector(rig.body("roller").spin, [0.0, 0.0, -(G * cosine).sqrt()], G * DT / 1.5);
    near(rig.body("roller").velocity.x, (G * cosine).sqrt() * cosine, G * DT / 1.5);
}

/// The pile stands if μ between the logs is at least tan 15°, which is 0.268.
#[test]
fn three_logs_stand_only_with_enough_friction() {
    let top = |friction: f64| {
        let log = format!("shape: Cylinder(radius: 0.1, length: 1), friction: {friction}, restitution: 0");
        let lab = format!(
            r#"(bodies: [{FLOOR}, ({log}, position: (-0.1001, 0.1, 0)), ({log}, position: (0.1001, 0.1, 0.1)),
            (name: "top", {log}, position: (0, "0.1 + sqrt(0.04 - 0.1001^2)", 0.05))])"#
        );
        verlet(&lab, 3.0).body("top").position.y
    };
    near(top(0.28), 0.1 + (0.04 - 0.1001_f64.powi(2)).sqrt(), 1e-7);
    near(top(0.25), 0.1, 1e-4);
}

/// A bar of radius r that lies across a drum of radius R rocks at ω² = m·g·(R − r) / (I + m·r²).
#[test]
fn cylinder_rocks_across_another() {
    let rate = (G * 0.48 / (1.0 / 12.0 + 1.25 * 0.02 * 0.02)).sqrt();
    let lab = format!(
        r#"(bodies: [(shape: Cylinder(radius: 0.5, length: 1), position: (0, -0.5, 0), fixed: true),
        (name: "bar", shape: Cylinder(radius: 0.02, length: 1), position: (0, 0.02, 0), rotation: (axis: (0, 1, 0), degrees: 90),
         velocity: (-0.0004, 0, 0), spin: (0, 0, 0.02), {ROUGH})])"#
    );
    near_vector(verlet(&lab, 1.0).body("bar").spin, [0.0, 0.0, 0.02 * rate.cos()], 2e-5);
}

/// The plank goes twice as fast as its rollers, so each adds 3/8 of its mass to the plank's.
#[test]
fn plank_on_two_rollers() {
    let roller = format!("shape: Cylinder(radius: 0.1, length: 0.6), mass: 2, {ROUGH}");
    let lab = format!(
        r#"(forces: [Push(on: "plank", force: (2, 0, 0))], bodies: [{FLOOR},
        (name: "roller", {roller}, position: (-0.5, 0.1, 0)), ({roller}, position: (0.7, 0.1, 0)),
        (name: "plank", shape: Box(size: (3, 0.1, 0.4)), mass: 2.5, position: (0, 0.25, 0), {ROUGH})])"#
    );
    let rig = verlet(&lab, 1.0);
    near_vector(rig.body("plank").velocity, [0.5, 0.0, 0.0], 1e-8);
    near_vector(rig.body("roller").velocity, [0.25, 0.0, 0.0], 1e-8);
}

#[test]
fn body_stays_on_a_cylinders_end_while_its_centre_is_over_it() {
    for shape in
        ["Box(size: (1, 1, 0.1))", "Box(size: (0.1, 0.1, 0.1))", "Cylinder(radius: 0.3, length: 0.1)"]
    {
        let height = |offset: f64| {
            let lab = format!(
                r#"(bodies: [{FLOOR}, (shape: Cylinder(radius: 0.2, length: 1), mass: 50, position: (0, 0.5, 0), {UPRIGHT}, {ROUGH}),
                (name: "load", shape: {shape}, position: ("0.92*{offset}", 1.05, "0.39*{offset}"), {UPRIGHT}, {ROUGH})])"#
            );
            verlet(&lab, 3.0).body("load").position.y
        };
        near(height(0.195), 1.05, 1e-4);
        assert!(height(0.205) < 0.8, "{shape}");
    }
}

#[test]
fn smooth_wedge_recoils_from_a_block_that_slides_down_it() {
    let lab = format!(
        r#"(bodies: [{FLOOR}, (name: "wedge", shape: Wedge(size: (4, 3, 2)), mass: 2, position: ("4/3", 1, 0), restitution: 0),
        (shape: Box(size: (0.2, 0.2, 0.2)), position: (0.86, 2.48, 0), rotation: (axis: (0, 0, 1), degrees: "-atan(0.75)/deg"))])"#
    );
    near_vector(verlet(&lab, 0.5).body("wedge").velocity, [-0.5 * G * 0.48 / (2.0 + 0.36), 0.0, 0.0], 1e-9);
}

#[test]
fn hull_with_the_corners_of_a_box_moves_as_that_box() {
    let hull = "Hull(points: [(0, 0, 0), (0.3, 0, 0), (0, 0.2, 0), (0.3, 0.2, 0), (0, 0, 0.5), (0.3, 0, 0.5), (0, 0.2, 0.5), (0.3, 0.2, 0.5)])";
    let post = "(shape: Box(size: (0.2, 0.2, 2)), rotation: (axis: (0, 0, 1), degrees: 45), fixed: true)";
    for floor in [FLOOR, SLAB, post, "(shape: Ground(hole: 0.2))"] {
        let [cuboid, hull] = ["Box(size: (0.3, 0.2, 0.5))", hull].map(|shape| {
            let lab = format!(
                r#"(bodies: [{floor}, (name: "die", shape: {shape}, position: (0, 0.6, 0), velocity: (0.2, 0, 0.1),
                spin: (1, 2, 3), friction: 0.3, restitution: 0.5)])"#
            );
            *verlet(&lab, 0.6).body("die")
        });
        near_vector(hull.position, cuboid.position, 1e-6);
        near_vector(hull.spin, cuboid.spin, 1e-5);
    }
}

#[test]
fn hull_whose_points_were_rounded_lies_still() {
    let hull = "Hull(points: [(0, 0, 0), (0.3, 0.00001, 0), (0, 0.2, 0), (0.3, 0.2, 0), (0, 0, 0.5), (0.3, 0, 0.5), (0, 0.20002, 0.5), (0.3, 0.2, 0.5)])";
    let lab = format!(
        r#"(bodies: [{SLAB}, (name: "low", shape: {hull}, position: (0, 0.11, 0), {ROUGH}),
        (name: "high", shape: {hull}, position: (0.05, 0.32, 0.1), {ROUGH})])"#
    );
    let rig = verlet(&lab, 3.0);
    near_vector(rig.body("high").position, [0.05, 0.3, 0.1], 1e-4);
    near_vector(rig.body("high").velocity, [0.0; 3], 1e-7);
}

/// Friction's torque on a disc is 2/3·μ·m·g·r.
#[test]
fn disc_that_spins_on_its_end_slows_at_the_textbook_rate() {
    let lab = format!(
        r#"(bodies: [{FLOOR}, (name: "disc", shape: Cylinder(radius: 0.1, length: 0.02), position: (0, 0.01, 0),
        {UPRIGHT}, spin: (0, 80, 0), {ROUGH})])"#
    );
    near(verlet(&lab, 0.5).body("disc").spin.y, 80.0 - 4.0 / 3.0 * 0.8 * G / 0.1 * 0.5, 1e-6);
}

#[test]
fn coin_that_wobbles_fast_stays_on_the_floor() {
    let lab = format!(
        r#"(bodies: [{FLOOR}, (shape: Cylinder(radius: 0.04, length: 0.01), spin: (0, 30, 0), {ROUGH},
        position: (0, "0.04*cos(25*deg) + 0.005*sin(25*deg)", 0), rotation: (axis: (1, 0, 0), degrees: 25))],
        readouts: [(name: "hops", value: "lost.impacts")])"#
    );
    near(verlet(&lab, 3.0).readout("hops"), 0.0, 1e-4);
}

#[test]
fn box_stays_on_top_of_a_very_large_drum() {
    let lab = format!(
        r#"(bodies: [(shape: Cylinder(radius: 100, length: 2), position: (0, -100, 0), fixed: true),
        (name: "box", shape: Box(size: (0.1, 0.04, 0.1)), position: (0.001, 0.0201, 0), {ROUGH})])"#
    );
    near_vector(verlet(&lab, 3.0).body("box").position, [0.001, 0.02, 0.0], 1e-4);
}

#[test]
fn cylinder_bridges_a_hole_that_is_too_small_and_falls_through_one_that_is_not() {
    for (cylinder, turn, rest, smallest) in
        [("radius: 0.1, length: 1", "", 0.1, 0.52), ("radius: 0.4, length: 0.1", UPRIGHT, 0.05, 0.41)]
    {
        let height = |hole: f64| {
            let lab = format!(
                r#"(bodies: [(shape: Ground(hole: {hole})),
                (name: "lid", shape: Cylinder({cylinder}), position: (0, 0.3, 0.005), {ROUGH}, {turn})])"#
            );
            verlet(&lab, 2.0).body("lid").position.y
        };
        near(height(smallest - 0.04), rest, 1e-6);
        near(height(smallest), 0.3 - 2.0 * G, 1e-9);
    }
}

#[test]
fn cylinder_rolls_on_a_planet_as_on_a_plane() {
    let lab = format!(
        r#"(bodies: [(shape: Sphere(radius: 6e6), position: (0, -6e6, 0), fixed: true),
        (name: "roller", shape: Cylinder(radius: 0.1, length: 0.3), position: (0, 0.1, 0), velocity: (3, 0, 0), {ROUGH})])"#
    );
    near_vector(verlet(&lab, 2.0).body("roller").velocity, [2.0, 0.0, 0.0], 1e-4);
}

#[test]
fn fast_spinning_wheel_bounces_at_its_time_from_a_thin_wall() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Box(size: (0.002, 1, 1)), fixed: true),
        (name: "wheel", shape: Cylinder(radius: 0.004, length: 0.001), position: (-3.005, 0, 0), velocity: (900, 0, 0), spin: (0, 0, 5000))])"#;
    near(run(lab, "verlet", 0.1, 1.0 / 60.0).body("wheel").position.x, -0.005 - 87.0, 1e-7);
}
