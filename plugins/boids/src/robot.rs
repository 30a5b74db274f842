//! The robot, and the paper that it drives on.

use forcelab_sdk::prelude::*;

/// The paper's edge lengths, in m. Its top is at y = 0.
pub const PAPER: Vec3 = vec3(18.0, 0.1, 13.0);

/// The robot's radius, in m.
pub const RADIUS: f64 = 0.4;

/// The robot's mass, in kg.
const MASS: f64 = 0.5;

/// The robot's top speed, in m/s.
const SPEED: f64 = 2.5;

/// The time in which the robot's motor makes up a difference of speed, in s.
const RESPONSE: f64 = 0.3;

#[derive(Default)]
pub struct Robot {
    pub id: BodyId,
    pub joystick: Joystick,
}

impl Robot {
    pub fn add(world: &mut World) -> Robot {
        let paper = Body::cuboid(PAPER).at(-Vec3::y() * PAPER.y / 2.0).with_color(Color::hex(0xfffdf6));
        world.add("paper", paper.fixed());
        let robot = Body::sphere(RADIUS).at(Vec3::y() * RADIUS).with_mass(MASS).with_restitution(0.0);
        let id = world.add("robot", robot.with_color(Color::hex(0x5b6b82)).with_pattern(Pattern::PLAIN));
        Robot { id, joystick: Joystick::default() }
    }

    /// F = m·(wanted − v)/τ. The wanted speed falls towards an edge, so the robot stays on the paper.
    pub fn drive(&self, scene: &Scene, forces: &mut Forces) {
        let Some(index) = scene.index_of(self.id) else { return };
        let (robot, limit) = (&scene.moving()[index], (PAPER / 2.0).add_scalar(-2.0 * RADIUS));
        let towards = |edge: Vec3| (edge - robot.position) / (3.0 * RESPONSE);
        let wanted = (self.joystick.direction() * SPEED).sup(&towards(-limit)).inf(&towards(limit));
        forces.labelled("motor")[index] +=
            (robot.mass / RESPONSE) * (wanted - robot.velocity).component_mul(&vec3(1.0, 0.0, 1.0));
    }
}
