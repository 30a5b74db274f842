//! Numbers as people see and type them.

use forcelab_labfile::formula;

/// The largest of 1, 2 or 5 times a power of ten that is at most `value`.
pub fn round_below(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    let round =
        [5.0, 2.0].into_iter().map(|digit| digit * power).find(|round| *round <= value).unwrap_or(power);
    rounded(round, power)
}

/// The nearest multiple of a round `step`, as the number that its decimals stand for.
pub fn rounded(value: f64, step: f64) -> f64 {
    let multiple = (value / step).round() * step + 0.0;
    format!("{multiple:.13e}").parse().unwrap_or(multiple)
}

/// Reads a number that a user has typed. It may be a formula, or have a decimal comma.
pub fn read_number(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    let number = text.replace(',', ".").parse().ok().or(formula::evaluate(&text, &[]).ok());
    number.filter(|value: &f64| value.is_finite())
}
