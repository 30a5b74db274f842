//! A lab's notes as elements. HTML in them stays text, and a picture is shown by its description, so that a
//! stranger's notes can neither run nor fetch anything.

use forcelab_presenter::screen::Page;
use forcelab_wording::Language;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::form::{Element, Form, element};

/// What is nested deeper than this is shown flat, because the page's script walks the tree by recursion.
const DEEPEST: usize = 20;

/// The notes end after this many parts, so that no lab can make the page slow.
const MOST_PARTS: usize = 5000;

/// The title of one of the `tools`, in bold, is a button. Gives the tool whose button has been pressed.
/// `language` is the tag of the notes' language, if that is known.
pub fn show(form: &mut Form, notes: &str, language: Option<&str>, tools: &[Page]) -> Option<Page> {
    let mut parser = Parser::new_ext(notes, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let events: Vec<_> = parser.by_ref().take(MOST_PARTS).collect();
    let mut notes = Notes { rest: &events, language, tools, pressed: None };
    notes.children(form, 0);
    if parser.next().is_some() {
        form.text("p", "…");
    }
    notes.pressed
}

struct Notes<'a> {
    /// What is still to be shown.
    rest: &'a [Event<'a>],
    language: Option<&'a str>,
    tools: &'a [Page],
    pressed: Option<Page>,
}

impl Notes<'_> {
    /// Adds what comes up to the end of the present element.
    fn children(&mut self, form: &mut Form, depth: usize) {
        let mut flattened = 0;
        while let Some(event) = self.rest.split_off_first() {
            match event {
                Event::Start(Tag::Strong) if self.tool(form) => {}
                Event::Start(_) if depth == DEEPEST => flattened += 1,
                Event::Start(tag) => {
                    let part =
                        if depth == 0 { element_of(tag).in_language(self.language) } else { element_of(tag) };
                    form.add(part, |form| self.children(form, depth + 1))
                }
                Event::End(_) if flattened > 0 => flattened -= 1,
                Event::End(_) => return,
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => form.words(&**text),
                Event::Code(text) => form.text("code", &**text),
                Event::HardBreak => form.empty("br"),
                Event::Rule => form.empty("hr"),
                _ => form.words(" "),
            }
        }
    }

    /// Adds a button if the bold words that come next are a tool's title, and returns whether they are.
    fn tool(&mut self, form: &mut Form) -> bool {
        let [Event::Text(title), Event::End(TagEnd::Strong), rest @ ..] = self.rest else { return false };
        // Notes that have no translation still call the tool by its English name.
        let is_named = |tool: &&Page| {
            [tool.title(), Language::english().during(|| tool.title())].contains(&title.to_string())
        };
        let Some(tool) = self.tools.iter().find(is_named) else { return false };
        let button = element("button.word").with("lang", Language::chosen().catalogue.tag);
        if form.scope("notes", |form| form.button(button, tool.title())) {
            self.pressed = Some(*tool);
        }
        self.rest = rest;
        true
    }
}

fn element_of(tag: &Tag) -> Element {
    element(match tag {
        Tag::Link { dest_url, .. }
            if ["https://", "http://"].iter().any(|start| dest_url.starts_with(start)) =>
        {
            return element("a").with("href", &**dest_url).with("target", "_blank").with("rel", "noreferrer");
        }
        Tag::List(Some(start)) => return element("ol").with("start", *start),
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { .. } => "h2",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "del",
        Tag::Table(_) => "table",
        Tag::TableHead => "tr.headings",
        Tag::TableRow => "tr",
        Tag::TableCell => "td",
        _ => "span",
    })
}
