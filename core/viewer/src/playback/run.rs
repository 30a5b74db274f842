//! What the window knows of one run.

use std::collections::BTreeMap;

use forcelab_host::Progress;
use forcelab_sim::{Description, Drawing, Frame};

use crate::recent::Recent;

/// A run that has started.
pub struct Run {
    pub description: Description,
    pub progress: Progress,
    pub recent: Recent,
    /// The least time under each title, from this run and those before it.
    pub records: BTreeMap<String, f64>,
}

impl Run {
    pub fn new(description: Description, frame: Frame) -> Run {
        let mut recent = Recent::default();
        recent.add(&frame);
        Run {
            description,
            progress: Progress { frame, arrived: true, step_seconds: 0.0 },
            recent,
            records: BTreeMap::new(),
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.progress.frame
    }

    pub fn advance(&mut self, progress: Progress) {
        self.recent.add(&progress.frame);
        for drawing in &progress.frame.drawings {
            if let Drawing::Record { title, seconds } = drawing {
                let best = self.records.entry(title.clone()).or_insert(*seconds);
                *best = best.min(*seconds);
            }
        }
        self.progress = progress;
    }

    /// The simulated time that passes in a second at normal speed: a second, unless the step
    /// shows that the lab is about atoms or planets.
    pub fn pace(&self) -> f64 {
        let dt = self.description.lab_dt;
        if (1e-5..=0.25).contains(&dt) { 1.0 } else { 240.0 * dt }
    }
}
