//! Joints as rows beside those of contacts.

use super::Linkages;
use super::link::Link;
use crate::constraint::Problem;
use crate::constraint::row::{Row, Spatial};
use crate::geometry::Solid;

/// One link's part in a problem. It refers to the bodies as the step does.
#[derive(Clone, Copy, Debug)]
pub struct JointRow {
    /// The link's linkage, and its place among that linkage's links.
    pub place: (usize, usize),
    pub pair: [usize; 2],
    pub jacobian: [Spatial; 2],
    pub is_one_sided: bool,
    /// C, Ċ and J̇·v, where the row was made.
    pub gap: f64,
    pub opening: f64,
    pub curvature: f64,
    /// As [`Link::drive`]. The solver takes fixed bodies to be still, so its J·v leaves this out.
    pub drive: f64,
    pub bias: f64,
    pub impulse: f64,
}

impl JointRow {
    /// A row with no impulse yet that asks for Ċ = 0, for a link whose bodies are at `ends` at a given `time`.
    #[inline]
    pub fn new(place: (usize, usize), link: &Link, ends: [&Solid; 2], time: f64) -> JointRow {
        let measure = link.measure(ends, time);
        let drive = link.drive(&measure, ends);
        JointRow {
            place,
            pair: link.between,
            jacobian: measure.jacobian,
            is_one_sided: link.is_one_sided(),
            gap: measure.gap,
            opening: measure.rate(ends),
            curvature: measure.curvature,
            drive,
            bias: -drive,
            impulse: 0.0,
        }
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
        let lower_bound = if self.is_one_sided { 0.0 } else { f64::NEG_INFINITY };
        problem.connections += 1;
        problem.rows.push(Row { bias: self.bias, impulse: self.impulse, lower_bound, ..row });
    }
}
