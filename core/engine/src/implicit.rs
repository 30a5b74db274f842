//! Solving the equations of implicit methods, in which the unknown stands on both sides.

use forcelab_sdk::{System, Vector};

/// Plain iteration is given this many rounds before Newton's method takes over.
const ROUNDS: usize = 24;

/// An answer is sound if it is known to this fraction. A steep equation cannot be solved to the last bit.
const SOUND: f64 = 1e-8;

/// Solves y = f(y) from a first guess, to the rounding error of numbers as large as `scale`. If it fails, the
/// `Err` holds the best y that was found.
///
/// Plain iteration diverges when f is steep, as under strong drag. So each move is scaled by
/// what the last two revealed of the slope (Aitken's method), which is exact for a linear f. No scaling
/// helps where f turns y sideways, as a strong magnetic field does.
pub fn fixed_point(
    mut y: Vector,
    scale: f64,
    mut f: impl FnMut(&Vector) -> Vector,
) -> Result<Vector, Vector> {
    let mut miss = f(&y) - &y;
    let (mut fraction, first_miss) = (1.0, miss.amax());
    for _ in 0..ROUNDS {
        if miss.amax() <= 4.0 * f64::EPSILON * scale.max(y.amax()) {
            return Ok(y);
        }
        y.axpy(fraction, &miss, 1.0);
        let next = f(&y) - &y;
        let change = &next - &miss;
        let better = -fraction * miss.dot(&change) / change.norm_squared();
        (fraction, miss) = (better, next);
        if !better.is_normal() {
            break;
        }
    }
    let start = if miss.amax() < first_miss { y } else { Vector::zeros(y.len()) };
    newton(start, f64::EPSILON * scale, |y| y - f(y))
}

/// Solves miss(y) = 0 by Newton's method, from a first guess. Changes of y below `blur` are lost to rounding.
/// This copes with many stiff springs at once. If it fails, the `Err` holds the best y that was found.
pub fn newton(mut y: Vector, blur: f64, mut miss: impl FnMut(&Vector) -> Vector) -> Result<Vector, Vector> {
    let (mut residual, mut doubt) = (miss(&y), f64::INFINITY);
    for _ in 0..50 {
        let blur = blur + f64::EPSILON * y.amax();
        if residual.amax() <= 1e-14 * y.amax() {
            return Ok(y);
        }
        // The slope along any direction comes from one more evaluation, so no matrix is needed.
        let nudge = (blur / f64::EPSILON.sqrt()).max(1e-12 * residual.amax());
        let (correction, is_whole) =
            solve_linear(&residual, |direction| (miss(&(&y + direction * nudge)) - &residual) / nudge);
        doubt = if is_whole { correction.amax() } else { correction.amax().max(residual.amax()) };

        // Far from the solution a whole correction can overshoot, so halve it until it helps.
        let mut tries =
            (0..12).map(|halvings| &y - &correction / f64::from(1 << halvings)).map(|y| (miss(&y), y));
        let Some(better) = tries.find(|(next, _)| next.norm() < residual.norm()) else { break };
        (residual, y) = better;
        if correction.amax() <= blur {
            break;
        }
    }
    if doubt <= SOUND * y.amax() + 100.0 * blur { Ok(y) } else { Err(y) }
}

/// The solution of a step's equation. If there is none the user is warned, and the best that was found must do.
pub fn or_warn(solution: Result<Vector, Vector>, system: &mut System) -> Vector {
    solution.unwrap_or_else(|best| {
        system.note_unsolved();
        best
    })
}

/// Solves M·y = b roughly, knowing only what M does to a unit vector. Each round moves along
/// what is still missing, in a way that spoils no earlier round (generalised conjugate residuals).
/// It also says whether it has accounted for most of b.
fn solve_linear(b: &Vector, mut apply: impl FnMut(&Vector) -> Vector) -> (Vector, bool) {
    let (mut y, mut missing) = (Vector::zeros(b.len()), b.clone());
    let mut earlier: Vec<(Vector, Vector)> = Vec::new();
    while earlier.len() < b.len().min(200) && missing.norm() > 1e-6 * b.norm() {
        let mut direction = missing.normalize();
        let mut effect = apply(&direction);
        for (old_direction, old_effect) in &earlier {
            let overlap = effect.dot(old_effect);
            direction.axpy(-overlap, old_direction, 1.0);
            effect.axpy(-overlap, old_effect, 1.0);
        }
        let size = effect.norm();
        if !size.is_normal() {
            break;
        }
        (direction, effect) = (direction / size, effect / size);
        let amount = missing.dot(&effect);
        y.axpy(amount, &direction, 1.0);
        missing.axpy(-amount, &effect, 1.0);
        earlier.push((direction, effect));
    }
    (y, missing.norm() < b.norm() / 2.0)
}
