//! One value of a lab file, as a control shows it and changes it.

use forcelab_labfile::edit::{Part, Source, quoted, typed};

use crate::numbers::{as_in_a_field, as_in_a_file};

/// A line of the editor's form. A row with no fields is a remark.
pub struct Row {
    /// What the row is about.
    pub title: String,
    /// Its controls, from left to right.
    pub fields: Vec<Field>,
}

/// A control in the editor's form. Any number may be typed as a formula, and an empty field has its default.
#[derive(Clone)]
pub struct Field {
    /// Where the value is in the file. No two fields of a form have the same path.
    pub path: String,
    /// The value, as the control shows it.
    pub shown: String,
    /// What an empty field stands for.
    pub hint: String,
    /// What kind of value it is.
    pub kind: FieldKind,
}

/// The kinds of value that the editor changes.
#[derive(Clone, PartialEq)]
pub enum FieldKind {
    /// The name of a part, which is changed wherever it is used.
    Name(Part),
    /// A number or a formula.
    Number,
    /// One line of text.
    Text,
    /// Several lines of text.
    Notes,
    /// A plane's angle, which the file holds as a normal.
    Tilt,
    /// The angle of this wedge, which the file holds as a height.
    Slope(Part),
    /// The angle of a box that has not been turned yet.
    FirstTurn,
    /// One number of a vector or a range.
    Component {
        /// Which of the numbers it is.
        index: usize,
        /// The default of each number.
        defaults: &'static [&'static str],
    },
    /// A checkbox, which is shown as `true` or as nothing.
    Switch,
    /// The checkbox that fixes a body, and takes its motion away.
    Fixed,
    /// A menu of names or choices.
    Menu {
        /// Its items.
        values: Vec<String>,
        /// Whether it also has an item for none of them.
        is_optional: bool,
    },
    /// A question's choices, one to a line.
    Choices,
    /// A button that makes these edits. What is shown is its title.
    Button(Vec<Edit>),
    /// A menu whose items each make some edits. What is shown is its title, and its new value is an item's index.
    Actions(Vec<(String, Vec<Edit>)>),
}

/// One change to a lab file's text.
#[derive(Clone, PartialEq)]
pub enum Edit {
    /// Sets or removes the value at a path.
    Put(String, Option<String>),
    /// Adds an item to the list at a path.
    Push(String, String),
}

impl Edit {
    fn make(&self, source: &mut Source) {
        match self {
            Edit::Put(path, value) => source.put(path, value.as_deref()),
            Edit::Push(list, item) => _ = source.push(list, item),
        }
    }
}

impl Field {
    /// The field for the value at a path.
    pub(super) fn of(source: &Source, path: &str, hint: &str, kind: FieldKind) -> Field {
        Field { shown: source.shown(path).unwrap_or_default(), path: path.into(), hint: hint.into(), kind }
    }

    /// What its control holds. A number has the decimal mark of the chosen language.
    pub fn text(&self) -> String {
        if self.is_number() { as_in_a_field(&self.shown) } else { self.shown.clone() }
    }

    fn is_number(&self) -> bool {
        use FieldKind::*;
        matches!(self.kind, Number | Slope(_) | Tilt | FirstTurn | Component { .. })
    }

    /// Writes what the user has typed or chosen into the file.
    pub(super) fn write(&self, source: &mut Source, new: &str) {
        let new = &if self.is_number() { as_in_a_file(new) } else { new.into() };
        let (path, trimmed) = (&self.path, new.trim());
        let parent = path.rsplit_once('/').map_or("", |(parent, _)| parent);
        let unless_empty =
            |text: &str, written: fn(&str) -> String| (!text.is_empty()).then(|| written(text));
        let (path, value) = match self.kind {
            FieldKind::Name(part) => return source.rename(part, trimmed),
            FieldKind::Slope(part) => return source.set_slope(part, typed(new).trim_matches('"')),
            FieldKind::Button(ref edits) => return edits.iter().for_each(|edit| edit.make(source)),
            FieldKind::Actions(ref items) => {
                let chosen = new.parse().ok().and_then(|index: usize| items.get(index));
                return chosen.iter().flat_map(|(_, edits)| edits).for_each(|edit| edit.make(source));
            }
            FieldKind::Choices => return write_choices(source, parent, &self.shown, new),
            FieldKind::Number => (path.as_str(), unless_empty(trimmed, typed)),
            FieldKind::Text => (path.as_str(), unless_empty(trimmed, quoted)),
            FieldKind::Notes | FieldKind::Menu { .. } => (path.as_str(), unless_empty(new, quoted)),
            FieldKind::Tilt => (path.as_str(), Some(Source::tilted(typed(new).trim_matches('"')))),
            FieldKind::FirstTurn => (parent, Some(format!("(axis: (0, 0, 1), degrees: {})", typed(new)))),
            FieldKind::Component { index, defaults } => {
                let old = source.get(parent).filter(|_| !self.shown.is_empty());
                let mut whole = Source(old.map_or(format!("({})", defaults.join(", ")), String::from));
                whole.set(&index.to_string(), &typed(if trimmed.is_empty() { defaults[index] } else { new }));
                (parent, Some(whole.0))
            }
            FieldKind::Switch | FieldKind::Fixed => (path.as_str(), unless_empty(new, str::to_string)),
        };
        // A question cannot be without its words, a mistake without its hint, or mistakes without an answer.
        let value = value.or(["/ask", "/hint"].iter().any(|end| path.ends_with(end)).then(|| quoted("")));
        if value.is_none() && path.ends_with("/answer") {
            source.remove(&format!("{parent}/mistakes"));
        }
        source.put(path, value.as_deref());
        if self.kind == FieldKind::Fixed && value.is_some() {
            ["velocity", "spin"]
                .into_iter()
                .for_each(|motion| source.put(&format!("{parent}/{motion}"), None));
        }
    }
}

/// Gives the `question` at a path new choices. Its answer and its mistakes follow a choice that has been reworded,
/// and go with one that has been taken out.
fn write_choices(source: &mut Source, question: &str, old: &str, new: &str) {
    let [old, new] =
        [old, new].map(|text| Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())));
    let successor = |source: &Source, path: &str| {
        let choice = source.shown(path)?;
        let reworded = old
            .iter()
            .position(|known| *known == choice)
            .filter(|_| old.len() == new.len())
            .map(|index| new[index]);
        new.iter().copied().find(|known| *known == choice).or(reworded).map(quoted)
    };
    let (answer, mistakes) = (format!("{question}/answer"), format!("{question}/mistakes"));
    for path in (0..source.items(&mistakes).len()).rev().map(|index| format!("{mistakes}/{index}")) {
        match successor(source, &format!("{path}/answer")) {
            Some(choice) => source.set(&format!("{path}/answer"), &choice),
            None => source.remove(&path),
        }
    }
    match successor(source, &answer) {
        Some(choice) => source.set(&answer, &choice),
        None => [answer, mistakes].iter().for_each(|path| source.remove(path)),
    }
    source.set(
        &format!("{question}/choices"),
        &format!("[{}]", new.iter().map(|choice| quoted(choice)).collect::<Vec<_>>().join(", ")),
    );
}
