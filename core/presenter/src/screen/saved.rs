//! Whether there is work that would be missed if it were lost.

use forcelab_labfile::{Series, Trials};
use forcelab_sim::ParameterView;
use forcelab_study::trials::cells;

use crate::playback::Playback;

/// The work as it was last opened or saved. The view and the plots are saved too, but would not be missed.
#[derive(Default)]
pub struct Saved {
    text: String,
    parameters: Vec<ParameterView>,
    trials: Trials,
    measured: Vec<Series>,
}

impl Saved {
    pub fn new(playback: &Playback, trials: &Trials, measured: &[Series]) -> Saved {
        Saved {
            text: playback.setup().launch.lab.text(),
            parameters: playback.run().map(|run| run.description.parameters.clone()).unwrap_or_default(),
            trials: trials.clone(),
            measured: measured.into(),
        }
    }

    /// The trials have been kept somewhere else.
    pub fn note_trials(&mut self, trials: &Trials) {
        self.trials.clone_from(trials);
    }

    /// A bundled lab's settings are there to be played with, so settings count only if the lab `has_file`.
    pub fn differs_from(
        &self,
        playback: &Playback,
        trials: &Trials,
        measured: &[Series],
        has_file: bool,
    ) -> bool {
        // NaN stands for an empty cell, so the trials are compared as text.
        self.text != playback.setup().launch.lab.text()
            || self.measured != measured
            || (has_file && playback.run().is_some_and(|run| run.description.parameters != self.parameters))
            || self.trials.rows.len() != trials.rows.len()
            || cells(&self.trials) != cells(trials)
    }
}
