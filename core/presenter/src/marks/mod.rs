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

use emath::{Pos2, Rect};

pub use self::bars::Bars;
pub use self::captions::title;
pub use self::legend::ForceKey;
pub use self::sheet::{Mark, Measure, Sheet, Stroke};
pub use self::tools::{angle_text, length_text};
use crate::playback::Run;
use crate::scene::{Projection, View};

/// Draws the grid, the swept areas, the arrows and the measuring tools. No name is written where it is `taken`.
pub fn overlay(sheet: &mut Sheet, run: &Run, view: &View, projection: &Projection, taken: Vec<Rect>) {
    grid::draw(sheet, run.seen(), view, projection);
    swept::draw(sheet, run, projection);
    vectors::draw(sheet, run, view, projection, taken);
    tools::draw(sheet, run.seen(), view, projection);
}

/// Draws the [`overlay`] and, over it, the lab's own texts and the legend, if that is given a corner.
/// Returns the legend's rows of forces.
pub fn captioned(
    sheet: &mut Sheet,
    run: &Run,
    view: &View,
    projection: &Projection,
    legend: Option<Pos2>,
    taken: Vec<Rect>,
) -> Vec<ForceKey> {
    // The captions are placed first, so that the arrows' names can keep clear of them.
    let mut keys = Vec::new();
    let (captions, own) =
        sheet.aside(|sheet| captions::draw(sheet, run, view, projection, legend, &mut keys));
    overlay(sheet, run, view, projection, [taken, own].concat());
    sheet.marks.extend(captions);
    keys
}
