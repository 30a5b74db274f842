//! Flocking letters: a few rules between neighbours make a flock, and the flock follows a robot.
//!
//! This crate is an ordinary plugin. It uses nothing of Forcelab's but the SDK.

mod drawing;
mod flock;
mod grid;
mod letters;
mod robot;
mod rules;
mod spanish;

use forcelab_sdk::prelude::*;

use crate::flock::Flock;
use crate::robot::Robot;
use crate::rules::Rules;

export!(as forcelab_entry_boids; lab: Boids);

/// The lab.
#[derive(Default)]
pub struct Boids {
    flock: Flock,
    robot: Robot,
    gravity: Vec3,
    selected: Option<BodyId>,
}

impl Lab for Boids {
    fn info(&self) -> Info {
        let (position, velocity) = (Depends::POSITION, Depends::VELOCITY);
        let info = Info::new("boids")
            .title("Flocking letters")
            .summary("Simple forces between neighbours make a flock. Drive the robot, and it follows.")
            .notes(include_str!("notes.md"))
            .translations("es", spanish::PHRASES);
        Joystick::declare(info, ["W", "A", "S", "D"], "Drive the robot")
            .readout("boids", "")
            .readout("polarization", "")
            .readout("robot_distance", "m")
            .force("cohesion", position)
            .force("separation", position)
            .force("alignment", position | velocity)
            .force("bounds", position)
            .force("speed limit", velocity)
            .force("thrust", velocity)
            .force("robot", position)
            .force("motor", position | velocity)
            .force("lift", Depends::NOTHING)
            .parameters(parameters())
    }

    fn start(&mut self, world: &mut World) -> Result {
        (self.robot, self.flock, self.gravity) = (Robot::add(world), Flock::add(world)?, world.gravity);
        self.update(world)
    }

    fn input(&mut self, _: &mut World, input: Input) -> Result {
        match input {
            Input::Select(body) => self.selected = body,
            input => self.robot.joystick.answer(input),
        }
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        let scene = world.scene();
        let boids = self.flock.bodies(&scene);
        let distance = (flock::center(boids) - scene.body(self.robot.id).position).norm();
        let (count, polarization) = (boids.len() as f64, flock::polarization(boids));
        world.set_readout("boids", count);
        world.set_readout("polarization", polarization);
        world.set_readout("robot_distance", distance);
        Ok(())
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (boids, robot) = (self.flock.bodies(scene), scene.body(self.robot.id));
        Rules::new(scene.params, boids.len()).apply(
            boids,
            robot.position,
            self.gravity,
            |label, accelerations| {
                let forces = &mut forces.labelled(label)[self.flock.first..];
                for ((force, boid), acceleration) in forces.iter_mut().zip(boids).zip(accelerations) {
                    *force += boid.mass * acceleration;
                }
            },
        );
        self.robot.drive(scene, forces);
    }

    /// Lift is constant, so it has a potential, which cancels that of the boids' weight.
    fn potential(&self, scene: &Scene) -> f64 {
        self.flock.bodies(scene).iter().map(|boid| boid.mass * self.gravity.dot(&boid.position)).sum()
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        drawing::draw(scene, &self.flock, &self.robot, self.selected, canvas);
    }

    /// The flock follows from the seed and the parameters, so `start` has rebuilt it.
    fn save(&self) -> Option<Vec<u8>> {
        let Joystick { held, heading } = self.robot.joystick;
        postcard::to_stdvec(&(held, heading, self.selected.map(BodyId::to_bits))).ok()
    }

    fn restore(&mut self, saved: &[u8]) -> Result {
        let (held, heading, selected): (_, _, Option<u64>) = postcard::from_bytes(saved)?;
        (self.robot.joystick, self.selected) = (Joystick { held, heading }, selected.map(BodyId::from_bits));
        Ok(())
    }
}

fn parameters() -> Vec<Parameter> {
    let number = Parameter::number;
    vec![
        number("cohesion", 1.0, 0.0..=5.0)
            .unit("/s²")
            .help("The pull towards the middle of a boid's neighbours."),
        number("separation", 12.0, 0.0..=40.0)
            .unit("m/s²")
            .help("The push from a neighbour that is very near."),
        number("alignment", 1.6, 0.0..=6.0)
            .unit("/s")
            .help("How quickly a boid matches its neighbours' velocity."),
        number("robot", 0.3, 0.0..=2.0).unit("/s²").help("The pull towards the robot, for each metre away."),
        number("bounds", 5.0, 0.0..=20.0).unit("/s²").help("The push back, for each metre out of bounds."),
        number("speed_limit", 4.0, 0.0..=10.0).unit("/s").help("How hard a boid brakes above its top speed."),
        number("thrust", 2.0, 0.0..=6.0).unit("/s").help("How hard a boid flaps below its cruising speed."),
        number("sight", 5.0, 0.2..=12.0)
            .unit("m")
            .help("How far a boid sees. In a flock of over 500 it is less."),
        number("space", 2.2, 0.1..=4.0)
            .unit("m")
            .help("The distance within which boids push each other apart."),
        number("cruise", 1.4, 0.1..=5.0).unit("m/s").help("The speed up to which a boid flaps."),
        number("top_speed", 3.0, 0.1..=8.0).unit("m/s").help("The speed above which it brakes."),
        Parameter::integer("count", 26, 1..=flock::MOST as i32)
            .help("How many boids there are, unless `text` or `letters` is given.")
            .restarts(),
        Parameter::text("text", "").help("Its letters become the flock.").restarts(),
        Parameter::file("letters").help("A file with a letter and x y z on each line. It overrules `text`."),
    ]
}
