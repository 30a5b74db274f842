//! What is kept of one run, to be drawn.

use std::collections::BTreeMap;

use forcelab_sdk::Vec3;
use forcelab_sim::Frame;

use crate::snapshot::{Identity, identity};

/// The paths of this many bodies are kept: those that came first.
const MOST_PATHS: usize = 12;

/// The course of one run.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Times, each with the distance from the reference. For the reference it is the doubt.
    pub distances: Vec<[f64; 2]>,
    /// Times, each with the energy.
    pub(crate) energies: Vec<[f64; 2]>,
    pub(crate) paths: BTreeMap<Identity, Vec<Vec3>>,
}

impl Track {
    pub(crate) fn add(&mut self, frame: &Frame) {
        if self.energies.last().is_some_and(|[time, _]| *time >= frame.time) {
            return;
        }
        self.energies.push([frame.time, frame.totals.energy()]);
        for view in &frame.moving {
            if self.paths.len() < MOST_PATHS || self.paths.contains_key(&identity(view)) {
                self.paths.entry(identity(view)).or_default().push(view.body.position);
            }
        }
    }
}

/// Whether a path was sampled so seldom that lines between its points would mislead. `jumps` are
/// the distances between them, and `size` that of the picture.
pub fn is_strobed(jumps: impl ExactSizeIterator<Item = f64>, size: f64) -> bool {
    let count = jumps.len();
    4 * jumps.filter(|jump| *jump > 0.12 * size).count() > count.max(20)
}
