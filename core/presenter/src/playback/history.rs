//! What the plots of a comparison show. Each list has one entry for each solver, and then one for
//! the reference.

use forcelab_sim::{Description, Frame, Totals};
use forcelab_study::{Check, Lap, Portrait};

/// When there are this many moments, every other one is dropped. So the whole run is always shown.
const MOST_MOMENTS: usize = 800;

/// Phase space shows this many of the latest points.
const PHASE_POINTS: usize = 600;

pub struct Moment {
    pub time: f64,
    /// Each run's distance from the reference. The reference's entry is the distance between its two runs.
    pub distances: Vec<Option<f64>>,
    pub totals: Vec<Option<Totals>>,
    pub energy_errors: Vec<Option<f64>>,
}

pub struct History {
    pub moments: Vec<Moment>,
    pub portrait: Portrait,
    /// The `order` of the body that the user wants to see in phase space.
    pub wanted: Option<u64>,
    /// Moments are kept at least this far apart.
    spacing: f64,
}

impl History {
    pub(super) fn new(lab: &Description, first: &Frame, solvers: usize) -> History {
        let portrait = Portrait::new(lab, first, solvers, PHASE_POINTS);
        History { moments: Vec::new(), portrait, wanted: None, spacing: 0.0 }
    }

    /// Takes the frames of the sections' points out of the lap, so that no reel keeps them.
    pub(super) fn add(&mut self, lap: &mut Lap) {
        lap.solvers
            .iter()
            .flatten()
            .take(1)
            .for_each(|first| self.portrait.follow(&first.frame, self.wanted));
        lap.checks.iter().for_each(|check| self.add_check(check));
        for (run, progress) in lap.solvers.iter_mut().chain([&mut lap.reference]).enumerate() {
            if let Some(events) = progress.as_mut().map(|progress| &mut progress.frame.events) {
                self.portrait.add_crossings(run, events);
                events.iter_mut().for_each(|event| event.crossing = None);
            }
        }
    }

    fn add_check(&mut self, Check { time, frames, distances, energy_errors }: &Check) {
        for (run, frame) in frames.iter().enumerate() {
            frame.iter().for_each(|frame| self.portrait.add(run, frame));
        }
        // The latest moment is always shown, until the next takes its place.
        if matches!(&self.moments[..], [.., before, last] if last.time - before.time < self.spacing) {
            self.moments.pop();
        }
        self.moments.push(Moment {
            time: *time,
            distances: distances.clone(),
            totals: frames.iter().map(|frame| Some(frame.as_ref()?.totals)).collect(),
            energy_errors: energy_errors.clone(),
        });
        if self.moments.len() == MOST_MOMENTS {
            self.moments = std::mem::take(&mut self.moments).into_iter().step_by(2).collect();
            self.spacing = 2.0 * (time - self.moments[0].time) / MOST_MOMENTS as f64;
        }
    }
}
