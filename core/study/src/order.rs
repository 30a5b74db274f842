//! Finds where an error follows a power law, error ∝ dtᵖ.

use forcelab_sdk::libm;

/// A law must hold over this many halvings of the step.
const HALVINGS: usize = 3;

/// The exponents of those halvings may differ by this much.
const STEADY: f64 = 0.2;

/// A smaller exponent is no convergence to speak of.
const LEAST: f64 = 0.4;

/// A power law that was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// The exponent p.
    pub value: f64,
    /// The shortest and the longest step for which it holds, in s.
    pub steps: [f64; 2],
    /// The time up to which the error was taken, in s.
    pub until: f64,
}

/// `errors` has each step, from the shortest up, with its error if that can be trusted.
///
/// An order is a limit for short steps, so the shortest steps that obey a law are the ones taken.
pub fn find(errors: &[(f64, Option<f64>)], until: f64) -> Option<Order> {
    let exponent = |pair: &[(f64, Option<f64>)]| {
        Some(libm::log(pair[1].1? / pair[0].1?) / libm::log(pair[1].0 / pair[0].0))
    };
    let exponents: Vec<_> = errors.windows(2).map(exponent).collect();
    exponents.windows(HALVINGS).enumerate().find_map(|(first, window)| {
        let window: Vec<f64> = window.iter().copied().collect::<Option<_>>()?;
        let is_steady = window.iter().all(|a| *a >= LEAST && window.iter().all(|b| a - b <= STEADY));
        let value = (window[0] + window[1]) / 2.0;
        let holds =
            |exponent: &&Option<f64>| exponent.is_some_and(|exponent| (exponent - value).abs() <= STEADY);
        let last = first + exponents[first..].iter().take_while(holds).count();
        is_steady.then_some(Order { value, steps: [errors[first].0, errors[last].0], until })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order_of(error: impl Fn(f64) -> f64) -> Option<Order> {
        find(
            &(-16..=0)
                .map(|power| f64::from(power).exp2())
                .map(|dt| (dt, Some(error(dt))))
                .collect::<Vec<_>>(),
            1.0,
        )
    }

    #[test]
    fn law_is_found_between_rounding_and_saturation() {
        let order = order_of(|dt| (1e4 * dt.powi(4)).min(1.0) + 1e-13 / dt).unwrap();
        assert!((order.value - 4.0).abs() < 0.1 && order.steps[1] == 0.0625, "{order:?}");
    }

    #[test]
    fn lowest_power_wins_where_there_are_two() {
        assert!((order_of(|dt| dt + 300.0 * dt * dt).unwrap().value - 1.0).abs() < 0.05);
    }

    #[test]
    fn flat_or_ragged_error_has_no_order() {
        assert_eq!(order_of(|dt| 1.0 + 0.1 * dt), None);
        assert_eq!(order_of(|dt| dt * (2.0 + (2.5 * dt.log2()).sin())), None);
    }
}
