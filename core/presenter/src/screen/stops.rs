//! The round values at which a slider stops.

use super::Settings;
use crate::numbers::{round_below, rounded};

/// A logarithmic slider has this many stops for each factor of ten.
const STOPS_PER_DECADE: f64 = 50.0;

/// Turns the whole-numbered positions of a slider's knob into values, and back.
#[derive(Clone, Copy)]
pub struct Stops {
    range: [f64; 2],
    /// The difference between neighbouring stops. A logarithmic slider has none.
    step: Option<f64>,
}

impl Stops {
    /// Gives a range a hundred stops or more.
    pub fn across(range @ [low, high]: [f64; 2]) -> Stops {
        let step = if high > low { round_below((high - low) / 100.0) } else { 1.0 };
        Stops { range, step: (!Settings::is_logarithmic(range)).then_some(step) }
    }

    /// Stops at each whole number.
    pub fn whole(range: [i32; 2]) -> Stops {
        Stops { range: range.map(f64::from), step: Some(1.0) }
    }

    /// The first position and the last.
    pub fn ends(&self) -> [f64; 2] {
        let [low, high] = self.range.map(|end| self.exact_position(end));
        [(low + 1e-9).floor(), (high - 1e-9).ceil()]
    }

    /// The position that is nearest to a value.
    pub fn position(&self, value: f64) -> f64 {
        self.exact_position(value).round()
    }

    /// The value at a position.
    pub fn value(&self, position: f64) -> f64 {
        let value = self.step.map_or(10_f64.powf(position / STOPS_PER_DECADE), |step| position * step);
        rounded(value, self.step.unwrap_or(round_below(value / 50.0))).clamp(self.range[0], self.range[1])
    }

    fn exact_position(&self, value: f64) -> f64 {
        self.step.map_or(STOPS_PER_DECADE * value.log10(), |step| value / step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stop_is_further_than_the_last_and_the_ends_are_reached() {
        for range in [[0.0, 60.0], [0.1, 0.3], [-1.0, 1.0], [1e-3, 1e3], [0.123, 4.567], [2e-19, 9e-19]] {
            let (stops, mut values) = (Stops::across(range), Vec::new());
            for position in (stops.ends()[0] as i64..=stops.ends()[1] as i64).map(|whole| whole as f64) {
                values.push(stops.value(position));
            }
            assert_eq!([values[0], values[values.len() - 1]], range);
            assert!(values.len() > 100 && values.is_sorted_by(|a, b| a < b), "{values:?}");
        }
    }

    #[test]
    fn stops_are_round() {
        let stops = Stops::across([0.0, 1.0]);
        assert_eq!(stops.value(stops.position(0.2999)), 0.3);
        let stops = Stops::across([1e-3, 1e3]);
        assert_eq!(stops.value(stops.position(9.9)), 10.0);
    }
}
