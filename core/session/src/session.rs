//! Answers requests, with the plugins that have been loaded.

use std::path::Path;
use std::time::Duration;

use forcelab_sim::{Checkpoint, Command, Failure, Simulation};
use forcelab_wording::{Problem, problem};

use crate::{Ending, LabSource, Launch, Plugins, Progress, Reply, Request, check_length, tables_in};

/// One answer holds at most this many frames.
const MOST_FRAMES: usize = 500;

/// What a session needs from the system that it runs on.
#[derive(Clone, Copy)]
pub struct Environment {
    /// The wall time since any fixed moment.
    pub clock: fn() -> Duration,
    /// The text of a file that one of a lab's parameters names.
    pub read_file: fn(&LabSource, &str) -> Result<String, Problem>,
    /// A number that tells one build of a user's plugin library from another.
    pub fingerprint: fn(&Path) -> u64,
}

/// The plugins, and at most one run. Each worker has one session.
pub struct Session {
    plugins: Plugins,
    environment: Environment,
    simulation: Option<Simulation>,
    /// The wall time that the run has spent stepping.
    stepping: Duration,
}

impl Session {
    /// Makes a session in which no lab is open yet.
    pub fn new(plugins: Plugins, environment: Environment) -> Session {
        Session { plugins, environment, simulation: None, stepping: Duration::ZERO }
    }

    /// Does what is asked, and answers.
    pub fn ask(&mut self, request: Request) -> Result<Reply, Failure> {
        match request {
            Request::List => self.plugins.listing(self.environment.fingerprint).map(Reply::Listed),
            Request::Open(launch, checkpoint) => self.start(&launch, checkpoint),
            Request::Advance { commands, until, ending, budget, every } => {
                self.advance(commands, until, ending, budget, every)
            }
            Request::Checkpoint => {
                let simulation = self.simulation.as_ref().ok_or_else(nothing_open)?;
                Ok(Reply::Checkpoint(Box::new(simulation.checkpoint()?)))
            }
            Request::Tables(bytes) => Ok(Reply::Tables(tables_in(&bytes))),
        }
    }

    fn start(
        &mut self,
        Launch { lab, options }: &Launch,
        checkpoint: Option<Box<Checkpoint>>,
    ) -> Result<Reply, Failure> {
        let (document, read_file) =
            (self.plugins.document(lab)?, |path: &str| (self.environment.read_file)(lab, path));
        let mut simulation = Simulation::new(&document, options, &self.plugins.catalog, &read_file)?;
        if let Some(checkpoint) = checkpoint {
            simulation = simulation.restore(*checkpoint)?;
        }
        let (mut description, mut frame) = (simulation.description().clone(), simulation.frame()?);
        if description.title.is_empty() {
            description.title = lab.name().to_string();
        }
        frame.warnings.append(&mut self.plugins.warnings);
        (self.simulation, self.stepping) = (Some(simulation), Duration::ZERO);
        Ok(Reply::Opened(Box::new((description, frame))))
    }

    fn advance(
        &mut self,
        commands: Vec<Command>,
        until: f64,
        ending: Ending,
        budget: Duration,
        every: u64,
    ) -> Result<Reply, Failure> {
        let simulation = self.simulation.as_mut().ok_or_else(nothing_open)?;
        let clock = self.environment.clock;
        let mut run = || {
            check_length(until - simulation.time(), simulation.description().dt)?;
            commands.iter().try_for_each(|command| simulation.send(command.clone()))?;
            let (started, mut between, mut framing) = (clock(), Vec::new(), Duration::ZERO);
            let arrived = loop {
                if !simulation.step_towards(until)? {
                    break true;
                }
                let elapsed = clock() - started;
                if every > 0 && simulation.steps().is_multiple_of(every) {
                    between.push(simulation.frame()?);
                    framing += clock() - started - elapsed;
                }
                if elapsed > budget || between.len() == MOST_FRAMES {
                    break false;
                }
            };
            if arrived && ending == Ending::Exactly {
                simulation.run_until(until)?;
            }
            self.stepping += clock() - started - framing;
            let frame = if arrived && ending == Ending::Glimpse {
                simulation.glimpse(until)?
            } else {
                // The last of those frames may be of this very moment.
                between
                    .pop_if(|last| last.time == simulation.time())
                    .map_or_else(|| simulation.frame(), Ok)?
            };
            Ok(Progress { frame, arrived, step_seconds: self.stepping.as_secs_f64(), between })
        };
        let progress = run();
        // A run that only wants another solver is kept.
        if let Err(Failure::Input(_) | Failure::Run(_)) = progress {
            self.simulation = None;
        }
        progress.map(Box::new).map(Reply::Advanced)
    }
}

fn nothing_open() -> Failure {
    Failure::Run(problem!(no_lab_is_running))
}
