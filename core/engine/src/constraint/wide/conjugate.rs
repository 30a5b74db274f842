//! Makes Gauss–Seidel converge faster.
//!
//! In a deep pile each iteration moves the impulses much the same way as the last. So we go on in
//! that way, by the fraction β of the last stride:
//!
//! ```text
//! β = (this iteration's change)² / (the last iteration's change)²,   or 0 if that is over 1
//! ```
//!
//! This is the method of conjugate gradients, with which a stack of n bodies takes some n iterations
//! instead of n² (M. Silcowitz-Hansen, S. Niebe and K. Erleben, *The Visual Computer* 26, 893, 2010).

/// What is remembered from one iteration to the next.
#[derive(Default)]
pub struct Conjugate {
    /// Each number as the last iteration began, and its stride from the iteration before.
    past: Vec<f64>,
    strides: Vec<f64>,
    last_change: f64,
}

impl Conjugate {
    /// Starts from these `numbers`: all the impulses, and the velocities, which follow from them.
    pub fn begin(&mut self, numbers: &[&mut [f64]]) {
        self.past.clear();
        numbers.iter().for_each(|list| self.past.extend_from_slice(list));
        self.strides.clear();
        self.strides.resize(self.past.len(), 0.0);
        self.last_change = 0.0;
    }

    /// Carries the numbers on after an iteration, whose squared changes add up to `change`. Only
    /// another iteration brings the impulses back within their bounds.
    #[inline(always)]
    pub fn carry_on(&mut self, numbers: &mut [&mut [f64]], change: f64) {
        let last_change = std::mem::replace(&mut self.last_change, change);
        let beta = if change < last_change { change / last_change } else { 0.0 };
        let mut first = 0;
        for list in numbers {
            for ((number, past), stride) in
                list.iter_mut().zip(&mut self.past[first..]).zip(&mut self.strides[first..])
            {
                *number += beta * *stride;
                (*stride, *past) = (*number - *past, *number);
            }
            first += list.len();
        }
    }
}
