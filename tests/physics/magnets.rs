//! The rules of the magnet maze.

use forcelab_sdk::{Pattern, Shape, Vec3, vec3};
use forcelab_sim::{Action, Drawing, Options};

use crate::rig::*;

/// k·Q·q with the default charges.
const RING_ON_BALL: f64 = 8.988e9 * 60e-6 * 1e-6;

fn maze(params: &str) -> Rig {
    Rig::new(&format!(r#"(plugin: "magnets", params: {{ {params} }})"#), &Options::default())
}

fn alone(kind: &str) -> Rig {
    maze(
        &["north", "south", "neutral"]
            .map(|each| format!(r#""{each}_balls": {}"#, u8::from(each == kind)))
            .join(", "),
    )
}

/// The centre of the ring over a point of the floor.
fn ring_over(rig: &Rig, place: Vec3) -> Vec3 {
    let rings = rig.frame.drawings.iter().filter_map(|drawing| match drawing {
        Drawing::Hotspot { center, .. } => Some(*center),
        _ => None,
    });
    rings.min_by(|a, b| (a - place).norm().total_cmp(&(b - place).norm())).unwrap()
}

fn look_at(place: Vec3) -> Action {
    Action::Camera { eye: place + Vec3::y(), focus: place }
}

#[test]
fn keys_set_the_ring_near_the_camera_and_it_acts_by_coulombs_law() {
    let cases = [
        ("north", "coulomb", [1.0, -1.0]),
        ("south", "coulomb", [-1.0, 1.0]),
        ("neutral", "attraction", [-1.0, -1.0]),
    ];
    for (kind, label, repulsions) in cases {
        let (mut rig, name) = (alone(kind).after(look_at(vec3(1.2, 0.0, -0.9))), format!("{kind} 1"));
        let offset = rig.body(&name).position - ring_over(&rig, vec3(1.0, 0.0, -1.0));
        for (pressed, repulsion) in [("north", repulsions[0]), ("south", repulsions[1]), ("off", 0.0)] {
            rig = rig.after(key(pressed));
            near_vector(
                rig.force(&name, label),
                offset.normalize() * repulsion * RING_ON_BALL / offset.norm_squared(),
                1e-12,
            );
        }
    }
}

#[test]
fn clicks_take_a_ring_through_north_south_and_off_and_change_the_normal_force() {
    for solver in BACKENDS {
        let mut rig = alone("north").after(Action::Solver(solver.into()));
        let ring = ring_over(&rig, rig.body("north 1").position);
        let push = RING_ON_BALL / (ring - rig.body("north 1").position).norm_squared();
        for (downwards, time) in [(push, 0.2), (-push, 0.4), (0.0, 0.6)] {
            rig = rig.after(Action::Click { origin: ring + Vec3::y(), direction: -Vec3::y() }).until(time);
            near(rig.force("north 1", "normal").y, 0.2 * G + downwards, 1e-3);
        }
    }
}

#[test]
fn neutral_ball_pushes_nothing_back_and_momentum_shows_it() {
    let rink = |balls| maze(&format!(r#""layout": "ice rink", "drag": 0, "north_balls": 1, {balls}"#));
    let force = 8.988e9 * 1e-12 / (1.2 * 1.2);

    let one_sided = rink(r#""south_balls": 0, "neutral_balls": 1"#).until(0.1);
    near_vector(one_sided.force("north 1", "coulomb"), [0.0; 3], 0.0);
    near_vector(one_sided.frame.totals.momentum, [-force * 0.1, 0.0, 0.0], 1e-3 * force * 0.1);

    let mutual = rink(r#""south_balls": 1, "neutral_balls": 0"#);
    near_vector(mutual.force("north 1", "coulomb"), [force, 0.0, 0.0], 1e-15);
    near_vector(mutual.until(8.0).frame.totals.momentum, [0.0; 3], 1e-12);
}

#[test]
fn rolling_without_drag_keeps_the_energy() {
    let rig = maze(r#""drag": 0, "south_balls": 0, "neutral_balls": 0"#).after(key("south"));
    let start = rig.frame.totals.energy();
    let rig = rig.until(0.6);
    assert!(rig.frame.statistics.impacts == 0 && rig.frame.totals.kinetic > 1e-3);
    near(rig.frame.totals.energy(), start, 1e-4 * rig.frame.totals.kinetic);
    let ball = rig.body("north 1");
    near_vector(ball.velocity_at(vec3(ball.position.x, 0.0, ball.position.z)), [0.0; 3], 1e-6);
}

#[test]
fn pilot_wins_other_mazes_on_every_solver() {
    for (solver, seed) in
        ["euler", "symplectic-euler", "verlet", "rk4", "rapier"].into_iter().cycle().zip(2..12)
    {
        let options = Options { seed: Some(seed), ..options(solver, DT) };
        Rig::new(r#"(plugin: "magnets", params: { "autoplay": true })"#, &options).until_won();
    }
}

#[test]
fn goal_keeps_a_ball_whatever_pulls_on_it() {
    let mut rig =
        maze(r#""maze_size": 2, "autoplay": true, "north_balls": 1, "south_balls": 0, "neutral_balls": 0"#)
            .until(10.0);
    assert_eq!([rig.readout("balls"), rig.readout("captured"), rig.readout("won")], [1.0; 3]);
    for (name, value) in [("autoplay", "false"), ("ring_charge", "150")] {
        rig = rig.after(set(name, value));
    }
    let away = Action::Pointer { origin: vec3(-0.5, 9.0, 0.5), direction: -Vec3::y() };
    let rig = rig.after(away).after(key("south")).until(20.0);
    near_vector(rig.body("north 1").position, [0.5, 0.14, 0.5], 0.01);
}

#[test]
fn no_ball_leaves_the_maze_with_every_ring_at_full_strength() {
    for solver in BACKENDS {
        let mut rig = maze(
            r#""ring_charge": 150, "ball_charge": 5, "wall_height": 0.2, "wall_thickness": 0.01, "bounce": 0.9"#,
        );
        rig = rig.after(Action::Solver(solver.into()));
        for (turn, cell) in (0..100).map(|turn| (turn, (turn * 7) % 25)) {
            let place = vec3(f64::from(cell % 5 - 2), 0.0, f64::from(cell / 5 - 2));
            rig = rig
                .after(look_at(place))
                .after(key(if turn % 3 == 0 { "north" } else { "south" }))
                .until(0.2 * f64::from(turn + 1));
            assert!(
                rig.frame.moving.iter().all(|view| view.body.position.amax() < 2.5),
                "{solver}, turn {turn}"
            );
        }
    }
}

#[test]
fn walls_have_the_height_and_thickness_asked_for() {
    let rig = maze(r#""maze_size": 24, "wall_height": 0.7, "wall_thickness": 0.2"#);
    let walls: Vec<_> = rig.frame.fixed.iter().filter(|view| view.name.starts_with("wall")).collect();
    assert!(walls.len() > 100);
    for wall in walls {
        let Shape::Box { size } = wall.body.shape() else { panic!() };
        assert_eq!((size.y, size.x.min(size.z)), (0.7, 0.2));
    }
}

#[test]
fn textures_change_the_look_and_nothing_else() {
    let (plain, textured) =
        (maze("").after(key("north")), maze("").after(key("north")).after(key("textures")));
    assert_eq!(
        [&plain, &textured].map(|rig| rig.body("wall 1").look.pattern),
        [Pattern::PLAIN, Pattern::BRICKS]
    );
    assert_eq!(plain.until(2.0).frame.hash(), textured.until(2.0).frame.hash());
}

#[test]
fn field_lines_of_a_lone_ring_are_radial() {
    let rig = alone("neutral").after(key("north"));
    let (ring, others) = (ring_over(&rig, Vec3::zeros()), rig.frame.drawings.clone());
    let rig = rig.after(set("field_lines", true));
    let lines: Vec<_> = rig.frame.drawings.iter().filter(|drawing| !others.contains(drawing)).collect();
    assert!(lines.len() > 100);
    for line in lines {
        let Drawing::Line { from, to, .. } = line else { panic!() };
        near_vector((to - from).normalize(), (from - ring).normalize(), 1e-9);
    }
}
