//! The states of a playback, and how it goes from one to another.
//!
//! | from | when | to |
//! | --- | --- | --- |
//! | any | the user resets, or changes what only a new start can change | `Starting` |
//! | `Live`, `Waiting` | the checkpoint for a split has come | `Starting` |
//! | `Starting` | the new run has started, or was refused and the old run can go on | `Live` |
//! | `Starting`, `Live`, `Waiting` | there is a failure, and no run can go on | `Stopped` |
//! | `Live` | the lab needs something that its solver lacks | `Waiting` |
//! | `Waiting` | another solver has taken over | `Live` |
//! | `Live`, `Waiting`, `Recorded`, `Stopped` | the user goes on from a stored frame | `Rewinding` |
//! | `Rewinding` | a new worker has reached that frame | `Live` |
//! | `Rewinding` | the new worker has failed | the state before |
//!
//! Pausing and looking back at stored frames change no state, because they do nothing to a worker.

use forcelab_session::Task;
use forcelab_sim::{Failure, SolverView};
use forcelab_wording::{Message, Problem};

use super::single::Rewound;
use super::successor::Successor;

/// What the workers are doing.
pub enum State {
    /// New workers are being set up. The old run stays in view, so that a refusal loses nothing.
    Starting(Successor),
    /// The workers step when the clock calls for it.
    Live,
    /// The run waits for the user to choose another solver.
    Waiting(Offer),
    /// A new worker is on its way to an earlier time. The old run is kept until it is there.
    Rewinding {
        /// The work of taking it there.
        task: Box<Task<Result<Rewound, Failure>>>,
        /// The state to return to if that fails.
        before: Box<State>,
    },
    /// There are only the frames of a recording, and no worker.
    Recorded,
    /// Nothing can go on, for this reason.
    Stopped(Problem),
}

/// The solvers with which a run could go on, when its own solver cannot.
#[derive(Clone)]
pub struct Offer {
    /// What the run's own solver lacks.
    pub lack: Message,
    /// The solvers that have it.
    pub able: Vec<SolverView>,
}
