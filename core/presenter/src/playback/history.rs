//! What the plots of a comparison show. Each list has one entry for each solver, and then one for
//! the reference.

use std::collections::VecDeque;

use forcelab_sdk::Vec3;
use forcelab_sim::Totals;
use forcelab_study::Lap;

/// When there are this many moments, every other one is dropped. So the whole run is always shown.
const MOST_MOMENTS: usize = 800;

/// Phase space shows this many of the latest points.
const PHASE_POINTS: usize = 300;

pub struct Moment {
    pub time: f64,
    /// Each run's distance from the reference. The reference's entry is the distance between its two runs.
    pub distances: Vec<Option<f64>>,
    pub totals: Vec<Option<Totals>>,
}

#[derive(Default)]
pub struct History {
    pub moments: Vec<Moment>,
    /// The name of the body that phase space shows, with its positions and velocities.
    pub phase: (String, Vec<VecDeque<[Vec3; 2]>>),
    /// The `order` of the body that the user wants to see in phase space.
    pub wanted: Option<u64>,
    /// Moments are kept at least this far apart.
    spacing: f64,
}

impl History {
    pub(super) fn add(&mut self, lap: &Lap) {
        let frames =
            || lap.solvers.iter().chain([&lap.reference]).map(|progress| Some(&progress.as_ref()?.frame));
        if self.moments.last().is_some_and(|last| last.time == lap.time) {
            return;
        }
        // The latest moment is always shown, until the next takes its place.
        if matches!(&self.moments[..], [.., before, last] if last.time - before.time < self.spacing) {
            self.moments.pop();
        }
        self.moments.push(Moment {
            time: lap.time,
            distances: lap.distances.iter().copied().chain([lap.doubt]).collect(),
            totals: frames().map(|frame| Some(frame?.totals)).collect(),
        });
        if self.moments.len() == MOST_MOMENTS {
            self.moments = std::mem::take(&mut self.moments).into_iter().step_by(2).collect();
            self.spacing = 2.0 * (lap.time - self.moments[0].time) / MOST_MOMENTS as f64;
        }

        // Unless a body is selected, phase space shows the last body: the lower bob, or the end of a chain.
        let bodies = frames().flatten().take(1).flat_map(|frame| &frame.moving);
        let Some(body) = bodies.max_by_key(|view| (Some(view.order) == self.wanted, view.order)) else {
            return;
        };
        if self.phase.0 != *body.name {
            self.phase = (body.name.to_string(), frames().map(|_| VecDeque::new()).collect());
        }
        for (points, frame) in self.phase.1.iter_mut().zip(frames()) {
            let twin = frame.and_then(|frame| {
                frame.moving.iter().find(|view| (view.order, &view.name) == (body.order, &body.name))
            });
            points.extend(twin.map(|view| [view.body.position, view.body.velocity]));
            points.drain(..points.len().saturating_sub(PHASE_POINTS));
        }
    }
}
