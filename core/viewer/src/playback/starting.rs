//! Beginning a run or a comparison, from time zero or from the present moment. What was running
//! is kept until its successor has started, so that a refusal loses nothing.

use std::path::PathBuf;
use std::time::Duration;

use forcelab_host::{LabSource, Launch, Reply, Request, Worker};
use forcelab_sim::{Checkpoint, Failure, SolverChoice};
use forcelab_study::timeline::Journal;
use forcelab_study::{News, Race};

use super::{Contest, GRACE, Playback, Run, Solo};

pub struct Successor {
    workers: Workers,
    /// Whether it begins at time zero.
    pub is_restart: bool,
    /// Whether it is the first run of a new build.
    is_reload: bool,
}

enum Workers {
    One(Box<Worker>, Box<Journal>),
    Several(Box<Race>),
}

impl Successor {
    pub fn busy_for(&self) -> Option<Duration> {
        match &self.workers {
            Workers::One(worker, _) => worker.busy_for(),
            Workers::Several(race) => race.busy_for(),
        }
    }
}

impl Playback {
    /// Starts again from time zero.
    pub fn restart(&mut self) {
        (self.stopped, self.offer, self.heirs, self.due) = (None, None, Vec::new(), 0.0);
        self.resumption = None;
        self.begin(self.setup.launch.clone(), None);
    }

    /// The same, with other solvers. Several make a comparison.
    pub fn start_with(&mut self, solvers: Vec<SolverChoice>) {
        self.choose(solvers);
        self.restart();
    }

    /// Starts again with a changed lab file, which holds the settings and the step.
    pub fn edit(&mut self, text: String) {
        let Launch { lab, options } = &mut self.setup.launch;
        (*lab, options.set, options.dt) = (lab.with_text(text), Vec::new(), None);
        self.playing = false;
        self.restart();
    }

    /// Whether a run is being set up, or taken back to an earlier time.
    pub fn is_starting(&self) -> bool {
        self.successor.is_some() || self.resumption.is_some()
    }

    /// Starts again with a new build of the plugins, and with other solvers if any are given.
    pub fn reload(&mut self, plugins: Vec<PathBuf>, lab: LabSource, solvers: Option<Vec<SolverChoice>>) {
        (self.launcher.plugins, self.setup.launch.lab) = (plugins, lab);
        if let Some(solvers) = solvers {
            (self.setup.launch.options.solver, self.setup.contenders) = (None, solvers);
        }
        self.accepted = self.setup.clone();
        self.restart();
        self.successor.iter_mut().for_each(|successor| successor.is_reload = true);
    }

    /// Forgets the settings that a refusal names, which a new build may no longer have. Says
    /// whether there were any.
    fn forget_settings_in(&mut self, refusal: &str) -> bool {
        let settings = &mut self.setup.launch.options.set;
        let is_named = |(name, _): &mut (String, String)| {
            refusal.split(". ").take(1).any(|cause| cause.contains(&format!("`{name}`")))
        };
        settings.extract_if(.., is_named).count() > 0
    }

    /// Lets other solvers go on from the present moment, or from the start if the run has stopped.
    pub fn split(&mut self, solvers: Vec<SolverChoice>) {
        if self.stopped.is_some() && self.past.is_none() {
            self.start_with(solvers)
        } else if !self.is_looking_back() || self.resume() {
            self.heirs = solvers
        }
    }

    fn choose(&mut self, solvers: Vec<SolverChoice>) {
        match &solvers[..] {
            [solver] => {
                (self.setup.launch, self.setup.contenders) = (self.setup.launch.on(solver), Vec::new())
            }
            _ => self.setup.contenders = solvers,
        }
    }

    /// The checkpoint that a split was waiting for has come.
    pub(super) fn hand_over(&mut self, mut origin: Launch, checkpoint: Box<Checkpoint>) {
        // A run that comes out of a comparison has its events again.
        origin.options.ignores_events = false;
        let heirs = std::mem::take(&mut self.heirs);
        let checkpoint = match &heirs[..] {
            [] => return,
            [heir] => Box::new(checkpoint.handed_to(heir)),
            _ => checkpoint,
        };
        self.choose(heirs);
        self.begin(origin, Some(checkpoint));
    }

    fn begin(&mut self, launch: Launch, checkpoint: Option<Box<Checkpoint>>) {
        let is_restart = checkpoint.is_none();
        let workers = if self.setup.contenders.is_empty() {
            self.launcher.start().map(|mut worker| {
                worker.send(Request::Open(launch.clone(), checkpoint.clone()));
                Workers::One(Box::new(worker), Box::new(Journal::new(launch, checkpoint)))
            })
        } else {
            Ok(Workers::Several(Box::new(Race::new(
                &self.launcher,
                &launch,
                checkpoint,
                &self.setup.contenders,
            ))))
        };
        match workers {
            Ok(workers) => self.successor = Some(Successor { workers, is_restart, is_reload: false }),
            Err(failure) => self.stop(failure),
        }
    }

    /// Returns whether there is anything new to show.
    pub(super) fn await_start(&mut self) -> bool {
        let Some(Successor { workers, is_restart, is_reload }) = self.successor.take() else { return false };
        let records = self.run().map(|run| run.records.clone()).unwrap_or_default();
        let outcome = match workers {
            Workers::One(mut worker, journal) => match worker.answer(GRACE) {
                Some(answer) => answer.map(|reply| self.welcome(*worker, *journal, reply)),
                None => {
                    return self.keep_waiting(Successor {
                        workers: Workers::One(worker, journal),
                        is_restart,
                        is_reload,
                    });
                }
            },
            Workers::Several(mut race) => match race.poll(GRACE) {
                Some(News::Started(labs, lap)) => {
                    (self.solo, self.contest) =
                        (None, Some(Contest::new(*race, labs, *lap, &mut self.notices)));
                    Ok(())
                }
                Some(News::Refused(failure)) => Err(failure),
                _ => {
                    return self.keep_waiting(Successor {
                        workers: Workers::Several(race),
                        is_restart,
                        is_reload,
                    });
                }
            },
        };
        let can_go_on = self.solo.as_ref().is_some_and(|solo| solo.worker.is_some())
            || self.contest.as_ref().and_then(Contest::living).is_some();
        match outcome.map_err(Failure::refusal) {
            // It was a lab file that asks for a comparison, which is now starting.
            Ok(()) if self.successor.is_some() => {}
            Ok(()) => {
                self.runs_mut().for_each(|run| run.records = records.clone());
                if let Some(view) = self.run().map(|run| &run.description.view).filter(|_| self.starts == 0) {
                    (self.speed, self.playing) = (view.speed, self.playing && !view.wait);
                }
                (self.past, self.foreign, self.runs_begun) = (None, None, self.runs_begun + 1);
                (self.accepted, self.starts) = (self.setup.clone(), self.starts + u64::from(is_restart));
            }
            Err(Failure::Input(refusal)) if is_reload && self.forget_settings_in(&refusal) => {
                self.reload(self.launcher.plugins.clone(), self.setup.launch.lab.clone(), None);
            }
            // The new settings were refused, so the old run goes on.
            Err(failure) if can_go_on && (!is_restart || matches!(failure, Failure::Input(_))) => {
                (self.setup, self.due) = (self.accepted.clone(), self.time());
                self.notices.push(failure.to_string());
            }
            Err(failure) => self.stop(failure),
        }
        true
    }

    fn keep_waiting(&mut self, successor: Successor) -> bool {
        self.successor = Some(successor);
        false
    }

    fn welcome(&mut self, worker: Worker, journal: Journal, reply: Reply) {
        let Reply::Opened(opened) = reply else { return };
        let (description, mut frame) = *opened;
        if self.setup.launch.options.solver.is_none() && !description.compare.is_empty() {
            return self.start_with(description.compare);
        }
        self.notices.append(&mut frame.warnings);
        (self.solo, self.contest) =
            (Some(Solo::new(Run::new(description, frame), Some(worker), journal)), None);
    }
}
