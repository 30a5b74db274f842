//! What is kept of one run, to be drawn.

use std::collections::BTreeMap;

use forcelab_sdk::Vec3;
use forcelab_sim::Frame;
use forcelab_wording::text;

use crate::Reference;
use crate::picture::{Curve, Picture, Scale, Style, bounds};
use crate::snapshot::{Identity, identity};

/// The paths of this many bodies are kept: those that came first.
const MOST_PATHS: usize = 12;

/// The course of one run.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Times, each with the distance from the reference. For the reference it is the doubt.
    pub distances: Vec<[f64; 2]>,
    /// Times, each with the signed error of the energy.
    pub(crate) energy_errors: Vec<[f64; 2]>,
    pub(crate) paths: BTreeMap<Identity, Vec<Vec3>>,
    /// The time of the latest frame.
    latest: Option<f64>,
}

impl Track {
    /// Adds a frame, and says so, unless the run has not moved on since the last.
    pub(crate) fn add(&mut self, frame: &Frame) -> bool {
        if self.latest.is_some_and(|time| time >= frame.time) {
            return false;
        }
        self.latest = Some(frame.time);
        for view in &frame.moving {
            if self.paths.len() < MOST_PATHS || self.paths.contains_key(&identity(view)) {
                self.paths.entry(identity(view)).or_default().push(view.body.position);
            }
        }
        true
    }
}

/// The signed error of some solvers' energies against time. Each solver comes with its index. One that blows up
/// must not flatten the others, so the picture ends at ten times the reference's kinetic energy.
pub fn energy_picture(reference: &Reference, errors: Vec<(usize, Vec<[f64; 2]>)>) -> Picture {
    let kinetic = reference.drifts.scales[0];
    let values = errors.iter().flat_map(|(_, points)| points).map(|[_, error]| *error);
    let shown = values.filter(|error| error.abs() <= 10.0 * kinetic || kinetic == 0.0);
    let range @ [low, high] = bounds(shown.chain([-1e-15 * kinetic, 1e-15 * kinetic])).unwrap_or_default();
    let curve = |(solver, points): (usize, Vec<[f64; 2]>)| {
        let jumps = points.windows(2).map(|pair| (pair[1][1] - pair[0][1]).abs());
        Curve { solver: Some(solver), style: Style::of_samples(jumps, high - low), points }
    };
    Picture {
        title: text!(chart_energy_error),
        axes: [Scale::linear(text!(axis_time), None), Scale::linear(text!(axis_energy_error), Some(range))],
        curves: errors.into_iter().map(curve).collect(),
    }
}
