//! Joints as rows beside those of contacts.

use super::Linkages;
use super::linkage::Link;
use crate::constraint::Problem;
use crate::constraint::row::{Row, Spatial};
use crate::geometry::Solid;

/// One joint's part in a problem. It refers to the bodies as the step does.
#[derive(Clone, Copy, Debug)]
pub struct JointRow {
    /// The joint's linkage, and its place among that linkage's links.
    pub place: (usize, usize),
    pub pair: [usize; 2],
    pub jacobian: [Spatial; 2],
    pub is_rope: bool,
    pub bias: f64,
    pub impulse: f64,
}

impl JointRow {
    /// A row with no bias and no impulse yet, for a link whose bodies are at `ends`.
    pub fn new(place: (usize, usize), link: &Link, ends: [&Solid; 2]) -> JointRow {
        let (pair, jacobian) = (link.distance.joint.between, link.distance.jacobian(ends));
        JointRow { place, pair, jacobian, is_rope: link.is_rope(), bias: 0.0, impulse: 0.0 }
    }

    pub fn link<'a>(&self, linkages: &'a Linkages) -> &'a Link {
        &linkages.all[self.place.0].links[self.place.1]
    }

    /// An end that moves, since the moving bodies come first.
    pub fn moving_end(&self) -> usize {
        self.pair[0].min(self.pair[1])
    }

    /// J·v, given the velocity of each body.
    pub fn rate(&self, velocity: impl Fn(usize) -> Spatial) -> f64 {
        (0..2).map(|end| self.jacobian[end].dot(&velocity(self.pair[end]))).sum()
    }

    /// Adds the row to a problem for the `members`, whose velocities include its impulse already.
    pub fn pose(&self, members: &[usize], problem: &mut Problem) {
        let row = Row::new(&problem.bodies, Problem::places(members, self.pair), self.jacobian);
        let lower_bound = if self.is_rope { 0.0 } else { f64::NEG_INFINITY };
        problem.connections += 1;
        problem.rows.push(Row { bias: self.bias, impulse: self.impulse, lower_bound, ..row });
    }
}
