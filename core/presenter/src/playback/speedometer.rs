//! Whether a run keeps up with the wall clock.

/// The speed is taken over at least this many seconds.
const SPAN: f64 = 1.5;

/// A run that takes no more than this many times too long counts as keeping up.
const FORGIVEN: f64 = 1.15;

#[derive(Default)]
pub struct Speedometer {
    /// How many times slower than asked the run goes, if it does not keep up.
    pub slowness: Option<f64>,
    /// The simulated time at which this span began.
    from: Option<f64>,
    /// The wall time since then, and the simulated time that it called for.
    seconds: f64,
    wanted: f64,
}

impl Speedometer {
    /// `seconds` have passed, each calling for `rate` of simulated time, and the run is at `time`.
    pub fn note(&mut self, seconds: f64, rate: f64, time: f64, dt: f64) {
        let Some(from) = self.from.filter(|from| *from <= time) else {
            return *self = Speedometer { from: Some(time), ..Speedometer::default() };
        };
        (self.seconds, self.wanted) = (self.seconds + seconds, self.wanted + seconds * rate);
        // A run moves by whole steps, so it takes some to tell its speed.
        if self.seconds >= SPAN && time > from && self.wanted >= 10.0 * dt {
            let slowness = Some(self.wanted / (time - from)).filter(|slowness| *slowness > FORGIVEN);
            *self = Speedometer { slowness, from: Some(time), ..Speedometer::default() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After a minute at 50 frames a second, on a machine that takes `most` steps a second.
    fn slowness(rate: f64, dt: f64, most: f64) -> Option<f64> {
        let mut speedometer = Speedometer::default();
        for frame in 0..3000 {
            let steps = (f64::from(frame) / 50.0 * (rate / dt).min(most)).floor();
            speedometer.note(0.02, rate, steps * dt, dt);
        }
        speedometer.slowness
    }

    #[test]
    fn slowness_is_the_steps_that_are_needed_over_those_that_are_taken() {
        assert!((slowness(1.0, 1.0 / 240.0, 60.0).unwrap() - 4.0).abs() < 0.1);
        assert!((slowness(86_400.0, 100.0, 400.0).unwrap() - 2.16).abs() < 0.05);
        assert_eq!(slowness(1.0, 1.0 / 240.0, 1000.0), None);
        assert_eq!(slowness(0.1, 0.11, 1000.0), None);
    }
}
