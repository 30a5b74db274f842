//! Parts bodies that overlap.

use forcelab_sdk::{Body, Vec3};

use super::TOUCHING;
use super::solver::{CLOSE, Solver};
use crate::geometry::{Neighbours, Solid, pair_size, touches};
use crate::joints::Rigging;

/// This much overlap, as a fraction of size, is left alone, so that a pile can be still.
const ALLOWED: f64 = TOUCHING / 10.0;

/// Moves overlapping bodies apart, the lighter one further. Velocities stay as they are, so
/// nothing is flung.
///
/// It is the contact problem over again, with displacements in the place of velocities.
pub fn part(bodies: &[Body], neighbours: &Neighbours, rigging: &Rigging, moving: &mut [Solid]) {
    let mut near = Vec::new();
    for pair in neighbours.pairs() {
        let solids = pair.map(|index| Solid::of(bodies, moving, index));
        let size = pair_size(&solids[0], &solids[1]);
        for touch in touches(&solids[0], &solids[1], TOUCHING * size) {
            near.push((pair, solids, touch, -touch.gap - ALLOWED * size));
        }
    }
    // Twice what is allowed, so that a body just moved is not moved again for a rounding error.
    if near.iter().all(|(_, _, touch, excess)| 2.0 * excess <= -touch.gap) {
        return;
    }

    let mut solver = Solver::for_all(bodies, moving);
    for mover in &mut solver.movers {
        (mover.velocity, mover.spin) = (Vec3::zeros(), Vec3::zeros());
    }
    for (pair, solids, touch, excess) in &near {
        let row = solver.add(*pair, solids, touch, 0.0);
        (row.target, row.rim_velocity) = (touch.normal * *excess, Vec3::zeros());
    }
    solver.link_all(rigging, moving);
    solver.solve(CLOSE);
    for (solid, mover) in moving.iter_mut().zip(&solver.movers) {
        *solid = solid.displaced(mover.velocity, mover.spin);
    }
}
