//! The law of impact: what two bodies do at the instant that they meet.

use forcelab_sdk::PairMaterial;

use super::solver::{Effort, Solver};

// ANCHOR: resolve
/// Resolves an impact. The solver holds the pair's points, with no impulse yet.
///
/// An impact has two halves (Poisson). *Compression* ends when the approach has stopped, and
/// takes a normal impulse P. *Expansion* then gives e·P more. Friction acts through both. For
/// spheres this is Newton's rule, that they part at e times the speed at which they met.
///
/// Off-centre and with friction, either rule can create energy (Kane's example). So the result
/// is checked, and if it would, the whole impulse of compression is given again instead, times
/// e. That cannot: along a fixed direction of impulse the kinetic energy is a parabola, whose
/// lowest point is at P or beyond, so it is back at its starting value no sooner than 2·P.
///
/// Returns the fraction of the energy of compression that was lost.
pub fn resolve(solver: &mut Solver, material: &PairMaterial, effort: Effort) -> f64 {
    let before: Vec<_> = solver.rows.iter().map(|row| row.relative_velocity(&solver.movers)).collect();
    // The work of an impulse is the impulse times the mean velocity of its point.
    let energy_gain = |solver: &Solver| -> f64 {
        let rows = solver.rows.iter().zip(&before);
        rows.map(|(row, before)| row.impulse().dot(&(before + row.relative_velocity(&solver.movers))) / 2.0)
            .sum()
    };

    solver.solve(effort);
    let absorbed = -energy_gain(solver);
    if material.restitution == 0.0 || absorbed <= 0.0 {
        return 1.0;
    }

    let (compression, links) = (solver.rows.clone(), solver.links.clone());
    let factor = 1.0 + material.restitution;
    for (index, row) in compression.iter().enumerate() {
        solver.rows[index].least = factor * row.normal_impulse;
    }
    solver.solve(effort);

    if energy_gain(solver) > 1e-12 * absorbed {
        for (index, row) in compression.iter().enumerate() {
            solver.set_impulse(index, factor * row.normal_impulse, factor * row.friction_impulse);
        }
        for (link, first) in solver.links.iter_mut().zip(links) {
            link.pull(&mut solver.movers, factor * first.impulse - link.impulse);
        }
    }
    -energy_gain(solver) / absorbed
}
// ANCHOR_END: resolve
