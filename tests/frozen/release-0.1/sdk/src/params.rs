//! Typed parameters: what a plugin declares, and the values that it is given.

use std::ops::RangeInclusive;
use std::sync::Arc;

/// A setting that the host turns into a control and a `--set` name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The name in lab files and on the command line.
    #[doc(hidden)]
    pub name: String,
    /// Its type, and the values allowed.
    #[doc(hidden)]
    pub kind: ParameterKind,
    /// Its value until someone sets it.
    #[doc(hidden)]
    pub default: Value,
    /// Shown after the value.
    #[doc(hidden)]
    pub unit: String,
    /// One sentence on what it does.
    #[doc(hidden)]
    pub help: String,
    /// Whether a change starts the run again.
    #[doc(hidden)]
    pub restarts: bool,
}

/// The types that a parameter can have.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParameterKind {
    /// A real number in a range.
    Number(RangeInclusive<f64>),
    /// A whole number in a range.
    Integer(RangeInclusive<i32>),
    /// On or off.
    Switch,
    /// One of some words.
    Choice(Vec<String>),
    /// Any text.
    Text,
    /// A file that the user names.
    File,
}

impl Parameter {
    /// For hosts: a parameter of any kind.
    #[doc(hidden)]
    pub fn new(name: &str, kind: ParameterKind, default: Value) -> Self {
        let (unit, help) = Default::default();
        Parameter { name: name.into(), kind, default, unit, help, restarts: false }
    }

    /// A real number, shown as a slider.
    pub fn number(name: &str, default: f64, range: RangeInclusive<f64>) -> Self {
        Self::new(name, ParameterKind::Number(range), Value::Number(default))
    }

    /// A whole number, shown as a slider.
    pub fn integer(name: &str, default: i32, range: RangeInclusive<i32>) -> Self {
        Self::new(name, ParameterKind::Integer(range), Value::Number(default.into()))
    }

    /// On or off, shown as a tick box.
    pub fn switch(name: &str, default: bool) -> Self {
        Self::new(name, ParameterKind::Switch, Value::Number(default.into()))
    }

    /// One of `choices`, shown as a menu.
    pub fn choice(name: &str, default: &str, choices: &[&str]) -> Self {
        let choices = choices.iter().map(ToString::to_string).collect();
        Self::new(name, ParameterKind::Choice(choices), Value::Text(default.into()))
    }

    /// Any text.
    pub fn text(name: &str, default: &str) -> Self {
        Self::new(name, ParameterKind::Text, Value::Text(default.into()))
    }

    /// A file that the user names. The plugin is given its text, or "" if there is none.
    pub fn file(name: &str) -> Self {
        Self::new(name, ParameterKind::File, Value::Text(String::new()))
    }

    /// Sets the unit.
    pub fn unit(self, unit: &str) -> Self {
        Parameter { unit: unit.into(), ..self }
    }

    /// Sets the sentence of help.
    pub fn help(self, help: &str) -> Self {
        Parameter { help: help.into(), ..self }
    }

    /// Marks a parameter that is read only at the start, so that a change restarts the run.
    pub fn restarts(self) -> Self {
        Parameter { restarts: true, ..self }
    }
}

/// The value of a parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number, an integer, or a switch as 0 or 1.
    Number(f64),
    /// A choice, a text, or the text of a file.
    Text(String),
}

/// The present values of a plugin's parameters. The host has checked their types and ranges.
///
/// Asking for a name that [`Info`](crate::Info) does not declare is a bug, and panics.
#[derive(Clone, Debug, Default)]
pub struct Params(Arc<[(String, Value)]>);

impl Params {
    /// A real number.
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        match self.value(name) {
            Value::Number(number) => *number,
            Value::Text(_) => panic!("parameter `{name}` is text, not a number"),
        }
    }

    /// A whole number.
    #[track_caller]
    pub fn integer(&self, name: &str) -> i32 {
        self.number(name) as i32
    }

    /// Whether a switch is on.
    #[track_caller]
    pub fn switch(&self, name: &str) -> bool {
        self.number(name) != 0.0
    }

    /// A choice, a text, or the text of a file.
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        match self.value(name) {
            Value::Text(text) => text,
            Value::Number(_) => panic!("parameter `{name}` is a number, not text"),
        }
    }

    /// For hosts: every name with its value.
    #[doc(hidden)]
    pub fn entries(&self) -> &[(String, Value)] {
        &self.0
    }

    /// For hosts: whether `other` is a clone of this. It takes no time, however long the texts are.
    #[inline]
    #[doc(hidden)]
    pub fn is_clone_of(&self, other: &Params) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[track_caller]
    fn value(&self, name: &str) -> &Value {
        match self.0.iter().find(|(known, _)| known == name) {
            Some((_, value)) => value,
            None => panic!("there is no parameter `{name}`: declare it in `info`"),
        }
    }
}

#[doc(hidden)]
impl FromIterator<(String, Value)> for Params {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        Params(entries.into_iter().collect())
    }
}
