//! What a playback has to show.

use super::single::Single;
use super::{Comparison, Run};

pub enum Runs {
    /// Nothing has started yet.
    None,
    Single(Box<Single>),
    Compared(Box<Comparison>),
}

impl Runs {
    /// Every run except a comparison's reference.
    pub fn all_mut(&mut self) -> Vec<&mut Run> {
        match self {
            Runs::None => Vec::new(),
            Runs::Single(single) => vec![&mut single.run],
            Runs::Compared(comparison) => comparison.runs.iter_mut().flatten().collect(),
        }
    }

    /// The simulated time that the workers have reached.
    pub fn time(&self) -> f64 {
        match self {
            Runs::None => 0.0,
            Runs::Single(single) => single.run.progress.frame.time,
            Runs::Compared(comparison) => comparison.time,
        }
    }

    /// The shortest step of any run.
    pub fn dt(&self) -> f64 {
        match self {
            Runs::None => 0.0,
            Runs::Single(single) => single.run.description.dt,
            Runs::Compared(comparison) => comparison.dt(),
        }
    }

    /// Whether any run still has its worker.
    pub fn can_go_on(&self) -> bool {
        match self {
            Runs::None => false,
            Runs::Single(single) => single.worker.is_some(),
            Runs::Compared(comparison) => comparison.living().is_some(),
        }
    }

    /// Whether an event has ended the run.
    pub fn is_over(&self) -> bool {
        matches!(self, Runs::Single(single) if single.run.progress.frame.is_over)
    }

    /// The number of the answer that is awaited, if a worker is busy.
    pub fn awaited(&self) -> Option<u64> {
        match self {
            Runs::None => None,
            Runs::Single(single) => single.worker.as_ref()?.awaited(),
            Runs::Compared(comparison) => comparison.race.awaited(),
        }
    }
}
