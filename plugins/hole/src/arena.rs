//! The ground, and the walls round it.

use std::f64::consts::{PI, TAU};

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

/// From the middle to each wall, in m.
pub const REACH: f64 = 7.0;

/// The arena is nearly round, because no round hole could reach into a square's corners.
const SIDES: u32 = 16;

/// Adds the ground and the walls, and returns the ground.
pub fn build(world: &mut World) -> BodyId {
    let bounce = world.params.number("bounce");
    for (outwards, number) in sides().zip(1..) {
        // The walls are endless, so that nothing escapes, and unseen. The fence shows where they are.
        let wall = Body::plane(-outwards).at(outwards * REACH).with_restitution(bounce).with_friction(0.0);
        world.add(&format!("wall {number}"), wall.with_color(Color::INVISIBLE));
    }
    let ground = Body::ground(world.params.number("start_radius"))
        .with_restitution(bounce)
        .with_friction(world.params.number("friction"))
        .with_color(Color::hex(0xc9e4b4));
    world.add("ground", ground)
}

/// The direction from the middle to each wall.
fn sides() -> impl Iterator<Item = Vec3> {
    (0..SIDES)
        .map(|side| TAU * f64::from(side) / f64::from(SIDES))
        .map(|angle| vec3(libm::sin(angle), 0.0, libm::cos(angle)))
}

/// A place near `center` where a disc of this radius is inside the walls.
pub fn confine(center: Vec3, radius: f64) -> Vec3 {
    // Each wall pushes the disc in, so that it slides along the walls. In a corner it may still stick out a
    // little, so it is then drawn towards the middle.
    let pushed =
        sides().fold(center, |center, out| center - out * (center.dot(&out) + radius - REACH).max(0.0));
    let furthest = sides().map(|out| pushed.dot(&out)).fold(REACH - radius, f64::max);
    pushed * ((REACH - radius) / furthest)
}

/// Whether all of a body is inside the walls.
pub fn holds(body: &Body) -> bool {
    sides().all(|out| body.position.dot(&out) + crate::measures::reach(body, out) <= REACH + 1e-9)
}

pub fn draw_fence(canvas: &mut Canvas) {
    let (height, thickness) = (0.4, 0.16);
    let length = 2.0 * (REACH + thickness) * libm::tan(PI / f64::from(SIDES));
    for (out, rgb) in sides().zip([0xf4efe4, 0xd9694f].into_iter().cycle()) {
        let center = out * (REACH + thickness / 2.0) + Vec3::y() * (height / 2.0);
        canvas.cuboid(
            center,
            Rotation::face_towards(&out, &Vec3::y()),
            vec3(length, height, thickness),
            Color::hex(rgb),
        );
    }
}
