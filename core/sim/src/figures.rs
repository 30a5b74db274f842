//! Numbers as they are shown to people, with the decimal mark of the chosen language. A file's numbers are not
//! written with these.

use forcelab_wording::{Message, with_decimal_mark};

/// A measurement to `digits` significant figures, with an exponent if it is very large or small.
pub fn significant(value: f64, digits: usize) -> String {
    with_decimal_mark(&with_point(value, digits))
}

/// The same with a decimal point, whatever the language.
pub fn with_point(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.0$e}", digits - 1);
    // The exponent is read after rounding, which may carry into it.
    match scientific.split_once('e').and_then(|(_, exponent)| exponent.parse::<i32>().ok()) {
        _ if value == 0.0 => "0".into(),
        Some(exponent @ -3..=5) => format!("{value:.*}", (digits as i32 - 1 - exponent).max(0) as usize),
        _ => scientific,
    }
}

/// A number with so many digits after its decimal mark.
pub fn fixed(value: f64, decimals: usize) -> String {
    with_decimal_mark(&format!("{value:.decimals$}"))
}

/// A measurement, or a count that is shown whole.
pub fn reading(value: f64, digits: usize) -> String {
    if value.fract() == 0.0 && value.abs() < 1e9 {
        (value as i64).to_string()
    } else {
        significant(value, digits)
    }
}

/// A round number, such as a mark on an axis, with no needless zeros.
pub fn plain(value: f64) -> String {
    let text = with_point(value, 5);
    with_decimal_mark(&text.parse::<f64>().map_or(text.clone(), |value| {
        if text.contains('e') { format!("{value:e}") } else { value.to_string() }
    }))
}

/// A simulated time in s, for a message.
pub(crate) fn moment(time: f64) -> Message {
    in_message(time, 3)
}

/// A measurement in a message. A worker does not know the language in which that will be shown.
pub(crate) fn in_message(value: f64, digits: usize) -> Message {
    Message::number(with_point(value, digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_figures_at_every_scale() {
        let cases = [
            (9.81, "9.81"),
            (9.996, "10.0"),
            (-0.012345, "-0.0123"),
            (1234.5, "1234"),
            (1.6e-19, "1.60e-19"),
            (-0.0, "0"),
        ];
        for (value, text) in cases {
            assert_eq!(significant(value, 3), text);
        }
        assert_eq!(reading(4.0, 3), "4");
    }
}
