//! What is drawn flat on top of the scene, where no wall can hide it: arrows, the legend and text.
//!
//! All of it is put on a [`Sheet`] as a few kinds of [`Mark`]. A shell needs only to paint those.

pub(crate) mod arrow;
mod bars;
mod captions;
mod grid;
mod legend;
mod masses;
pub(crate) mod outline;
mod patch;
mod sheet;
mod swarm;
mod swept;
mod tools;
pub(crate) mod torques;
mod vectors;

pub use self::bars::Bars;
pub use self::captions::{captions, title};
pub use self::legend::ForceKey;
pub use self::sheet::{Mark, Measure, Sheet, Stroke};
pub use self::tools::{angle_text, length_text};
use crate::playback::Run;
use crate::scene::{Projection, View};

/// Draws the grid, the swept areas, the arrows and the measuring tools.
pub fn overlay(sheet: &mut Sheet, run: &Run, view: &View, projection: &Projection) {
    grid::draw(sheet, run.seen(), view, projection);
    swept::draw(sheet, run, projection);
    vectors::draw(sheet, run, view, projection);
    tools::draw(sheet, run.seen(), view, projection);
}
