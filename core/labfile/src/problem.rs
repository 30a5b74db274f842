//! Errors that show their place in the file.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// No more lines than this are marked.
const MOST_LINES: usize = 8;

/// Something wrong in a lab file. It prints as the cause, the line, and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(String);

impl Problem {
    pub(crate) fn new(file: &str, text: &str, span: Range<usize>, message: &str, help: &str) -> Problem {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        // The renderer spends memory on every line that it is given, so it gets only those it will show.
        let start = text[..span.start.min(text.trim_end().len())].rfind('\n').map_or(0, |end| end + 1);
        let lines: usize = text[start..].split_inclusive('\n').take(MOST_LINES).map(str::len).sum();
        let snippet = Snippet::source(&text[start..start + lines])
            .line_start(1 + text[..start].matches('\n').count())
            .path(file)
            .annotation(
                AnnotationKind::Primary.span(lines.min(span.start - start)..lines.min(span.end - start)),
            );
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
