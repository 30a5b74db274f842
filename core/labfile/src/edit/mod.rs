//! Changing a lab file's text in place, so that its comments, formulas and layout stay as they were.
//!
//! A value is named by its path: `bodies/2/shape/radius` is the field `radius` of the field `shape`
//! of the third of the `bodies`. The key of a map is written with its quotes.

mod names;
mod saving;
mod scene;

pub use self::names::renamed_in;
pub use self::scene::Part;
use crate::tokens::{self, Group, Span};

const INDENT: &str = "    ";

/// The text of a lab file that [`Document::read`](crate::Document::read) accepts.
#[derive(Clone, Debug, PartialEq)]
pub struct Source(pub String);

/// Text as a lab file has it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\r', "\\r"))
}

/// A number as a lab file has it, to the last bit.
pub fn number(value: f64) -> String {
    let text = format!("{value:?}");
    text.strip_suffix(".0").filter(|whole| *whole != "-0").map_or(text.clone(), String::from)
}

/// A vector as a lab file has it, to the last bit.
pub fn vector(value: impl Into<[f64; 3]>) -> String {
    format!("({})", value.into().map(number).join(", "))
}

/// What someone has typed for a number, as a lab file has it: a number, or a formula in quotes.
pub fn typed(text: &str) -> String {
    match text.trim().replace(',', ".").replace('−', "-").parse::<f64>() {
        Ok(value) if value.is_finite() => number(value),
        _ => quoted(text.trim()),
    }
}

impl Source {
    /// A value as it is written.
    pub fn get(&self, path: &str) -> Option<&str> {
        self.find(path).map(|span| &self.0[span])
    }

    /// A value as the user should see it: text has no quotes or escapes.
    pub fn shown(&self, path: &str) -> Option<String> {
        let written = self.get(path)?;
        let read = crate::spanned::parse::<Option<crate::Setting>>(written);
        match read {
            Ok(Some(crate::Setting::Text(text))) => Some(text),
            Ok(None) => None,
            _ => Some(
                written
                    .strip_prefix("Some(")
                    .and_then(|rest| rest.strip_suffix(')'))
                    .unwrap_or(written)
                    .into(),
            ),
        }
    }

    /// The name before a value's brackets, such as `Sphere`.
    pub fn variant(&self, path: &str) -> Option<&str> {
        tokens::tokens(&self.0, self.find(path)?).next().map(|token| &self.0[token])
    }

    /// Each item of a list, as a source of its own.
    pub fn items(&self, path: &str) -> Vec<Source> {
        let items = self.group(path).map(|group| group.items).unwrap_or_default();
        items.into_iter().map(|item| Source(self.0[item.value].into())).collect()
    }

    /// Replaces a value. One that is missing is added, with any brackets that it needs.
    pub fn set(&mut self, path: &str, value: &str) {
        let (parent, key) = path.rsplit_once('/').unwrap_or(("", path));
        match (self.find(path), self.group(parent)) {
            (Some(span), _) => self.0.replace_range(span, value),
            (None, Some(group)) => self.append(&group, &format!("{key}: {value}"), parent.is_empty()),
            (None, None) if parent.is_empty() => {}
            (None, None) if key.starts_with('"') => self.set(parent, &format!("{{ {key}: {value} }}")),
            (None, None) => self.set(parent, &format!("({key}: {value})")),
        }
    }

    /// Sets a value, or with none removes it.
    pub fn put(&mut self, path: &str, value: Option<&str>) {
        match value {
            Some(value) => self.set(path, value),
            None => self.remove(path),
        }
    }

    /// Adds an item to a list, and returns its index.
    pub fn push(&mut self, list: &str, item: &str) -> usize {
        if self.group(list).is_none() {
            self.set(list, "[]");
        }
        let Some(group) = self.group(list) else { return 0 };
        self.append(&group, item, !list.contains('/'));
        group.items.len()
    }

    /// Takes a field or an item out, with its line if it has that to itself.
    pub fn remove(&mut self, path: &str) {
        let (parent, key) = path.rsplit_once('/').unwrap_or(("", path));
        let Some(group) = self.group(parent) else { return };
        let Some(index) = self.position(&group, key) else { return };
        let item = &group.items[index];
        let (start, end) = (item.start(), item.comma.unwrap_or(item.value.end));
        let (before, after) =
            (self.0[..start].trim_end_matches([' ', '\t']), self.0[end..].trim_start_matches([' ', '\t']));
        let span = match (before.ends_with('\n'), after.starts_with('\n')) {
            (true, true) => before.len()..self.0.len() - after.len() + 1,
            (false, true) => before.len()..end,
            (false, false) if item.comma.is_none() && before.ends_with(',') => before.len() - 1..end,
            _ => start..self.0.len() - after.len(),
        };
        self.0.replace_range(span, "");
    }

    fn find(&self, path: &str) -> Option<Span> {
        path.split('/').filter(|key| !key.is_empty()).try_fold(0..self.0.len(), |span, key| {
            let mut group = Group::of(&self.0, span)?;
            let index = self.position(&group, key)?;
            Some(group.items.swap_remove(index).value)
        })
    }

    fn group(&self, path: &str) -> Option<Group> {
        Group::of(&self.0, self.find(path)?)
    }

    fn position(&self, group: &Group, key: &str) -> Option<usize> {
        match key.parse::<usize>() {
            Ok(index) => (index < group.items.len()).then_some(index),
            Err(_) => {
                group.items.iter().position(|item| item.key.clone().is_some_and(|own| self.0[own] == *key))
            }
        }
    }

    /// Adds an item at the end of a group. The item gets a line of its own if the closing bracket has one, or if
    /// the group is empty and `is_long`.
    fn append(&mut self, group: &Group, item: &str, is_long: bool) {
        let line_of = |at: usize| &self.0[self.0[..at].rfind('\n').map_or(0, |end| end + 1)..at];
        let (last_line, first_line) = (line_of(group.close), line_of(group.open));
        let indent = &first_line[..first_line.len() - first_line.trim_start().len()];
        let (at, text) = match group.items.last() {
            _ if last_line.trim().is_empty() => (group.close, format!("{INDENT}{item},\n{last_line}")),
            None if is_long => (group.close, format!("\n{indent}{INDENT}{item},\n{indent}")),
            None => (group.close, item.to_string()),
            Some(last) => (last.comma.unwrap_or(last.value.end), format!(" {item}")),
        };
        self.0.insert_str(at, &text);
        if let Some(last) = group.items.last().filter(|last| last.comma.is_none()) {
            self.0.insert(last.value.end, ',');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "#![enable(implicit_some)]\n// A lab (mine).\n(\n    notes: r#\"a \"), b\"#, /* c: ( /* */ */\n    \
        title: \"\\\\\\\"],\",\n    bodies: [(shape: Sphere(radius: \"2*r\"), position: Some((1, 2, 3)))] // last\n)\n";

    #[test]
    fn values_are_found_past_strings_and_comments() {
        let source = Source(TEXT.into());
        assert_eq!(source.shown("notes").as_deref(), Some("a \"), b"));
        assert_eq!(source.shown("title").as_deref(), Some("\\\"],"));
        assert_eq!(source.shown("bodies/0/shape/radius").as_deref(), Some("2*r"));
        assert_eq!((source.get("bodies/0/position/1"), source.get("c")), (Some("2"), None));
        assert_eq!((source.variant("bodies/0/shape"), source.items("bodies").len()), (Some("Sphere"), 1));
    }

    #[test]
    fn change_touches_nothing_else_and_removal_takes_it_back() {
        let mut source = Source(TEXT.into());
        source.set("bodies/0/mass", "2");
        source.set("params/\"size\"", "5");
        assert!(
            source.0.ends_with("3)), mass: 2)], // last\n    params: { \"size\": 5 },\n)\n"),
            "{}",
            source.0
        );
        source.remove("bodies/0/mass");
        source.remove("params");
        assert_eq!(source.0, TEXT.replace("] //", "], //"));

        let mut empty = Source("()".into());
        assert_eq!([empty.push("bodies", "(a: 1)"), empty.push("bodies", "(a: 2)")], [0, 1]);
        assert_eq!(empty.0, "(\n    bodies: [\n        (a: 1),\n        (a: 2),\n    ],\n)");
    }

    #[test]
    fn typed_numbers_stay_numbers_and_the_rest_become_formulas() {
        let typed = ["2", " 0,5", "−1e-7", "2*pi", "max(1,2)", "inf"].map(typed);
        assert_eq!(typed, ["2", "0.5", "-1e-7", "\"2*pi\"", "\"max(1,2)\"", "\"inf\""]);
    }
}
