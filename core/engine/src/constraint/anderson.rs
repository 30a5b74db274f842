//! Anderson's acceleration of a fixed-point iteration x ← g(x) (D. Anderson, *J. ACM* 12, 547, 1965).
//!
//! Plain iteration creeps where the slope of g is near 1, and swings ever wider where it is below −1.
//! The last few iterations show what g does along the directions that they have tried. So the next x
//! is the mixture of their results whose miss g(x) − x would be least if g were linear.

use forcelab_sdk::Vector;

/// How many earlier iterations are mixed.
const DEPTH: usize = 4;

#[derive(Default)]
pub struct Anderson {
    /// The miss and the result of each earlier iteration, the latest last.
    history: Vec<(Vector, Vector)>,
}

impl Anderson {
    /// The next x, given the last one and its result g(x).
    pub fn next(&mut self, x: &Vector, result: Vector) -> Vector {
        let miss = &result - x;
        let (mut left, mut next) = (miss.clone(), result.clone());
        // Least squares, by making the changes of the miss perpendicular to each other (Gram–Schmidt).
        let mut basis: Vec<(Vector, Vector)> = Vec::new();
        for (old_miss, old_result) in self.history.iter().rev() {
            let (mut change, mut effect) = (&miss - old_miss, &result - old_result);
            let whole = change.norm();
            for (direction, its_effect) in &basis {
                let overlap = change.dot(direction);
                change.axpy(-overlap, direction, 1.0);
                effect.axpy(-overlap, its_effect, 1.0);
            }
            let size = change.norm();
            if size > 0.01 * whole {
                let (direction, effect) = basis.push_mut((change / size, effect / size));
                let amount = left.dot(direction);
                left.axpy(-amount, direction, 1.0);
                next.axpy(-amount, effect, 1.0);
            }
        }
        // Where the slope is over 1, the linear picture points back to an answer that cannot be reached.
        if (&next - x).dot(&miss) <= 0.0 {
            self.history.clear();
            next = &result + &miss;
        }
        self.history.drain(..self.history.len().saturating_sub(DEPTH - 1));
        self.history.push((miss, result));
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn linear_map_that_plain_iteration_would_leave_is_solved() {
        // Its fixed point is (1, 2).
        let map = |x: &Vector| Vector::from_column_slice(&[4.0 - 2.0 * x[0] - 0.5 * x[1], 0.2 + 0.9 * x[1]]);
        let mut anderson = Anderson::default();
        let x = (0..15).fold(Vector::zeros(2), |x, _| anderson.next(&x, map(&x)));
        assert!((x[0] - 1.0).abs() + (x[1] - 2.0).abs() < 1e-9, "{x}");
    }
}
