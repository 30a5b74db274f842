//! How long arrows are drawn.

use crate::numbers::round_below;

/// The length of an arrow of the reference size, in points.
const REFERENCE_LENGTH: f64 = 110.0;

/// How long a large value is remembered, in seconds.
const MEMORY: f64 = 8.0;

/// A scale that suits the largest value lately seen. It stays put until that is far off, so an
/// arrow that grows is a value that grows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scale {
    reference: Option<f64>,
    lately: f64,
}

impl Scale {
    /// Takes note of the largest value now, `seconds` after the last call.
    pub fn follow(&mut self, largest: f64, seconds: f64) {
        if !largest.is_normal() {
            return;
        }
        self.lately = largest.max(self.lately * (-seconds / MEMORY).exp());
        if self.reference.is_none_or(|reference| !(0.15..2.3).contains(&(self.lately / reference))) {
            self.reference = Some(self.lately);
        }
    }

    /// Shrinks the arrows until one of this `size` fits in `room` points, but to no less than a third.
    pub fn fit(&mut self, size: f64, room: f64, factor: f64) {
        let needed = (size * REFERENCE_LENGTH * factor / room.max(1.0)).min(3.0 * self.lately);
        // An impact's force is far beyond all the lasting ones, and is cut short instead.
        self.reference =
            self.reference.map(|old| if size <= 2.3 * self.lately { old.max(needed) } else { old });
    }

    /// The points per newton, or per metre a second, times the user's `factor`.
    pub fn points_per_unit(&self, factor: f64) -> f64 {
        REFERENCE_LENGTH * factor / self.reference.unwrap_or(1.0)
    }

    /// The largest round value that is at most `room` points long, and its length.
    pub fn bar(&self, factor: f64, room: f64) -> (f64, f32) {
        let scale = self.points_per_unit(factor);
        let value = round_below(room / scale);
        (value, (value * scale) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bar_is_round_and_as_long_as_an_arrow_of_its_value() {
        for (largest, round) in [(1.962, 1.0), (9.81, 5.0), (3.0e-8, 2.0e-8)] {
            let mut scale = Scale::default();
            scale.follow(largest, 0.0);
            let (value, length) = scale.bar(1.0, 100.0);
            assert!((value / round - 1.0).abs() < 1e-12);
            assert!((f64::from(length) - REFERENCE_LENGTH * round / largest).abs() < 1e-4);
        }
    }

    #[test]
    fn scale_holds_still_while_a_force_doubles() {
        let mut scale = Scale::default();
        scale.follow(1.0, 0.0);
        scale.follow(2.0, 0.1);
        assert_eq!(scale.points_per_unit(1.0), REFERENCE_LENGTH);
    }
}
