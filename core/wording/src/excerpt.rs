//! The lines of a file that a problem is about.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

/// No more lines than this are marked.
const MOST_LINES: usize = 8;

/// A screen quotes at most this many bytes of a line.
const LONGEST_QUOTE: usize = 140;

/// A few lines of a file, with a part of them marked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    /// The name by which the user knows the file.
    pub file: String,
    /// The number of the first line, counted from 1.
    pub line: usize,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    /// Takes the lines around a range of bytes from a file's whole `text`.
    pub fn new(file: &str, text: &str, span: Range<usize>) -> Excerpt {
        let start = text.floor_char_boundary(span.start).min(text.trim_end().len());
        let start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        // The renderer spends memory on every line that it is given, so it gets only those it will show.
        Excerpt {
            file: file.into(),
            line: 1 + text[..start].matches('\n').count(),
            text: text[start..].split_inclusive('\n').take(MOST_LINES).collect(),
            marked: span.start - start..span.end.max(span.start) - start,
        }
    }

    /// The text from the start of the first line up to the mark, and then the marked text.
    pub fn parts(&self) -> [&str; 2] {
        let start = self.text.floor_char_boundary(self.marked.start);
        [&self.text[..start], &self.text[start..self.text.ceil_char_boundary(self.marked.end).max(start)]]
    }

    /// The first line, or the part of a long one that is around the mark.
    pub(crate) fn quote(&self) -> &str {
        let line = self.text.lines().next().unwrap_or_default();
        let start = self.marked.start.saturating_sub(LONGEST_QUOTE / 2);
        let start = start.min(line.len().saturating_sub(LONGEST_QUOTE));
        line[line.floor_char_boundary(start)..line.floor_char_boundary(start + LONGEST_QUOTE)].trim()
    }

    /// Lays out a cause, the marked lines and a remedy, as a compiler does.
    pub(crate) fn report(&self, cause: &str, remedy: &str) -> String {
        let [start, length] = self.parts().map(str::len);
        let snippet = Snippet::source(&self.text)
            .line_start(self.line.min(u32::MAX as usize))
            .path(&self.file)
            .annotation(AnnotationKind::Primary.span(start..start + length));
        let mut report = Level::ERROR.no_name().primary_title(cause).element(snippet);
        if !remedy.is_empty() {
            report = report.element(Level::HELP.message(remedy));
        }
        Renderer::plain().render(&[report])
    }
}
