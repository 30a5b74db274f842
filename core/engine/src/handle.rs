//! Handles one event: brings its bodies to that instant, resolves the impact, and plans their paths again.

use forcelab_sdk::{Body, Step};

use crate::clearance::stays_clear;
use crate::contact::impact::Impact;
use crate::driven::as_joint_end;
use crate::engine::Engine;
use crate::events::{Event, Kind};
use crate::flight::Group;
use crate::geometry::{Solid, TOUCHING, pair_size, touches};
use crate::path::shapes_at;
use crate::warnings;

/// A flight that is shorter than this fraction of the step cannot tell accelerations from rounding.
const SHORTEST_FLIGHT: f64 = 1e-6;

/// The time of an impact is found to this fraction of the step.
const PRECISION: f64 = 1e-12;

/// Freezing the forces costs next to no accuracy if none changes by more than this fraction of the largest.
const STEADY: f64 = 0.01;

impl Engine {
    // ANCHOR: handle
    /// Under uniform forces an event concerns only the bodies that touch or are joined to its pair. Where
    /// forces vary, every body feels it, so the flight of all starts afresh, as long as the step has
    /// restarts left.
    pub(crate) fn handle(&mut self, step: &mut Step, event: Event, horizon: f64) {
        let is_live = !self.is_frozen;
        let now = if is_live { self.land_everything(step, event) } else { self.exact_time(step, event) };
        let (members, pairs) = self.land_cluster(step, event.pair, now);

        let (contacts, _) = self.world.touching(step.bodies, &pairs, now);
        let outcome = Impact::new(&self.world, step.bodies, &members, contacts).resolve(&mut self.world, now);
        if event.kind != Kind::PathEnds && !outcome.has_bounced {
            self.events.note_stall(event.pair, outcome.rounds == 0);
        }

        let group = match is_live {
            true => Group { is_live: !self.is_frozen, ..self.everything_outside_crowds(now) },
            false => {
                Group { linkages: self.world.linkages.among(&members), bodies: members, since: now, is_live }
            }
        };
        if horizon - now > SHORTEST_FLIGHT * step.dt {
            self.plan(step, &group, horizon, false);
        } else {
            self.coast(&group, horizon);
        }
    }
    // ANCHOR_END: handle

    /// Lets a group go on as it is for the instant that is left. An impact in that instant waits for the
    /// next flight.
    fn coast(&mut self, group: &Group, horizon: f64) {
        for &body in group.bodies.iter().filter(|&&body| !self.world.statuses[body].in_crowd) {
            self.world.paths.carry_on(body, horizon);
        }
    }

    /// Flies every body outside the crowds to the exact time of an event, and returns that time.
    fn land_everything(&mut self, step: &mut Step, event: Event) -> f64 {
        let outside = (0..step.moving).find(|&body| !self.world.statuses[body].in_crowd);
        let group = self.everything_outside_crowds(
            outside.map_or(event.time(), |body| self.world.paths.of(body).course.since),
        );
        let mut landed = Vec::new();
        let time = self.refine(step, event, group.since, |engine, step, time| {
            landed = engine.flight.fly(step, &mut engine.world, &group, time);
            event.pair.map(|body| match engine.world.statuses.get(body) {
                Some(status) if !status.in_crowd => landed[body],
                _ => engine.unmoved_at(body, time),
            })
        });
        if landed.is_empty() {
            landed = self.flight.fly(step, &mut self.world, &group, time);
        }
        self.flight.find_tensions(step, &mut self.world, &group, &landed, time, 1);
        for island in 0..self.islands.len() {
            let own: Vec<_> = self.islands[island].bodies.iter().map(|&body| landed[body]).collect();
            self.close_island(island, time, &own);
        }
        self.islands.clear();
        if self.restarts_left == 0 {
            self.freeze_forces(step, &group, &landed, time);
        }
        for (body, solid) in
            landed.into_iter().enumerate().filter(|(body, _)| !self.world.statuses[*body].in_crowd)
        {
            self.world.paths.restart(body, time, solid);
            self.events.cancel(body);
        }
        self.restarts_left = self.restarts_left.saturating_sub(usize::from(event.kind != Kind::PathEnds));
        time
    }

    /// Gives each body, for the rest of the flight, the mean of its forces `now`, when the bodies are as
    /// `landed`, and at the end of its path.
    fn freeze_forces(&mut self, step: &mut Step, everything: &Group, landed: &[Solid], now: f64) {
        let paths = &self.world.paths;
        let until =
            everything.bodies.iter().map(|&body| paths.of(body).course.until).fold(f64::INFINITY, f64::min);
        let ends: Vec<_> = everything.bodies.iter().map(|&body| paths.of(body).at(until)).collect();
        let at_start = self.flight.loads(step, &self.world, everything, landed, now).clone();
        let at_end = self.flight.loads(step, &self.world, everything, &ends, until);
        let (mut largest, mut change) = (0.0_f64, 0.0_f64);
        for (body, status) in self.world.statuses.iter_mut().enumerate() {
            let (first, last) = (at_start.on(body), at_end.on(body));
            let mean = (first + last) * 0.5;
            (status.applied, status.applied_torque, status.has_steady_path) =
                (mean.linear, mean.angular, false);
            (largest, change) = (largest.max(first.linear.amax()), change.max((last - first).linear.amax()));
        }
        if change > STEADY * largest {
            self.world.ledger.warn(warnings::FROZEN);
        }
        self.is_frozen = true;
    }

    /// The exact time of an event, when its two bodies are flown alone.
    fn exact_time(&mut self, step: &mut Step, event: Event) -> f64 {
        if event.pair.iter().all(|&body| self.is_on_parabola(body) && !self.world.paths.is_driven(body)) {
            return event.time();
        }
        let since = event.pair.map(|body| self.world.paths.of(body).course.since);
        self.refine(step, event, since[0].max(since[1]), |engine, step, time| {
            event.pair.map(|body| {
                if body >= step.moving || engine.is_on_parabola(body) {
                    return engine.unmoved_at(body, time);
                }
                let linkage = engine.world.linkages.of(body);
                let bodies =
                    linkage.map_or(vec![body], |linkage| engine.world.linkages.all[linkage].bodies.clone());
                let since = engine.world.paths.of(body).course.since;
                let group = Group { bodies, linkages: linkage.into_iter().collect(), since, is_live: false };
                engine.flight.fly(step, &mut engine.world, &group, time)[group.place(body)]
            })
        })
    }

    /// Where a body is at a given `time`, if no integrator has a say in that.
    fn unmoved_at(&self, body: usize, time: f64) -> Solid {
        if body < self.world.paths.moving() {
            self.world.paths.of(body).at(time)
        } else {
            self.world.solid(body, time)
        }
    }

    /// Whether a body's path is where it really goes while the forces are frozen.
    fn is_on_parabola(&self, body: usize) -> bool {
        self.world.statuses.get(body).is_none_or(|status| {
            status.in_crowd
                || (!self.world.paths.of(body).start.is_oriented() && self.world.linkages.of(body).is_none())
        })
    }

    /// A path is only close to the integrator's own partial step. So this takes that step with `fly`, and
    /// corrects its length by Newton's method until the gap is zero.
    fn refine(
        &mut self,
        step: &mut Step,
        event: Event,
        since: f64,
        mut fly: impl FnMut(&mut Engine, &mut Step, f64) -> [Solid; 2],
    ) -> f64 {
        let mut time = event.time();
        let mut last_correction = (time - since).min(self.world.paths.until(event.pair) - time);
        while last_correction > 0.0 {
            let [a, b] = &fly(self, step, time);
            let (gap, closing) = match event.kind {
                Kind::Snap(linkage, place) => {
                    let [a, b] = &[*a, *b].map(as_joint_end);
                    let measure =
                        self.world.linkages.all[linkage].links[place].measure([a, b], self.world.time + time);
                    (measure.gap, -measure.rate([a, b]))
                }
                _ => {
                    let near = touches(a, b, 0.05 * pair_size(a, b));
                    // The point that meets is the one whose time is nearest. One that rests does not close.
                    let points = near.iter().map(|touch| (touch.gap, touch.closing_speed(a, b)));
                    let fastest = points.clone().map(|(_, closing)| closing).fold(0.0, f64::max);
                    let wait = |(gap, closing): &(f64, f64)| (gap / closing).abs();
                    points
                        .filter(|(_, closing)| *closing > 0.1 * fastest)
                        .min_by(|a, b| wait(a).total_cmp(&wait(b)))
                        .unwrap_or((0.0, 1.0))
                }
            };
            // Stop when it has converged, or is not converging, as at a graze.
            let correction = gap / closing;
            if !(PRECISION * step.dt..last_correction / 2.0).contains(&correction.abs()) {
                break;
            }
            (time, last_correction) = (time + correction, correction.abs());
        }
        time
    }

    /// Lands the bodies of a pair at the time `now`, with every body that touches or is joined to them,
    /// directly or through others. Returns those bodies and the pairs that may touch, in rising order.
    fn land_cluster(&mut self, step: &mut Step, pair: [usize; 2], now: f64) -> (Vec<usize>, Vec<[usize; 2]>) {
        let (mut members, mut pairs) = (Vec::new(), Vec::new());
        pair.into_iter().for_each(|body| self.land(step, body, now, &mut members));
        let mut next = 0;
        while let Some(&body) = members.get(next) {
            let first = pairs.len();
            self.events.partners(body).for_each(|other| {
                let pair = [body.min(other), body.max(other)];
                let is_done =
                    self.world.statuses.get(other).is_some_and(|status| status.in_cluster) && other < body;
                if !is_done && self.may_touch(step.bodies, pair, now) {
                    pairs.push(pair);
                }
            });
            for pair in &pairs[first..] {
                pair.iter().copied().for_each(|body| self.land(step, body, now, &mut members));
            }
            next += 1;
        }
        members.iter().for_each(|&body| self.world.statuses[body].in_cluster = false);
        members.sort_unstable();
        pairs.sort_unstable();
        pairs.dedup();
        (members, pairs)
    }

    /// Whether a pair may be touching at the time `now`. If both bodies are at that time already, this
    /// looks no further than the balls round them.
    fn may_touch(&self, bodies: &[Body], pair: [usize; 2], now: f64) -> bool {
        let paths = self.world.paths.of_pair(pair);
        if stays_clear(&self.world.paths, pair, now, now) {
            return false;
        } else if pair.iter().zip(&paths).all(|(&body, path)| {
            bodies[body].fixed || self.world.statuses[body].in_cluster && path.course.since == now
        }) {
            return true;
        }
        let [a, b] = &shapes_at(&paths, now);
        !touches(a, b, 2.0 * TOUCHING * pair_size(a, b)).is_empty()
    }

    /// Brings a moving body to the time `now`, with its island or linkage, and adds them to `members`.
    fn land(&mut self, step: &mut Step, body: usize, now: f64, members: &mut Vec<usize>) {
        if self.world.statuses.get(body).is_none_or(|status| status.in_cluster) {
            return;
        }
        let (first, island) = (members.len(), self.island_of[body]);
        match (island, self.world.linkages.of(body)) {
            (Some(island), _) => members.extend(&self.islands[island].bodies),
            (None, Some(linkage)) => members.extend(&self.world.linkages.all[linkage].bodies),
            (None, None) => members.push(body),
        }
        let (own, course) = (&members[first..], *self.world.paths.of(body).course);
        if island.is_none() && (self.is_on_parabola(body) || now == course.since) {
            own.iter()
                .for_each(|&body| self.world.paths.restart(body, now, self.world.paths.of(body).at(now)));
        } else {
            let group = Group {
                bodies: own.into(),
                linkages: self.world.linkages.among(own),
                since: course.since,
                is_live: false,
            };
            let landed = match now == course.until || own.iter().all(|&body| self.is_on_parabola(body)) {
                true => own.iter().map(|&body| self.world.paths.of(body).at(now)).collect(),
                false => self.flight.fly(step, &mut self.world, &group, now),
            };
            if let Some(island) = island {
                self.flight.find_tensions(step, &mut self.world, &group, &landed, now, 1);
                self.close_island(island, now, &landed);
            }
            own.iter().zip(landed).for_each(|(&body, solid)| self.world.paths.restart(body, now, solid));
        }
        for &body in own {
            self.events.cancel(body);
            // A body that is struck from outside leaves its crowd for the rest of the flight.
            let status = &mut self.world.statuses[body];
            (status.in_cluster, status.in_crowd) = (true, false);
        }
    }

    /// Books what an island's forces have done until `time`, when its bodies are as `landed`, and ends it.
    pub(crate) fn close_island(&mut self, island: usize, time: f64, landed: &[Solid]) {
        let island = std::mem::take(&mut self.islands[island]);
        if !island.bodies.is_empty() {
            island.book(&mut self.world, time, |body| {
                landed[island.bodies.partition_point(|&other| other < body)]
            });
            island.bodies.iter().for_each(|&body| self.island_of[body] = None);
        }
    }
}
