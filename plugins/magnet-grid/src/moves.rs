//! From a tick's final forces to the pieces' new places.

use crate::board::{Board, Cell};
use crate::tick::{Tick, step_for};

/// Each piece moves one cell along each axis on which its final force exceeds the threshold plus
/// its friction, unless two would then share a cell or pass through each other.
pub fn places_after(tick: &Tick, board: &Board) -> Vec<Cell> {
    let (old, count) = (&tick.places, tick.places.len());
    let goal = |(place, (force, friction)): (&Cell, &(_, f64))| {
        Some(place + step_for(*force, tick.rules.threshold + friction))
            .filter(|cell| !board.is_wall(*cell))
            .unwrap_or(*place)
    };
    let mut new: Vec<Cell> = old.iter().zip(&tick.outcomes).map(goal).collect();

    // A piece that stays keeps its cell. Of two pieces that want one cell, the one with the larger force gets
    // it, or else the earlier one. A piece that must stay may block another in turn.
    loop {
        let yields_to = |piece: usize, other: usize| {
            let [own, others] = [piece, other].map(|index| tick.outcomes[index].0.norm());
            let is_weaker = new[other] == old[other] || own < others || (own == others && other < piece);
            let meets_halfway = old[piece] + new[piece] == old[other] + new[other];
            other != piece && ((new[other] == new[piece] && is_weaker) || meets_halfway)
        };
        let is_blocked =
            |piece: &usize| new[*piece] != old[*piece] && (0..count).any(|other| yields_to(*piece, other));
        let blocked: Vec<_> = (0..count).filter(is_blocked).collect();
        if blocked.is_empty() {
            return new;
        }
        blocked.into_iter().for_each(|piece| new[piece] = old[piece]);
    }
}
