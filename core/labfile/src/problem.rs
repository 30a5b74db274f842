//! Errors that show their place in the file.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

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
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Problem {}
