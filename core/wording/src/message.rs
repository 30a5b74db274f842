//! A message that has not been worded yet.

use std::borrow::Cow;
use std::fmt;

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};

use crate::{Language, direction, with_decimal_mark};

/// Makes a [`Message`] from an entry that has no remedy.
#[macro_export]
macro_rules! message {
    ($key:ident $($variables:tt)*) => {{
        const { assert!(!$crate::keys::$key::HAS_REMEDY, "this entry has a remedy, so use `problem!`") };
        $crate::entry!($key $($variables)*)
    }};
}

/// Words an entry now.
#[macro_export]
macro_rules! text {
    ($($entry:tt)*) => { $crate::message!($($entry)*).to_string() };
}

#[doc(hidden)]
#[macro_export]
macro_rules! entry {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($key:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::Argument as _;
        let _ = $crate::keys::$key { $($name: ()),* };
        let variables = [$((stringify!($name), $crate::entry!(@value $name $($value)?).to_message())),*];
        $crate::Message::entry(stringify!($key), variables)
    }};
}

/// An entry of the catalogue with its variables, or a text from outside Forcelab. A variable is itself a
/// message.
///
/// The parts are in reverse Polish order, so each comes after the values that it uses. A tree would be
/// read by recursion, and bytes from a crashed worker could then overflow the stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Part {
    Verbatim(String),
    Entry { key: Cow<'static, str>, is_remedy: bool, variables: Vec<Cow<'static, str>> },
    List { count: usize, separator: String },
    Number(String),
}

impl Message {
    /// A number, which gets its decimal mark when it is shown.
    pub fn number(number: impl fmt::Display) -> Message {
        Message(vec![Part::Number(number.to_string())])
    }

    /// Text that is shown as it is, such as a name or what a plugin has said.
    pub fn verbatim(text: impl fmt::Display) -> Message {
        Message(vec![Part::Verbatim(text.to_string())])
    }

    /// Several messages, with a separator between them.
    pub fn list(items: impl IntoIterator<Item = impl Argument>, separator: &str) -> Message {
        let items: Vec<_> = items.into_iter().map(|item| item.to_message()).collect();
        let list = Part::List { count: items.len(), separator: separator.into() };
        Message(items.into_iter().flat_map(|item| item.0).chain([list]).collect())
    }

    /// Some names, each in backticks, with commas between them.
    pub fn names(names: impl IntoIterator<Item = impl fmt::Display>) -> Message {
        Message::list(names.into_iter().map(|name| format!("`{name}`")), ", ")
    }

    #[doc(hidden)]
    pub fn entry<const N: usize>(key: &'static str, variables: [(&'static str, Message); N]) -> Message {
        let names = variables.iter().map(|(name, _)| (*name).into()).collect();
        let entry = Part::Entry { key: key.into(), is_remedy: false, variables: names };
        Message(variables.into_iter().flat_map(|(_, value)| value.0).chain([entry]).collect())
    }

    /// The remedy of the same entry, with the same variables.
    pub(crate) fn remedy(mut self) -> Message {
        if let Some(Part::Entry { is_remedy, .. }) = self.0.last_mut() {
            *is_remedy = true;
        }
        self
    }

    /// Whether one of its variables has this text in it.
    pub(crate) fn mentions(&self, wanted: &str) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Verbatim(text) if text.contains(wanted)))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (language, mut stack) = (Language::chosen(), Vec::<String>::new());
        for part in &self.0 {
            let mut pop = |count: usize| stack.split_off(stack.len().saturating_sub(count));
            let text = match part {
                Part::Verbatim(text) => text.clone(),
                Part::Number(number) => with_decimal_mark(number),
                Part::List { count, separator } => pop(*count).join(separator),
                Part::Entry { key, is_remedy, variables } => {
                    let values = variables.iter().zip(pop(variables.len()));
                    let values = values.map(|(name, text)| (name.clone(), value_of(name, text, &language)));
                    let words = language.catalogue.word(key, *is_remedy, &values.collect());
                    if language.is_right_to_left { direction::in_order(&words) } else { words }
                }
            };
            stack.push(text);
        }
        formatter.write_str(&stack.concat())
    }
}

/// A variable called `count` goes to Fluent as a number, by which a translation can choose its plural.
fn value_of(name: &str, text: String, language: &Language) -> FluentValue<'static> {
    match text.parse::<u32>() {
        Ok(count) if name == "count" => count.into(),
        _ if language.is_right_to_left && !text.is_empty() => direction::isolated(&text).into(),
        _ => text.into(),
    }
}

/// A value that can fill a variable of a message.
pub trait Argument {
    /// The value as a message.
    fn to_message(&self) -> Message;
}

impl Argument for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }
}

impl Argument for std::path::Path {
    fn to_message(&self) -> Message {
        Message::verbatim(self.display())
    }
}

impl Argument for f64 {
    fn to_message(&self) -> Message {
        Message::number(self)
    }
}

macro_rules! verbatim_arguments {
    ($($kind:ty),*) => {$(
        impl Argument for $kind {
            fn to_message(&self) -> Message {
                Message::verbatim(self)
            }
        }
    )*};
}

verbatim_arguments!(str, String, i32, u32, u64, usize, std::io::Error);
