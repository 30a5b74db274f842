//! A player that wins: it tries sequences of moves, the most hopeful first, and then presses
//! the keys no faster than a person could.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::game::{Game, MOVES};
use crate::level::Level;
use crate::moves::places_after;
use crate::rules::Rules;
use crate::tick::Tick;

/// The time between the pilot's keys, in s: in plain play, and when stepping through the phases.
const REACTION: [f64; 2] = [0.35, 1.5];

/// The pilot gives up when the positions that it has tried, times the square of the number of pieces,
/// come to this.
const PATIENCE: usize = 2_000_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Pilot {
    next_move: f64,
    /// The planned moves, last first. Each has the places before it, and its index among the `MOVES`.
    plan: Vec<(Vec<Cell>, usize)>,
    /// The level and rules that the pilot last thought about.
    puzzle: (usize, Rules),
    /// Whether the pilot has found no way to win that puzzle from its start.
    pub has_given_up: bool,
}

impl Pilot {
    /// The key that the pilot presses now.
    pub fn play(&mut self, scene: &Scene, level: &Level, game: &Game) -> Option<&'static str> {
        let pause = REACTION[usize::from(scene.params.switch("step_phases"))];
        if !scene.params.switch("autoplay") || level.board.is_solved(&game.places) {
            self.next_move = scene.time + 3.0 * pause;
        }
        let rules = Rules::new(scene.params);
        if std::mem::replace(&mut self.puzzle, (game.level, rules)) != self.puzzle {
            (self.plan, self.has_given_up) = (Vec::new(), false);
        }
        if scene.time < self.next_move || self.has_given_up {
            return None;
        }
        self.next_move = scene.time + pause;
        if game.under_way().is_some() {
            return Some("next");
        }
        if self.plan.last().is_none_or(|(places, _)| *places != game.places) {
            self.plan = search(&level.board, rules, &game.places);
        }
        self.has_given_up = self.plan.is_empty() && game.places == level.places;
        Some(self.plan.pop().map_or("again", |(_, index)| MOVES[index].0))
    }
}

/// A plan, or an empty one if none is found (best-first search).
fn search(board: &Board, rules: Rules, start: &[Cell]) -> Vec<(Vec<Cell>, usize)> {
    // Each position, with the one before it and the move between them.
    let mut found = vec![(start.to_vec(), 0, 0)];
    let mut seen = HashSet::from([start.to_vec()]);
    // The heuristic, which guesses what is left to do: fetch the marked piece, and take it to the goal.
    let left = |places: &[Cell]| {
        let marked = places[board.marked];
        (marked - places[board.player]).abs().sum() + 4 * (board.goal - marked).abs().sum()
    };
    // Each untried position's estimated cost, its index, and the number of moves that lead to it.
    let mut untried = BinaryHeap::from([Reverse((0, 0, 0))]);
    for _ in 0..PATIENCE / start.len().pow(2) {
        let Some(Reverse((_, index, moves))) = untried.pop() else { break };
        let places = found[index].0.clone();
        if board.is_solved(&places) {
            let way_back = std::iter::successors(Some(index), |&later| Some(found[later].1))
                .take_while(|&later| later != 0);
            return way_back.map(|later| (found[found[later].1].0.clone(), found[later].2)).collect();
        }
        for (choice, (_, step)) in MOVES.into_iter().enumerate() {
            let next = places_after(&Tick::new(rules, &places, step).finished(board), board);
            if seen.insert(next.clone()) {
                untried.push(Reverse((moves + 1 + left(&next), found.len(), moves + 1)));
                found.push((next, index, choice));
            }
        }
    }
    Vec::new()
}
