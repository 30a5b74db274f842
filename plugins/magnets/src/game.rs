//! The rules: the balls, the switching of rings, and the goal.

use std::collections::BTreeMap;

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::maze::Cell;
use crate::stage::{BALL_RADIUS, GOAL_REACH, Stage};

/// A ball's mass, in kg.
const BALL_MASS: f64 = 0.2;

/// A coefficient of friction that is enough for the balls to roll and not slide.
const FRICTION: f64 = 0.6;

/// The sign of a charge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pole {
    North,
    South,
}

impl Pole {
    pub fn sign(self) -> f64 {
        if self == Pole::North { 1.0 } else { -1.0 }
    }

    /// The colour of a ball or ring with this pole, or with none.
    pub fn color(pole: Option<Pole>) -> Color {
        Color::hex(match pole {
            Some(Pole::North) => 0xe23d3d,
            Some(Pole::South) => 0x2b6fe0,
            None => 0xb9bec7,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Ball {
    id: u64,
    /// None for a neutral ball.
    pub pole: Option<Pole>,
    /// Whether the goal has captured the ball.
    pub captured: bool,
}

impl Ball {
    pub fn id(&self) -> BodyId {
        BodyId::from_bits(self.id)
    }

    /// The ball's charge, in C. The goal is earthed, so a captured ball has no charge.
    pub fn charge(&self, params: &Params) -> f64 {
        self.pole
            .filter(|_| !self.captured)
            .map_or(0.0, |pole| pole.sign() * params.number("ball_charge") * 1e-6)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    pub balls: Vec<Ball>,
    /// The rings that are on. Those that are off cost a step nothing.
    pub rings: BTreeMap<Cell, Pole>,
    /// When the last ball was captured.
    pub won_at: Option<f64>,

    /// The ring under the pointer.
    pointed: Option<Cell>,
    /// The ring nearest to what the camera attends to.
    near_camera: Cell,
    texture: usize,
}

impl Game {
    pub fn start(world: &mut World, stage: &Stage) -> Result<Game> {
        let kinds = [("north", Some(Pole::North)), ("south", Some(Pole::South)), ("neutral", None)];
        let numbered = |(kind, pole)| {
            (1..=world.params.integer(&format!("{kind}_balls"))).map(move |n| (format!("{kind} {n}"), pole))
        };
        let wanted: Vec<_> = kinds.into_iter().flat_map(numbered).collect();
        let places = starting_places(stage, wanted.len());
        if wanted.is_empty() {
            return Err(
                "it has no balls. Set `north_balls`, `south_balls` or `neutral_balls` to at least 1.".into(),
            );
        } else if places.len() < wanted.len() {
            return Err(format!(
                "there is room for only {} balls. Use fewer, or a larger `maze_size`.",
                places.len()
            )
            .into());
        }

        let mut game = Game { near_camera: stage.cell_at(Vec3::zeros()), ..Game::default() };
        for ((name, pole), place) in wanted.into_iter().zip(places) {
            let ball = Body::sphere(BALL_RADIUS)
                .at(place + Vec3::y() * BALL_RADIUS)
                .with_mass(BALL_MASS)
                .with_restitution(world.params.number("bounce"))
                .with_friction(if stage.is_rink { 0.0 } else { FRICTION })
                .with_color(Pole::color(pole));
            game.balls.push(Ball { id: world.add(&name, ball).to_bits(), pole, captured: false });
        }
        game.capture(world, stage);
        Ok(game)
    }

    /// The ring that the keys act on.
    pub fn marked_ring(&self) -> Cell {
        self.pointed.unwrap_or(self.near_camera)
    }

    pub fn captured(&self) -> usize {
        self.balls.iter().filter(|ball| ball.captured).count()
    }

    /// Answers the player, or the pilot.
    pub fn answer(&mut self, world: &mut World, stage: &Stage, input: Input) {
        match input {
            Input::Camera { focus, .. } => self.near_camera = stage.cell_at(focus),
            Input::Pointer(ray) => self.pointed = stage.ring_along(ray),
            Input::Click(ray) => {
                if let Some(cell) = stage.ring_along(ray) {
                    let next = match self.rings.get(&cell) {
                        None => Some(Pole::North),
                        Some(Pole::North) => Some(Pole::South),
                        Some(Pole::South) => None,
                    };
                    self.switch(stage, cell, next);
                }
            }
            Input::Key { name, down: true } => match name {
                "north" => self.switch(stage, self.marked_ring(), Some(Pole::North)),
                "south" => self.switch(stage, self.marked_ring(), Some(Pole::South)),
                "off" => self.switch(stage, self.marked_ring(), None),
                "textures" => {
                    self.texture += 1;
                    stage.paint(world, self.texture);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn switch(&mut self, stage: &Stage, cell: Cell, pole: Option<Pole>) {
        match pole {
            Some(pole) if !stage.is_rink => self.rings.insert(cell, pole),
            _ => self.rings.remove(&cell),
        };
    }

    /// Gives the goal each ball that has entered it, and keeps the score.
    pub fn capture(&mut self, world: &mut World, stage: &Stage) {
        for ball in &mut self.balls {
            let body = world.body(ball.id());
            ball.captured |= !stage.is_rink && stage.offset_from_goal(body.position).amax() < GOAL_REACH;
            let charge = ball.charge(world.params);
            if body.charge != charge {
                world.body_mut(ball.id()).charge = charge;
            }
        }
        if self.captured() == self.balls.len() {
            self.won_at.get_or_insert(world.time);
        }
        world.set_readout("balls", self.balls.len() as f64);
        world.set_readout("captured", self.captured() as f64);
        world.set_readout("won", self.won_at.is_some());
    }
}

/// Up to `count` places on the floor: on the rink a circle, and in the maze the cells furthest
/// from the goal.
fn starting_places(stage: &Stage, count: usize) -> Vec<Vec3> {
    if stage.is_rink {
        let radius = (0.06 * count as f64).max(0.6);
        let angle = |index: usize| std::f64::consts::TAU * index as f64 / count as f64;
        let fitting = (0..count).filter(|_| radius + 0.3 < stage.maze.size as f64 / 2.0);
        return fitting
            .map(|index| vec3(-libm::cos(angle(index)), 0.0, libm::sin(angle(index))) * radius)
            .collect();
    }
    let mut cells: Vec<_> = stage.maze.cells().filter(|cell| *cell != stage.maze.goal()).collect();
    cells.sort_by_key(|cell| std::cmp::Reverse(stage.maze.moves_to_goal(*cell)));
    // When the cells run out, each takes a second ball.
    let offsets: &[f64] = if count > cells.len() { &[-0.16, 0.16] } else { &[0.0] };
    let places = offsets
        .iter()
        .flat_map(|offset| cells.iter().map(move |cell| stage.center(*cell) + vec3(*offset, 0.0, *offset)));
    places.take(count).collect()
}
