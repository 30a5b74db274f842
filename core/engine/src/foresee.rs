//! Finds the events on the paths that have just been planned.

use crate::engine::Engine;
use crate::events::Kind;
use crate::flight::Group;
use crate::geometry::{TOUCHING, Touch, may_meet_elsewhere};
use crate::joint::link::Link;
use crate::path::Path;
use crate::time_of_impact::{SINKING, time_of_impact};

/// A pair may have this many events in one flight that do not part it. After each one more, the search
/// for its next event skips twice as much time, so that the flight surely ends.
const MOST_STALLS: u32 = 32;

/// The first skip after [`MOST_STALLS`] events, as a fraction of the step.
const FIRST_SKIP: f64 = 1e-3;

impl Engine {
    /// Queues the first impact of each `close` pair, and the first snap of each of the group's ropes.
    pub(crate) fn foresee(&mut self, group: &Group, close: &[[usize; 2]], in_seams: &[[usize; 2]]) {
        for &pair in close {
            self.events.note_close(pair);
            let resting =
                self.island_of[pair[0]].map(|island| self.islands[island].places(pair)).unwrap_or_default();
            let [a, b] = self.world.paths.of_pair(pair);
            if !resting.is_empty() && !may_meet_elsewhere(a.start, b.start, resting.len()) {
                continue;
            }
            let may_sink = self.events.stalls(pair).was_false_alarm || in_seams.contains(&pair);
            let rests = |touch: &Touch, size: f64| {
                may_sink || resting.iter().any(|place| (place - touch.point).norm() <= SINKING * size)
            };
            let (from, until) = (self.search_start(pair, group.since), self.world.paths.until(pair));
            if let Some(time) = Some(from)
                .filter(|from| *from < until)
                .and_then(|from| time_of_impact(&self.world.paths.of_pair(pair), from, until, &rests))
            {
                self.events.push(time, Kind::Impact, pair);
            }
        }
        for &index in &group.linkages {
            if self.world.is_linkage_in_crowd(index) {
                continue;
            }
            let linkage = &self.world.linkages.all[index];
            for (place, link) in linkage.links.iter().enumerate().filter(|(_, link)| link.is_slack()) {
                let pair = link.between;
                if let Some(time) = self.time_of_snap(link, self.search_start(pair, group.since)) {
                    self.events.push(time, Kind::Snap(index, place), pair);
                }
            }
        }
    }

    /// Queues the end of a group's paths, which comes before the end of the flight.
    pub(crate) fn foresee_end(&mut self, group: &Group, until: f64) {
        for &body in group.bodies.iter().filter(|&&body| !self.world.statuses[body].in_crowd) {
            self.events.push(until, Kind::PathEnds, [body; 2]);
        }
    }

    fn search_start(&self, pair: [usize; 2], now: f64) -> f64 {
        match self.events.stalls(pair).count.checked_sub(MOST_STALLS) {
            Some(more) => now + FIRST_SKIP * self.world.dt * f64::from(1_u32 << more.min(20)),
            None => now,
        }
    }

    /// When a slack link first comes taut, if it does by the end of its paths. One that pulls with a constant
    /// force may stretch a little first.
    fn time_of_snap(&self, link: &Link, from: f64) -> Option<f64> {
        let (pair, world) = (link.between, &self.world);
        let ends = |time: f64| {
            let at = |path: Path| if link.condition.has_arms() { path.at(time) } else { path.shape_at(time) };
            world.ends(link, time, |body| at(world.paths.of(body)))
        };
        let gap = |time: f64| link.condition.measure(ends(time).each_ref(), world.time + time).gap;
        let may_stretch = link.tensions[0] > 0.0 || self.events.stalls(pair).was_false_alarm;
        let give =
            if may_stretch { TOUCHING * link.size } else { link.rounding(world.starts(link).each_ref()) };
        let (until, floor) = (world.paths.until(pair), gap(from).min(0.0) - give);
        let halve = |(early, late): (f64, f64), _| {
            let middle = (early + late) / 2.0;
            if gap(middle) < floor { (early, middle) } else { (middle, late) }
        };
        let time = (from < until && gap(until) < floor).then(|| (0..52).fold((from, until), halve).1)?;
        link.condition.track().is_none_or(|track| track.room(&ends(time)[1]) >= 0.0).then_some(time)
    }
}
