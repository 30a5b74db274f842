//! The rules: moving, swallowing, growing, and going on to the next stage.

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::measures::{self, level};
use crate::{arena, stages};

/// A body has fallen through when its top is this far below the ground, in m.
const DEPTH: f64 = 0.8;

/// The hole's greatest acceleration, in m/s².
const ACCELERATION: f64 = 16.0;

/// How fast the radius catches up after a meal, in m/s.
const WIDENING: f64 = 0.8;

/// The hole grows no larger than this, in m, so that it can still move.
const LARGEST: f64 = arena::REACH / 2.0;

/// The rest between two stages, in s.
const INTERVAL: f64 = 2.0;

/// The speeds with which something is spat out, upwards and sideways, in m/s.
const SPIT: [f64; 2] = [6.5, 3.0];

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    pub stages: Vec<String>,
    /// The stage that is being played, counted from 0.
    pub stage: usize,
    /// When the stage's last body was swallowed.
    pub cleared_at: Option<f64>,
    swallowed: u32,
    /// The radius that the hole has earned.
    earned: f64,
    ground: u64,
    /// The stage's bodies that are left, each with its colour in daylight.
    bodies: Vec<(u64, [u8; 4])>,
}

#[derive(Clone, Copy)]
pub struct Hole {
    pub center: Vec3,
    pub radius: f64,
}

impl Hole {
    /// Whether a body hangs into the hole, but is not yet all below the rim.
    pub fn is_on_rim(&self, body: &Body) -> bool {
        let is_over = level(body.position - self.center).norm() < self.radius + body.shape().inner_radius();
        is_over && measures::bottom(body) < -0.02 * self.radius && measures::top(body) > 0.0
    }
}

impl Game {
    pub fn start(world: &mut World) -> Result<Game> {
        let (stages, first) = (stages::read(world)?, world.params.integer("first_stage") as usize);
        if first > stages.len() {
            return Err(
                format!("`first_stage` cannot be {first}: the last stage is {}.", stages.len()).into()
            );
        }
        let mut game = Game { stages, ground: arena::build(world).to_bits(), ..Game::default() };
        game.begin(world, first - 1)?;
        game.report(world);
        Ok(game)
    }

    pub fn hole(&self, scene: &Scene) -> Hole {
        let ground = scene.body(BodyId::from_bits(self.ground));
        let Shape::Ground { hole } = ground.shape() else { unreachable!("`arena::build` made it a ground") };
        Hole { center: ground.position, radius: hole }
    }

    pub fn is_won(&self) -> bool {
        self.cleared_at.is_some() && self.stage + 1 == self.stages.len()
    }

    /// One step, in which the player wants the hole to have the velocity `wish`.
    pub fn play(&mut self, world: &mut World, wish: Vec3) -> Result {
        self.swallow(world);
        if world.scene().moving().is_empty() {
            let cleared_at = *self.cleared_at.get_or_insert(world.time);
            if !self.is_won() && world.time >= cleared_at + INTERVAL {
                self.begin(world, self.stage + 1)?;
            }
        }
        self.move_hole(world, wish);
        self.report(world);
        Ok(())
    }

    /// Throws what sits on the rim up, and towards the middle of the arena.
    pub fn spit(&self, world: &mut World) {
        let hole = self.hole(&world.scene());
        let aside = (-hole.center).try_normalize(0.5).unwrap_or(Vec3::x());
        for body in world.moving_mut().iter_mut().filter(|body| hole.is_on_rim(body)) {
            body.velocity = Vec3::y() * SPIT[0] + aside * SPIT[1];
        }
    }

    fn begin(&mut self, world: &mut World, stage: usize) -> Result {
        // Only fixed bodies can be left over.
        self.bodies.drain(..).for_each(|(id, _)| world.remove(BodyId::from_bits(id)));
        let ids = world.load_scene(&self.stages[stage])?;
        self.bodies = ids.into_iter().map(|id| (id.to_bits(), world.body(id).look.color.0)).collect();
        (self.stage, self.cleared_at, self.earned) = (stage, None, world.params.number("start_radius"));
        let ground = world.body_mut(BodyId::from_bits(self.ground));
        (ground.position, ground.velocity) = (Vec3::zeros(), Vec3::zeros());
        ground.set_shape(Shape::Ground { hole: self.earned });
        Ok(())
    }

    /// Takes away each body that has fallen through, and adds to the hole's area: R² += k·r².
    fn swallow(&mut self, world: &mut World) {
        let sinking: Vec<Body> =
            world.scene().moving().iter().filter(|body| measures::top(body) < 0.0).copied().collect();
        for body in sinking {
            let place = self.bodies.iter().position(|(id, _)| *id == body.id.to_bits());
            let darkness = -measures::top(&body) / DEPTH;
            if darkness < 1.0 {
                let daylight = place.map_or(body.look.color, |place| Color(self.bodies[place].1));
                world.body_mut(body.id).look.color = daylight.mixed(Color::hex(0x000000), darkness);
                continue;
            }
            let area = self.earned.powi(2) + world.params.number("growth") * measures::bulk(&body).powi(2);
            (self.earned, self.swallowed) = (area.sqrt().min(LARGEST), self.swallowed + 1);
            self.bodies.retain(|(id, _)| *id != body.id.to_bits());
            world.remove(body.id);
        }
    }

    /// Gives the hole its velocity for this step. The solver moves it.
    fn move_hole(&self, world: &mut World, wish: Vec3) {
        let (id, dt) = (BodyId::from_bits(self.ground), world.dt);
        let (hole, old_velocity) = (self.hole(&world.scene()), world.body(id).velocity);
        let radius = self.earned.min(hole.radius + WIDENING * dt);
        let velocity = old_velocity + (wish - old_velocity).cap_magnitude(ACCELERATION * dt);
        let next = hole.center + velocity * dt;
        let velocity = velocity + (arena::confine(next, radius) - next) / dt;
        if (velocity, radius) != (old_velocity, hole.radius) {
            let ground = world.body_mut(id);
            ground.velocity = velocity;
            ground.set_shape(Shape::Ground { hole: radius });
        }
    }

    fn report(&self, world: &mut World) {
        world.set_readout("stage", self.stage as f64 + 1.0);
        world.set_readout("radius", self.hole(&world.scene()).radius);
        world.set_readout("swallowed", self.swallowed);
        world.set_readout("won", self.is_won());
    }
}
