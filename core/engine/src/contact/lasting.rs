//! Lasting contact: resting, sliding and rolling.
//!
//! We ask which impulses would stop the bodies from sinking or slipping at the *end* of a trial
//! flight, and then spread them over the flight as constant forces. A ball on a ramp so feels
//! its true, constant normal force and friction, and rolls as the textbook says.

use arrayvec::ArrayVec;
use forcelab_sdk::{Body, BodyId, PairMaterial, Vec3};
use rustc_hash::FxHashMap;

use super::ledger::Ledger;
use super::solver::{CLOSE, Row, Solver};
use super::{material, pressing, settling_speed, stacks};
use crate::flight::Wrench;
use crate::geometry::{Solid, TOUCHING, Touch, pair_size, patch};
use crate::joints::Rigging;
use crate::path::{Paths, shapes_at};

/// One lasting point.
pub struct Point {
    pub pair: [usize; 2],
    pub touch: Touch,
    /// If an impact makes the gap close faster than this, that is another impact.
    pub settling_speed: f64,
    /// The same point half-way through the flight.
    halfway: ([Solid; 2], Touch),
    key: Key,
    /// The pair, as the flight begins.
    solids: [Solid; 2],
    material: PairMaterial,
    last: Option<Remembered>,
}

/// A pair by its handles, which outlast its indices when bodies are added or removed.
type Key = [BodyId; 2];

/// What a point did in the last flight: the first guess for this one.
#[derive(Clone, Copy)]
struct Remembered {
    /// From the first body's centre.
    arm: Vec3,
    normal_force: f64,
    /// With friction.
    force: Vec3,
    /// The acceleration that the normal force was holding off.
    pressing: f64,
    stuck: bool,
}

/// All the lasting points of one flight.
#[derive(Default)]
pub struct Lasting {
    pub points: Vec<Point>,
    /// The impulse at each point, over the whole flight.
    rows: Vec<Row>,
    memory: FxHashMap<Key, ArrayVec<Remembered, 8>>,
}

impl Lasting {
    /// Finds the points that touch and are slow enough to last. `struck` tells which bodies have
    /// had an impact since the last call: a point whose bodies have not simply carries on.
    pub fn classify(
        &mut self,
        bodies: &[Body],
        pairs: &[[usize; 2]],
        trial: &Paths,
        struck: &[bool],
        ledger: &Ledger,
        dt: f64,
    ) {
        self.points.clear();
        self.rows.clear();
        for &pair in pairs {
            let paths = trial.of_pair(pair);
            let solids @ [a, b] = &shapes_at(&paths, 0.0);
            let size = pair_size(a, b);
            let manifold = patch(a, b, TOUCHING * size);
            if manifold.is_empty() {
                continue;
            }
            let key = pair.map(|index| bodies[index].id);
            let undisturbed = pair.iter().all(|&index| struck.get(index) != Some(&true));
            let mut remembered = self.memory.remove(&key).unwrap_or_default();
            let material = material(bodies, pair);
            let coasted = solids.map(|solid| solid.coasted(trial.duration / 2.0));
            let later = patch(&coasted[0], &coasted[1], f64::INFINITY);

            for &touch in &manifold {
                // A box's points have no lasting names. A point and a memory belong together if each
                // is the other's nearest.
                let apart = |touch: &Touch, last: &Remembered| (a.position + last.arm - touch.point).norm();
                let distance = |index: &usize| apart(&touch, &remembered[*index]);
                let nearest = (0..remembered.len()).min_by(|i, j| distance(i).total_cmp(&distance(j)));
                let is_same = |index: &usize| {
                    (later.len() == 1 || distance(index) < 0.5 * size)
                        && manifold.iter().all(|other| apart(other, &remembered[*index]) >= distance(index))
                };
                let last = nearest.filter(is_same).map(|index| remembered.remove(index));
                let pressing = pressing(&paths, solids, &touch) + last.map_or(0.0, |last| last.pressing);
                let settling_speed = settling_speed(solids, &material, pressing, dt);

                let closing = touch.closing_speed(a, b);
                let lasts = closing.abs() <= settling_speed
                    || (undisturbed && last.is_some_and(|last| last.normal_force > 0.0))
                    || (closing > 0.0 && ledger.is_spent(pair));
                if lasts {
                    let last = last.map(|last| Remembered { stuck: last.stuck && undisturbed, ..last });
                    let twin = later.iter().find(|later| {
                        later.feature == touch.feature && later.normal.dot(&touch.normal) > 0.5
                    });
                    let halfway = twin.map_or((*solids, touch), |twin| (coasted, *twin));
                    self.points.push(Point {
                        halfway,
                        pair,
                        touch,
                        settling_speed,
                        key,
                        solids: *solids,
                        material,
                        last,
                    });
                }
            }
        }
    }

    /// A constant force takes the whole flight to stop an approach. If the bodies would sink
    /// into each other meanwhile, this stops them at once instead, and says so.
    pub fn catch(
        &mut self,
        bodies: &[Body],
        rigging: &Rigging,
        start: &mut [Solid],
        h: f64,
        ledger: &mut Ledger,
    ) -> bool {
        let sinks = |Point { touch, solids: [a, b], .. }: &Point| {
            touch.closing_speed(a, b) * h > 10.0 * TOUCHING * pair_size(a, b)
        };
        if !self.points.iter().any(sinks) {
            return false;
        }
        let mut solver = Solver::for_all(bodies, start);
        solver.link_all(rigging, start);
        for point in &self.points {
            solver.add(point.pair, point.solids.each_ref(), &point.touch, point.material.friction);
        }
        solver.solve(CLOSE);
        for (solid, mover) in start.iter_mut().zip(&solver.movers) {
            (solid.velocity, solid.spin) = (mover.velocity, mover.spin);
        }
        for (point, row) in self.points.iter_mut().zip(&solver.rows) {
            ledger.enter(point.pair, &point.touch, row, 1.0);
            for (solid, index) in point.solids.iter_mut().zip(point.pair) {
                *solid = start.get(index).copied().unwrap_or(*solid);
            }
            point.halfway = (point.solids, point.touch);
        }
        true
    }

    /// Replaces `support`, with which the trial was flown, by the forces that the points need.
    pub fn solve(
        &mut self,
        bodies: &[Body],
        rigging: &Rigging,
        trial: &Paths,
        support: &mut [Wrench],
        dt: f64,
    ) {
        let h = trial.duration;
        self.memory.clear();
        if self.points.is_empty() {
            return support.fill(Wrench::default());
        }

        let end = trial.all_at(h);
        let mut solver = Solver::for_all(bodies, &end);
        // The joints pass forces on, so they take part. The next flight finds their tension again.
        solver.link_all(rigging, &end);
        for (mover, old) in solver.movers.iter_mut().zip(&*support) {
            mover.push(-old.force * h, -old.torque * h);
        }
        let kicks = solver
            .movers
            .iter()
            .zip(trial.starts())
            .map(|(mover, start)| (mover.velocity - start.velocity).norm());
        let kick = kicks.fold(0.0, f64::max);
        for point in &self.points {
            point.add_to(&mut solver, h, dt);
        }
        // The more turns a stack has had, the more of its weight shows.
        let (mut turns, mut need) = (0, solver.turns(CLOSE).max(self.turns_to_stand(&solver, kick, h)));
        while stacks::is_worth_more(turns, need) {
            solver.take_turns(need, CLOSE.tolerance);
            (turns, need) = (need, self.turns_to_stand(&solver, kick, h));
        }
        if self.break_loose(&mut solver) {
            solver.take_turns(turns, CLOSE.tolerance);
        }

        support.fill(Wrench::default());
        let slipping = self.slipping(&solver);
        for ((point, row), slips) in self.points.iter().zip(&solver.rows).zip(slipping) {
            for (side, force) in [-row.impulse() / h, row.impulse() / h].into_iter().enumerate() {
                if let Some(wrench) = support.get_mut(point.pair[side]) {
                    wrench.force += force;
                    wrench.torque += row.arms[side].cross(&force);
                }
            }
            let (normal_force, force) = (row.normal_impulse / h, row.impulse() / h);
            let pressing = normal_force / row.normal_mass;
            let (arm, stuck) = (point.touch.point - point.solids[0].position, !slips);
            self.memory.entry(point.key).or_default().push(Remembered {
                arm,
                normal_force,
                force,
                pressing,
                stuck,
            });
        }
        self.rows = solver.rows;
    }

    /// Each pair's first point, and the rows of all its points.
    fn pairs<'a>(&'a self, mut rows: &'a [Row]) -> impl Iterator<Item = (&'a Point, &'a [Row])> {
        self.points
            .chunk_by(|first, second| first.pair == second.pair)
            .map(move |points| (&points[0], rows.split_off(..points.len()).expect("each point has a row")))
    }

    /// The turns that the tallest stack needs. `kick` is the most speed that the forces give any
    /// body in the flight.
    fn turns_to_stand(&self, solver: &Solver, kick: f64, h: f64) -> usize {
        let of_boxes = self.pairs(&solver.rows).filter(|(point, _)| point.solids[0].is_box());
        let turns = |(Point { solids: [a, b], .. }, rows): (&Point, &[Row])| {
            stacks::turns_for(rows, &solver.movers, kick, kick * h / pair_size(a, b))
        };
        of_boxes.map(turns).max().unwrap_or(0)
    }

    /// A pair that static friction fails to hold has only kinetic friction left.
    fn break_loose(&self, solver: &mut Solver) -> bool {
        let (slipping, mut any) = (self.slipping(solver), false);
        for ((point, row), slips) in self.points.iter().zip(&mut solver.rows).zip(slipping) {
            if slips && row.friction > point.material.friction {
                (row.friction, any) = (point.material.friction, true);
            }
        }
        any
    }

    /// For each point, whether its pair slips. A pair sticks or slips as a whole: its points may
    /// all be at their limits while they only pull against each other.
    fn slipping(&self, solver: &Solver) -> Vec<bool> {
        let mut slipping = Vec::new();
        for (_, rows) in self.pairs(&solver.rows) {
            let limit: f64 = rows.iter().map(|row| row.friction * row.normal_impulse).sum();
            let total: Vec3 = rows.iter().map(|row| row.friction_impulse).sum();
            let slides = |row: &Row| {
                row.across(row.relative_velocity(&solver.movers) - row.target).norm() * row.sliding_mass
                    > 0.01 * limit
            };
            let slips = total.norm() >= (1.0 - 1e-6) * limit
                || (rows.iter().all(Row::is_slipping) && rows.iter().any(slides));
            slipping.extend(rows.iter().map(|_| slips));
        }
        slipping
    }

    /// The points that bear a load.
    pub fn loaded(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().zip(&self.rows).filter(|(_, row)| row.normal_impulse > 0.0).map(|(point, _)| point)
    }

    /// Records the impulses, of which only `fraction` was given if the flight was cut short.
    pub fn record(&self, ledger: &mut Ledger, fraction: f64) {
        for (point, row) in self.points.iter().zip(&self.rows) {
            ledger.enter(point.pair, &point.touch, row, fraction);
        }
    }
}

impl Point {
    /// Adds the point as it will be half-way through a flight of length `h`, which is where a
    /// constant force best stands for one that turns.
    fn add_to(&self, solver: &mut Solver, h: f64, dt: f64) {
        let [a, b] = &self.solids;
        let (halfway, touch) = self.halfway;
        let now = self.touch.relative_velocity(a, b);
        let row = solver.add(self.pair, halfway.each_ref(), &touch, self.material.friction);

        // On a curved surface the same velocities mean another relative velocity a moment later.
        // What the first half of the flight does to it, the second half will do again, so aim
        // off by as much. This is where a normal force gets its m·v²/r.
        let later = touch.relative_velocity(&halfway[0], &halfway[1]);
        let opening = later.dot(&touch.normal) - now.dot(&self.touch.normal);
        // A third of any gap per step is the quickest way to close it without overshooting.
        let closing = self.touch.gap.max(0.0) / (3.0 * dt);
        row.target = row.across(now - later) - touch.normal * (opening + closing);

        let at_rest =
            (now - self.touch.normal * now.dot(&self.touch.normal)).norm() <= 1e-3 * self.settling_speed;
        if at_rest || self.last.is_some_and(|last| last.stuck) {
            row.friction = self.material.static_friction;
        }
        if let Some(last) = self.last {
            solver.guess(solver.rows.len() - 1, last.force * h);
        }
    }
}
