//! Which method solves a problem.

use super::{Accuracy, Problem, gauss_seidel, newton};

/// An island that is too large to factorise gets this many iterations of Gauss–Seidel.
const MOST_ITERATIONS: usize = 200;

// ANCHOR: solve
/// Improves the impulses until no row is out by more than the `accuracy` allows, or until no method
/// gets further. Returns how far the worst row is still out.
pub fn solve(problem: &mut Problem, accuracy: Accuracy) -> f64 {
    let tolerance = accuracy.aim;
    // The warm start of an island at rest is its answer.
    let mut residual = problem.residual();
    if residual > tolerance && !has_loop(problem) {
        // Gauss–Seidel is the cheaper method for as long as each iteration halves the change.
        let (mut last, mut change) = (f64::INFINITY, gauss_seidel::iterate(problem));
        while change > tolerance && change < last / 2.0 {
            (last, change) = (change, gauss_seidel::iterate(problem));
        }
        residual = problem.residual();
    }
    if residual <= tolerance {
        return residual;
    }
    newton::solve(problem, accuracy).unwrap_or_else(|| {
        // Some four iterations cost as much as a factorisation of a smaller island, body for body.
        problem.factorisations +=
            (0..MOST_ITERATIONS).take_while(|_| gauss_seidel::iterate(problem) > tolerance).count() / 4;
        problem.residual()
    })
}
// ANCHOR_END: solve

/// Whether a load can reach the ground by two ways. Rigid bodies then leave open how it is shared,
/// and Gauss–Seidel would give most to whichever row came first.
fn has_loop(problem: &Problem) -> bool {
    let fixed = problem.moving();
    let is_grounded = problem.rows.iter().any(|row| row.bodies.contains(&fixed));
    problem.connections >= fixed + usize::from(is_grounded)
}
