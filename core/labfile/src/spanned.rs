//! Values that remember where in the file they stand.

use std::cell::Cell;
use std::ops::Deref;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, Error};

use crate::Place;
use crate::fault::Fault;

/// A value, and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Spanned<T> {
    /// The value.
    pub value: T,
    /// Where it was written.
    pub place: Place,
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = text_of(deserializer)?;
        Ok(Spanned { value: parse_inner::<T, D::Error>(text)?, place: Place::of(text) })
    }
}

/// The next value, as it is written.
pub(crate) fn text_of<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'de str, D::Error> {
    Ok(<&'de RawValue>::deserialize(deserializer)?.trim().get_ron())
}

/// Reads a text that `text_of` gave, while the file round it is still being read.
pub(crate) fn parse_inner<'de, T: Deserialize<'de>, E: Error>(text: &'de str) -> Result<T, E> {
    parse(text).map_err(|fault| {
        INNER_FAULT.set(Some(fault));
        E::custom("see the inner fault")
    })
}

thread_local! {
    /// A spanned value is read by a parser of its own. Serde can carry only a text out of that
    /// one, so its fault waits here, with its place, for the outer parser to give up.
    static INNER_FAULT: Cell<Option<Fault>> = const { Cell::new(None) };
}

/// RON in which nobody has to write `Some(...)`.
pub(crate) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

pub(crate) fn parse<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T, Fault> {
    options().from_str(text).map_err(|error| INNER_FAULT.take().unwrap_or_else(|| Fault::new(text, &error)))
}
