//! One tick, in nine phases.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, STEPS, Vec2, piece_at};
use crate::forces::{Force, Kind, Load, Source};
use crate::rules::{RANGE, Rules, STRONG};

pub const PHASES: u8 = 9;

/// A tick under way. Each list has one entry for each piece, once its phase has run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// How many phases have run.
    pub phase: u8,
    pub rules: Rules,
    /// The player's step, or zero.
    input: Cell,
    /// Where the pieces were as it began.
    pub places: Vec<Cell>,
    pub loads: Vec<Load>,
    /// The pieces that each is joined to.
    pub joins: Vec<Vec<usize>>,
    /// The first piece of each one's group.
    pub groups: Vec<usize>,
    /// The step that each wants to take.
    pub wishes: Vec<Cell>,
    /// The final force, and the friction.
    pub outcomes: Vec<(Vec2, f64)>,
}

impl Tick {
    pub fn new(rules: Rules, places: &[Cell], input: Cell) -> Tick {
        Tick { rules, input, places: places.to_vec(), ..Tick::default() }
    }

    /// Runs the next phase.
    pub fn advance(&mut self, board: &Board) {
        self.phase += 1;
        match self.phase {
            1 => self.loads = vec![Load::default(); self.places.len()],
            2 => self.join(board),
            3 => {
                self.give(board.player, Source::Player, Kind::External, self.input.cast() * self.rules.input)
            }
            4 => self.feel_fields(board),
            5 => self.pass_along_joins(board),
            6 => self.push(board),
            7 => {
                self.wishes =
                    self.loads.iter().map(|load| step_for(load.applied(), self.rules.threshold)).collect()
            }
            8 => self.meet_walls(board),
            _ => self.outcomes = self.loads.iter().map(|load| self.outcome(load)).collect(),
        }
    }

    /// Runs the phases that are left.
    pub fn finished(mut self, board: &Board) -> Tick {
        while self.phase < PHASES {
            self.advance(board);
        }
        self
    }

    fn give(&mut self, piece: usize, source: Source, kind: Kind, vector: Vec2) {
        self.loads[piece].add(Force { source, kind, vector });
    }

    fn join(&mut self, board: &Board) {
        let joined_to = |(piece, place): (usize, &Cell)| {
            let neighbours = STEPS.iter().filter_map(|step| piece_at(&self.places, place + step));
            neighbours.filter(|&other| board.pieces[piece].sign * board.pieces[other].sign < 0.0).collect()
        };
        self.joins = self.places.iter().enumerate().map(joined_to).collect();
        let first_reached =
            |piece: usize| self.spread(piece).into_iter().map(|[_, to]| to).fold(piece, usize::min);
        self.groups = (0..self.places.len()).map(first_reached).collect();
    }

    /// The joins by which the rest of a piece's group is reached from it, the nearest first.
    fn spread(&self, start: usize) -> Vec<[usize; 2]> {
        let (mut crossings, mut done): (Vec<[usize; 2]>, usize) = (Vec::new(), 0);
        let mut next = Some(start);
        while let Some(from) = next {
            for &to in &self.joins[from] {
                if to != start && crossings.iter().all(|[_, reached]| *reached != to) {
                    crossings.push([from, to]);
                }
            }
            (next, done) = (crossings.get(done).map(|[_, to]| *to), done + 1);
        }
        crossings
    }

    /// One magnet's field in a cell. It points away from a red magnet, and falls with the square
    /// of the number of steps.
    pub fn field(&self, board: &Board, magnet: usize, cell: Cell) -> Vec2 {
        let (offset, piece) = (cell - self.places[magnet], board.pieces[magnet]);
        match offset.abs().sum() {
            steps @ 1..=RANGE => {
                offset.cast().normalize()
                    * (self.rules.field * piece.sign * piece.strength / f64::from(steps * steps))
            }
            _ => Vec2::zeros(),
        }
    }

    fn feel_fields(&mut self, board: &Board) {
        for piece in 0..self.places.len() {
            for magnet in 0..self.places.len() {
                if self.groups[magnet] != self.groups[piece] {
                    let force = self.field(board, magnet, self.places[piece]) * board.pieces[piece].sign;
                    self.give(piece, Source::Piece(magnet), Kind::External, force);
                }
            }
        }
    }

    fn pass_along_joins(&mut self, board: &Board) {
        for (piece, load) in self.loads.clone().into_iter().enumerate() {
            load.0.into_iter().for_each(|force| self.pass_on(board, piece, force));
        }
    }

    /// Passes one force on a piece through its group, weaker at each join.
    fn pass_on(&mut self, board: &Board, piece: usize, force: Force) {
        let kind = if force.kind == Kind::Normal { Kind::Normal } else { Kind::Internal };
        let mut carried =
            vec![force.vector; if self.joins[piece].is_empty() { 0 } else { self.places.len() }];
        for [from, to] in self.spread(piece) {
            let strength = (board.pieces[from].strength + board.pieces[to].strength) / (2.0 * STRONG);
            let direction = (self.places[to] - self.places[from])
                .map(|along| if along == 0 { self.rules.across } else { 1.0 });
            carried[to] = carried[from].component_mul(&direction) * (self.rules.passing * strength);
            self.give(to, Source::Piece(from), kind, carried[to]);
        }
    }

    /// Gives and passes on the forces that `find` finds, again and again until none is new. Each
    /// round reaches one piece further, so a row needs as many as there are pieces.
    fn repeat(&mut self, board: &Board, find: impl Fn(&Tick, usize) -> Vec<(usize, Force)>) {
        for _ in 0..self.places.len() {
            let mut any = false;
            for (piece, force) in
                (0..self.places.len()).flat_map(|piece| find(self, piece)).collect::<Vec<_>>()
            {
                if self.loads[piece].add(force) {
                    self.pass_on(board, piece, force);
                    any = true;
                }
            }
            if !any {
                break;
            }
        }
    }

    /// The piece of another group that is one step from this one.
    fn stranger(&self, piece: usize, step: Cell) -> Option<usize> {
        piece_at(&self.places, self.places[piece] + step)
            .filter(|&other| self.groups[other] != self.groups[piece])
    }

    fn push(&mut self, board: &Board) {
        self.repeat(board, |tick, piece| {
            let vector = tick.loads[piece].applied();
            let pushed = tick.stranger(piece, step_for(vector, tick.rules.threshold));
            Vec::from_iter(
                pushed.map(|other| {
                    (other, Force { source: Source::Piece(piece), kind: Kind::External, vector })
                }),
            )
        });
    }

    /// A wall cancels the force into it. So does a piece that is itself held by one.
    fn meet_walls(&mut self, board: &Board) {
        self.repeat(board, |tick, piece| {
            let (applied, place, wish) =
                (tick.loads[piece].applied(), tick.places[piece], tick.wishes[piece]);
            let sides = [0, 1].map(|axis| Cell::ith(axis, step_for(applied, 0.0)[axis]));
            let is_bare_corner =
                board.is_wall(place + wish) && sides.iter().all(|side| !board.is_wall(place + side));
            // At a bare corner the weaker axis is stopped, so that the piece slips past on the other.
            let weaker = usize::from(applied.x.abs() >= applied.y.abs());
            let answer = |axis: usize| {
                let is_held = |other: &usize| {
                    let (load, direction) = (&tick.loads[*other], f64::from(sides[axis][axis]));
                    load.cancelled()[axis] * direction > 0.0 && load.cancelled()[axis] == load.applied()[axis]
                };
                let source = match board.is_wall(place + sides[axis]) || (is_bare_corner && axis == weaker) {
                    true => Source::Wall,
                    false => Source::Piece(tick.stranger(piece, sides[axis]).filter(is_held)?),
                };
                Some((piece, Force { source, kind: Kind::Normal, vector: Vec2::ith(axis, -applied[axis]) }))
            };
            (0..2).filter_map(answer).collect()
        });
    }

    fn outcome(&self, load: &Load) -> (Vec2, f64) {
        let cancelled = load.cancelled();
        (load.applied() - cancelled, self.rules.friction * cancelled.abs().sum())
    }
}

/// One cell along each axis on which the force exceeds `threshold`.
pub fn step_for(force: Vec2, threshold: f64) -> Cell {
    force.map(|force| i32::from(force > threshold) - i32::from(force < -threshold))
}

#[cfg(test)]
mod tests;
