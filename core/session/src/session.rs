//! Answers requests, with the plugins that have been loaded.

use std::path::Path;
use std::time::Duration;

use forcelab_sim::{Checkpoint, Command, Failure, Simulation, growth_in_a_step};
use forcelab_wording::{Problem, problem};

use crate::{Between, Ending, LabSource, Launch, Plugins, Progress, Reply, Request, check_length, tables_in};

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
    /// Why the run has failed, if the last answer gave the samples from before that.
    failure: Option<Failure>,
}

impl Session {
    /// Makes a session in which no lab is open yet.
    pub fn new(plugins: Plugins, environment: Environment) -> Session {
        Session { plugins, environment, simulation: None, stepping: Duration::ZERO, failure: None }
    }

    /// Does what is asked, and answers.
    pub fn ask(&mut self, request: Request) -> Result<Reply, Failure> {
        match request {
            Request::List => self.plugins.listing(self.environment.fingerprint).map(Reply::Listed),
            Request::Open(launch, checkpoint) => self.start(&launch, checkpoint),
            Request::Advance { commands, until, ending, budget, between } => {
                self.advance(commands, until, ending, budget, &between)
            }
            Request::Checkpoint => {
                let simulation = self.simulation.as_ref().ok_or_else(nothing_open)?;
                Ok(Reply::Checkpoint(Box::new(simulation.checkpoint()?)))
            }
            Request::Tables(bytes) => Ok(Reply::Tables(tables_in(&bytes))),
            Request::Growths(solver, points) => {
                let (catalog, solver) = (&self.plugins.catalog, solver.to_string());
                let growths = points.into_iter().map(|z| growth_in_a_step(catalog, &solver, z));
                growths.collect::<Result<_, _>>().map(Reply::Growths)
            }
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
        (self.simulation, self.stepping, self.failure) = (Some(simulation), Duration::ZERO, None);
        Ok(Reply::Opened(Box::new((description, frame))))
    }

    fn advance(
        &mut self,
        commands: Vec<Command>,
        until: f64,
        ending: Ending,
        budget: Duration,
        wanted: &Between,
    ) -> Result<Reply, Failure> {
        self.failure.take().map_or(Ok(()), Err)?;
        let simulation = self.simulation.as_mut().ok_or_else(nothing_open)?;
        let (clock, mut between) = (self.environment.clock, Vec::new());
        let mut run = || {
            check_length(until - simulation.time(), simulation.description().dt)?;
            commands.iter().try_for_each(|command| simulation.send(command.clone()))?;
            let (started, mut framing) = (clock(), Duration::ZERO);
            let (every, times) = match wanted {
                Between::Nothing => (0, &[][..]),
                Between::Every(steps) => (steps.get(), &[][..]),
                Between::At(times) => (0, &times[..]),
            };
            let arrived = loop {
                let next = times.get(between.len()).map(|time| time.min(until));
                let has_stepped = simulation.step_towards(next.unwrap_or(until))?;
                let elapsed = clock() - started;
                let frame = match next {
                    None if !has_stepped => break true,
                    Some(time) if !has_stepped => Some(simulation.sample(time)?),
                    _ if every > 0 && simulation.steps().is_multiple_of(every) => Some(simulation.frame()?),
                    _ => None,
                };
                if let Some(frame) = frame {
                    between.push(frame);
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
                    .pop_if(|last| every > 0 && last.time == simulation.time())
                    .map_or_else(|| simulation.frame(), Ok)?
            };
            Ok((frame, arrived))
        };
        let outcome = run();
        // A run that only wants another solver is kept.
        if let Err(Failure::Input(_) | Failure::Run(_)) = outcome {
            self.simulation = None;
        }
        let (frame, arrived) = match (outcome, between.last(), wanted) {
            (Err(failure), Some(last), Between::At(_)) => {
                self.failure = Some(failure);
                (last.clone(), false)
            }
            (outcome, ..) => outcome?,
        };
        Ok(Reply::Advanced(Box::new(Progress {
            frame,
            arrived,
            step_seconds: self.stepping.as_secs_f64(),
            between,
        })))
    }
}

fn nothing_open() -> Failure {
    Failure::Run(problem!(no_lab_is_running))
}
