//! Numbers as people see and type them.

use forcelab_grading::lesson::in_plain_signs;
use forcelab_labfile::formula;
use forcelab_wording::with_decimal_mark;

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
    let text = as_in_a_file(text);
    text.parse().ok().or(formula::evaluate(&text, &[]).ok()).filter(|value: &f64| value.is_finite())
}

/// What a user has typed for a number, with the digits and the decimal point that a lab file has. A formula keeps
/// its commas, which divide the arguments of a function.
pub fn as_in_a_file(typed: &str) -> String {
    let number = in_plain_signs(typed.trim()).replace(',', ".");
    if number.parse::<f64>().is_ok() { number } else { typed.trim().replace('−', "-") }
}

/// A number from a lab file, as a field shows it. A formula stays as it is.
pub fn as_in_a_field(written: &str) -> String {
    if written.parse::<f64>().is_ok() { with_decimal_mark(written) } else { written.into() }
}
