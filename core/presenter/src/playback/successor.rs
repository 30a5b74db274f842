//! The workers that are being set up to take over. Each run has new workers, so that a restart ends a
//! stuck plugin and loads a rebuilt one.

use std::time::Duration;

use forcelab_session::{Launcher, Reply, Request, Worker, out_of_turn};
use forcelab_sim::{Checkpoint, Failure};
use forcelab_study::timeline::Journal;
use forcelab_study::{News, Race};
use forcelab_wording::Problem;

use super::runs::Runs;
use super::single::Single;
use super::{Comparison, Run, Setup};

/// Why a new run is being started.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    /// It begins at time zero.
    Restart,
    /// It begins at time zero, and is the first run of a new build.
    Reload,
    /// It goes on from a checkpoint of the present run.
    Split,
}

/// A run or a comparison that has not started yet.
pub struct Successor {
    pub(super) reason: Reason,
    workers: Workers,
}

enum Workers {
    One(Box<Worker>, Box<Journal>),
    Several(Box<Race>),
}

/// What has come of listening to a successor.
pub enum Outcome {
    Pending(Successor),
    Started(Runs),
    Refused(Failure),
}

impl Successor {
    pub(super) fn new(
        launcher: &Launcher,
        Setup { launch, compared }: Setup,
        checkpoint: Option<Box<Checkpoint>>,
        reason: Reason,
    ) -> Result<Successor, Failure> {
        let workers = if compared.is_empty() {
            let mut worker = launcher.start()?;
            worker.send(Request::Open(launch.clone(), checkpoint.clone()));
            Workers::One(Box::new(worker), Box::new(Journal::new(launch, checkpoint)))
        } else {
            Workers::Several(Box::new(Race::new(launcher, &launch, checkpoint, &compared)))
        };
        Ok(Successor { reason, workers })
    }

    pub(super) fn awaited(&self) -> Option<u64> {
        match &self.workers {
            Workers::One(worker, _) => worker.awaited(),
            Workers::Several(race) => race.awaited(),
        }
    }

    /// The warnings of a run that has started go to `notices`.
    pub(super) fn listen(self, wait: Duration, notices: &mut Vec<Problem>) -> Outcome {
        let pending = |workers| Outcome::Pending(Successor { reason: self.reason, workers });
        match self.workers {
            Workers::One(mut worker, journal) => match worker.answer(wait) {
                None => pending(Workers::One(worker, journal)),
                Some(Ok(Reply::Opened(opened))) => {
                    let (description, mut frame) = *opened;
                    notices.append(&mut frame.warnings);
                    Outcome::Started(Runs::Single(Single::new(
                        Run::new(description, frame),
                        Some(*worker),
                        *journal,
                    )))
                }
                Some(other) => Outcome::Refused(other.err().map_or_else(out_of_turn, Failure::refusal)),
            },
            Workers::Several(mut race) => match race.poll(wait) {
                Some(News::Started(labs, lap)) => {
                    Outcome::Started(Runs::Compared(Box::new(Comparison::new(*race, labs, *lap, notices))))
                }
                Some(News::Refused(failure)) => Outcome::Refused(failure.refusal()),
                _ => pending(Workers::Several(race)),
            },
        }
    }
}
