//! Speeds up the [`solver`](super::solver)'s turns.
//!
//! A turn passes a load on by about one body, and gives part of it back, so a stack of n bodies
//! takes some n² turns to feel its own weight. Meanwhile each turn moves the impulses much the
//! same way as the last. So we go on in that way, by the fraction β of the last stride:
//!
//! ```text
//! β = (this turn's change)² / (the last turn's change)²,   or 0 if that is over 1
//! ```
//!
//! This is the method of conjugate gradients, which takes some n turns (M. Silcowitz-Hansen,
//! S. Niebe and K. Erleben, *The Visual Computer* 26, 893, 2010).

/// Most small problems are solved by this many turns, so haste begins only after them.
pub const EASY_TURNS: usize = 2;

/// What is remembered from turn to turn.
#[derive(Default)]
pub struct Haste {
    /// Each number as the last turn began, and its stride from the turn before.
    past: Vec<f64>,
    strides: Vec<f64>,
    last_change: f64,
}

impl Haste {
    /// Starts from these `numbers`: all the impulses, and the velocities, which follow from them.
    pub fn begin(&mut self, numbers: &[&mut [f64]]) {
        self.past.clear();
        numbers.iter().for_each(|list| self.past.extend_from_slice(list));
        self.strides.clear();
        self.strides.resize(self.past.len(), 0.0);
        self.last_change = 0.0;
    }

    /// Carries the numbers on after a turn, whose squared changes add up to `change`. Only another
    /// turn brings the impulses back within their limits.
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
