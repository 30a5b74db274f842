//! What can be asked of a simulation's process, and what it answers.

use std::path::Path;
use std::time::Duration;

use forcelab_sim::{Checkpoint, Command, Description, Failure, Frame, Options, SolverChoice, SolverView};
use serde::{Deserialize, Serialize};

use crate::{LabSource, Tables};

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
        /// Unless this is zero, a frame is also made at each multiple of this many steps.
        every: u64,
    },
    /// Asks for the present moment, to open later.
    Checkpoint,
    /// Asks for the [tables in](crate::tables_in) the bytes of a file.
    Tables(Vec<u8>),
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
    /// Of a run that has not stepped.
    pub fn at(frame: Frame) -> Progress {
        Progress { frame, arrived: true, step_seconds: 0.0, between: Vec::new() }
    }
}

/// Everything that can be chosen by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    /// The labs.
    pub labs: Vec<LabEntry>,
    /// The solvers.
    pub solvers: Vec<SolverView>,
    /// The plugins that were loaded.
    pub plugins: Vec<PluginEntry>,
    /// Why any were passed over.
    pub warnings: Vec<String>,
}

impl Listing {
    /// What opens the lab of this name.
    pub fn lab(&self, name: &str) -> LabSource {
        let entry = self.labs.iter().find(|entry| entry.name == name);
        entry.map_or_else(|| LabSource::Named(name.into()), |entry| entry.source.clone())
    }

    /// The plugins that came from this library.
    pub fn plugins_of<'a>(&'a self, library: &Path) -> impl Iterator<Item = &'a PluginEntry> + use<'a> {
        let path = Some(library.display().to_string());
        self.plugins.iter().filter(move |plugin| plugin.path == path)
    }
}

/// A lab in a listing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LabEntry {
    /// As on the command line.
    pub name: String,
    /// What opens it.
    pub source: LabSource,
    /// For people.
    pub title: String,
    /// One sentence about it.
    pub summary: String,
    /// What kind of lab it is.
    pub shelf: Shelf,
}

/// The parts of the gallery, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    /// Labs with a plugin, such as the games.
    Plugins,
    /// Scenes that show a formula beside the simulation.
    Classics,
    /// Those of the teacher's guide, whose names start with `lesson-`.
    Lessons,
    /// Labs that open as a comparison of solvers.
    Comparisons,
}

/// A plugin in a listing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PluginEntry {
    /// As in a lab file.
    pub name: String,
    /// `lab`, `force`, `integrator` or `backend`.
    pub kind: String,
    /// Its library, or none if it is linked into the program.
    pub path: Option<String>,
}

/// Something that answers requests: a [`Worker`](crate::Worker), or a
/// [`Session`](crate::Session) in this process.
pub trait Runner {
    /// Waits for the answer to one request.
    fn ask(&mut self, request: Request) -> Result<Reply, Failure>;

    /// Everything that can be chosen by name.
    fn list(&mut self) -> Result<Listing, Failure> {
        let Reply::Listed(listing) = self.ask(Request::List)? else { return Err(out_of_turn()) };
        Ok(listing)
    }

    /// Starts a run.
    fn open(&mut self, launch: &Launch) -> Result<(Description, Frame), Failure> {
        let Reply::Opened(opened) =
            self.ask(Request::Open(launch.clone(), None)).map_err(Failure::refusal)?
        else {
            return Err(out_of_turn());
        };
        Ok(*opened)
    }

    /// Runs to a time, however long it takes. The frame has all the warnings and events on the way.
    fn run_to(&mut self, until: f64, ending: Ending) -> Result<Progress, Failure> {
        self.film_to(until, ending, 0, &mut drop)
    }

    /// The same, and gives `seen` a frame at each multiple of `every` steps, with no news in it.
    fn film_to(
        &mut self,
        until: f64,
        ending: Ending,
        every: u64,
        seen: &mut dyn FnMut(Frame),
    ) -> Result<Progress, Failure> {
        let (mut warnings, mut events) = (Vec::new(), Vec::new());
        loop {
            // Short slices let a worker that hangs be told from one that is merely busy.
            let (commands, budget) = (Vec::new(), Duration::from_millis(500));
            let Reply::Advanced(mut progress) =
                self.ask(Request::Advance { commands, until, ending, budget, every })?
            else {
                return Err(out_of_turn());
            };
            for frame in progress.between.iter_mut().chain([&mut progress.frame]) {
                warnings.append(&mut frame.warnings);
                events.append(&mut frame.events);
            }
            progress.between.drain(..).for_each(&mut *seen);
            if progress.arrived {
                (progress.frame.warnings, progress.frame.events) = (warnings, events);
                return Ok(*progress);
            }
        }
    }
}

/// Refuses a run to `time` that would take more steps than anyone could wait for.
pub fn check_length(time: f64, dt: f64) -> Result<(), Failure> {
    const MOST_STEPS: f64 = 1e10;
    match time / dt {
        steps if steps > MOST_STEPS => Err(Failure::Input(format!(
            "this run would take {steps:.1e} steps, and the most is {MOST_STEPS:e}. Use a shorter time, or a longer `dt`."
        ))),
        _ => Ok(()),
    }
}

/// The failure of a worker whose reply does not fit its request.
pub fn out_of_turn() -> Failure {
    Failure::Run(
        "the simulation's process spoke out of turn. A plugin may have overwritten its memory.".into(),
    )
}
