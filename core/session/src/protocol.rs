//! What can be asked of a simulation's process, and what it answers.

use std::num::NonZeroU64;
use std::time::Duration;

use forcelab_sim::{Checkpoint, Command, Description, Failure, Frame, Options, SolverChoice};
use forcelab_wording::problem;
use serde::{Deserialize, Serialize};

use crate::{LabSource, Listing, Tables};

/// All that fixes a run, but for its commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// The lab.
    pub lab: LabSource,
    /// The user's choices.
    pub options: Options,
}

impl Launch {
    /// The same lab on another solver.
    pub fn on(&self, solver: &SolverChoice) -> Launch {
        Launch {
            lab: self.lab.clone(),
            options: Options { solver: Some(solver.to_string()), ..self.options.clone() },
        }
    }

    /// The same lab for a comparison, whose runs must not stop at times of their own.
    pub fn without_events(&self) -> Launch {
        Launch { lab: self.lab.clone(), options: Options { ignores_events: true, ..self.options.clone() } }
    }

    /// The same lab for a comparison in which the run also finds the points of its Poincaré sections.
    pub fn with_sections(&self) -> Launch {
        let Launch { lab, options } = self.without_events();
        Launch { lab, options: Options { finds_sections: true, ..options } }
    }
}

/// Each request gets one [`Reply`], or a [`Failure`]. There is one a frame, never one a step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Asks what there is.
    List,
    /// Starts a run in place of any earlier one, at its beginning or at a checkpoint.
    Open(Launch, Option<Box<Checkpoint>>),
    /// Sends commands, and then takes whole steps towards a time.
    Advance {
        /// Each carries its own time.
        commands: Vec<Command>,
        /// The simulated time to reach.
        until: f64,
        /// What to do if it falls between two steps.
        ending: Ending,
        /// The wall time after which to answer, however far it has got.
        budget: Duration,
        /// The frames that are wanted on the way.
        between: Between,
    },
    /// Asks for the present moment, to open later.
    Checkpoint,
    /// Asks for the [tables in](crate::tables_in) the bytes of a file.
    Tables(Vec<u8>),
    /// Asks for a solver's [growth in a step](forcelab_sim::growth_in_a_step) at some points of the complex plane.
    Growths(SolverChoice, Vec<[f64; 2]>),
}

/// Which frames a run makes on its way to a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Between {
    /// It makes none.
    Nothing,
    /// It makes one at each multiple of this many steps.
    Every(NonZeroU64),
    /// It makes a [sample](forcelab_sim::Simulation::sample) at each of these times, which are in order.
    At(Vec<f64>),
}

impl Between {
    /// A frame at each multiple of this many steps, or none if that is zero.
    pub fn every(steps: u64) -> Between {
        NonZeroU64::new(steps).map_or(Between::Nothing, Between::Every)
    }
}

/// How a run meets a time that falls between two of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// It stops at the step before.
    Before,
    /// It shortens its last step.
    Exactly,
    /// It stops at the step before, but its frame is a [glimpse](forcelab_sim::Simulation::glimpse)
    /// of that time.
    Glimpse,
}

/// The answer to each kind of [`Request`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each holds one documented thing")]
pub enum Reply {
    Listed(Listing),
    Opened(Box<(Description, Frame)>),
    Advanced(Box<Progress>),
    Checkpoint(Box<Checkpoint>),
    Tables(Option<Tables>),
    Growths(Vec<f64>),
}

/// How far a run has got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    /// Its present instant.
    pub frame: Frame,
    /// Whether it got to the time that was asked for.
    pub arrived: bool,
    /// The wall time that it has spent stepping since it was opened, in s.
    pub step_seconds: f64,
    /// The frames on the way, if any were asked for. Each has its own warnings and events.
    pub between: Vec<Frame>,
}

impl Progress {
    /// The progress of a run that is at this frame, and has not stepped.
    pub fn at(frame: Frame) -> Progress {
        Progress { frame, arrived: true, step_seconds: 0.0, between: Vec::new() }
    }
}

/// Refuses a run to `time` that would take more steps than anyone could wait for.
pub fn check_length(time: f64, dt: f64) -> Result<(), Failure> {
    const MOST_STEPS: f64 = 1e10;
    match time / dt {
        steps if steps > MOST_STEPS => Err(Failure::Input(problem!(
            too_many_steps,
            steps = format!("{steps:.1e}"),
            most = format!("{MOST_STEPS:e}")
        ))),
        _ => Ok(()),
    }
}

/// The failure of a worker whose reply does not fit its request.
pub fn out_of_turn() -> Failure {
    Failure::Run(problem!(out_of_turn))
}
