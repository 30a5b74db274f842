//! Where in its file a value was written.

/// A stretch of a lab file. Only the [`Document`](crate::Document) that it came from can show it.
///
/// It holds the addresses that the text had while it was being read, which is all that the
/// parser lets a value know of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Place {
    pub(crate) fn of(text: &str) -> Place {
        Place { start: text.as_ptr().addr(), end: text.as_ptr().addr() + text.len() }
    }

    /// From the start of this to the end of `last`.
    pub(crate) fn to(self, last: Place) -> Place {
        Place { start: self.start, end: last.end }
    }
}
