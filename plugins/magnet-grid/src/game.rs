//! Playing: the keys, stepping through a tick, undo, and going on to the next level.

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, STEPS};
use crate::level::Level;
use crate::moves::places_after;
use crate::rules::Rules;
use crate::tick::{PHASES, Tick};

/// The keys that begin a tick, with the player's step.
pub const MOVES: [(&str, Cell); 5] = [
    ("right", STEPS[0]),
    ("down", STEPS[1]),
    ("left", STEPS[2]),
    ("up", STEPS[3]),
    ("wait", Cell::new(0, 0)),
];

/// The rest between two levels, in s.
const INTERVAL: f64 = 1.8;

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    /// The level that is being played, counted from 0.
    pub level: usize,
    pub places: Vec<Cell>,
    /// The number of moves in the whole game, less those that were undone.
    pub moves: usize,
    /// The tick that is being stepped through, or else the last one.
    pub tick: Option<Tick>,
    /// When `tick` moved the pieces. It is `None` while the tick is still under way.
    pub moved_at: Option<f64>,
    /// The places and the number of moves before each move of this level.
    history: Vec<(Vec<Cell>, usize)>,
}

impl Game {
    pub fn new(levels: &[Level], level: usize) -> Game {
        Game { level, places: levels[level].places.clone(), ..Game::default() }
    }

    pub fn is_won(&self, levels: &[Level]) -> bool {
        self.level + 1 == levels.len() && levels[self.level].board.is_solved(&self.places)
    }

    /// The tick that has begun, but has not yet moved the pieces.
    pub fn under_way(&self) -> Option<&Tick> {
        self.tick.as_ref().filter(|_| self.moved_at.is_none())
    }

    pub fn press(&mut self, key: &str, levels: &[Level], scene: &Scene) {
        let Level { board, places: start, .. } = &levels[self.level];
        let step = MOVES.iter().find(|(name, _)| *name == key).map(|(_, step)| *step);
        match (key, step) {
            ("undo", _) if self.under_way().is_some() => self.tick = None,
            ("undo", _) => {
                if let Some((places, moves)) = self.history.pop() {
                    (self.places, self.moves, self.tick) = (places, moves, None);
                }
            }
            ("again", _) if self.places != *start => {
                let moves = self.history.first().map_or(self.moves, |(_, moves)| *moves);
                self.history.push((std::mem::replace(&mut self.places, start.clone()), self.moves));
                (self.moves, self.tick) = (moves, None);
            }
            ("next", _) | (_, Some(_)) if self.under_way().is_some() => self.next_phase(board, scene.time),
            (_, Some(step)) if !board.is_solved(&self.places) => {
                (self.tick, self.moved_at) =
                    (Some(Tick::new(Rules::new(scene.params), &self.places, step)), None);
                self.next_phase(board, scene.time);
            }
            _ => {}
        }
        self.keep_up(levels, scene);
    }

    /// Finishes a tick that nobody is stepping through, and a level that has been solved.
    pub fn keep_up(&mut self, levels: &[Level], scene: &Scene) {
        let board = &levels[self.level].board;
        while self.under_way().is_some() && !scene.params.switch("step_phases") {
            self.next_phase(board, scene.time);
        }
        let has_rested = self.moved_at.is_some_and(|time| scene.time >= time + INTERVAL);
        if board.is_solved(&self.places) && has_rested && !self.is_won(levels) {
            *self = Game { moves: self.moves, ..Game::new(levels, self.level + 1) };
        }
    }

    /// After the ninth phase comes the move.
    fn next_phase(&mut self, board: &Board, time: f64) {
        let Some(tick) = &mut self.tick else { return };
        if tick.phase < PHASES {
            return tick.advance(board);
        }
        let places = places_after(tick, board);
        // A tick in which nothing moves is no move, and nothing to undo.
        if places != self.places {
            self.history.push((std::mem::replace(&mut self.places, places), self.moves));
            self.moves += 1;
        }
        self.moved_at = Some(time);
    }
}
