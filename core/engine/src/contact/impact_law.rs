//! What the bodies of one island do in one round of an [impact](super::impact).

use crate::constraint::row::Row;
use crate::constraint::{self, Accuracy, Problem};

/// An impact is solved to this fraction of its speed. Any error is energy that is made or lost.
const TOLERANCE: f64 = 1e-14;

/// A point that closes at under this fraction of the impact's speed is taken not to close.
pub const NEGLIGIBLE: f64 = 1e-11;

/// What became of the kinetic energy in one round, in J.
pub struct Outcome {
    /// How much was gone when compression ended.
    absorbed: f64,
    /// How much of that was not given back.
    pub lost: f64,
}

impl Outcome {
    /// The fraction that was given back. It is exactly 1 if only rounding was lost.
    pub fn retained(&self) -> f64 {
        if self.lost > 1e2 * NEGLIGIBLE * self.absorbed {
            (1.0 - self.lost / self.absorbed).max(0.0)
        } else {
            1.0
        }
    }
}

// ANCHOR: law
/// The law of impact. The problem has no impulses yet, and its first rows have these `restitutions`.
///
/// An impact has two halves (Poisson). *Compression* ends when the approach has stopped, and takes a
/// normal impulse P. *Expansion* then gives e·P more. Friction acts through both. For spheres this is
/// Newton's rule, that they part at e times the speed at which they met.
///
/// Off-centre and with friction, either rule can create energy (Kane's example). Compression never
/// does, so the expansion is then stopped at the point where it has given back all that was absorbed.
pub fn collide(problem: &mut Problem, restitutions: &[f64]) -> Outcome {
    let (before, speed) = (rates(problem), problem.residual());
    let fastest = problem.bodies.iter().map(|body| body.velocity.linear.amax()).fold(0.0, f64::max);
    // Friction takes energy anyway.
    let tolerance = speed * if problem.frictions.is_empty() { TOLERANCE } else { 0.1 * NEGLIGIBLE }
        + 8.0 * f64::EPSILON * fastest;
    constraint::solve(problem, Accuracy::new(speed, tolerance));
    let absorbed = -energy_gain(problem, &before);
    if absorbed > 0.0 && restitutions.iter().any(|restitution| *restitution > 0.0) {
        let compressed = problem.clone();
        let Problem { bodies, rows, .. } = problem;
        for (index, row) in rows.iter_mut().enumerate().filter(|(_, row)| row.lower_bound == 0.0) {
            row.lower_bound = row.impulse * (1.0 + restitutions.get(index).unwrap_or(&0.0));
            row.set_impulse(bodies, row.lower_bound);
        }
        constraint::solve(problem, Accuracy::new(speed, tolerance));
        if energy_gain(problem, &before) > 1e2 * TOLERANCE * absorbed {
            stop_expansion(problem, &compressed, absorbed);
        }
    }
    Outcome { absorbed, lost: -energy_gain(problem, &before) }
}
// ANCHOR_END: law

fn all_rows(problem: &Problem) -> impl Iterator<Item = &Row> {
    problem.rows.iter().chain(problem.frictions.iter().flat_map(|friction| &friction.rows))
}

fn rates(problem: &Problem) -> Vec<f64> {
    all_rows(problem).map(|row| row.rate(&problem.bodies) - row.bias).collect()
}

/// The work of an impulse is the impulse times the mean of the rates `before` and after it.
fn energy_gain(problem: &Problem, before: &[f64]) -> f64 {
    let work =
        |(row, before): (&Row, &f64)| row.impulse * (before + row.rate(&problem.bodies) - row.bias) / 2.0;
    all_rows(problem).zip(before).map(work).sum()
}

/// Takes back the part of an expansion that gives more energy than was `absorbed`. After a fraction α
/// of the expansion's impulses, the energy has grown by b·α + a·α².
fn stop_expansion(problem: &mut Problem, compressed: &Problem, absorbed: f64) {
    let (mut b, mut a) = (0.0, 0.0);
    for ((row, first), (then, now)) in
        all_rows(problem).zip(all_rows(compressed)).zip(rates(compressed).into_iter().zip(rates(problem)))
    {
        b += (row.impulse - first.impulse) * then;
        a += (row.impulse - first.impulse) * (now - then) / 2.0;
    }
    let fraction = (2.0 * absorbed / (b + (b * b + 4.0 * a * absorbed).sqrt())).clamp(0.0, 1.0);
    let Problem { bodies, rows, frictions, .. } = problem;
    let mut take_back = |row: &mut Row, first: &Row| {
        row.set_impulse(bodies, first.impulse + fraction * (row.impulse - first.impulse))
    };
    rows.iter_mut().zip(&compressed.rows).for_each(|(row, first)| take_back(row, first));
    for (friction, first) in frictions.iter_mut().zip(&compressed.frictions) {
        friction.rows.iter_mut().zip(&first.rows).for_each(|(row, first)| take_back(row, first));
        friction.impulse = first.impulse.lerp(&friction.impulse, fraction);
    }
}
