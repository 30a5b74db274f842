//! What is remembered of the frames just past: trails, fading impacts, and the plots' samples.

use std::collections::{BTreeMap, VecDeque};

use forcelab_sdk::{BodyId, Vec3};
use forcelab_sim::{ContactView, Frame, Totals};

/// How long an impact stays in view, in seconds of the viewer's own time.
const IMPACT_SECONDS: f64 = 1.2;
const MOST_IMPACTS: usize = 200;

/// All the trails together have at most this many points, and each at most the second number.
const TRAIL_POINTS: (usize, usize) = (8000, 600);

const PLOT_SAMPLES: usize = 2000;

#[derive(Default)]
pub struct Recent {
    /// Oldest point first.
    pub trails: BTreeMap<BodyId, VecDeque<Vec3>>,
    /// Each with how much is left of it, from 1 down to 0.
    pub impacts: VecDeque<(ContactView, f64)>,
    pub totals: VecDeque<(f64, Totals)>,
    /// The most that any one body has had.
    pub largest_momentum: f64,
}

impl Recent {
    pub fn add(&mut self, frame: &Frame) {
        self.impacts.extend(frame.impacts.iter().map(|impact| (impact.clone(), 1.0)));
        keep_last(&mut self.impacts, MOST_IMPACTS);
        if self.totals.back().is_some_and(|(time, _)| *time == frame.time) {
            return;
        }
        self.totals.push_back((frame.time, frame.totals));
        keep_last(&mut self.totals, PLOT_SAMPLES);

        let length = (TRAIL_POINTS.0 / frame.moving.len().max(1)).min(TRAIL_POINTS.1);
        let mut old = std::mem::take(&mut self.trails);
        for view in &frame.moving {
            let mut trail = old.remove(&view.body.id).unwrap_or_default();
            self.largest_momentum = self.largest_momentum.max(view.body.mass * view.body.velocity.norm());
            trail.push_back(view.body.position);
            keep_last(&mut trail, length);
            self.trails.insert(view.body.id, trail);
        }
    }

    /// Lets the impacts age.
    pub fn fade(&mut self, seconds: f64) {
        self.impacts.retain_mut(|(_, left)| {
            *left -= seconds / IMPACT_SECONDS;
            *left > 0.0
        });
    }
}

fn keep_last<T>(items: &mut VecDeque<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}
