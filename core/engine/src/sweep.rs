//! Follows the bodies along their paths, and resolves each impact at its time.
//!
//! Every pair of neighbours that will meet has an entry in a queue, ordered by time. An impact
//! gives its two bodies new paths, which makes their old entries stale and adds new ones. The
//! other bodies are not touched: each keeps its own clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use forcelab_sdk::Body;
use rustc_hash::FxHashMap;

use crate::contact::lasting::Lasting;
use crate::contact::ledger::Ledger;
use crate::contact::solver::{Mover, Solver};
use crate::contact::{self, TOUCHING, impact};
use crate::geometry::{Neighbours, Solid, pair_size, touches};
use crate::path::{Paths, first_contact};

/// A resting pair whose forces are out of date may sink by this fraction of its size before
/// that counts as an impact.
const SINKING: f64 = 10.0 * TOUCHING;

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

/// The impacts of one flight.
pub struct Sweep<'a> {
    pub paths: Paths,
    /// When the flight ends. Lower it to cut the flight short.
    pub horizon: f64,
    /// Whether some bodies were wedged, and had to lose energy to come to rest.
    pub wedged: bool,
    dt: f64,
    neighbours: &'a mut Neighbours,
    ledger: &'a mut Ledger,
    queue: BinaryHeap<Reverse<Event>>,
    courses: Vec<u32>,
    /// For each body, whether lasting contact is pushing on it.
    supported: Vec<bool>,
    /// The pairs that rest on each other, with their settling speeds.
    resting: FxHashMap<[usize; 2], f64>,
    /// The last time at which the clock had moved, and the impacts since.
    stall: (f64, u32),
}

impl<'a> Sweep<'a> {
    /// Foresees the first impact of every pair that is not lasting.
    pub fn new(
        bodies: &[Body],
        paths: Paths,
        lasting: &Lasting,
        neighbours: &'a mut Neighbours,
        ledger: &'a mut Ledger,
        dt: f64,
    ) -> Self {
        let (moving, horizon) = (paths.moving.len(), paths.duration);
        let mut supported = vec![false; moving];
        for index in lasting.loaded().flat_map(|point| point.pair).filter(|&index| index < moving) {
            supported[index] = true;
        }
        let resting: FxHashMap<_, _> =
            lasting.points.iter().map(|point| (point.pair, point.settling_speed)).collect();
        let free: Vec<_> = neighbours.pairs().filter(|pair| !resting.contains_key(pair)).collect();
        let (queue, courses) = (BinaryHeap::new(), vec![0; moving]);
        let mut sweep = Sweep {
            paths,
            horizon,
            wedged: false,
            dt,
            neighbours,
            ledger,
            queue,
            courses,
            supported,
            resting,
            stall: (0.0, 0),
        };
        for pair in free {
            sweep.foresee(bodies, pair, 0.0);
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
        for (path, solid) in self.paths.moving.iter_mut().zip(solids) {
            path.restart(time, *solid);
        }
        self.horizon = time;
        self.queue.clear();
    }

    /// For each moving body, whether it has had an impact.
    pub fn struck(&self) -> Vec<bool> {
        self.courses.iter().map(|&changes| changes > 0).collect()
    }

    /// Resolves an impact. Returns whether the forces of lasting contact are now out of date.
    pub fn strike(&mut self, bodies: &[Body], pair: [usize; 2], time: f64) -> bool {
        let paths = self.paths.of(bodies, pair);
        let solids @ [a, b] = &paths.map(|path| path.at(time));
        let manifold = touches(a, b, 2.0 * TOUCHING * pair_size(a, b));
        let mut material = contact::material(bodies, pair);

        let closing = manifold.iter().map(|touch| touch.closing_speed(a, b)).fold(0.0, f64::max);
        let pressing =
            manifold.iter().map(|touch| contact::pressing(&paths, solids, touch)).fold(0.0, f64::max);
        let settling_speed = contact::settling_speed(solids, &material, pressing, self.dt);
        let bounces = closing > settling_speed;
        if !bounces || self.ledger.is_spent(pair) || self.is_wedged(time) {
            material.restitution = 0.0;
        }

        let movers = vec![Mover::new(&bodies[pair[0]], a), Mover::new(&bodies[pair[1]], b)];
        let mut solver = Solver { movers, rows: Vec::new() };
        for touch in &manifold {
            solver.add([0, 1], solids, touch, material.friction);
        }
        if impact::resolve(&mut solver, &material) > 1e-9 {
            self.ledger.note_loss(pair);
        }
        self.ledger.impacts += u64::from(bounces);
        for (index, (touch, row)) in manifold.iter().zip(&solver.rows).enumerate() {
            self.ledger.enter(pair, touch, row, 1.0).impacts += u64::from(bounces && index == 0);
        }

        let rests = material.restitution == 0.0;
        if rests {
            self.resting.insert(pair, settling_speed);
        } else {
            self.resting.remove(&pair);
        }
        let moving = self.courses.len();
        let sides = || (0..2).filter(|&side| pair[side] < moving);
        for side in sides() {
            let Mover { velocity, spin, .. } = solver.movers[side];
            self.redirect(bodies, pair[side], time, Solid { velocity, spin, ..solids[side] });
        }
        for side in sides() {
            for other in self.neighbours.of(pair[side]).to_vec() {
                self.foresee(bodies, [pair[side].min(other), pair[side].max(other)], time);
            }
        }
        (rests && pressing > 0.0) || sides().any(|side| self.supported[pair[side]])
    }

    fn redirect(&mut self, bodies: &[Body], index: usize, time: f64, solid: Solid) {
        let path = &mut self.paths.moving[index];
        path.restart(time, solid);
        self.courses[index] += 1;
        self.neighbours.extend(bodies, index, path.reach(self.horizon));
    }

    /// Queues the next impact of a pair, if there is one before the horizon.
    fn foresee(&mut self, bodies: &[Body], pair: [usize; 2], now: f64) {
        let paths = self.paths.of(bodies, pair);
        let time = match self.resting.get(&pair) {
            None => first_contact(&paths, now, self.horizon, 0.0),
            Some(&settling_speed) => {
                let [a, b] = &paths.map(|path| path.shape_at(now));
                let size = pair_size(a, b);
                let manifold = touches(a, b, TOUCHING * size);
                let pushed = manifold.iter().any(|touch| touch.closing_speed(a, b) > settling_speed);
                if pushed && !self.ledger.is_spent(pair) {
                    Some(now)
                } else {
                    let deepest = manifold.iter().map(|touch| touch.gap).fold(0.0, f64::min);
                    first_contact(&paths, now, self.horizon, deepest - SINKING * size)
                }
            }
        };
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
