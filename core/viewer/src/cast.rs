//! The runs that one pane shows.

use forcelab_sdk::Color;
use forcelab_study::{REFERENCE_COLOR, color_of};

use crate::playback::Run;

pub struct Cast<'a> {
    /// The run whose scenery and drawings are shown.
    pub lead: &'a Run,
    /// Whether its moving bodies are shown as they are, and not only as a ghost.
    pub is_solid: bool,
    pub ghosts: Vec<Ghost<'a>>,
}

/// A run's moving bodies, joints and trails, in one colour that can be seen through.
pub struct Ghost<'a> {
    pub run: &'a Run,
    pub color: Color,
    /// Its bodies are drawn at this scale, so that two at one place do not flicker.
    pub scale: f64,
}

impl<'a> Ghost<'a> {
    pub fn of_solver(index: usize, run: &'a Run) -> Ghost<'a> {
        Ghost { run, color: Color::hex(color_of(index)).faded(0.7), scale: 1.0 - 0.01 * index as f64 }
    }

    /// It hides inside a body that is where it should be.
    pub fn of_reference(run: &'a Run) -> Ghost<'a> {
        Ghost { run, color: Color::hex(REFERENCE_COLOR).faded(0.4), scale: 0.94 }
    }
}

impl<'a> Cast<'a> {
    pub fn alone(lead: &'a Run) -> Cast<'a> {
        Cast { lead, is_solid: true, ghosts: Vec::new() }
    }
}
