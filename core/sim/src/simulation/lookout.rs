//! The events that a run waits for.

use crate::Probe;
use crate::quantity::Named;

/// One event that is waited for.
pub struct Lookout {
    pub name: String,
    pub stop: bool,
    pub sign: Sign,
}

/// What tells that an event has happened.
pub enum Sign {
    /// `side` is the last sign that the value had, or zero.
    Zero { probe: Probe, side: f64, largest: f64 },
    /// A game engine lets bodies overlap, and reports their impact a step later. So it is also an impact
    /// when bodies that `were_apart` overlap, and that one's late report `is_owed`. And a landing too
    /// slow to bounce is reported only as lasting contact.
    Impact { between: [Named; 2], were_apart: bool, is_owed: bool },
}
