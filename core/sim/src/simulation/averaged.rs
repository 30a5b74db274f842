//! The quantities whose means a run takes.

use crate::Probe;

/// How much of a frame a formula needs. Each includes those before it, and costs more.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Detail {
    Motion,
    /// The forces on the fixed bodies.
    Reactions,
    Forces,
}

/// The quantity of one mean.
pub struct Averaged {
    pub probe: Probe,
    /// What each of the names in it needs.
    pub details: Vec<Detail>,
}
