//! A player that wins: it leads one ball at a time, by switching on the ring just ahead of it.
//!
//! It can only look, point and press keys, and no faster than a person could.

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Pole};
use crate::maze::Cell;
use crate::stage::Stage;

/// The time between the pilot's moves, in s.
const REACTION: f64 = 0.3;

/// A ball that has been in one cell this long is caught on a corner, in s.
const PATIENCE: f64 = 3.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Pilot {
    next_move: f64,
    /// The ball that the pilot is leading, as an index into the game's balls.
    leading: Option<usize>,
    /// The cell that the ball is in, and since when.
    waiting: (Cell, f64),
}

impl Pilot {
    /// The inputs that the pilot gives now.
    pub fn play(&mut self, scene: &Scene, stage: &Stage, game: &Game) -> Vec<Input<'static>> {
        if stage.is_rink || scene.time < self.next_move {
            return Vec::new();
        }
        self.next_move = scene.time + REACTION;

        let wanted = self.choose_ring(scene, stage, game);
        let stale = game.rings.keys().find(|cell| wanted.is_none_or(|(wanted, _)| wanted != **cell));
        let (cell, name) = match (stale, wanted) {
            (Some(cell), _) => (*cell, "off"),
            (None, Some((cell, pole))) if game.rings.get(&cell) != Some(&pole) => {
                (cell, if pole == Pole::North { "north" } else { "south" })
            }
            _ => return Vec::new(),
        };
        let from_above = Ray { origin: stage.ring(cell) + Vec3::y(), direction: -Vec3::y() };
        vec![Input::Pointer(from_above), Input::Key { name, down: true }, Input::Key { name, down: false }]
    }

    /// The one ring that should be on.
    fn choose_ring(&mut self, scene: &Scene, stage: &Stage, game: &Game) -> Option<(Cell, Pole)> {
        let cell_of = |index: usize| stage.cell_at(scene.body(game.balls[index].id()).position);
        let is_free = |index: &usize| !game.balls[*index].captured;
        let nearest = || {
            (0..game.balls.len())
                .filter(is_free)
                .min_by_key(|index| stage.maze.moves_to_goal(cell_of(*index)))
        };
        self.leading = self.leading.filter(is_free).or_else(nearest);

        let cell = cell_of(self.leading?);
        if self.waiting.0 != cell {
            self.waiting = (cell, scene.time);
        }
        // A ball that is caught is first drawn back to the middle of its own cell.
        let is_caught = (scene.time - self.waiting.1) % (1.5 * PATIENCE) > PATIENCE;
        let attracting =
            if game.balls[self.leading?].pole == Some(Pole::North) { Pole::South } else { Pole::North };
        Some((if is_caught { cell } else { stage.maze.next(cell) }, attracting))
    }
}
