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
/// An order is a limit for short steps, so the shortest steps that obey a law are the ones taken. Still shorter
/// steps may break the law only if their errors are under `noise`, and so may be rounding.
pub fn find(errors: &[(f64, Option<f64>)], until: f64, noise: f64) -> Option<Order> {
    let exponent = |pair: &[(f64, Option<f64>)]| {
        Some(libm::log(pair[1].1? / pair[0].1?) / libm::log(pair[1].0 / pair[0].0))
    };
    let exponents: Vec<_> = errors.windows(2).map(exponent).collect();
    let latest_start = errors.iter().take_while(|(_, error)| error.is_none_or(|error| error < noise)).count();
    exponents.windows(HALVINGS).enumerate().take(latest_start + 1).find_map(|(first, window)| {
        let window: Vec<f64> = window.iter().copied().collect::<Option<_>>()?;
        let is_steady = window.iter().all(|a| *a >= LEAST && window.iter().all(|b| a - b <= STEADY));
        let value = (window[0] + window[1]) / 2.0;
        let holds =
            |exponent: &&Option<f64>| exponent.is_some_and(|exponent| (exponent - value).abs() <= STEADY);
        let last = first + exponents[first..].iter().take_while(holds).count();
        is_steady.then_some(Order { value, steps: [errors[first].0, errors[last].0], until })
    })
}

/// Chooses among the orders that were `found` over ever shorter parts of one run.
///
/// Over a long run a higher power can outgrow a lower one at every step that was tried, because its error adds up
/// and the other's does not. So the lowest order wins, if a second part bears it out.
pub fn choose(found: &[Order]) -> Option<Order> {
    let agree = |a: &Order, b: &Order, within: f64| (a.value - b.value).abs() <= within;
    let is_borne_out = |order: &&Order| {
        found.len() == 1 || found.iter().filter(|other| agree(order, other, STEADY)).count() > 1
    };
    let lowest = found.iter().filter(is_borne_out).min_by(|a, b| a.value.total_cmp(&b.value))?;
    // Of the parts that show that power, the longest that is near their median is taken.
    let mut same: Vec<_> = found.iter().filter(|order| agree(order, lowest, 2.0 * STEADY)).collect();
    let mut values: Vec<_> = same.iter().map(|order| order.value).collect();
    values.sort_by(f64::total_cmp);
    same.retain(|order| (order.value - values[(values.len() - 1) / 2]).abs() <= STEADY / 4.0);
    same.first().copied().copied()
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
            1e-7,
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
    fn higher_power_that_only_the_long_parts_show_is_not_the_order() {
        let chosen = |values: &[f64]| {
            let order = |(part, value): (i32, &f64)| Order {
                value: *value,
                steps: [0.0; 2],
                until: 0.5_f64.powi(part),
            };
            choose(&(0..).zip(values).map(order).collect::<Vec<_>>()).map(|order| [order.value, order.until])
        };
        assert_eq!(chosen(&[2.23, 2.1, 1.15, 1.01, 1.0, 1.0]), Some([1.01, 0.125]));
        assert_eq!(chosen(&[4.0, 4.01, 2.5]), Some([4.0, 1.0]));
        assert_eq!([chosen(&[2.0]), chosen(&[2.23, 1.0]), chosen(&[])], [Some([2.0, 1.0]), None, None]);
    }

    #[test]
    fn law_that_shorter_steps_break_is_no_order() {
        assert_eq!(order_of(|dt| dt.max(1e-3)), None);
    }

    #[test]
    fn flat_or_ragged_error_has_no_order() {
        assert_eq!(order_of(|dt| 1.0 + 0.1 * dt), None);
        assert_eq!(order_of(|dt| dt * (2.0 + (2.5 * dt.log2()).sin())), None);
    }
}
