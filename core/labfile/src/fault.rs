//! The parser's errors, put in a teacher's words.

use ron::Error;

use crate::{Place, suggest};

/// Where the text could not be read, why, and what to do.
pub(crate) struct Fault {
    pub place: Place,
    pub message: String,
    pub help: String,
    /// Whether the text is no RON at all, and not just the wrong RON.
    pub is_of_syntax: bool,
}

impl Fault {
    pub fn new(text: &str, error: &ron::error::SpannedError) -> Fault {
        let (start, mut end) = (offset(text, error.span.start), offset(text, error.span.end));
        let (message, help) = explain(&error.code);
        match error.code {
            Error::NoSuchStructField { .. }
            | Error::NoSuchEnumVariant { .. }
            | Error::DuplicateStructField { .. }
            | Error::Message(_) => {
                return Fault {
                    place: Place::of(&text[start.min(end)..end]),
                    message,
                    help,
                    is_of_syntax: false,
                };
            }
            // The parser took a slash for the start of a comment, and stopped just after it.
            Error::UnexpectedChar(_) => end = text[..end].rfind('/').unwrap_or(end),
            _ => {}
        }

        // Any other error is at the end of its span.
        let rest = &text[end..];
        Fault { place: Place::of(&rest[..rest.ceil_char_boundary(1)]), message, help, is_of_syntax: true }
    }
}

/// The byte at a line and column, which both count from 1.
fn offset(text: &str, position: ron::error::Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line_start + text[line_start..].chars().take(position.col - 1).map(char::len_utf8).sum::<usize>()
}

/// The cause and the remedy of a parser's error.
fn explain(error: &Error) -> (String, String) {
    let plain = |message: &str, help: &str| (message.to_string(), help.to_string());
    match error {
        Error::NoSuchStructField { expected, found, .. } => {
            (format!("there is no field `{found}` here"), suggest(found, *expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            (format!("`{found}` is not known here"), suggest(found, *expected))
        }
        Error::MissingStructField { field, .. } => {
            (format!("`{field}` is missing"), format!("Add `{field}: ...` before the closing bracket."))
        }
        Error::DuplicateStructField { field, .. } => {
            (format!("`{field}` is given twice"), "Remove one of them.".into())
        }
        Error::Message(text) => {
            text.split_once('\n').map_or(plain(text, ""), |(message, help)| plain(message, help))
        }
        Error::Eof => plain("the file ends too soon", "Check that every bracket and quote is closed."),
        Error::UnexpectedChar(_)
        | Error::ExpectedComma
        | Error::ExpectedStructLikeEnd
        | Error::ExpectedArrayEnd
        | Error::ExpectedMapEnd => plain(
            "expected a comma or a closing bracket",
            "Put a comma after each item, and close each bracket.",
        ),
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedStructLike
        | Error::ExpectedDifferentStructName { .. } => {
            plain("expected `(`", "Parts go in round brackets, as in `(0, -9.81, 0)` or `Drag(linear: 1)`.")
        }
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => plain(
            "expected the name of a field",
            "Each value has its name before it, without quotes, as in `Sphere(radius: 0.1)`.",
        ),
        Error::ExpectedArray => {
            plain("expected `[`", "A list goes in square brackets, even if it has one item.")
        }
        Error::ExpectedString => {
            plain("expected text", "Text goes in straight double quotes: \"like this\".")
        }
        Error::ExpectedBoolean => {
            plain("expected `true` or `false`", "Write it in small letters, without quotes.")
        }
        Error::ExpectedDifferentLength { expected, found } => {
            (format!("expected {expected}, but found {found}"), "A vector is written (x, y, z).".into())
        }
        Error::TrailingCharacters => {
            plain("there is text after the closing bracket", "Check for one `)` too many.")
        }
        other => (other.to_string(), "Compare it with the lab files in the manual.".into()),
    }
}
