//! The board, the pieces, and what each phase of a tick has found.

use std::f64::consts::{FRAC_PI_2, PI};

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

use crate::board::{Board, Cell, Vec2};
use crate::forces::{Load, Source};
use crate::game::Game;
use crate::level::Level;
use crate::tick::Tick;

/// The label of a piece's net force.
pub const NET: &str = "net";

/// Every board is scaled to fit this width and depth, in m.
const TABLE: [f64; 2] = [12.0, 8.0];

/// How long a move or a nudge is shown for, in s.
const GLIDE: f64 = 0.18;

/// How far a blocked piece nudges, and how high a piece is, in cells.
const NUDGE: f64 = 0.22;
const HEIGHT: f64 = 0.35;

const GREEN: Color = Color::hex(0x2fb56b);
const GOLD: Color = Color::hex(0xffc21a);
const FIELD: Color = Color::hex(0x7a4fc9);

/// Turns columns and rows into places on the table.
struct Painter<'a> {
    canvas: &'a mut Canvas,
    board: &'a Board,
    /// The width of a cell, in m.
    unit: f64,
}

pub fn draw(scene: &Scene, Level { board, .. }: &Level, game: &Game, canvas: &mut Canvas) {
    let unit = (TABLE[0] / f64::from(board.size().x)).min(TABLE[1] / f64::from(board.size().y)).min(1.6);
    let mut painter = Painter { canvas, board, unit };
    let places = shown_places(scene.time, game);
    painter.floor();
    places.iter().enumerate().for_each(|(piece, place)| painter.piece(piece, *place));

    // Between ticks, the joins shown are those that the next tick will find.
    let mut coming = Tick::new(Default::default(), &game.places, Cell::zeros());
    (0..2).for_each(|_| coming.advance(board));
    painter.joins(game.under_way().unwrap_or(&coming), &places);
    if let Some(tick) = &game.tick {
        tick.loads.iter().zip(&places).for_each(|(load, place)| painter.forces(load, *place));
    }
    if let Some(tick) = game.under_way() {
        painter.findings(tick);
    }
}

/// Pieces glide to their new cells. One that was blocked nudges towards its wish and springs back.
fn shown_places(time: f64, game: &Game) -> Vec<Vec2> {
    let Some((tick, moved_at)) = game.tick.as_ref().zip(game.moved_at) else {
        return game.places.iter().map(|place| place.cast()).collect();
    };
    let progress = ((time - moved_at) / GLIDE).min(1.0);
    let shown = |((old, new), wish): ((&Cell, &Cell), &Cell)| match old == new {
        true => old.cast() + wish.cast() * (NUDGE * libm::sin(PI * progress)),
        false => old.cast().lerp(&new.cast(), progress),
    };
    tick.places.iter().zip(&game.places).zip(&tick.wishes).map(shown).collect()
}

fn level(vector: Vec2) -> Vec3 {
    vec3(vector.x, 0.0, vector.y)
}

impl Painter<'_> {
    /// `height` is in cells.
    fn at(&self, place: Vec2, height: f64) -> Vec3 {
        let middle = self.board.size().cast().add_scalar(-1.0) / 2.0;
        (level(place - middle) + Vec3::y() * height) * self.unit
    }

    /// A block that stands between two heights.
    fn block(&mut self, place: Vec2, width: Vec2, [low, high]: [f64; 2], color: Color) {
        let size = (level(width) + Vec3::y() * (high - low)) * self.unit;
        self.canvas.block(self.at(place, (low + high) / 2.0), size, color);
    }

    fn floor(&mut self) {
        for cell in self.board.cells() {
            let (top, color) = match (self.board.is_wall(cell), cell.sum() % 2) {
                (true, _) => (0.3, Color::hex(0x66748c)),
                _ if cell == self.board.goal => (0.0, GREEN),
                (_, 0) => (0.0, Color::hex(0xfbf6ea)),
                _ => (0.0, Color::hex(0xeee5d0)),
            };
            self.block(cell.cast(), Vec2::repeat(1.0), [-0.2, top], color);
        }
        self.canvas.label(self.at(self.board.goal.cast(), 0.0), "GOAL", Color::hex(0x157a42));
    }

    /// A magnet shows N or S, so that colour is not the only sign, and a strong one is larger.
    /// The piece's number is the one in the labels of the forces that come from it.
    fn piece(&mut self, index: usize, place: Vec2) {
        let piece = self.board.pieces[index];
        let (width, flat) = (0.62 + 0.09 * piece.strength, Rotation::from_euler_angles(-FRAC_PI_2, 0.0, 0.0));
        let (letter, color) = match piece.sign {
            0.0 => (' ', Color::hex(0x9a8f80)),
            1.0 => ('N', Color::hex(0xf2665c)),
            _ => ('S', Color::hex(0x5c9cf5)),
        };
        self.block(place, Vec2::repeat(width), [0.0, HEIGHT], color);
        self.canvas.tile(self.at(place, HEIGHT), flat, 0.8 * width * self.unit, letter, color);
        let number = (index + 1).to_string();
        for (digit, offset) in number.chars().zip([-0.3, -0.08]) {
            let corner = self.at(place + Vec2::new(offset, -0.3), HEIGHT + 0.08);
            self.canvas.tile(corner, flat, 0.22 * self.unit, digit, Color::hex(0xffffff));
        }
        if index == self.board.player {
            self.block(place, Vec2::repeat(0.94), [0.0, HEIGHT / 2.0], GOLD);
        }
        if index == self.board.marked {
            self.canvas.ring(self.at(place, HEIGHT / 2.0), Vec3::y(), 0.58 * self.unit, GREEN);
        }
    }

    fn joins(&mut self, tick: &Tick, places: &[Vec2]) {
        for (piece, others) in tick.joins.iter().enumerate() {
            for &other in others.iter().filter(|&&other| other > piece) {
                let width = (tick.places[other] - tick.places[piece]).abs().cast() * 0.2;
                self.block(
                    (places[piece] + places[other]) / 2.0,
                    width.add_scalar(0.26),
                    [0.0, HEIGHT + 0.06],
                    FIELD,
                );
            }
        }
    }

    /// Each arrow has its kind's colour and its source and size. Parallel ones stand side by side.
    fn forces(&mut self, load: &Load, place: Vec2) {
        for (index, force) in load.0.iter().enumerate() {
            let source = match force.source {
                Source::Player => "you".to_string(),
                Source::Piece(piece) => format!("from {}", piece + 1),
                Source::Wall => "wall".to_string(),
            };
            let rank = (index as f64 - (load.0.len() - 1) as f64 / 2.0) / load.0.len().max(4) as f64;
            let aside = force.vector.yx().abs().normalize() * (0.8 * rank);
            self.canvas.force(
                force.kind.label(),
                self.at(place + aside, HEIGHT),
                level(force.vector),
                &format!("{source}: {:.2}", force.vector.norm()),
            );
        }
    }

    /// What only a stepped tick shows: the field, the wishes, and the final forces.
    fn findings(&mut self, tick: &Tick) {
        for cell in self.board.cells().filter(|_| tick.phase == 4) {
            let field: Vec2 = (0..tick.places.len()).map(|magnet| tick.field(self.board, magnet, cell)).sum();
            if let Some(direction) = field.try_normalize(1e-9) {
                let reach = level(direction) * (0.08 + 0.2 * libm::tanh(field.norm() / 2.0)) * self.unit;
                self.canvas.dart(
                    self.at(cell.cast(), if self.board.is_wall(cell) { 0.4 } else { 0.1 }),
                    reach,
                    FIELD,
                );
            }
        }
        for (place, wish) in tick.places.iter().zip(&tick.wishes).filter(|(_, wish)| **wish != Cell::zeros())
        {
            self.block((place + wish).cast(), Vec2::repeat(0.9), [0.0, HEIGHT + 0.02], GOLD.faded(0.35));
        }
        for (place, (force, friction)) in tick.places.iter().zip(&tick.outcomes) {
            let below = place.cast() + Vec2::new(0.0, 0.42);
            self.canvas.force(
                NET,
                self.at(below, HEIGHT),
                level(*force),
                &format!("net: {:.2}", force.norm()),
            );
            if *friction > 0.0 {
                self.canvas.label(
                    self.at(below + Vec2::y() * 0.3, 0.0),
                    &format!("friction {friction:.1}"),
                    Color::hex(0xe66a00),
                );
            }
        }
    }
}
