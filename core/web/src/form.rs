//! A tree of HTML elements, written afresh in each pass. The page's script makes the document match it.
//!
//! Tags and the names of attributes are always the program's own. Whatever comes from a user or a lab is a
//! text or an attribute's value, so it can never become markup.

use std::collections::BTreeMap;

use forcelab_presenter::plots::Chart;
use serde::Serialize;
use serde_json::Value;

/// `TreeNode` in `page/tree.ts`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Node {
    Text(String),
    Element(Element),
}

#[derive(Serialize)]
pub struct Element {
    tag: &'static str,
    attributes: BTreeMap<&'static str, Value>,
    pub children: Vec<Node>,
}

/// Makes an element from a selector such as `div.row.wide` or `aside#guide`.
pub fn element(selector: &'static str) -> Element {
    let (head, classes) = selector.split_once('.').unwrap_or((selector, ""));
    let (tag, id) = head.split_once('#').unwrap_or((head, ""));
    let given = [("id", id.into()), ("class", classes.replace('.', " "))];
    let attributes = given.into_iter().filter(|(_, value)| !value.is_empty());
    Element {
        tag,
        attributes: attributes.map(|(name, value)| (name, value.into())).collect(),
        children: Vec::new(),
    }
}

impl From<&'static str> for Element {
    fn from(selector: &'static str) -> Element {
        element(selector)
    }
}

impl Element {
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Element {
        self.attributes.insert(name, value.into());
        self
    }

    /// Gives it a name for those who cannot see it.
    pub fn named(self, name: impl Into<Value>) -> Element {
        self.with("aria-label", name)
    }

    /// Gives it a tooltip.
    pub fn help(self, help: impl Into<Value>) -> Element {
        self.with("title", help)
    }

    /// Gives it words that a screen reader speaks after its name.
    pub fn described(self, description: impl Into<Value>) -> Element {
        self.with("aria-description", description)
    }

    /// Says what language its text is in, if that is known. The text runs in the direction of its own letters.
    pub fn in_language(self, tag: Option<&str>) -> Element {
        self.with("lang", tag).with("dir", "auto")
    }

    pub fn enabled(self, is_enabled: bool) -> Element {
        self.with("disabled", !is_enabled)
    }

    pub fn pressed(self, is_pressed: bool) -> Element {
        self.with("aria-pressed", is_pressed.to_string())
    }

    pub fn id(&self) -> Option<&str> {
        self.attributes.get("id")?.as_str()
    }
}

/// What the user has done to one control.
pub struct Event {
    pub control: String,
    pub value: String,
    /// Whether the control has been let go. A slider that is still being dragged has not.
    pub is_final: bool,
}

/// One pass over the panels. It may carry an event, which the control that it names takes.
#[derive(Default)]
pub struct Form {
    event: Option<Event>,
    /// Controls with one title are told apart by the scopes that they stand in.
    scope: String,
    nodes: Vec<Node>,
    /// Why something that was typed has not been taken as it stood.
    pub objection: Option<String>,
    /// Whether the user has asked for the dialog of the language and of access.
    pub wants_preferences: bool,
    /// A chart that the user has asked for as a table and a tone.
    pub chart_asked_for: Option<(String, Chart)>,
}

impl Form {
    pub fn new(event: Option<Event>) -> Form {
        Form { event, ..Form::default() }
    }

    /// Adds an element, and lets `fill` add its children.
    pub fn add<T>(&mut self, element: impl Into<Element>, fill: impl FnOnce(&mut Form) -> T) -> T {
        let siblings = std::mem::take(&mut self.nodes);
        let result = fill(self);
        let children = std::mem::replace(&mut self.nodes, siblings);
        self.nodes.push(Node::Element(Element { children, ..element.into() }));
        result
    }

    /// Adds an element that has no children.
    pub fn empty(&mut self, element: impl Into<Element>) {
        self.add(element, |_| ());
    }

    /// Adds an element that holds a text.
    pub fn text(&mut self, element: impl Into<Element>, text: impl Into<String>) {
        self.add(element, |form| form.words(text));
    }

    /// Adds a bare text.
    pub fn words(&mut self, text: impl Into<String>) {
        self.nodes.push(Node::Text(text.into()));
    }

    pub fn scope<T>(&mut self, key: impl std::fmt::Display, fill: impl FnOnce(&mut Form) -> T) -> T {
        let outer = self.scope.clone();
        self.scope = format!("{outer}{key}/");
        let result = fill(self);
        self.scope = outer;
        result
    }

    /// Makes an element a control, which goes by its id or else by `title`. Gives its event too, if there
    /// is one.
    pub fn control(&mut self, element: Element, title: &str) -> (Element, Option<Event>) {
        let name = format!("{}{}", self.scope, element.id().unwrap_or(title));
        let event = self.event.take_if(|event| event.control == name);
        (element.with("data-control", name), event)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.nodes).expect("the tree holds only texts and maps")
    }
}
