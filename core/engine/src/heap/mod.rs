//! Heaps: many dull bodies that press on each other.
//!
//! A blow to a row of bodies that hardly bounce sets off ever more impacts in ever less time,
//! and ends with the row moving as one (*inelastic collapse*). To follow those impacts costs
//! much and shows nothing, so in a heap we ask for their outcome at once. At each point with a gap
//! g, the velocities at the end of a flight of length h may close no more than that gap:
//!
//! ```text
//! u·n ≥ −g/h
//! ```
//!
//! This is the [`solver`](crate::contact::solver)'s problem with another target. A body whose points
//! all last moves as under a constant force. One that is hit moves straight at its new velocity,
//! so its path is right only to first order in h. Momentum is kept, and a heap at rest has its
//! true forces.

mod memory;
mod problem;
mod spin;
mod survey;
mod trial;

use forcelab_sdk::{Body, Contact, Vec3};

use self::memory::Memory;
use self::problem::Problem;
use self::survey::{Point, Survey};
pub use self::trial::Trial;
use crate::contact::solver::{Mover, Row};
use crate::geometry::{Neighbours, Solid, TOUCHING};
use crate::path::Paths;

/// A body that is knocked far may reach points that were left out. They are added, and the heaps
/// are solved again, at most this often.
const ROUNDS: usize = 4;

/// All the heaps of one flight.
#[derive(Default)]
pub struct Heaps {
    survey: Survey,
    problem: Problem,
    memory: Memory,
    /// Where each body that touches anything ends the flight. The velocity here is only what its
    /// contacts add to that of free flight.
    ends: Vec<(usize, Solid)>,
    contacts: Vec<Contact>,
}

impl Heaps {
    // ANCHOR: settle
    /// Finds the heaps, and where their bodies go.
    pub fn settle(&mut self, trial: &Trial, neighbours: &mut Neighbours) {
        let (paths, h) = (trial.paths, trial.paths.duration);
        self.ends.clear();
        self.contacts.clear();
        self.survey.begin(trial);
        for round in 1..=ROUNDS {
            if !self.survey.find(trial, neighbours) {
                return self.memory.clear();
            }
            self.problem.pose(trial, &self.survey);
            self.memory.recall(trial.bodies, &self.survey.points, &mut self.problem.solver, h);
            self.problem.stop_closing(paths, &self.survey);
            self.memory.keep(&self.survey.points, &self.problem.solver.rows, h);
            if round == ROUNDS || !self.survey.allow_for(trial, &self.problem.solver.movers, neighbours) {
                break;
            }
        }
        let moves = self.moves(paths);
        let gaps = self.gaps_after(&moves, h);
        self.problem.bounce(paths, &self.survey, &gaps);
        self.take_outcome(paths);
        self.problem.part(paths, &self.survey, &gaps);
        for (index, end) in &mut self.ends {
            let ([shift, turn], parting) = (moves[*index], &self.problem.solver.movers[*index]);
            end.position += shift + parting.velocity;
            end.turn(turn + parting.spin);
        }
    }
    // ANCHOR_END: settle

    pub fn is_empty(&self) -> bool {
        self.survey.points.is_empty()
    }

    /// Whether a pair has been dealt with here. One with a fixed body only has while its body is
    /// `on_course`, so that nothing is knocked through a wall.
    pub fn has(&self, pair @ [a, b]: [usize; 2], on_course: bool) -> bool {
        let members = &self.survey.members;
        let has_point = || self.survey.anchors.binary_search(&pair).is_ok();
        members.get(a) == Some(&true) && members.get(b).copied().unwrap_or_else(|| on_course && has_point())
    }

    /// Gives the bodies of the heaps their paths, in place of those of free flight.
    pub fn reroute(&self, bodies: &[Body], paths: &mut Paths) {
        let (Survey { anchors, heads, .. }, h) = (&self.survey, paths.duration);
        let mut floats = vec![true; heads.len()];
        anchors.iter().for_each(|[body, _]| floats[heads[*body]] = false);
        let mut floating = Vec::new();
        for &(index, mut end) in &self.ends {
            end.velocity += paths.of(index).motion_at(h).0;
            if floats[heads[index]] { floating.push((index, end)) } else { paths.reroute(index, &end) }
        }
        floating.sort_by_key(|(index, _)| heads[*index]);
        for heap in floating.chunk_by_mut(|(a, _), (b, _)| heads[*a] == heads[*b]) {
            spin::keep(bodies, |index| paths.of(index).at(h), heap);
            heap.iter().for_each(|(index, end)| paths.reroute(*index, end));
        }
    }

    /// Moves what has passed through each point into `contacts`.
    pub fn record(&mut self, contacts: &mut Vec<Contact>) {
        match contacts.is_empty() {
            true => std::mem::swap(contacts, &mut self.contacts),
            false => contacts.append(&mut self.contacts),
        }
    }

    /// How far each mover shifts and turns during the flight.
    fn moves(&self, paths: &Paths) -> Vec<[Vec3; 2]> {
        let (h, movers) = (paths.duration, &self.problem.solver.movers);
        let mut is_hit = vec![false; movers.len()];
        for ((point, row), arrival) in
            self.survey.points.iter().zip(&self.problem.solver.rows).zip(&self.problem.arrivals)
        {
            if row.normal_impulse > 0.0
                && (arrival.closing * h).abs().max(point.touch.gap) > TOUCHING * point.size
            {
                (is_hit[row.movers[0]], is_hit[row.movers[1]]) = (true, true);
            }
        }
        let of_body = |((start, mover), is_hit): ((&Solid, &Mover), bool)| match is_hit {
            true => [mover.velocity * h, mover.spin * h],
            false => [(start.velocity + mover.velocity) * (h / 2.0), (start.spin + mover.spin) * (h / 2.0)],
        };
        paths.starts().iter().zip(movers).zip(is_hit).map(of_body).chain([Default::default()]).collect()
    }

    /// What those moves leave of each gap.
    fn gaps_after(&self, moves: &[[Vec3; 2]], h: f64) -> Vec<f64> {
        let after = |(point, row): (&Point, &Row)| {
            let of =
                |side: usize| moves[row.movers[side]][0] + moves[row.movers[side]][1].cross(&row.arms[side]);
            point.touch.gap + (of(1) - of(0) + row.rim_velocity * h).dot(&row.normal)
        };
        self.survey.points.iter().zip(&self.problem.solver.rows).map(after).collect()
    }

    /// Notes the contacts, and the new velocities of the bodies that touch anything.
    fn take_outcome(&mut self, paths: &Paths) {
        let mut is_touched = vec![false; self.problem.solver.movers.len()];
        for ((&Point { pair, touch, .. }, row), arrival) in
            self.survey.points.iter().zip(&self.problem.solver.rows).zip(&self.problem.arrivals)
        {
            if row.normal_impulse > 0.0 || touch.gap <= 0.0 {
                row.movers.into_iter().for_each(|mover| is_touched[mover] = true);
                let is_first = self.contacts.last().is_none_or(|last| last.between != pair);
                self.contacts.push(Contact {
                    between: pair,
                    point: touch.point,
                    normal: touch.normal,
                    depth: (-touch.gap).max(0.0),
                    normal_impulse: row.normal * row.normal_impulse,
                    friction_impulse: row.friction_impulse,
                    impacts: u64::from(is_first && arrival.is_blow && row.normal_impulse > 0.0),
                });
            }
        }
        for (index, (start, mover)) in paths.starts().iter().zip(&self.problem.solver.movers).enumerate() {
            if is_touched[index] {
                let velocity = mover.velocity - self.problem.free_velocities[index];
                self.ends.push((index, Solid { velocity, spin: mover.spin, ..*start }));
            }
        }
    }
}
