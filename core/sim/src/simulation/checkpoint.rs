//! A saved moment of a run.

use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::store::Store;
use crate::window::Window;
use crate::{Action, Command, SolverChoice, Statistics};

/// A moment of a run. Restore it into a new simulation of the same lab file and options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) clock: Clock,
    pub(super) solver: String,
    pub(super) pending: Vec<Command>,
    pub(super) past: Past,
    /// Whether another solver takes over from here, and which.
    pub(super) heir: Option<SolverChoice>,
}

impl Checkpoint {
    /// The same moment, as the start of another solver's run: its drift and cost count from here.
    pub fn handed_to(&self, heir: &SolverChoice) -> Checkpoint {
        Checkpoint { heir: Some(heir.clone()), ..self.clone() }
    }

    /// The command that a run must be given at this moment to go on as a restored one does. There is
    /// none if restoring means going all the way from the start.
    pub fn swap(&self) -> Option<Command> {
        let action = Action::Solver(self.solver.clone());
        matches!(self.past, Past::Saved { .. }).then(|| Command { time: self.clock.time(), action })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Past {
    /// The state itself.
    Saved {
        store: Box<Store>,
        lab: Vec<u8>,
        parameters: Vec<(String, String)>,
        statistics: Statistics,
        windows: Vec<Window>,
    },
    /// The way there, for a lab with no `save`.
    History(Vec<Entry>),
}

/// One thing that was done to a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    Command(Command),
    /// It was stopped at exactly this time, perhaps with a shortened step.
    RunUntil(f64),
}
