//! Everything that takes part in one impact: the pair, and all that is joined to it, because a
//! blow to a jointed body is felt through its joints at once.

use forcelab_sdk::{Body, Joint};

use super::solver::{Mover, Solver};
use crate::geometry::{Solid, Touch};
use crate::joints::{Rigging, Tie};
use crate::path::Paths;

pub struct Blow {
    /// Its movers are the bodies below, in their order.
    pub solver: Solver,
    /// The pair and then the others, each with its state before the blow.
    bodies: Vec<(usize, Solid)>,
    ties: Vec<Tie>,
}

impl Blow {
    /// Sets up the blow of a pair at `time`, with no points yet.
    pub fn new(bodies: &[Body], paths: &Paths, rigging: &Rigging, pair: [usize; 2], time: f64) -> Blow {
        let position = |body: usize| paths.of(body).position_at(time);
        let mut involved = pair.to_vec();
        let ties = rigging.reached_from(&mut involved, position);
        let states: Vec<_> = involved.iter().map(|&body| (body, paths.of(body).at(time))).collect();

        let movers = states.iter().map(|(body, state)| Mover::new(&bodies[*body], state)).collect();
        let mut solver = Solver { movers, ..Solver::default() };
        for tie in &ties {
            let ends = tie.joint.between.map(|end| involved.iter().take_while(|&&body| body != end).count());
            solver.link(ends, tie.directions(position), tie.joint.can_slacken());
        }
        Blow { solver, bodies: states, ties }
    }

    /// The pair, before the blow.
    pub fn pair(&self) -> [Solid; 2] {
        [self.bodies[0].1, self.bodies[1].1]
    }

    pub fn add(&mut self, touch: &Touch, friction: f64) {
        self.solver.add([0, 1], [&self.bodies[0].1, &self.bodies[1].1], touch, friction);
    }

    /// Adds what the joints passed on to their impulses.
    pub fn credit(&self, joints: &mut [Joint]) {
        for (tie, link) in self.ties.iter().zip(&self.solver.links) {
            (0..2).for_each(|end| joints[tie.index].impulses[end] += link.directions[end] * link.impulse);
        }
    }

    /// Each body with its state after the blow.
    pub fn outcome(&self) -> impl Iterator<Item = (usize, Solid)> {
        let after = |(&(body, state), mover): (&(usize, Solid), &Mover)| {
            (body, Solid { velocity: mover.velocity, spin: mover.spin, ..state })
        };
        self.bodies.iter().zip(&self.solver.movers).map(after)
    }
}
