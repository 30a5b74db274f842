//! What is remembered of the frames just past: trails, fading impacts, and the sizes that set scales.

use std::collections::{BTreeMap, VecDeque};

use forcelab_sdk::{BodyId, Vec3};
use forcelab_sim::{ContactView, Frame};
use forcelab_study::timeline::Reel;

use super::observer::Observer;

/// How long an impact stays in view, in seconds of wall time.
const IMPACT_SECONDS: f64 = 1.2;
const MOST_IMPACTS: usize = 200;

/// All the trails together have at most this many points, and each at most the second number.
const TRAIL_POINTS: (usize, usize) = (8000, 600);

/// A trail has this many points for each second at normal speed.
const TRAIL_RATE: f64 = 60.0;

/// What is left of the frames just past.
#[derive(Default)]
pub struct Recent {
    /// Each moving body's trail, with its oldest point first.
    pub trails: BTreeMap<BodyId, VecDeque<Vec3>>,
    /// Each impact, with how much is left of it, from 1 down to 0.
    pub impacts: VecDeque<(ContactView, f64)>,
    /// The largest momentum that any one body has had.
    pub largest_momentum: f64,
    /// The least and the most that any kind of energy, or their sum, has been.
    pub energy_range: [f64; 2],
    /// When the trails last got a point that stays.
    traced: Option<f64>,
}

impl Recent {
    /// Takes in a frame, as an observer sees it if there is one. `pace` is the simulated time that passes in
    /// a second.
    pub fn add(&mut self, frame: &Frame, observer: Option<Observer>, pace: f64) {
        let seen = |impact: &ContactView| {
            observer.map_or_else(|| impact.clone(), |observer| observer.contact(impact))
        };
        self.impacts.extend(frame.impacts.iter().map(|impact| (seen(impact), 1.0)));
        keep_last(&mut self.impacts, MOST_IMPACTS);
        let (lost, work) = (frame.statistics.lost.total(), frame.statistics.work);
        for energy in frame.potentials.iter().copied().chain([
            frame.totals.kinetic,
            lost,
            -work,
            frame.totals.energy() + lost - work,
        ]) {
            self.energy_range = [self.energy_range[0].min(energy), self.energy_range[1].max(energy)];
        }
        self.trace(frame, observer, pace);
    }

    /// A trail ends at its body, so its last point only stands in until the next is due.
    fn trace(&mut self, frame: &Frame, observer: Option<Observer>, pace: f64) {
        let is_due = self.traced.is_none_or(|time| frame.time - time >= 0.99 * pace / TRAIL_RATE);
        self.traced = if is_due { Some(frame.time) } else { self.traced };
        let length = trail_points(frame);
        let mut old = std::mem::take(&mut self.trails);
        for view in &frame.moving {
            let mut trail = old.remove(&view.body.id).unwrap_or_default();
            self.largest_momentum = self.largest_momentum.max(view.body.mass * view.body.velocity.norm());
            trail.pop_back();
            let place = observer.map_or(view.body.position, |observer| observer.point(view.body.position));
            trail.extend(std::iter::repeat_n(place, 1 + usize::from(is_due)));
            keep_last(&mut trail, length);
            self.trails.insert(view.body.id, trail);
        }
    }

    /// Makes the trails and impacts those of an earlier or later moment, as seen from the `carrier`.
    pub fn go_to(&mut self, reel: &Reel, time: f64, carrier: Option<&str>, pace: f64) {
        let observer = |frame: &Frame| Observer::on(carrier?, reel, frame);
        let shown = &reel.frames()[reel.index_at(time)];
        (self.trails, self.impacts, self.traced) = Default::default();
        for back in (1..trail_points(shown)).rev() {
            let frame = &reel.frames()[reel.index_at(time - back as f64 * pace / TRAIL_RATE)];
            self.trace(frame, observer(frame), pace);
        }
        self.add(shown, observer(shown), pace);
    }

    /// Lets the impacts age.
    pub fn fade(&mut self, seconds: f64) {
        self.impacts.retain_mut(|(_, left)| {
            *left -= seconds / IMPACT_SECONDS;
            *left > 0.0
        });
    }
}

/// How many points each trail may have.
fn trail_points(frame: &Frame) -> usize {
    (TRAIL_POINTS.0 / frame.moving.len().max(1)).min(TRAIL_POINTS.1)
}

fn keep_last<T>(items: &mut VecDeque<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}
