//! Names and messages, which are written for a terminal, as the window shows them.

/// A message is cut off after about this many bytes.
pub const LONGEST_MESSAGE: usize = 1500;

/// A name from a plugin, such as `maze_size`, as words. A symbol keeps its case.
pub fn words(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let is_symbol = spaced.chars().nth(1).is_none_or(|second| !second.is_alphabetic());
    let (first, rest) = spaced.split_at(spaced.ceil_char_boundary(1));
    if is_symbol { spaced.clone() } else { first.to_uppercase() + rest }
}

/// A text on one line, cut off after about so many bytes.
pub fn shortened(text: &str, most: usize) -> String {
    let (kept, rest) = text.split_at(text.floor_char_boundary(most));
    kept.replace('\n', " ") + if rest.is_empty() { "" } else { " …" }
}

/// A message with a capital, and with plain quotation marks.
pub fn sentence(message: &str) -> String {
    let text = message.replace('`', "\"");
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + &rest[..rest.floor_char_boundary(LONGEST_MESSAGE)]
}

/// The same without the lines that it quotes from a file, which the user did not see.
pub fn brief(message: &str) -> String {
    if !message.contains(" --> ") {
        return sentence(message);
    }
    let cause = message.lines().take(1).map(|cause| format!("{cause}."));
    let help = message.lines().filter_map(|line| line.trim_start().strip_prefix("= help: "));
    sentence(&cause.chain(help.map(String::from)).collect::<Vec<_>>().join(" "))
}

/// For a file that the user has chosen: the same, and then the place and the first line that it quotes.
pub fn located(message: &str) -> String {
    let place = message.lines().find_map(|line| line.trim_start().strip_prefix("--> "));
    let Some((file, number)) = place.and_then(|place| place.rsplit_once(':')?.0.rsplit_once(':')) else {
        return brief(message);
    };
    let quoted = message.lines().find_map(|line| line.trim_start().strip_prefix(number)?.strip_prefix(" |"));
    format!("{}\nIn {file}, line {number}: {}", brief(message), quoted.unwrap_or_default().trim())
}

#[cfg(test)]
mod tests {
    #[test]
    fn mistake_in_a_file_is_given_with_its_line() {
        let problem =
            forcelab_labfile::Document::read("C:/a.ron", "(\n  dt: 1,\n  gravty: 0,\n)").unwrap_err();
        let text = super::located(&problem.to_string());
        assert!(
            text.contains("\"gravity\"") && text.ends_with("\nIn C:/a.ron, line 3: gravty: 0,"),
            "{text}"
        );
    }
}
