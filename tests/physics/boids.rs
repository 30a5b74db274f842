//! The rules of the flock, and what they add up to.

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::{Action, Drawing, Options};

use crate::rig::*;

/// In the rig a file's name stands in for its text, so `file` is the text of the letters file.
fn letters(file: &str, values: &[(&str, &str)]) -> Rig {
    bundled("boids", "verlet", 1, &[&[("letters", file)], values].concat())
}

fn center(rig: &Rig) -> Vec3 {
    let boids = rig.frame.moving.iter().filter(|view| &*view.name != "robot");
    boids.map(|view| view.body.position).sum::<Vec3>() / rig.readout("boids")
}

#[test]
fn neighbours_pull_push_and_align_by_their_formulas() {
    let rig = letters("A 0 3 0\nB 1.1 3 0\nC 0 3 -3\nD -5.1 3 0", &[]);
    let velocity = |name| rig.body(name).velocity - rig.body("A").velocity;
    // Sight is 5 m and space 2.2 m. So B is too near, C is seen, and D is not.
    let (b, c) = ((1.0 - 1.21 / 25.0f64).powi(2), (1.0 - 9.0 / 25.0f64).powi(2));
    near_vector(rig.force("A", "cohesion"), vec3(1.1 * b, 0.0, -3.0 * c) / (1.0 + b + c), 1e-12);
    near_vector(
        rig.force("A", "alignment"),
        1.6 * (b * velocity("B") + c * velocity("C")) / (1.0 + b + c),
        1e-12,
    );
    near_vector(rig.force("A", "separation"), [-12.0 * 0.25, 0.0, 0.0], 1e-12);
    near_vector(rig.force("B", "separation"), [12.0 * 0.25, 0.0, 0.0], 1e-12);
    for label in ["cohesion", "separation", "alignment"] {
        near_vector(rig.force("D", label), [0.0; 3], 0.0);
    }
}

#[test]
fn robot_pulls_in_proportion_to_distance_and_bounds_only_from_outside() {
    let rig = letters("A 4 3.4 0\nB -10 0.6 5", &[]);
    near_vector(rig.force("A", "robot"), [0.3 * -4.0, 0.3 * -3.0, 0.0], 1e-12);
    near_vector(rig.force("A", "bounds"), [0.0; 3], 0.0);
    near_vector(rig.force("B", "bounds"), [5.0 * 2.0, 5.0 * 1.0, 0.0], 1e-12);
    near_vector(rig.force("A", "lift") + rig.force("A", "gravity"), [0.0; 3], 1e-12);
    near(rig.readout("robot_distance"), vec3(-3.0, 1.6, 2.5).norm(), 1e-12);
}

#[test]
fn speed_limit_brakes_a_fast_boid_and_thrust_brings_a_slow_one_to_cruise() {
    let alone = [("robot", "0"), ("bounds", "0")];
    let rig = letters("A 0 3 0", &[&alone[..], &[("thrust", "0"), ("top_speed", "0.1")]].concat());
    let excess = rig.body("A").velocity.norm() - 0.1;
    assert!(excess > 0.05);
    near(rig.until(0.5).body("A").velocity.norm(), 0.1 + excess * (-4.0 * 0.5f64).exp(), 1e-3 * excess);

    let rig = letters("A 0 3 0", &alone).until(10.0);
    near(rig.body("A").velocity.norm(), 1.4, 1e-6);
    near_vector(rig.force("A", "speed limit"), [0.0; 3], 0.0);
}

#[test]
fn polarization_of_two_is_the_cosine_of_half_their_angle() {
    let rig = letters("A 0 3 0\nB 1 3 0", &[]);
    near(
        rig.readout("polarization"),
        (rig.body("A").velocity.angle(&rig.body("B").velocity) / 2.0).cos(),
        1e-12,
    );
}

#[test]
fn letters_flock_round_a_still_robot_for_twenty_seeds_on_both_backends() {
    for solver in BACKENDS {
        for seed in 1..=20 {
            let rig = bundled("boids", solver, seed, &[]);
            assert!(rig.readout("polarization") < 0.5);
            let polarization = rig.until(60.0).readout("polarization");
            assert!(polarization >= 0.8, "{solver}, seed {seed}: {polarization}");
        }
    }
}

#[test]
fn flock_follows_the_robot_which_stays_on_the_paper() {
    for solver in BACKENDS {
        let mut rig = bundled("boids", solver, 1, &[]).until(20.0);
        for (name, x, start) in [("right", 8.2, 20), ("left", -8.2, 60)] {
            rig = rig.after(key(name)).until(f64::from(start + 15));
            near_vector(rig.body("robot").position, [x, 0.4, 0.0], 0.01);
            // The flock circles, so its place is a mean over about two laps.
            let mut sum = Vec3::zeros();
            for second in start + 16..start + 40 {
                rig = rig.until(f64::from(second));
                sum += center(&rig);
            }
            near((sum / 24.0 - vec3(x, 0.0, 0.0)).xz().norm(), 0.0, 2.5);
            rig = rig.after(Action::Key { name: name.into(), down: false });
        }
    }
}

#[test]
fn text_becomes_the_flock_and_a_crowd_is_drawn_as_darts() {
    let tiles = |rig: &Rig| -> String {
        let letter = |drawing: &Drawing| match drawing {
            Drawing::Tile { letter, .. } => Some(*letter),
            _ => None,
        };
        rig.frame.drawings.iter().filter_map(letter).collect()
    };
    let rig = bundled("boids", "verlet", 1, &[("text", "Hello, café!")]);
    assert_eq!((tiles(&rig).as_str(), rig.readout("boids")), ("HELLOCAFÉ", 9.0));

    let crowd = bundled("boids", "verlet", 1, &[("count", "1000")]);
    let darts = crowd.frame.drawings.iter().filter(|drawing| matches!(drawing, Drawing::Dart { .. }));
    assert!(darts.count() >= 1000 && tiles(&crowd).is_empty());

    let digits = Options { set: vec![("text".into(), "123".into())], ..Options::default() };
    assert!(Rig::try_new(r#"(plugin: "boids")"#, &digits).err().unwrap().to_string().contains("no letters"));
}

#[test]
fn selected_boid_shows_a_line_to_each_neighbour() {
    let rig = letters("A 0 3 0\nB 1 3 0\nC 0 3 -3\nD -5.1 3 0", &[]);
    let select = Action::Select(Some(rig.body("A").id.to_bits()));
    let rig = rig.after(select);
    let is_linked = |name: &str| {
        let ends = (rig.body("A").position, rig.body(name).position);
        rig.frame
            .drawings
            .iter()
            .any(|line| matches!(line, Drawing::Line { from, to, .. } if (*from, *to) == ends))
    };
    assert_eq!(["B", "C", "D"].map(is_linked), [true, true, false]);
}

#[test]
fn flock_goes_on_from_a_checkpoint() {
    let flock = || bundled("boids", "midpoint", 1, &[]);
    flock().after(key("left")).until(1.0).check_resumes_in(flock(), 3.0);
}
