//! Turns names and messages, which are written for a terminal, into prose for a screen.

use crate::Language;

/// A screen cuts a message off after about this many bytes.
pub const LONGEST_MESSAGE: usize = 1500;

/// Writes a name from a plugin, such as `maze_size`, as words. A symbol keeps its case.
pub fn words(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let is_symbol = spaced.chars().nth(1).is_none_or(|second| !second.is_alphabetic());
    let (first, rest) = spaced.split_at(spaced.ceil_char_boundary(1));
    if is_symbol { spaced.clone() } else { first.to_uppercase() + rest }
}

/// Puts a text on one line, and cuts it off after about `most` bytes.
pub fn shortened(text: &str, most: usize) -> String {
    let (kept, rest) = text.split_at(text.floor_char_boundary(most));
    kept.replace('\n', " ") + if rest.is_empty() { "" } else { " …" }
}

/// Gives a message a capital letter, and quotation marks in place of its backticks. A file's name at the
/// start keeps its spelling.
pub fn sentence(message: &str) -> String {
    // Code runs from left to right, even within a sentence that does not.
    let marks = if Language::chosen().is_right_to_left { ["\"\u{2066}", "\u{2069}\""] } else { ["\""; 2] };
    let parts = message.split('`').zip([""].into_iter().chain(marks.into_iter().cycle()));
    let text: String = parts.flat_map(|(part, mark)| [mark, part]).collect();
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_file = first_word.trim_end_matches('.').contains(['.', '/', '\\']);
    (if is_file { first.into() } else { first.to_uppercase() })
        + &rest[..rest.floor_char_boundary(LONGEST_MESSAGE)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentence_begins_with_a_capital_unless_it_begins_with_a_file() {
        assert_eq!(sentence("stopped."), "Stopped.");
        assert_eq!(sentence("there is no `a.ron`"), "There is no \"a.ron\"");
        for about_file in ["plain.csv is not a lab", "labs/mine is a folder"] {
            assert_eq!(sentence(about_file), about_file);
        }
    }
}
