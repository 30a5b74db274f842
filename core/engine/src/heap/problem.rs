//! The solver's problem for all the heaps, and the three things that it is solved for: to stop
//! gaps closing, to bounce, and to part what overlaps. Each takes up only the heaps that need it,
//! so those at rest cost little.

use forcelab_sdk::Vec3;

use super::Trial;
use super::survey::{Point, Survey};
use crate::contact::batches::Batches;
use crate::contact::solver::{CLOSE, Row, Solver};
use crate::contact::{overlap, stacks};
use crate::geometry::{Solid, TOUCHING};
use crate::lanes::Arch;
use crate::path::Paths;

/// How many turns go to bouncing, and to parting what overlaps. The next step goes on with both.
const FEW_TURNS: usize = 6;

/// A point sticks while it slides slower than this fraction of the speed that the forces give in
/// one flight.
const CREEPING: f64 = 0.05;

/// A body is still below this fraction of that speed.
const STILL: f64 = 2e-6;

/// A box of a size L is falling over when ω²·L is this fraction of the acceleration.
const TOPPLING: f64 = 0.01;

#[derive(Default)]
pub struct Problem {
    /// It has a row for each of the survey's points.
    pub solver: Solver,
    pub arrivals: Vec<Arrival>,
    /// For each moving body, the velocity with which it would end the flight if it touched nothing.
    pub free_velocities: Vec<Vec3>,
    /// For each moving body, the speed that the forces give it during the flight.
    kicks: Vec<f64>,
    batches: Batches,
    /// The rows that are in the batches.
    arranged: Vec<usize>,
}

/// How a point began the flight.
pub struct Arrival {
    pub closing: f64,
    /// Whether that is fast enough to make an impact.
    pub is_blow: bool,
}

impl Problem {
    /// Starts from the velocities of free flight, with no impulses.
    pub fn pose(&mut self, &Trial { bodies, paths, support, .. }: &Trial, survey: &Survey) {
        let (h, solver) = (paths.duration, &mut self.solver);
        solver.reset(bodies, paths.starts());
        self.kicks.clear();
        self.free_velocities.clear();
        for (index, (mover, old)) in solver.movers.iter_mut().zip(support).enumerate() {
            (mover.velocity, mover.spin) = paths.of(index).motion_at(h);
            mover.push(-old.force * h, -old.torque * h);
            self.free_velocities.push(mover.velocity);
            self.kicks.push((mover.velocity - paths.starts()[index].velocity).norm());
        }

        self.arrivals.clear();
        self.arranged.clear();
        for Point { pair, touch, size, material } in &survey.points {
            let solids @ [a, b] = [paths.of(pair[0]).start, paths.of(pair[1]).start];
            let relative = touch.relative_velocity(a, b);
            let (closing, kick) = (-relative.dot(&touch.normal), self.kicks[pair[0]]);
            let sticks = (relative + touch.normal * closing).norm_squared() <= (CREEPING * kick).powi(2);
            let friction = if sticks { material.static_friction } else { material.friction };
            // A constant force that closed more than a third of a gap would overshoot.
            let flights = if touch.gap > TOUCHING * size { 1.0 } else { 3.0 };
            solver.add(*pair, solids, touch, friction).target =
                touch.normal * (-touch.gap.max(0.0) / (flights * h));
            self.arrivals.push(Arrival { closing, is_blow: (closing - 2.0 * kick) * h > TOUCHING * size });
        }
    }

    /// Solves for the velocities with which no gap closes by more than it has. A heap that its
    /// first guess holds still is left at that.
    pub fn stop_closing(&mut self, paths: &Paths, survey: &Survey) {
        let kick = self.kicks.iter().copied().fold(0.0, f64::max);
        let mut is_astir = vec![false; paths.moving()];
        for (Point { pair, size, .. }, row) in survey.points.iter().zip(&self.solver.rows) {
            let moves = |side: usize| {
                let mover = &self.solver.movers[row.movers[side]];
                mover.velocity.norm_squared() + mover.spin.norm_squared() * size * size
                    > (STILL * kick).powi(2)
            };
            let is_astir = &mut is_astir[survey.heads[pair[0]]];
            *is_astir = *is_astir || moves(0) || moves(1) || row.rim_velocity != Vec3::zeros();
        }
        // Fewer turns than for lasting contact will do at first, because a stack goes on to get more.
        let mut turns = self.solver.turns(CLOSE) * 2 / 3;
        // The more turns a stack has had, the more of its weight shows.
        while is_astir.contains(&true) {
            self.solve(paths, survey, &is_astir, turns);
            if !paths.starts().iter().any(Solid::is_box) {
                break;
            }
            let (needs, had) = (self.turns_to_stand(paths, survey, kick), turns);
            for (is_astir, need) in is_astir.iter_mut().zip(needs) {
                *is_astir &= stacks::is_worth_more(had, need);
                turns = turns.max(if *is_astir { need } else { 0 });
            }
        }
    }

    /// The turns that each heap needs, at the index of its head. One that is being hit, or is
    /// already falling over, needs none.
    fn turns_to_stand(&self, paths: &Paths, survey: &Survey, kick: f64) -> Vec<usize> {
        let (h, mut first) = (paths.duration, 0);
        let mut needs = vec![Some(0); paths.moving()];
        for points in survey.points.chunk_by(|a, b| a.pair == b.pair) {
            let (Point { pair: [body, _], size, .. }, own) = (points[0], first..first + points.len());
            let (need, solid) = (&mut needs[survey.heads[body]], &paths.starts()[body]);
            first = own.end;
            if !solid.is_box() {
                continue;
            }
            let is_hit = self.arrivals[own.clone()].iter().any(|arrival| arrival.is_blow);
            let stands = !is_hit && solid.spin.norm_squared() * size * h <= TOPPLING * kick;
            let turns = stacks::turns_for(&self.solver.rows[own], &self.solver.movers, kick, kick * h / size);
            *need = need.filter(|_| stands).map(|need| need.max(turns));
        }
        needs.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// A point that has landed leaves at e times the speed at which it came, as the flight ends.
    /// `gaps` are those of that moment.
    pub fn bounce(&mut self, paths: &Paths, survey: &Survey, gaps: &[f64]) {
        if !self.arrivals.iter().any(|arrival| arrival.is_blow) {
            return;
        }
        let mut bounces = vec![false; paths.moving()];
        for (((row, point), arrival), gap) in
            self.solver.rows.iter_mut().zip(&survey.points).zip(&self.arrivals).zip(gaps)
        {
            let has_landed = arrival.is_blow && row.normal_impulse > 0.0;
            let rebound = if has_landed { arrival.closing * point.material.restitution } else { 0.0 };
            row.target = row.normal * (rebound - gap.max(0.0) / paths.duration);
            bounces[survey.heads[point.pair[0]]] |= rebound > 0.0;
        }
        self.solve(paths, survey, &bounces, FEW_TURNS);
    }

    /// Leaves in each mover the shift and turn that take it out of the others, as
    /// [`overlap`] does.
    pub fn part(&mut self, paths: &Paths, survey: &Survey, gaps: &[f64]) {
        let excess = |Point { pair: [a, b], .. }: &Point, gap: &f64| {
            -gap - overlap::allowed(paths.of(*a).start, paths.of(*b).start)
        };
        let mut overlaps = vec![false; paths.moving()];
        for (point, gap) in survey.points.iter().zip(gaps) {
            let least = TOUCHING * point.size;
            overlaps[survey.heads[point.pair[0]]] |= -gap > least && excess(point, gap) > least;
        }
        self.solver.movers.iter_mut().for_each(|mover| (mover.velocity, mover.spin) = Default::default());
        if !overlaps.contains(&true) {
            return;
        }
        for ((row, point), gap) in self.solver.rows.iter_mut().zip(&survey.points).zip(gaps) {
            (row.target, row.rim_velocity, row.friction) =
                (row.normal * excess(point, gap), Vec3::zeros(), 0.0);
            (row.normal_impulse, row.friction_impulse) = (0.0, Vec3::zeros());
        }
        self.solve(paths, survey, &overlaps, FEW_TURNS);
    }

    /// Solves the heaps whose heads are `wanted`.
    fn solve(&mut self, paths: &Paths, survey: &Survey, wanted: &[bool], turns: usize) {
        if !wanted.contains(&true) {
            return;
        }
        let is_wanted = |(_, row): &(usize, &Row)| wanted[survey.heads[row.movers[0]]];
        let chosen: Vec<_> =
            self.solver.rows.iter().enumerate().filter(is_wanted).map(|(index, _)| index).collect();
        if chosen != self.arranged {
            let has_boxes =
                paths.starts().iter().zip(&survey.heads).any(|(solid, head)| wanted[*head] && solid.is_box());
            self.batches.arrange(&self.solver, &chosen, has_boxes);
            self.arranged = chosen;
        }
        self.batches.solve(&mut self.solver, turns, CLOSE.tolerance, Arch::new());
    }
}
