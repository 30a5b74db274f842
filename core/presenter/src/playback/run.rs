//! What a screen knows of one run.

use std::collections::BTreeMap;

use forcelab_session::Progress;
use forcelab_sim::{Description, Drawing, Frame};
use forcelab_study::timeline::Reel;

use super::recent::Recent;

/// A run that has started.
pub struct Run {
    /// What the lab has said of itself.
    pub description: Description,
    /// The furthest that the run has got.
    pub progress: Progress,
    /// The frames so far.
    pub reel: Reel,
    /// The trails and impacts at the frame that is shown.
    pub recent: Recent,
    /// The least time under each title, from this run and those before it.
    pub records: BTreeMap<String, f64>,
    /// What is shown in place of any real frame while a body is being dragged.
    pub preview: Option<Frame>,
    /// The earlier time that is shown, if one is.
    past: Option<f64>,
}

impl Run {
    /// Starts a run at its first frame.
    pub fn new(description: Description, frame: Frame) -> Run {
        Run::of_reel(description, Reel::new(frame, Reel::BOUND))
    }

    /// Makes a run that has got as far as its stored frames go.
    pub fn of_reel(description: Description, reel: Reel) -> Run {
        let mut recent = Recent::default();
        reel.frames().iter().for_each(|frame| recent.add(frame, description.pace()));
        let progress = Progress::at(reel.last().clone());
        Run { description, progress, reel, recent, records: BTreeMap::new(), preview: None, past: None }
    }

    /// The frame that is shown.
    pub fn frame(&self) -> &Frame {
        let past = || self.past.map(|time| &self.reel.frames()[self.reel.index_at(time)]);
        self.preview.as_ref().or_else(past).unwrap_or(&self.progress.frame)
    }

    /// Shows the frame of an earlier time, or the latest frame if no time is given.
    pub fn show(&mut self, past: Option<f64>) {
        if std::mem::replace(&mut self.past, past) != past {
            self.recent.go_to(&self.reel, self.frame().time, self.description.pace());
        }
    }

    /// Takes in the frames that a worker has sent.
    pub fn advance(&mut self, mut progress: Progress) {
        for frame in std::mem::take(&mut progress.between).into_iter().chain([progress.frame.clone()]) {
            if self.past.is_none() {
                self.recent.add(&frame, self.description.pace());
            }
            self.reel.add(frame);
        }
        for drawing in &progress.frame.drawings {
            if let Drawing::Record { title, seconds } = drawing {
                let best = self.records.entry(title.clone()).or_insert(*seconds);
                *best = best.min(*seconds);
            }
        }
        self.progress = progress;
    }
}
