//! The stopwatch in the corner of the scene.

use forcelab_sim::figures::{fixed, significant};

/// A stopwatch that counts simulated time, so that it is right at any speed and runs back with the timeline.
#[derive(Default)]
pub struct Stopwatch {
    /// What it had counted when it was last stopped.
    counted: f64,
    /// When it was started, if it is running.
    since: Option<f64>,
}

impl Stopwatch {
    /// Whether it is counting.
    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    /// Starts or stops it at a simulated time.
    pub fn toggle(&mut self, time: f64) {
        (self.counted, self.since) = (self.reading(time), self.since.is_none().then_some(time));
    }

    /// Sets it to zero at a simulated time, without starting or stopping it.
    pub fn zero(&mut self, time: f64) {
        *self = Stopwatch { counted: 0.0, since: self.since.map(|_| time) };
    }

    /// What it shows at a simulated time.
    pub fn text(&self, time: f64) -> String {
        let reading = self.reading(time);
        match reading == 0.0 || (1e-3..1e5).contains(&reading) {
            true => format!("{} s", fixed(reading, 3)),
            false => format!("{} s", significant(reading, 4)),
        }
    }

    fn reading(&self, time: f64) -> f64 {
        self.counted + self.since.map_or(0.0, |since| (time - since).max(0.0))
    }
}
