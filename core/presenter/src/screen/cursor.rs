//! The state of the pointer that is moved by keys or by buttons.

use emath::{Pos2, Vec2};

use super::gestures::Drag;
use crate::editor::Handle;

/// Each arrow key, with its direction on the screen.
pub const ARROW_KEYS: [(&str, Vec2); 4] =
    [("Left", Vec2::LEFT), ("Right", Vec2::RIGHT), ("Up", Vec2::UP), ("Down", Vec2::DOWN)];

/// Something that the pointer can jump to.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Handle(Handle),
    /// A game's hotspot, by its index among the small ones.
    Spot(usize),
}

/// The pointer, while it is out.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// What it has last jumped to.
    pub target: Target,
    /// Whether it is still on that, and so goes along with it.
    pub is_on_target: bool,
    pub place: Pos2,
    /// Where it has taken hold, if it is holding.
    pub origin: Option<Pos2>,
    /// Whether it has taken hold in a game, which has not yet been told.
    pub has_pressed: bool,
    /// The seconds for which an arrow key has been held, and those until the new place is announced.
    pub held_for: f64,
    pub until_announced: Option<f64>,
}

impl Cursor {
    /// What it is dragging. Nothing is dragged until it has moved.
    pub fn drag(&self, is_held: bool) -> Option<Drag> {
        let (Target::Handle(handle), Some(origin), false) = (self.target, self.origin, self.is_on_target)
        else {
            return None;
        };
        Some(Drag { handle, origin, place: self.place, is_held })
    }
}
