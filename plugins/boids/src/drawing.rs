//! The letters, the ruling of the paper, the robot's head, and a selected boid's neighbourhood.

use std::f64::consts::TAU;

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

use crate::flock::Flock;
use crate::robot::{self, PAPER, Robot};
use crate::rules::Rules;

/// More boids than this are drawn as darts.
const CROWD: usize = 150;

/// The edge of a letter's tile, in m.
const TILE: f64 = 0.8;

const SIGHT: Color = Color::hex(0x1f5fd0);
const SPACE: Color = Color::hex(0xe23d3d);

pub fn draw(scene: &Scene, flock: &Flock, robot: &Robot, selected: Option<BodyId>, canvas: &mut Canvas) {
    let (boids, heading) =
        (flock.bodies(scene), Rotation::from_scaled_axis(Vec3::y() * robot.joystick.heading));
    draw_ruling(canvas);
    draw_head(scene.body(robot.id), heading, canvas);
    for (boid, letter) in boids.iter().zip(&flock.letters) {
        if boids.len() > CROWD {
            let reach = boid.velocity.try_normalize(0.0).unwrap_or(Vec3::x()) * 0.2;
            canvas.dart(boid.position, reach, boid.look.color.mixed(Color::hex(0x102040), 0.35));
        } else {
            // A tile leans back to face the camera, and banks the way that it flies.
            let bank = -0.3 * libm::tanh((heading.inverse() * boid.velocity).x);
            canvas.tile(
                boid.position,
                heading
                    * Rotation::from_euler_angles(-0.6, 0.0, 0.0)
                    * Rotation::from_euler_angles(0.0, 0.0, bank),
                TILE,
                *letter,
                boid.look.color,
            );
        }
    }
    match boids.iter().position(|boid| Some(boid.id) == selected) {
        Some(index) => draw_neighbourhood(
            boids,
            index,
            flock.letters[index],
            &Rules::new(scene.params, boids.len()),
            canvas,
        ),
        None => canvas
            .status("Drive the robot with W A S D. Click a letter to see its forces, or press F for all."),
    }
}

fn draw_ruling(canvas: &mut Canvas) {
    let (half, lift) = (PAPER / 2.0, 0.02);
    for line in 0..15 {
        let z = -half.z + 1.6 + 0.76 * f64::from(line);
        canvas.line(vec3(-half.x, lift, z), vec3(half.x, lift, z), 1.2, Color::hex(0x8fb4e6));
    }
    let margin = -half.x + 2.2;
    canvas.line(vec3(margin, lift, -half.z), vec3(margin, lift, half.z), 1.5, Color::hex(0xe57f7f));
    for z in [-4.0, 0.0, 4.0] {
        canvas.disc(vec3(-half.x + 0.9, 2.0 * lift, z), Vec3::y(), 0.25, Color::hex(0xc3cddb));
    }
}

/// The robot looks where it is going, or else at the camera.
fn draw_head(robot: &Body, heading: Rotation, canvas: &mut Canvas) {
    let gaze = vec3(robot.velocity.x, 0.0, robot.velocity.z) + heading * Vec3::z() * 0.3;
    let turn = Rotation::from_scaled_axis(Vec3::y() * libm::atan2(gaze.x, gaze.z));
    let mut part = |offset: Vec3, size: Vec3, rgb: u32| {
        canvas.cuboid(
            robot.position + turn * offset * robot::RADIUS,
            turn,
            size * robot::RADIUS,
            Color::hex(rgb),
        );
    };
    part(vec3(0.0, 1.45, 0.0), vec3(1.6, 1.1, 1.2), 0xf08a24);
    part(vec3(0.0, 2.3, 0.0), vec3(0.1, 0.7, 0.1), 0x30394a);
    part(vec3(0.0, 2.7, 0.0), Vec3::repeat(0.3), 0xe23d3d);
    for side in [-1.0, 1.0] {
        part(vec3(0.38 * side, 1.55, 0.6), vec3(0.42, 0.42, 0.1), 0xffffff);
        part(vec3(0.38 * side, 1.55, 0.66), vec3(0.2, 0.2, 0.1), 0x10141c);
        part(vec3(1.1 * side, -0.6, 0.0), vec3(0.45, 0.75, 2.0), 0x30394a);
    }
}

/// Draws a boid's sight and its own space as globes, and a line to each neighbour. The more a neighbour
/// counts, the bolder its line.
fn draw_neighbourhood(boids: &[Body], index: usize, letter: char, rules: &Rules, canvas: &mut Canvas) {
    let center = boids[index].position;
    for (radius, color) in [(rules.sight, SIGHT), (rules.space, SPACE)] {
        for axis in 0..3 {
            let point = |corner: u8| {
                let (sine, cosine) = libm::sincos(TAU * f64::from(corner) / 48.0);
                center + (Vec3::ith(axis, sine) + Vec3::ith((axis + 1) % 3, cosine)) * radius
            };
            (0..48).for_each(|corner| canvas.line(point(corner), point(corner + 1), 1.2, color.faded(0.5)));
        }
    }
    let (mut seen, mut near) = (0, 0);
    for other in boids.iter().filter(|other| other.id != boids[index].id) {
        let offset = other.position - center;
        let (is_seen, is_near) = (offset.norm() < rules.sight, offset.norm() < rules.space);
        if is_seen || is_near {
            canvas.line(
                center,
                other.position,
                0.8 + 1.5 * rules.weight(offset),
                if is_near { SPACE } else { SIGHT },
            );
        }
        (seen, near) = (seen + u32::from(is_seen), near + u32::from(is_near));
    }
    canvas.status(&format!(
        "{letter} sees {seen} (blue globe), and pushes away from {near} (red globe). Esc lets go of it."
    ));
}
