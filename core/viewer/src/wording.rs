//! Names and messages, which are written for a terminal, as the window shows them.

/// A message is cut off after about this many bytes.
const LONGEST_MESSAGE: usize = 1500;

/// A name from a plugin, such as `maze_size`, as words. A symbol keeps its case.
pub fn words(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let is_symbol = spaced.chars().nth(1).is_none_or(|second| !second.is_alphabetic());
    let (first, rest) = spaced.split_at(spaced.ceil_char_boundary(1));
    if is_symbol { spaced.clone() } else { first.to_uppercase() + rest }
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
