//! Projected Gauss–Seidel, also called *sequential impulses* (E. Catto, "Iterative Dynamics with
//! Temporal Coherence", 2005).
//!
//! One row alone is easy to solve. Rows that share a body disturb each other, so we solve them in
//! turn, and iterate. An iteration passes a load on by about one body and gives part of it back, so a
//! stack of n bodies needs some n² iterations, and a heavy body on a light one needs about as many
//! as the ratio of their masses.

use super::Problem;

// ANCHOR: iterate
/// Solves each row once. Returns the largest change, as a speed.
pub fn iterate(Problem { bodies, rows, frictions, .. }: &mut Problem) -> f64 {
    let (mut frictions, mut largest) = (frictions.iter_mut().peekable(), 0.0_f64);
    for index in 0..rows.len() {
        let row = &mut rows[index];
        let wanted = row.wanted_impulse(bodies);
        largest = largest.max((wanted - row.impulse).abs() / row.effective_mass);
        row.set_impulse(bodies, wanted);

        // A patch's friction comes right after its normal rows, because they set its limit.
        if let Some(friction) = frictions.next_if(|friction| friction.normals.end == index + 1) {
            let pressure = friction.pressure(rows);
            let wanted = friction.wanted_impulse(bodies, &pressure);
            largest = largest.max((wanted - friction.impulse).norm() / friction.effective_mass(&pressure));
            friction.set_impulse(bodies, &pressure, wanted);
        }
    }
    largest
}
// ANCHOR_END: iterate
