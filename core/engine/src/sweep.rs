//! Follows the bodies along their paths, and resolves each impact at its time.
//!
//! Every pair of neighbours that will meet has an entry in a queue, ordered by time. An impact
//! gives its two bodies new paths, which makes their old entries stale and adds new ones. The
//! other bodies are not touched: each keeps its own clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use forcelab_sdk::{Body, Joint, Shape};
use rustc_hash::FxHashMap;

use crate::clearance::stays_clear;
use crate::contact;
use crate::contact::blow::Blow;
use crate::contact::lasting::Lasting;
use crate::contact::ledger::Ledger;
use crate::contact::solver::{EXACT, QUICK};
use crate::contact::{CROWD, impact};
use crate::geometry::{Neighbours, Solid, TOUCHING, pair_size, touches};
use crate::heap::Heaps;
use crate::joints::Rigging;
use crate::meeting::first_contact;
use crate::path::{Paths, shapes_at};

/// A pair that has been brought to rest this often in one flight is left to the next.
const MOST_STOPS: u32 = 32;

/// After this many impacts with no time passing, the bodies are taken to be wedged.
const WEDGED: u32 = 200_000;

/// An impact to come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    /// The bits of the time, which for a positive number sort as the number does.
    time_bits: u64,
    pub pair: [usize; 2],
    /// How often each body had changed course when this was foreseen.
    courses: [u32; 2],
}

impl Event {
    pub fn time(&self) -> f64 {
        f64::from_bits(self.time_bits)
    }
}

/// Two bodies that rest on each other.
#[derive(Default)]
struct Rest {
    /// If a blow makes them close faster than this, that is another impact.
    settling_speed: f64,
    /// The features of the points that rest.
    points: ArrayVec<u32, 8>,
    /// How often in a row they have been brought to rest.
    stops: u32,
}

/// The impacts of one flight.
pub struct Sweep<'a> {
    pub paths: Paths,
    /// When the flight ends. Lower it to cut the flight short.
    pub horizon: f64,
    /// Whether some bodies were wedged, and had to lose energy to come to rest.
    pub wedged: bool,
    dt: f64,
    neighbours: &'a mut Neighbours,
    /// The pairs that may touch. It grows as courses change.
    close: &'a mut Vec<[usize; 2]>,
    heaps: &'a Heaps,
    ledger: &'a mut Ledger,
    queue: BinaryHeap<Reverse<Event>>,
    /// For each moving body, how often it has changed course.
    courses: Vec<u32>,
    /// For each body, whether lasting contact is pushing on it.
    supported: Vec<bool>,
    resting: FxHashMap<[usize; 2], Rest>,
    /// The last time at which the clock had moved, and the impacts since.
    stall: (f64, u32),
}

impl<'a> Sweep<'a> {
    /// Foresees the first impact of every `close` pair that is not lasting.
    pub fn new(
        bodies: &[Body],
        paths: Paths,
        (lasting, heaps): (&Lasting, &'a Heaps),
        neighbours: &'a mut Neighbours,
        close: &'a mut Vec<[usize; 2]>,
        ledger: &'a mut Ledger,
        dt: f64,
    ) -> Self {
        let (moving, horizon) = (paths.moving(), paths.duration);
        let mut supported = vec![false; moving];
        for index in lasting.loaded().flat_map(|point| point.pair).filter(|&index| index < moving) {
            supported[index] = true;
        }
        let mut resting = FxHashMap::<_, Rest>::default();
        for point in &lasting.points {
            let rest = resting.entry(point.pair).or_default();
            rest.settling_speed = rest.settling_speed.max(point.settling_speed);
            rest.points.push(point.touch.feature);
        }
        // A box that rests on a corner or an edge can still come down on another, and whatever
        // rests on a ground can still meet the rim.
        let may_meet = |pair: &[usize; 2]| {
            let Some(rest) = resting.get(pair) else { return true };
            match pair.map(|index| bodies[index].shape()) {
                [_, Shape::Ground { .. }] => true,
                [Shape::Sphere { .. }, _] | [_, Shape::Sphere { .. }] => false,
                _ => rest.points.len() < 3,
            }
        };
        let free: Vec<_> = close.iter().copied().filter(may_meet).collect();
        let mut sweep = Sweep {
            paths,
            horizon,
            wedged: false,
            dt,
            neighbours,
            close,
            heaps,
            ledger,
            queue: BinaryHeap::new(),
            courses: vec![0; moving],
            supported,
            resting,
            stall: (0.0, 0),
        };
        for pair in free {
            let resting = sweep.resting.get(&pair).map_or(&[][..], |rest| &rest.points);
            sweep.enqueue(pair, first_contact(&sweep.paths.of_pair(pair), 0.0, horizon, resting));
        }
        sweep
    }

    /// The next impact, if it comes before the horizon.
    pub fn next(&mut self) -> Option<Event> {
        loop {
            let Reverse(event) = self.queue.pop()?;
            if event.courses == self.courses_of(event.pair) {
                return (event.time() <= self.horizon).then_some(event);
            }
        }
    }

    /// Ends the flight at `time`, with the bodies exactly at `solids`.
    pub fn land(&mut self, time: f64, solids: &[Solid]) {
        for (index, solid) in solids.iter().enumerate() {
            self.paths.restart(index, time, *solid);
        }
        self.horizon = time;
        self.queue.clear();
    }

    /// For each moving body, whether it has had an impact.
    pub fn struck(&self) -> Vec<bool> {
        self.courses.iter().map(|&changes| changes > 0).collect()
    }

    /// Resolves an impact. Returns whether the forces of lasting contact are now out of date.
    pub fn strike(
        &mut self,
        bodies: &[Body],
        rigging: &Rigging,
        joints: &mut [Joint],
        pair: [usize; 2],
        time: f64,
    ) -> bool {
        let paths = self.paths.of_pair(pair);
        let mut blow = Blow::new(bodies, &self.paths, rigging, pair, time);
        let solids @ [a, b] = &blow.pair();
        let manifold = touches(a, b, 2.0 * TOUCHING * pair_size(a, b));
        if manifold.is_empty() {
            // The search gave up before they met, as it may on a near miss. It goes on from here.
            self.foresee(pair, time + 1e-3 * self.dt);
            return false;
        }
        let mut material = contact::material(bodies, pair);

        let closing = manifold.iter().map(|touch| touch.closing_speed(a, b)).fold(0.0, f64::max);
        let pressing =
            manifold.iter().map(|touch| contact::pressing(&paths, solids, touch)).fold(0.0, f64::max);
        let settling_speed = contact::settling_speed(solids, &material, pressing, self.dt);
        let bounces = closing > settling_speed;
        if !bounces || self.ledger.is_spent(pair) || self.is_wedged(time) {
            material.restitution = 0.0;
        }

        manifold.iter().for_each(|touch| blow.add(touch, material.friction));
        // In a crowd, impacts that lose energy anyway are solved less finely.
        let is_dull = material.restitution < 1.0 && self.courses.len() > CROWD;
        if impact::resolve(&mut blow.solver, &material, if is_dull { QUICK } else { EXACT }) > 1e-9 {
            self.ledger.note_loss(pair);
        }
        blow.credit(joints);
        self.ledger.impacts += u64::from(bounces);
        for (index, (touch, row)) in manifold.iter().zip(&blow.solver.rows).enumerate() {
            self.ledger.enter(pair, touch, row, 1.0).impacts += u64::from(bounces && index == 0);
        }

        let rests = material.restitution == 0.0;
        if rests {
            let stops = self.resting.get(&pair).map_or(0, |rest| rest.stops) + 1;
            self.resting.insert(
                pair,
                Rest { settling_speed, points: manifold.iter().map(|touch| touch.feature).collect(), stops },
            );
        } else {
            self.resting.remove(&pair);
        }
        let mut involved = Vec::new();
        for (body, state) in blow.outcome().filter(|(body, _)| !bodies[*body].fixed) {
            self.redirect(bodies, body, time, state);
            involved.push(body);
        }
        let mut near = Vec::new();
        for &body in &involved {
            self.neighbours.near(body, &mut near);
            for pair in near.iter().map(|&other| [body.min(other), body.max(other)]) {
                if !self.heaps.has(pair, false) && !stays_clear(&self.paths, pair, time, self.horizon) {
                    self.close.push(pair);
                    self.foresee(pair, time);
                }
            }
        }
        (rests && pressing > 0.0) || involved.iter().any(|&body| self.supported[body])
    }

    /// Sends a body on from a new state, which makes its events stale.
    fn redirect(&mut self, bodies: &[Body], index: usize, time: f64, solid: Solid) {
        self.paths.restart(index, time, solid);
        self.courses[index] += 1;
        self.neighbours.extend(bodies, index, self.paths.of(index).reach(self.horizon));
    }

    /// Queues the next impact of a pair, if there is one before the horizon.
    fn foresee(&mut self, pair: [usize; 2], now: f64) {
        let paths = self.paths.of_pair(pair);
        let time = match self.resting.get(&pair) {
            None => first_contact(&paths, now, self.horizon, &[]),
            Some(rest) if rest.stops > MOST_STOPS => None,
            Some(rest) => {
                let [a, b] = &shapes_at(&paths, now);
                let manifold = touches(a, b, TOUCHING * pair_size(a, b));
                let pushed = manifold.iter().any(|touch| touch.closing_speed(a, b) > rest.settling_speed);
                if pushed && !self.ledger.is_spent(pair) {
                    Some(now)
                } else {
                    first_contact(&paths, now, self.horizon, &rest.points)
                }
            }
        };
        self.enqueue(pair, time);
    }

    fn enqueue(&mut self, pair: [usize; 2], time: Option<f64>) {
        if let Some(time) = time {
            self.queue.push(Reverse(Event {
                time_bits: time.to_bits(),
                pair,
                courses: self.courses_of(pair),
            }));
        }
    }

    fn courses_of(&self, pair: [usize; 2]) -> [u32; 2] {
        pair.map(|index| self.courses.get(index).copied().unwrap_or(0))
    }

    /// An elastic ball that exactly fits between two walls would bounce for ever in no time.
    fn is_wedged(&mut self, time: f64) -> bool {
        let (since, impacts) = self.stall;
        self.stall = if time > since + 1e-9 * self.dt { (time, 0) } else { (since, impacts + 1) };
        self.wedged |= self.stall.1 > WEDGED;
        self.stall.1 > WEDGED
    }
}
