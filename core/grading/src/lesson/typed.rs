//! A number as a pupil types it: `2,5`, `2.5 kg`, `2500 g`, `2.5e0`, `2.5 × 10^3` or `1/4`.

use forcelab_wording::{Problem, problem, shortened};

use super::units::factor;

/// The value of what was `typed`, in the `unit` that the question asks for. With no unit of its own it has that one.
pub fn read_measure(typed: &str, unit: &str) -> Result<f64, Problem> {
    let no_number = || problem!(answer_is_no_number, typed = shortened(typed.trim(), 30));
    let plain = in_plain_signs(typed);
    // As in `m = 2.5 kg`.
    let text = plain.rsplit(['=', '≈', '~']).next().unwrap_or_default().trim().trim_end_matches('.');
    let (mut value, mut rest) = number(text).ok_or_else(no_number)?;
    if let Some((divisor, after)) = rest.strip_prefix('/').and_then(|after| number(after.trim_start())) {
        (value, rest) = (value / divisor, after);
    }
    let power =
        rest.strip_prefix(['x', 'X', '×', '*', '·']).and_then(|rest| rest.trim_start().strip_prefix("10^"));
    if let Some((exponent, after)) = power.and_then(|power| number(power.trim_start_matches(['(', ' ']))) {
        (value, rest) =
            (value * forcelab_sdk::libm::pow(10.0, exponent), after.trim_start_matches([')', ' ']));
    }
    let size = match rest {
        "" => 1.0,
        _ if rest.starts_with(|sign: char| sign.is_ascii_digit() || ",.+-*^".contains(sign)) => {
            return Err(no_number());
        }
        own => factor(own, unit).ok_or_else(|| match (shortened(own, 20), unit) {
            (typed, "") => problem!(answer_needs_no_unit, typed),
            (typed, unit) => problem!(answer_has_wrong_unit, typed, unit),
        })?,
    };
    Some(value * size).filter(|value| value.is_finite()).ok_or_else(no_number)
}

/// A text with `^` before each raised number, and with the usual digits, spaces and minus sign.
pub fn in_plain_signs(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let (mut plain, mut was_raised) = (String::new(), false);
    for sign in text.replace('º', "°").chars() {
        let is_raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".contains(sign);
        plain.extend((is_raised && !was_raised).then_some('^'));
        plain.extend(sign.nfkc().filter_map(plain_sign));
        was_raised = is_raised;
    }
    plain.replace('⁄', "/")
}

/// The usual form of a digit or a mark of a number. An invisible mark of direction has none.
fn plain_sign(sign: char) -> Option<char> {
    Some(match sign {
        '−' | '–' => '-',
        '。' | '٫' => '.',
        '،' => ',',
        '٬' | '’' => '\'',
        '٠'..='٩' => char::from_digit(u32::from(sign) - u32::from('٠'), 10)?,
        '۰'..='۹' => char::from_digit(u32::from(sign) - u32::from('۰'), 10)?,
        '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{feff}' => {
            return None;
        }
        _ => sign,
    })
}

/// The number that a text starts with, and the rest. One comma is a decimal mark. Digits may be grouped in threes
/// by spaces, or by whichever of the point and the comma is not the decimal mark.
fn number(text: &str) -> Option<(f64, &str)> {
    let (sign, text) =
        text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |rest| (-1.0, rest));
    let is_part = |sign: char| sign.is_ascii_digit() || ".,' ".contains(sign);
    let (digits, rest) = text.split_at(text.find(|sign| !is_part(sign)).unwrap_or(text.len()));
    let digits = digits.trim();
    let mark = digits.rfind(['.', ',']).filter(|&at| digits.matches(&digits[at..=at]).count() == 1);
    let (whole, fraction) = mark.map_or((digits, ""), |at| (&digits[..at], &digits[at + 1..]));
    let groups: Vec<_> = whole.split(['.', ',', '\'', ' ']).collect();
    if groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }
    let after_e = rest.strip_prefix(['e', 'E']).unwrap_or_default();
    let is_of_exponent =
        |&(at, sign): &(usize, char)| sign.is_ascii_digit() || (at == 0 && "+-".contains(sign));
    let (exponent, rest) = match after_e.split_at(after_e.char_indices().take_while(is_of_exponent).count()) {
        ("", _) => ("0", rest),
        found => found,
    };
    Some((
        sign * format!("{}.{fraction}e{exponent}", groups.concat()).parse::<f64>().ok()?,
        rest.trim_start(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn number_is_read_as_pupils_type_it() {
        let spellings = "2.5|2,5|2.5 kg|2,5kg|2500 g|2 500 g|2.5e0|25E-1 kg|+2.50|5/2|m = 2.5 kg.| 2.5\u{a0}kg |２．５|\
            2.5 × 10^3 g|2.5x10³g|25·10⁻¹|25*10^(-1) kg|2,500.0 g|2.500,0 g|2,500,000 mg|.0025 t";
        for typed in spellings.split('|') {
            assert!(read_measure(typed, "kg").is_ok_and(|value| (value - 2.5).abs() < 1e-12), "{typed}");
        }
        assert_eq!(read_measure("−9,8 m s⁻²", "m/s²"), Ok(-9.8));
        assert_eq!(read_measure("3 eV", "eV"), Ok(3.0));
    }

    #[test]
    fn wrong_unit_is_named_and_nonsense_is_no_number() {
        let fault = |typed| read_measure(typed, "kg").unwrap_err().to_string();
        assert!(fault("24.5 N").contains("`N`") && fault("24.5 N").contains("kg"));
        for typed in ["", "heavy", "2.5.1", "2 5", "2-3", "1/0", "1e999", "-", "2, 3"] {
            assert!(fault(typed).contains("number"), "{typed}");
        }
    }
}
