//! Parts bodies that overlap.

use forcelab_sdk::{Body, Vec3};

use super::solver::{CLOSE, Solver};
use crate::geometry::{Solid, TOUCHING, pair_size, patch};
use crate::joints::Rigging;

/// This much overlap is left alone, so that a pile can be still. A [stack](super::stacks) of boxes
/// bends by overlapping a little, and would be set rocking if that were undone at every step.
#[inline]
pub fn allowed(a: &Solid, b: &Solid) -> f64 {
    TOUCHING * pair_size(a, b) * if a.is_box() || b.is_box() { 1.0 } else { 0.1 }
}

/// Moves overlapping bodies apart, the lighter one further. Velocities stay as they are, so
/// nothing is flung.
///
/// It is the contact problem over again, with displacements in the place of velocities.
pub fn part(bodies: &[Body], pairs: &[[usize; 2]], rigging: &Rigging, moving: &mut [Solid]) {
    let mut near = Vec::new();
    for &pair in pairs {
        let solids = pair.map(|index| Solid::of(bodies, moving, index));
        let size = pair_size(&solids[0], &solids[1]);
        for touch in patch(&solids[0], &solids[1], TOUCHING * size) {
            near.push((pair, solids, touch, -touch.gap - allowed(&solids[0], &solids[1])));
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
        let row = solver.add(*pair, solids.each_ref(), touch, 0.0);
        (row.target, row.rim_velocity) = (touch.normal * *excess, Vec3::zeros());
    }
    solver.link_all(rigging, moving);
    solver.solve(CLOSE);
    for (solid, mover) in moving.iter_mut().zip(&solver.movers) {
        *solid = solid.displaced(mover.velocity, mover.spin);
    }
}
