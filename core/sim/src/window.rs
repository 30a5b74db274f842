//! The mean of a quantity over the last so many seconds.
//!
//! The time is cut into bins, each of which holds the integral of the quantity. A bin is one step long, unless
//! that would make too many. The oldest bin counts in proportion to how much of it is still within the window.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// A window keeps about this many bins at most, however many steps it spans.
const MOST_BINS: f64 = 1024.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    seconds: f64,
    /// The length of each bin, and the integral of the quantity over it. The newest is first.
    bins: VecDeque<[f64; 2]>,
    /// The mean over the window, or since the start if that is shorter. At the start it is the quantity
    /// itself.
    pub mean: f64,
    /// The values of the names in the quantity's formula when it was last sampled.
    pub latest: Vec<f64>,
}

impl Window {
    pub fn new(seconds: f64, mean: f64, latest: Vec<f64>) -> Window {
        Window { seconds, bins: VecDeque::new(), mean, latest }
    }

    /// Takes in a step of `dt`, over which the quantity had this `mean`.
    pub fn add(&mut self, dt: f64, mean: f64) {
        match self.bins.front_mut() {
            Some([length, integral]) if *length < self.seconds / MOST_BINS => {
                (*length, *integral) = (*length + dt, *integral + mean * dt);
            }
            _ => self.bins.push_front([dt, mean * dt]),
        }
        // A running sum would keep the rounding error of a huge value, or a NaN, after its time had passed.
        let (mut time, mut total, mut kept) = (0.0, 0.0, 0);
        for &[length, integral] in &self.bins {
            kept += 1;
            if time + length >= self.seconds {
                (time, total) = (self.seconds, total + integral * ((self.seconds - time) / length));
                break;
            }
            (time, total) = (time + length, total + integral);
        }
        self.bins.truncate(kept);
        self.mean = total / time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_window_has_few_bins_and_forgets_what_has_left_it() {
        let (mut window, dt) = (Window::new(10.0, 0.0, Vec::new()), 1e-3);
        window.add(dt, f64::NAN);
        (1..25_000).for_each(|step| window.add(dt, (f64::from(step) + 0.5) * dt));
        assert!((window.mean - 20.0).abs() < 1e-5 && window.bins.len() <= 1025);
    }
}
