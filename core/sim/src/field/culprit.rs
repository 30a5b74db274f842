//! The law and the body for which a number has stopped being finite.

/// What is not finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unbounded {
    Force,
    Torque,
    Potential,
}

#[derive(Clone, Debug)]
pub struct Culprit {
    pub what: Unbounded,
    pub label: String,
    /// The index of the body.
    pub body: usize,
    pub time: f64,
}
