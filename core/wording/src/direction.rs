//! Keeps numbers, units and names in order within a sentence that runs from right to left.
//!
//! It uses the invisible marks of Unicode's bidirectional algorithm.

/// These two go round a text that has a direction of its own, which is that of its first letter.
const ISOLATE: char = '\u{2068}';
const END: char = '\u{2069}';
/// This counts as a letter that runs from right to left.
const RIGHT_TO_LEFT: char = '\u{200f}';

/// The value of a variable, kept apart from the words around it. A minus sign then stays on its own side.
pub fn isolated(value: &str) -> String {
    format!("{ISOLATE}{value}{END}")
}

/// A sentence whose variables are [`isolated`], with each unit inside the isolation of its number.
pub fn in_order(sentence: &str) -> String {
    let is_of_unit = |sign: char| sign.is_ascii_alphabetic() || "/·²°%×".contains(sign);
    let mut parts = sentence.split(END);
    let mut ordered = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let word = part.strip_prefix(' ').unwrap_or(part);
        let rest = word.trim_start_matches(is_of_unit);
        let has_unit = ordered.ends_with(|sign: char| sign.is_ascii_digit()) && rest.len() < word.len();
        let (unit, rest) = part.split_at(if has_unit { part.len() - rest.len() } else { 0 });
        ordered += &format!("{unit}{END}{rest}");
    }
    // The letters inside an isolation do not count for the direction of the whole.
    let has_own_letters = ordered.contains(|sign| ('\u{590}'..='\u{8ff}').contains(&sign));
    if ordered.starts_with(ISOLATE) && has_own_letters {
        format!("{RIGHT_TO_LEFT}{ordered}")
    } else {
        ordered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_goes_with_its_number_and_a_sentence_keeps_its_direction() {
        let sentence = format!("{}: {} m/s، {}°.", isolated("كرة"), isolated("-2.5"), isolated("30"));
        let wanted =
            format!("{RIGHT_TO_LEFT}{}: {}، {}.", isolated("كرة"), isolated("-2.5 m/s"), isolated("30°"));
        assert_eq!(in_order(&sentence), wanted);
    }
}
