//! The parser's errors, put in a teacher's words.

use std::cell::Cell;

use forcelab_wording::{Problem, problem};
use ron::Error;

use crate::{Place, suggest};

/// Where the text could not be read, why, and what to do.
pub(crate) struct Fault {
    pub place: Place,
    pub problem: Problem,
    /// Whether the text is no RON at all, and not just the wrong RON.
    pub is_of_syntax: bool,
}

impl Fault {
    pub fn new(text: &str, error: &ron::error::SpannedError) -> Fault {
        let (start, mut end) = (offset(text, error.span.start), offset(text, error.span.end));
        let problem = explain(&error.code);
        match error.code {
            Error::NoSuchStructField { .. }
            | Error::NoSuchEnumVariant { .. }
            | Error::DuplicateStructField { .. }
            | Error::Message(_) => {
                return Fault { place: Place::of(&text[start.min(end)..end]), problem, is_of_syntax: false };
            }
            // The parser took a slash for the start of a comment, and stopped just after it.
            Error::UnexpectedChar(_) => end = text[..end].rfind('/').unwrap_or(end),
            _ => {}
        }

        // Any other error is at the end of its span.
        let rest = &text[end..];
        Fault { place: Place::of(&rest[..rest.ceil_char_boundary(1)]), problem, is_of_syntax: true }
    }
}

thread_local! {
    /// Serde carries only a text out of a visitor, so the problem itself waits here.
    static CUSTOM_PROBLEM: Cell<Option<Problem>> = const { Cell::new(None) };
}

/// The error with which one of our own visitors stops the parser.
pub(crate) fn custom<E: serde::de::Error>(problem: Problem) -> E {
    CUSTOM_PROBLEM.set(Some(problem));
    E::custom("see the custom problem")
}

/// The byte at a line and column, which both count from 1.
fn offset(text: &str, position: ron::error::Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line_start + text[line_start..].chars().take(position.col - 1).map(char::len_utf8).sum::<usize>()
}

/// The cause and the remedy of a parser's error.
fn explain(error: &Error) -> Problem {
    match error {
        Error::NoSuchStructField { expected, found, .. } => {
            problem!(unknown_field, suggestion = suggest(found, *expected), found)
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            problem!(unknown_variant, suggestion = suggest(found, *expected), found)
        }
        Error::MissingStructField { field, .. } => {
            problem!(field_is_missing, field)
        }
        Error::DuplicateStructField { field, .. } => {
            problem!(field_twice, field)
        }
        Error::Message(text) => CUSTOM_PROBLEM.take().unwrap_or_else(|| Problem::verbatim(text)),
        Error::Eof => problem!(file_ends_early),
        Error::UnexpectedChar(_)
        | Error::ExpectedComma
        | Error::ExpectedStructLikeEnd
        | Error::ExpectedArrayEnd
        | Error::ExpectedMapEnd => problem!(expected_comma_or_bracket),
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedStructLike
        | Error::ExpectedDifferentStructName { .. } => {
            problem!(expected_round_bracket)
        }
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => problem!(expected_field),
        Error::ExpectedArray => {
            problem!(expected_square_bracket)
        }
        Error::ExpectedString => {
            problem!(expected_text)
        }
        Error::ExpectedBoolean => {
            problem!(expected_boolean)
        }
        Error::ExpectedDifferentLength { expected, found } => {
            problem!(wrong_length, expected, found)
        }
        Error::TrailingCharacters => {
            problem!(trailing_text)
        }
        other => problem!(parser_error, error = other.to_string()),
    }
}
