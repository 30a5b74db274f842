//! The shape of RON text: where each value stands, without reading any.

use std::ops::Range;

pub type Span = Range<usize>;

/// The strings, words and marks of a stretch of text, without blanks and comments.
pub fn tokens(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let mut at = span.start;
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..span.end].trim_start();
            let start = span.end - rest.len();
            at = start + length_of_first(rest)?;
            if !rest.starts_with('/') {
                return Some(start..at);
            }
        }
    })
}

/// The tokens of a whole text, as slices of that text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text, 0..text.len()).map(|span| &text[span])
}

/// The length of the token or comment that `text` starts with.
fn length_of_first(text: &str) -> Option<usize> {
    let ends_word = |next: char| next.is_whitespace() || "()[]{},:\"/".contains(next);
    let first = text.chars().next()?;
    let hashes = text.strip_prefix('r').map(|rest| &rest[..rest.len() - rest.trim_start_matches('#').len()]);
    let length = match hashes.filter(|hashes| text[1 + hashes.len()..].starts_with('"')) {
        Some(hashes) => {
            text[hashes.len() + 2..].find(&format!("\"{hashes}")).map(|end| end + 2 * hashes.len() + 3)
        }
        None if text.starts_with("//") => text.find('\n'),
        None if text.starts_with("/*") => length_of_block_comment(text),
        None if first == '"' => {
            let mut is_escaped = true;
            let closes = |next: char| {
                let was_escaped = is_escaped;
                is_escaped = !was_escaped && next == '\\';
                !was_escaped && next == '"'
            };
            text.find(closes).map(|end| end + 1)
        }
        None if ends_word(first) => Some(1),
        None => text.find(ends_word),
    };
    Some(length.unwrap_or(text.len()))
}

/// The length of the block comment that `text` starts with. Such comments may nest.
fn length_of_block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// All that stands between a pair of brackets.
pub struct Group {
    /// Where the two brackets are.
    pub open: usize,
    pub close: usize,
    pub items: Vec<Item>,
}

/// `key: value,` or `value,`.
pub struct Item {
    pub key: Option<Span>,
    pub value: Span,
    /// Just past its comma, if it has one.
    pub comma: Option<usize>,
}

impl Item {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }
}

impl Group {
    /// The last pair of outermost brackets in a value, looking through `Some(...)`.
    pub fn of(text: &str, value: Span) -> Option<Group> {
        let (mut group, mut depth, mut is_within) = (None, 0_usize, false);
        for token in tokens(text, value.clone()) {
            let mark = &text[token.clone()];
            depth -= usize::from([")", "]", "}"].contains(&mark) && depth > 0);
            let outer_depth = depth;
            depth += usize::from(["(", "[", "{"].contains(&mark));
            if (outer_depth, depth) == (0, 1) {
                (group, is_within) =
                    (Some(Group { open: token.start, close: value.end, items: Vec::new() }), false);
                continue;
            }
            let Some(Group { close, items, .. }) = &mut group else { continue };
            match (outer_depth, mark, items.last_mut().filter(|_| is_within)) {
                (0, ..) => *close = token.start,
                (1, ",", Some(item)) => (item.comma, is_within) = (Some(token.end), false),
                (1, ":", Some(item)) => item.key = Some(std::mem::replace(&mut item.value, 0..0)),
                (.., Some(item)) if item.value == (0..0) => item.value = token,
                (.., Some(item)) => item.value.end = token.end,
                (.., None) => {
                    items.push(Item { key: None, value: token, comma: None });
                    is_within = true;
                }
            }
        }
        let group = group?;
        match text[value.start..group.open].trim() {
            "Some" => Group::of(text, group.items.first()?.value.clone()),
            _ => Some(group),
        }
    }
}

/// A text with no comments. A gap between two tokens that has a comment in it shrinks to a line end, or to a space.
pub fn without_comments(text: &str) -> String {
    let (mut kept, mut end) = (String::new(), 0);
    for token in tokens(text, 0..text.len()) {
        let gap = &text[end..token.start];
        kept += match &gap[gap.trim_end().len()..] {
            blank if blank == gap => gap,
            blank => blank.rfind('\n').map_or(" ", |line_end| &blank[line_end..]),
        };
        kept += &text[token.clone()];
        end = token.end;
    }
    kept + "\n"
}
