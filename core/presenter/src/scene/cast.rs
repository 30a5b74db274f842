//! The runs that one pane shows.

use forcelab_sdk::Color;
use forcelab_study::{REFERENCE_COLOR, color_of};

use crate::playback::Run;

/// A run, and the other runs that are drawn over it.
pub struct Cast<'a> {
    /// The run whose scenery and drawings are shown.
    pub lead: &'a Run,
    /// Whether its moving bodies are shown as they are, and not only as a ghost.
    pub is_solid: bool,
    /// The runs that are drawn translucent.
    pub ghosts: Vec<Ghost<'a>>,
}

/// A run's moving bodies, joints and trails, in one colour that can be seen through.
pub struct Ghost<'a> {
    /// The run that the ghost shows.
    pub run: &'a Run,
    /// The colour of all its parts.
    pub color: Color,
    /// The ghost's bodies are drawn at this scale, so that two ghosts at one place do not flicker.
    pub scale: f64,
}

impl<'a> Ghost<'a> {
    /// Makes the ghost of the solver with this index in a comparison.
    pub fn of_solver(index: usize, run: &'a Run) -> Ghost<'a> {
        Ghost { run, color: Color::hex(color_of(index)).faded(0.7), scale: 1.0 - 0.01 * index as f64 }
    }

    /// Makes the reference's ghost, which hides inside a body that is where it should be.
    pub fn of_reference(run: &'a Run) -> Ghost<'a> {
        Ghost { run, color: Color::hex(REFERENCE_COLOR).faded(0.4), scale: 0.94 }
    }
}

impl<'a> Cast<'a> {
    /// Shows one run, with no ghosts.
    pub fn alone(lead: &'a Run) -> Cast<'a> {
        Cast { lead, is_solid: true, ghosts: Vec::new() }
    }
}
