//! Errors that show their place in the file.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ron::Error;

use crate::suggest;

/// Something wrong in a lab file. It prints as the cause, the line, and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(String);

impl Problem {
    pub(crate) fn new(file: &str, text: &str, span: Range<usize>, message: &str, help: &str) -> Problem {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        let snippet = Snippet::source(text).path(file).annotation(AnnotationKind::Primary.span(span));
        let mut report = Level::ERROR.no_name().primary_title(message).element(snippet);
        if !help.is_empty() {
            report = report.element(Level::HELP.message(help));
        }
        Problem(Renderer::plain().render(&[report]))
    }

    /// Shows an error from the parser.
    pub(crate) fn from_parser(file: &str, text: &str, error: &ron::error::SpannedError) -> Problem {
        let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
        let (message, mut help) = explain(&error.code);
        // An error of grammar is found *at* the end of the span; the others are about all of it.
        let is_about_a_value = matches!(
            error.code,
            Error::Message(_)
                | Error::NoSuchStructField { .. }
                | Error::NoSuchEnumVariant { .. }
                | Error::DuplicateStructField { .. }
        );
        let span = if is_about_a_value { start..end } else { end..end + 1 };
        match text[end..].chars().next() {
            _ if is_about_a_value => {}
            Some('“' | '”' | '„' | '‘' | '’' | '\'') => {
                help = "Text goes in straight double quotes: \"like this\".".into()
            }
            Some('/' | '*' | '^' | '+') => help = "A formula goes in quotes: \"1/240\".".into(),
            Some('0'..='9') if text[..end].ends_with(',') => {
                help = "Write decimals with a point: 0.5.".into()
            }
            Some(odd) if odd.is_whitespace() && !odd.is_ascii() => {
                help = "This is no ordinary space: type it again.".into()
            }
            _ => {}
        }
        Problem::new(file, text, span, &message, &help)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Problem {}

/// The byte at a line and column, which both count from 1.
fn offset(text: &str, position: ron::error::Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line_start + text[line_start..].chars().take(position.col - 1).map(char::len_utf8).sum::<usize>()
}

/// The cause and the remedy of a parser's error, in a teacher's words.
pub(crate) fn explain(error: &Error) -> (String, String) {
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
        Error::ExpectedComma
        | Error::ExpectedStructLikeEnd
        | Error::ExpectedArrayEnd
        | Error::ExpectedMapEnd => plain(
            "expected a comma or a closing bracket",
            "Put a comma after each item, and close each bracket.",
        ),
        Error::ExpectedNamedStructLike(_)
        | Error::ExpectedStructLike
        | Error::ExpectedDifferentStructName { .. } => {
            plain("expected `(`", "A lab file, a body and a vector each go in round brackets.")
        }
        Error::ExpectedIdentifier => plain(
            "expected the name of a field",
            "Fields are written as `name: value`, without quotes on the name.",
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
