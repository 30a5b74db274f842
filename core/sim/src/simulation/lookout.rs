//! The events that a run waits for.

use forcelab_labfile::Act;

use crate::Probe;
use crate::quantity::Named;

/// One event that is waited for.
pub struct Lookout {
    pub name: String,
    pub stop: bool,
    pub acts: Vec<Act>,
    pub sign: Sign,
    /// Whether its frames are wanted for a Poincaré section.
    pub is_section: bool,
}

impl Lookout {
    /// Whether the event that has just happened is a point of a section, which is crossed in one direction only.
    pub fn is_crossing(&self) -> bool {
        self.is_section && !matches!(self.sign, Sign::Zero { side: ..0.0, .. })
    }
}

/// What tells that an event has happened.
pub enum Sign {
    /// A formula changes its sign. `side` is the last sign that its value had, or zero, and `largest` is the
    /// greatest size that its value has had.
    Zero { probe: Probe, side: f64, largest: f64 },
    /// Two bodies collide. A game engine lets bodies overlap and reports their impact a step later, and a
    /// landing too slow to bounce is reported only as resting contact. So any contact of bodies that
    /// `were_apart` counts as an impact. Its report then `is_owed`, and is not counted again when it comes.
    Impact { between: [Named; 2], were_apart: bool, is_owed: bool },
}

/// What a [`Sign`] has learnt from the steps so far.
pub type Memory = ([f64; 2], [bool; 2]);

impl Sign {
    pub fn memory(&self) -> Memory {
        match *self {
            Sign::Zero { side, largest, .. } => ([side, largest], [false; 2]),
            Sign::Impact { were_apart, is_owed, .. } => ([0.0; 2], [were_apart, is_owed]),
        }
    }

    pub fn recall(&mut self, (numbers, flags): Memory) {
        match self {
            Sign::Zero { side, largest, .. } => [*side, *largest] = numbers,
            Sign::Impact { were_apart, is_owed, .. } => [*were_apart, *is_owed] = flags,
        }
    }
}
