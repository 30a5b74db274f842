//! Simulated time.

use serde::{Deserialize, Serialize};

/// A part of a step that is shorter than this fraction of it is not taken.
pub const SHORTEST: f64 = 1e-8;

/// Times that differ by less than this fraction of a step are the same time.
const SLACK: f64 = 1e-6;

/// Counts steps and multiplies, because a sum of many `dt` would drift by rounding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub dt: f64,
    pub steps: u64,
    /// The time and step count after the last shortened step or change of `dt`, or zeros.
    origin: (f64, u64),
}

impl Clock {
    pub fn new(dt: f64) -> Clock {
        Clock { dt, steps: 0, origin: (0.0, 0) }
    }

    pub fn time(&self) -> f64 {
        self.origin.0 + (self.steps - self.origin.1) as f64 * self.dt
    }

    pub fn has_reached(&self, time: f64) -> bool {
        time - self.time() <= SLACK * self.dt
    }

    pub fn has_passed(&self, time: f64) -> bool {
        self.time() - time > SLACK * self.dt
    }

    /// Whether a whole step would end no later than `time`.
    pub fn fits_step_before(&self, time: f64) -> bool {
        time - self.time() >= (1.0 - SLACK) * self.dt
    }

    /// Counts on from now in steps of another length.
    pub fn change_step(&mut self, dt: f64) {
        if dt != self.dt {
            (self.origin, self.dt) = ((self.time(), self.steps), dt);
        }
    }

    /// Says that it is now exactly `time`, and counts on from there.
    pub fn set(&mut self, time: f64) {
        if time != self.time() {
            self.origin = (time, self.steps);
        }
    }
}
