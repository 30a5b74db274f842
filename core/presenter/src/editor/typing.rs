//! A lab file's text as the user types it. Each version is tried in a worker before the scene follows it.

use forcelab_session::{LabSource, Task};
use forcelab_wording::Problem;

use crate::playback::{Playback, Setup};

/// A text is tried once the typing has paused for this many seconds.
const PAUSE: f64 = 0.4;

/// A text that the lab has not accepted.
pub struct Draft {
    pub text: String,
    /// Why the last text that was tried was refused.
    pub fault: Option<Problem>,
    stage: Stage,
}

enum Stage {
    /// The text will be tried after this many seconds.
    Waiting(f64),
    Trying(Task<Result<LabSource, Problem>>),
    Refused,
}

impl Draft {
    /// The fault of an earlier text stays in view until this one has been tried.
    pub fn new(text: String, fault: Option<Problem>) -> Draft {
        Draft { text, fault, stage: Stage::Waiting(PAUSE) }
    }

    pub fn work(&mut self) -> bool {
        if let Stage::Trying(task) = &mut self.stage { task.advance() } else { false }
    }

    /// Lets `seconds` pass. Gives the verdict when it comes: the lab if it can run, and else nothing.
    pub fn tick(&mut self, playback: &Playback, seconds: f64) -> Option<Option<LabSource>> {
        match &mut self.stage {
            Stage::Waiting(left) if *left > seconds => *left -= seconds,
            Stage::Waiting(_) => {
                let Setup { launch, .. } =
                    Setup::of(playback.setup().launch.lab.with_text(self.text.clone()));
                let launcher = playback.launcher().quiet();
                self.stage = Stage::Trying(Task::new(async move {
                    launcher.try_out(&launch).await.map(|_| launch.lab).map_err(|failure| failure.problem())
                }));
            }
            Stage::Trying(task) => {
                let verdict = task.take()?;
                (self.stage, self.fault) = (Stage::Refused, verdict.as_ref().err().cloned());
                return Some(verdict.ok());
            }
            Stage::Refused => {}
        }
        None
    }
}
