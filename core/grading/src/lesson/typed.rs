//! A number as a pupil types it: `2,5`, `2.5 kg`, `2500 g`, `2.5e0`, `2.5 × 10^3`, `1/4`, `2½` or `2.5 ± 0.1`.

use forcelab_wording::{Problem, problem, shortened};

use super::units::factor;

/// The signs with which pupils multiply.
const TIMES: [char; 6] = ['x', 'X', '×', '*', '·', '⋅'];

/// The zero of each script's digits: Arabic, Persian, those of India from Devanagari to Malayalam, Thai, Lao,
/// Tibetan, Burmese and Khmer. Unicode puts the other nine digits after each.
const ZEROS: &str = "\u{660}\u{6f0}\u{966}\u{9e6}\u{a66}\u{ae6}\u{b66}\u{be6}\u{c66}\u{ce6}\u{d66}\
    \u{e50}\u{ed0}\u{f20}\u{1040}\u{17e0}";

/// A value that has been read from the start of a text, and the rest of that text.
type Read<'a> = Option<(f64, &'a str)>;

/// The value of what was `typed`, in the `unit` that the question asks for. A number that is typed without
/// a unit is taken to be in the question's unit.
pub fn read_measure(typed: &str, unit: &str) -> Result<f64, Problem> {
    let no_number = || problem!(answer_is_no_number, typed = shortened(typed.trim(), 30));
    let plain = in_plain_signs(typed).replace("**", "^").replace("+/-", "±");
    // As in `m = 2.5 kg`.
    let text = plain.rsplit(['=', '≈', '~']).next().unwrap_or_default().trim().trim_end_matches('.');
    let (value, rest) = power_of_ten(text).or_else(|| scaled(text)).ok_or_else(no_number)?;
    // In `2.5 kg ± 100 g`, the uncertainty comes after the unit.
    let own = rest.split('±').next().unwrap_or_default().trim_end();
    let size = match own {
        "" => 1.0,
        _ if own.starts_with([',', '.', '+', '-', '^']) => return Err(no_number()),
        _ => factor(own, unit).ok_or_else(|| match (shortened(own, 20), unit) {
            _ if leading_digits(own.trim_start_matches(TIMES).trim_start()) > 0 => no_number(),
            (typed, "") => problem!(answer_needs_no_unit, typed),
            (typed, unit) => problem!(answer_has_wrong_unit, typed, unit),
        })?,
    };
    Some(value * size).filter(|value| value.is_finite()).ok_or_else(no_number)
}

/// A value with its uncertainty, if it has one, and then with any power of ten: `(2.5 ± 0.1) × 10^3`.
fn scaled(text: &str) -> Read<'_> {
    let (value, mut rest) = fraction(text.trim_start_matches(['(', ' ']))?;
    if let Some(uncertainty) = rest.strip_prefix('±') {
        // In `0.5 ± 2%`, the percent sign may belong to both numbers or only to the second.
        (_, rest) = number(uncertainty).filter(|(_, after)| !after.starts_with('%'))?;
    }
    let rest = rest.trim_start_matches([')', ' ']);
    let (scale, rest) = rest.strip_prefix(TIMES).and_then(power_of_ten).unwrap_or((1.0, rest));
    Some((value * scale, rest))
}

/// Reads `10^3` or `10^(-3)`.
fn power_of_ten(text: &str) -> Read<'_> {
    let power = text.trim_start().strip_prefix("10")?.trim_start().strip_prefix('^')?;
    let (exponent, rest) = number(power.trim_start_matches(['(', ' ']))?;
    Some((forcelab_sdk::libm::pow(10.0, exponent), rest.trim_start_matches([')', ' '])))
}

/// Reads `2.5`, `5/2` or `2 1/2`.
fn fraction(text: &str) -> Read<'_> {
    let divisor = |text| number(str::strip_prefix(text, ['/', '÷'])?);
    let (first, rest) = number(text)?;
    if let Some((divisor, rest)) = divisor(rest) {
        return Some((first / divisor, rest));
    }
    let mixed = || {
        let (above, rest) = number(rest).filter(|_| first.fract() == 0.0 && leading_digits(rest) > 0)?;
        let (below, rest) = divisor(rest).filter(|(below, _)| above < *below)?;
        Some((first + (above / below).copysign(first), rest))
    };
    mixed().or(Some((first, rest)))
}

/// A text with `^` before each raised number, and with the usual digits, spaces and minus sign.
pub fn in_plain_signs(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let (mut plain, mut was_raised) = (String::new(), false);
    for sign in text.replace('º', "°").chars() {
        let is_raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".contains(sign);
        plain.extend((is_raised && !was_raised).then_some('^'));
        // Without a space, `2½` would become `21/2`.
        let is_fraction = matches!(sign, '¼'..='¾' | '⅐'..='⅞');
        plain.extend((is_fraction && plain.ends_with(|last: char| last.is_ascii_digit())).then_some(' '));
        plain.extend(sign.nfkc().filter_map(plain_sign));
        was_raised = is_raised;
    }
    plain.replace('⁄', "/")
}

/// The usual form of a digit or a mark of a number. An invisible mark of direction has none.
fn plain_sign(sign: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(u32::from(sign).checked_sub(zero.into())?, 10);
    Some(match sign {
        '−' | '–' | '—' | '‐' => '-',
        '。' | '٫' => '.',
        '،' => ',',
        '٬' | '’' => '\'',
        '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{feff}' => {
            return None;
        }
        _ => ZEROS.chars().find_map(digit).unwrap_or(sign),
    })
}

/// The number that a text starts with, and the rest. One comma is a decimal mark. Digits may be grouped in threes
/// by spaces, or by whichever of the point and the comma is not the decimal mark.
fn number(text: &str) -> Read<'_> {
    let text = text.trim_start();
    let (sign, text) =
        text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |rest| (-1.0, rest));
    let text = text.trim_start();
    // A space does not group digits in `2 1/2` or in `2 1/s`.
    let is_group = |after: &str| match leading_digits(after) {
        0 => false,
        count => count == 3 || !after[count..].starts_with('/'),
    };
    let is_part = |&(at, sign): &(usize, char)| {
        sign.is_ascii_digit() || ".,'".contains(sign) || (sign == ' ' && is_group(&text[at + 1..]))
    };
    let (digits, rest) = text.split_at(text.char_indices().take_while(is_part).count());
    let rest = rest.trim_start();
    let mark = digits.rfind(['.', ',']).filter(|&at| digits.matches(&digits[at..=at]).count() == 1);
    let (whole, decimals) = mark.map_or((digits, ""), |at| (&digits[..at], &digits[at + 1..]));
    let decimals: Vec<_> = decimals.split(' ').collect();
    if decimals.iter().rev().skip(1).any(|group| group.len() != 3) {
        return None;
    }
    let after_e = rest.strip_prefix(['e', 'E']).unwrap_or_default();
    let is_of_exponent =
        |&(at, sign): &(usize, char)| sign.is_ascii_digit() || (at == 0 && "+-".contains(sign));
    let (exponent, rest) = match after_e.split_at(after_e.char_indices().take_while(is_of_exponent).count()) {
        ("", _) => ("0", rest),
        found => found,
    };
    let plain = format!("{}.{}e{exponent}", without_groups(whole)?, decimals.concat());
    Some((sign * plain.parse::<f64>().ok()?, rest.trim_start()))
}

/// The digits before the decimal mark, if they are grouped soundly: by one sign, and in threes or as in India.
fn without_groups(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|sign| !sign.is_ascii_digit()) else {
        return Some(whole.into());
    };
    let groups: Vec<_> = whole.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let has_groups_of = |length| middle.iter().all(|group| group.len() == length) && last.len() == 3;
    let is_sound = first.starts_with(|digit| digit != '0')
        && groups.iter().all(|group| leading_digits(group) == group.len())
        && (has_groups_of(3) || (separator == ',' && has_groups_of(2)));
    is_sound.then(|| groups.concat())
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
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

    fn all_are(spellings: &str, unit: &str, wanted: f64) {
        for typed in spellings.split('|') {
            let read = read_measure(typed, unit);
            assert!(
                read.as_ref().is_ok_and(|value| (value / wanted - 1.0).abs() < 1e-12),
                "{typed}: {read:?}"
            );
        }
    }

    #[test]
    fn whole_number_and_fraction_are_added() {
        all_are("2½|2 ½ kg|2 1/2|2 2/4 kg|5÷2", "kg", 2.5);
        all_are("-1¾|−1 3/4", "", -1.75);
        all_are("-0 1/2|-½", "", -0.5);
    }

    #[test]
    fn digits_of_any_script_and_any_usual_grouping_are_read() {
        all_are("٢٫٥|۲٫۵|२.५|২.৫|๒.๕|25,00,000 mg|2'500 g|2.500 000", "kg", 2.5);
        all_are("9.806 65|9,806 65 m/s²", "m/s²", 9.80665);
    }

    #[test]
    fn power_of_ten_is_read_however_it_is_written() {
        all_are("10^-3|10⁻³ m|1 × 10 ^ -3|1*10**-3|1⋅10⁻³|10^(-1) cm|1 x 10^—3", "m", 0.001);
    }

    #[test]
    fn uncertainty_is_passed_over() {
        let spellings =
            "2.5 ± 0.1|2500 +/- 100 g|(2.5 ± 0.1) kg|2500 g ± 0.1 kg|(25 ± 1) × 10^2 g|2.5 kg ± 4%";
        all_are(spellings, "kg", 2.5);
    }

    #[test]
    fn unit_may_start_with_a_one() {
        all_are("2.5 1/s|2.5/s|2.5 Hz|150 1/min", "1/s", 2.5);
    }

    #[test]
    fn what_has_no_one_meaning_is_refused() {
        for typed in
            ["0,002,500", "1.234,567.890", "2 3/2", "2.5 1/2", "2·5", "25 x 10-1", "0.5 ± 2%", "2.5 100"]
        {
            assert!(read_measure(typed, "").is_err_and(|why| why.to_string().contains("number")), "{typed}");
        }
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
