//! One value of a lab file, as a control shows it and changes it.

use forcelab_labfile::edit::{Part, Source, quoted, typed};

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
    /// A menu of bodies.
    Body {
        /// Whether the menu has an item for no body.
        is_optional: bool,
        /// Whether it lists only planes and grounds.
        is_plane: bool,
    },
}

impl Field {
    /// Writes what the user has typed or chosen into the file.
    pub(super) fn write(&self, source: &mut Source, new: &str) {
        let (path, trimmed) = (&self.path, new.trim());
        let parent = path.rsplit_once('/').map_or("", |(parent, _)| parent);
        let unless_empty =
            |text: &str, written: fn(&str) -> String| (!text.is_empty()).then(|| written(text));
        let (path, value) = match self.kind {
            FieldKind::Name(part) => return source.rename(part, trimmed),
            FieldKind::Number => (path.as_str(), unless_empty(trimmed, typed)),
            FieldKind::Text => (path.as_str(), unless_empty(trimmed, quoted)),
            FieldKind::Notes | FieldKind::Body { .. } => (path.as_str(), unless_empty(new, quoted)),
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
        source.put(path, value.as_deref());
        if self.kind == FieldKind::Fixed && value.is_some() {
            ["velocity", "spin"]
                .into_iter()
                .for_each(|motion| source.put(&format!("{parent}/{motion}"), None));
        }
    }
}
