//! Reads the README and the book.

use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::launch::root;

pub enum Item {
    /// A block of code. One that is only indented has no language.
    Block { language: String, text: String },
    /// What stands in backticks.
    Code(String),
    /// Where a link or a picture points.
    Link(String),
    /// A heading's anchor.
    Anchor(String),
}

pub struct Page {
    pub path: PathBuf,
    pub text: String,
    /// Each item comes with the number of its line.
    pub items: Vec<(usize, Item)>,
}

impl Page {
    pub fn read(path: PathBuf) -> Page {
        let text = std::fs::read_to_string(&path).unwrap();
        let (mut items, mut words, mut language) = (Vec::new(), String::new(), String::new());
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            let mut add = |item| items.push((text[..range.start].matches('\n').count() + 1, item));
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => add(Item::Anchor(anchor(&words))),
                Event::Start(Tag::CodeBlock(kind)) => {
                    words.clear();
                    if let CodeBlockKind::Fenced(info) = kind {
                        language = info.split(',').next().unwrap().into();
                    }
                }
                Event::End(TagEnd::CodeBlock) => {
                    add(Item::Block { language: std::mem::take(&mut language), text: words.clone() });
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    add(Item::Link(dest_url.to_string()));
                }
                Event::Text(more) => words += &more,
                Event::Code(code) => {
                    words += &code;
                    add(Item::Code(code.to_string()));
                }
                // HTML could hide a command or a link, so it counts as a block of no known language.
                Event::Html(html) | Event::InlineHtml(html) => {
                    add(Item::Block { language: "html".into(), text: html.to_string() });
                }
                _ => {}
            }
        }
        Page { path, text, items }
    }
}

/// A heading's anchor, as mdbook and GitHub make it.
fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || ['-', '_'].contains(letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

pub fn contents() -> String {
    std::fs::read_to_string(root().join("book/src/SUMMARY.md")).unwrap()
}

/// The README, and then the book in the order of its contents.
pub fn pages() -> Vec<Page> {
    let files = walkdir::WalkDir::new(root().join("book/src")).sort_by_file_name().into_iter();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().into_path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    let contents = contents();
    paths.sort_by_key(|path| contents.find(&format!("({})", path.file_name().unwrap().display())));
    [root().join("README.md")].into_iter().chain(paths).map(Page::read).collect()
}

/// Gives every item in turn to `check`, which says whether it was one that it checks. Reports all the
/// faults at once, and fails too if there was nothing to check.
#[track_caller]
pub fn check_each(mut check: impl FnMut(&Page, &Item) -> Result<bool, String>) {
    let (mut checked, mut faults) = (0, Vec::new());
    for page in pages() {
        for (line, item) in &page.items {
            match check(&page, item) {
                Ok(counts) => checked += usize::from(counts),
                Err(fault) => faults.push(format!("{}:{line}: {fault}", page.path.display())),
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    assert!(checked > 0, "the manual has nothing of this kind");
}

/// Whether a word stands for one of the reader's own, as `FILE` does.
pub fn is_placeholder(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_uppercase() || letter == '[')
}
