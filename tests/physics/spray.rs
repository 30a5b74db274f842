//! The water, the jet's force, and the gallery.

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::{Action, Dot, Drawing};

use crate::rig::*;

const MUZZLE: Vec3 = vec3(0.0, 1.1, 3.4);

/// The default rate times the default droplet's mass, in kg/s.
const FLOW: f64 = 8000.0 * 0.04e-3;

const WEIGHTLESS: &str = "gravity: (0, 0, 0)";
const CLINGING: &str = r#""splash_speed": 50"#;

/// Points the gun at a place in the plane of the gallery.
fn aim(x: f64, y: f64) -> Action {
    Action::Pointer { origin: vec3(x, y, 0.0), direction: -Vec3::z() }
}

/// The lab with the gun level, once it has swung there and opened.
fn level_jet(solver: &str, params: &str, more: &str, rate: f64) -> Rig {
    let text = format!(r#"(plugin: "spray", params: {{ "rate": 0, "targets": 1, {params} }}, {more})"#);
    Rig::new(&text, &options(solver, 0.01)).after(aim(0.0, MUZZLE.y)).until(1.0).after(set("rate", rate))
}

/// The droplets as they are drawn, oldest first.
fn dots(rig: &Rig) -> &[Dot] {
    let mut all = rig.frame.drawings.iter().filter_map(|drawing| match drawing {
        Drawing::Dots(dots) => Some(&dots[..]),
        _ => None,
    });
    all.next().unwrap_or_default()
}

fn place(dot: &Dot) -> Vec3 {
    Vec3::from(dot.center.map(f64::from))
}

#[test]
fn droplets_are_born_evenly_fly_in_parabolas_whiten_and_go() {
    let rig = level_jet("verlet", r#""spread": 0, "lifetime": 0.5"#, "", 1030.0).until(1.3);
    near(rig.readout("droplets"), 309.0, 1.0);
    for (dot, number) in dots(&rig).iter().zip(1..) {
        let age = 0.3 - f64::from(number) / 1030.0;
        // The bore is 15 mm in radius.
        near_vector(place(dot), MUZZLE + vec3(0.0, -G * age * age / 2.0, -14.0 * age), 0.0151);
    }
    let rig = rig.until(3.0);
    near(rig.readout("droplets"), 515.0, 1.0);
    let [oldest, .., newest] = dots(&rig) else { panic!() };
    assert!(oldest.color[0] > 250 && newest.color[0] < 30);
}

#[test]
fn droplets_feel_the_worlds_drag() {
    // Quadratic drag c on a mass m gives the distance (m/c)·ln(1 + c·v·t/m).
    let more = format!("{WEIGHTLESS}, forces: [Drag(quadratic: 8e-6)]");
    let rig = level_jet("verlet", r#""spread": 0"#, &more, 10_000.0).until(1.5);
    near(MUZZLE.z - place(&dots(&rig)[0]).z, 5.0 * (1.0 + 14.0 * 0.5 / 5.0f64).ln(), 0.02);
}

#[test]
fn twenty_thousand_droplets_live_by_default_and_all_stay_in_the_room() {
    let rig = bundled("spray", "verlet", 1, &[]).at(1.0, aim(-7.0, 7.0)).at(2.0, aim(7.0, -3.0)).until(3.2);
    assert!(rig.readout("droplets") >= 20_000.0 && dots(&rig).len() as f64 == rig.readout("droplets"));
    let is_inside = |dot: &Dot| ((place(dot) - Vec3::y() * 2.0).abs() - vec3(4.0, 2.0, 4.5)).max() <= 1e-6;
    assert!(dots(&rig).iter().all(is_inside));
}

#[test]
fn no_droplet_passes_through_a_thin_wall() {
    // In one step a droplet flies 4,000 times the wall's thickness.
    let wall = "bodies: [(shape: Box(size: (20, 20, 0.0001)), position: (0, 0, 1), fixed: true)]";
    for manner in [CLINGING, r#""bounce": 0.5, "scatter": 0.5"#] {
        let mut rig = level_jet("verlet", &format!(r#""speed": 40, "spread": 10, {manner}"#), wall, 2000.0);
        for turn in 1..=10 {
            rig = rig.after(aim(f64::from(turn - 5), f64::from(turn % 4))).until(1.0 + 0.2 * f64::from(turn));
            assert!(dots(&rig).len() >= 399 && dots(&rig).iter().all(|dot| place(dot).z > 1.0));
        }
    }
}

#[test]
fn no_droplet_passes_through_a_thin_plate_that_flies_at_the_jet() {
    let plate = r#"(name: "plate", shape: Box(size: (7, 2, 0.001)), mass: 1e6, position: (0, 1.1, 0.5), velocity: (0, 0, 1))"#;
    for solver in BACKENDS {
        let rig = level_jet(solver, CLINGING, &format!("{WEIGHTLESS}, bodies: [{plate}]"), 2000.0).until(2.0);
        let before =
            dots(&rig).iter().map(place).filter(|place| place.x.abs() < 3.5 && (place.y - 1.1).abs() < 1.0);
        assert!(before.filter(|place| place.z > rig.body("plate").position.z).count() >= 1999, "{solver}");
    }
}

#[test]
fn jet_that_clings_to_a_wall_pushes_with_its_flow_times_its_speed_at_arrival() {
    // Linear drag b takes b/m off the speed for each metre. The back wall is 7.9 m away.
    for (drag, speed) in [(0.0, 30.0), (4e-5, 30.0 - 7.9)] {
        let more = format!("forces: [Drag(linear: {drag})]");
        let rig = level_jet("verlet", &format!(r#"{CLINGING}, "speed": 30"#), &more, 8000.0).until(2.0);
        for readout in ["jet_force", "flow_times_speed"] {
            near(rig.readout(readout), FLOW * speed, 0.01 * FLOW * speed);
        }
        let arrow = rig.frame.drawings.iter().find_map(|drawing| match drawing {
            Drawing::Force { force, .. } => Some(*force),
            _ => None,
        });
        near_vector(arrow.unwrap(), [0.0, 0.0, -FLOW * speed], 0.01 * FLOW * speed);
        let normals = rig
            .frame
            .drawings
            .iter()
            .filter(|it| matches!(it, Drawing::Normal { normal, .. } if *normal == Vec3::z()));
        assert!((5..=10).contains(&normals.count()));
    }
}

#[test]
fn held_aim_does_not_follow_the_pointer() {
    let rig = level_jet("verlet", r#""spread": 0"#, WEIGHTLESS, 1000.0)
        .after(key("hold"))
        .after(aim(3.0, 3.0))
        .until(1.3);
    assert!(dots(&rig).iter().all(|dot| place(dot).x.abs() < 0.02));
    let rig = rig.after(key("hold")).after(aim(3.0, 3.0)).until(1.6);
    assert!(dots(&rig).iter().any(|dot| place(dot).x > 0.5));
}

#[test]
fn jet_that_splashes_pushes_harder_by_what_is_thrown_back() {
    let rig = level_jet("verlet", r#""bounce": 0.3, "scatter": 0"#, WEIGHTLESS, 8000.0).until(2.2);
    near(rig.readout("jet_force"), 1.3 * FLOW * 14.0, 0.01 * FLOW * 14.0);
}

#[test]
fn body_gets_the_momentum_that_the_water_loses_at_the_point_of_contact() {
    let block = r#"(name: "block", shape: Box(size: (1, 1, 1)), mass: 600, position: (-0.3, 1.1, 1.5))"#;
    for solver in BACKENDS {
        let params = format!(r#"{CLINGING}, "spread": 0"#);
        let rig = level_jet(solver, &params, &format!("{WEIGHTLESS}, bodies: [{block}]"), 8000.0).until(1.6);
        // The water takes 0.1 s to arrive, and the block's moment of inertia is m/6.
        let impulse = FLOW * 14.0 * 0.5;
        near_vector(600.0 * rig.body("block").velocity, [0.0, 0.0, -impulse], 0.005 * impulse);
        near_vector(100.0 * rig.body("block").spin, [0.0, 0.3 * impulse, 0.0], 0.005 * impulse);
        near_vector(rig.force("block", "water"), [0.0, 0.0, -FLOW * 14.0], 0.02 * FLOW * 14.0);
    }
}

#[test]
fn box_tips_only_when_the_jets_moment_beats_its_weights() {
    // F·h = m·g·w/2, for a box 0.2 m deep that is hit 1.1 m up. A fast jet hardly falls.
    let mass = FLOW * 40.0 * 1.1 / (G * 0.1);
    for solver in BACKENDS {
        let tilt = |share: f64| {
            let body = "name: \"box\", shape: Box(size: (1, 1.4, 0.2)), position: (0, 0.7, 2.5), friction: 1, restitution: 0";
            let more = format!("bodies: [({body}, mass: {})]", share * mass);
            let params = format!(r#"{CLINGING}, "speed": 40, "spread": 0, "lifetime": 0.2"#);
            level_jet(solver, &params, &more, 8000.0).until(3.0).body("box").rotation.angle()
        };
        assert!(tilt(1.1) < 0.005 && tilt(0.9) > 0.2, "{solver}: {} and {}", tilt(1.1), tilt(0.9));
    }
}

#[test]
fn target_leaves_when_it_has_turned_far_enough_and_shrinks_away() {
    let mut rig =
        bundled("spray", "verlet", 1, &[("autoplay", "true"), ("targets", "1"), ("tip_angle", "20")]);
    let (start, mut turned) = (rig.body("target 1").rotation, 0.0);
    while let Some(target) = rig.frame.body("target 1") {
        assert!(turned <= 20.0 && rig.frame.time < 10.0);
        turned = target.body.rotation.angle_to(&start).to_degrees();
        let time = rig.frame.time;
        rig = rig.until(time + 1.0 / 120.0);
    }
    assert!(turned > 20.0 && rig.readout("targets_left") == 0.0);

    let time = rig.frame.time - 1.0 / 120.0;
    let drawings = rig.until(time + 0.35).frame.drawings;
    let half = vec3(0.28, 0.3, 0.15);
    assert!(
        drawings.iter().any(|it| matches!(it, Drawing::Block { size, .. } if (size - half).norm() < 1e-9))
    );
    assert!(
        drawings
            .iter()
            .any(|it| matches!(it, Drawing::Record { seconds, .. } if (seconds - time).abs() < 1e-9))
    );
}

#[test]
fn pilot_wins_on_both_backends_and_in_other_galleries() {
    for solver in BACKENDS {
        bundled("spray", solver, 1, &[("autoplay", "true")]).until_won();
    }
    // Fewer and heavier droplets make the same flow.
    let thin = [
        ("autoplay", "true"),
        ("rate", "1600"),
        ("droplet_mass", "0.2"),
        ("lifetime", "1"),
        ("targets", "12"),
    ];
    let solvers =
        ["rapier", "euler", "symplectic-euler", "backward-euler", "midpoint", "rk4", "yoshida4", "dopri5"];
    for (solver, seed) in solvers.into_iter().zip(2..) {
        bundled("spray", solver, seed, &thin).until_won();
    }
}

#[test]
fn no_target_falls_by_itself() {
    for (solver, seed) in BACKENDS.into_iter().zip(1..) {
        assert_eq!(bundled("spray", solver, seed, &[]).until(8.0).readout("targets_left"), 8.0);
    }
}

#[test]
fn game_goes_on_from_a_checkpoint() {
    let game = || bundled("spray", "verlet", 1, &[("autoplay", "true"), ("rate", "4000")]);
    game().until(1.0).check_resumes_in(game(), 2.0);
}
