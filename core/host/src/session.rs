//! Answers requests, with the plugins loaded into this process.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use forcelab_sim::{Checkpoint, Command, Failure, Simulation};

use crate::loader::Plugins;
use crate::{
    Bundled, Ending, LabEntry, LabSource, Launch, Listing, Progress, Reply, Request, Runner, Shelf,
    check_length, labs,
};

/// One answer holds at most this many frames.
const MOST_FRAMES: usize = 500;

/// The plugins, and at most one run. A worker has one; a debugger or a test can use one directly.
pub struct Session {
    plugins: Plugins,
    simulation: Option<Simulation>,
    stepping: Duration,
}

impl Session {
    /// Loads the bundled plugins, the installed ones and `extra`. `loading` is told of each
    /// library before it is loaded.
    pub fn new(
        bundled: &[Bundled],
        extra: &[PathBuf],
        loading: impl FnMut(&Path),
    ) -> Result<Session, Failure> {
        Ok(Session {
            plugins: Plugins::load(bundled, extra, loading)?,
            simulation: None,
            stepping: Duration::ZERO,
        })
    }

    fn listing(&self) -> Result<Listing, Failure> {
        let Plugins { catalog, entries, warnings, .. } = &self.plugins;
        let entry = |name: String| {
            let is_users = self.plugins.takes_the_place_of_lab(&name);
            let source = if is_users { LabSource::Plugin } else { LabSource::Named }(name.clone());
            let document = source.document(&self.plugins)?;
            let plugin =
                catalog.labs().find(|lab| document.plugin().is_some_and(|plugin| plugin.value == lab.name));
            let title =
                document.title().or(plugin.map(|lab| lab.title.as_str())).unwrap_or(&name).to_string();
            let summary =
                document.summary().or(plugin.map(|lab| lab.summary.as_str())).unwrap_or("").to_string();
            let shelf = match plugin {
                _ if !document.compare()?.is_empty() => Shelf::Comparisons,
                Some(_) => Shelf::Plugins,
                None if name.starts_with("lesson-") => Shelf::Lessons,
                None => Shelf::Classics,
            };
            Ok(LabEntry { name, source, title, summary, shelf })
        };
        let mut labs: Vec<_> = labs::names(catalog).into_iter().map(entry).collect::<Result<_, Failure>>()?;
        labs.sort_by_key(|lab| lab.shelf);
        Ok(Listing {
            labs,
            solvers: catalog.solvers().map(Into::into).collect(),
            plugins: entries.clone(),
            warnings: warnings.clone(),
        })
    }

    fn start(
        &mut self,
        Launch { lab, options }: &Launch,
        checkpoint: Option<Box<Checkpoint>>,
    ) -> Result<Reply, Failure> {
        let (document, read_file) =
            (lab.document(&self.plugins)?, |path: &str| labs::read_text(&lab.locate(path)));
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
        let mut run = || {
            check_length(until - simulation.time(), simulation.description().dt)?;
            commands.iter().try_for_each(|command| simulation.send(command.clone()))?;
            let (started, mut between, mut filming) = (Instant::now(), Vec::new(), Duration::ZERO);
            let arrived = loop {
                if !simulation.step_towards(until)? {
                    break true;
                }
                let elapsed = started.elapsed();
                if every > 0 && simulation.steps().is_multiple_of(every) {
                    between.push(simulation.frame()?);
                    filming += started.elapsed() - elapsed;
                }
                if elapsed > budget || between.len() == MOST_FRAMES {
                    break false;
                }
            };
            if arrived && ending == Ending::Exactly {
                simulation.run_until(until)?;
            }
            self.stepping += started.elapsed() - filming;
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
    Failure::Run("no lab is running".into())
}

impl Runner for Session {
    fn ask(&mut self, request: Request) -> Result<Reply, Failure> {
        match request {
            Request::List => self.listing().map(Reply::Listed),
            Request::Open(launch, checkpoint) => self.start(&launch, checkpoint),
            Request::Advance { commands, until, ending, budget, every } => {
                self.advance(commands, until, ending, budget, every)
            }
            Request::Checkpoint => self
                .simulation
                .as_ref()
                .ok_or_else(nothing_open)?
                .checkpoint()
                .map(Box::new)
                .map(Reply::Checkpoint),
            Request::Tables(bytes) => Ok(Reply::Tables(crate::tables_in(&bytes))),
        }
    }
}
