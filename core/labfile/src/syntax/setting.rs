//! The plain values of a lab file: numbers, formulas, names, and maps of those.

use std::collections::HashSet;
use std::fmt;

use forcelab_wording::{problem, text};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, de};

use crate::Spanned;
use crate::fault::custom;
use crate::formula::evaluate;

/// A number, or a formula in quotes.
pub(crate) type Number = Spanned<Setting>;
pub(crate) type Vector = [Number; 3];
pub(crate) type Name = Spanned<String>;

/// A value as someone wrote it, before it is held against the type that is wanted.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// `20` or `0.5`.
    Number(f64),
    /// `true` or `false`.
    Switch(bool),
    /// Text in quotes, or anything from the command line.
    Text(String),
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Setting::Number(number) => number.fmt(formatter),
            Setting::Switch(on) => on.fmt(formatter),
            Setting::Text(text) => text.fmt(formatter),
        }
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Setting, D::Error> {
        struct Any;
        impl Visitor<'_> for Any {
            type Value = Setting;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(&text!(expecting_setting))
            }

            fn visit_bool<E>(self, on: bool) -> Result<Setting, E> {
                Ok(Setting::Switch(on))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Setting, E> {
                Ok(Setting::Number(number as f64))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Setting, E> {
                Ok(Setting::Number(number as f64))
            }

            fn visit_f64<E>(self, number: f64) -> Result<Setting, E> {
                Ok(Setting::Number(number))
            }

            fn visit_str<E>(self, text: &str) -> Result<Setting, E> {
                Ok(Setting::Text(text.to_string()))
            }

            fn visit_unit<E: de::Error>(self) -> Result<Setting, E> {
                Err(custom(problem!(expected_setting)))
            }
        }
        deserializer.deserialize_any(Any)
    }
}

/// Values under names in quotes, in the order written. No name may come twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(pub Vec<(Spanned<String>, T)>);

/// The values of a plugin's parameters.
pub type Settings = Named<Spanned<Setting>>;

impl Settings {
    /// With each formula that uses any of these named numbers worked out.
    pub fn given(&self, names: &[(String, f64)]) -> Settings {
        let mut settings = self.clone();
        for (_, setting) in &mut settings.0 {
            if let Setting::Text(text) = &setting.value
                && let (Err(_), Ok(value)) = (evaluate(text, &[]), evaluate(text, names))
            {
                setting.value = Setting::Number(value);
            }
        }
        settings
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Named(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Named<T>, D::Error> {
        deserializer.deserialize_map(Named::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Named<T> {
    type Value = Named<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&text!(expecting_settings))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Named<T>, A::Error> {
        let mut seen = HashSet::new();
        while let Some(name) = map.next_key::<Name>()? {
            if !seen.insert(name.value.clone()) {
                return Err(custom(problem!(field_twice, field = name)));
            }
            self.0.push((name, map.next_value()?));
        }
        Ok(self)
    }
}
