//! What a lab file can say, field by field.

use std::collections::HashSet;
use std::fmt;

use forcelab_wording::{problem, text};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, de};

use crate::fault::custom;
use crate::formula::evaluate;
use crate::{Flat, Plot, Series, Spanned, Tools, Trials};

/// A number, or a formula in quotes.
pub(crate) type Number = Spanned<Setting>;
pub(crate) type Vector = [Number; 3];
pub(crate) type Name = Spanned<String>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Lab", default, deny_unknown_fields)]
pub(crate) struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub title: Option<String>,
    pub summary: Option<String>,
    pub notes: Option<String>,
    pub plugin: Option<Name>,
    pub params: Settings,
    pub solver: Option<Name>,
    pub compare: Vec<Name>,
    pub dt: Option<Number>,
    pub duration: Option<Number>,
    pub seed: Option<u64>,
    pub gravity: Option<Vector>,
    pub bodies: Vec<Body>,
    pub regions: Vec<Region>,
    pub forces: Vec<Force>,
    pub joints: Vec<Joint>,
    pub sliders: Vec<Slider>,
    pub readouts: Vec<Readout>,
    pub events: Vec<Event>,
    pub view: Option<View>,
    pub plots: Vec<Spanned<Plot>>,
    pub tools: Option<Spanned<Tools>>,
    pub trials: Option<Spanned<Trials>>,
    pub measured: Vec<Spanned<Series>>,
    pub files: Named<String>,
    pub scenes: Named<Scene>,
    pub texts: Named<Spanned<String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Body {
    pub name: Option<Name>,
    pub shape: Spanned<Shape>,
    pub fixed: Option<Spanned<bool>>,
    pub mass: Option<Number>,
    pub charge: Option<Number>,
    pub inertia_factor: Option<Number>,
    pub position: Option<Vector>,
    pub rotation: Option<Turn>,
    pub on: Option<Name>,
    pub velocity: Option<Vector>,
    pub spin: Option<Vector>,
    pub restitution: Option<Number>,
    pub friction: Option<Number>,
    pub static_friction: Option<Number>,
    pub color: Option<Name>,
    pub pattern: Option<Pattern>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Pattern {
    Plain,
    Octants,
    Tiles,
    Bricks,
    Boards,
    Windows,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Shape {
    Point,
    Sphere { radius: Number },
    Box { size: Vector },
    Plane { normal: Vector },
    Ground { hole: Number },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Turn {
    pub axis: Vector,
    pub degrees: Number,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Force {
    Gravitation {
        g: Option<Number>,
    },
    Coulomb {
        k: Option<Number>,
    },
    Field {
        electric: Option<Vector>,
        magnetic: Option<Vector>,
    },
    Spring {
        between: [Name; 2],
        stiffness: Number,
        length: Option<Number>,
        damping: Option<Number>,
    },
    Drag {
        on: Option<Name>,
        linear: Option<Number>,
        quadratic: Option<Number>,
    },
    Push {
        on: Name,
        force: Vector,
    },
    Plugin {
        name: Name,
        #[serde(default)]
        params: Settings,
    },
}

/// Bodies that a lab plugin can add when it likes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scene {
    pub bodies: Vec<Body>,
    pub regions: Vec<Region>,
}

/// A box of space with many copies of one body scattered in it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Region {
    pub count: Number,
    pub center: Option<Vector>,
    pub size: Vector,
    pub speed: Option<Number>,
    pub body: Body,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Joint {
    Rod { between: [Name; 2], length: Option<Number> },
    Rope { between: [Name; 2], length: Option<Number> },
    Pulley { between: [Name; 2], over: Box<[Vector; 2]>, length: Option<Number> },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Slider {
    pub name: Name,
    pub value: Number,
    pub range: [Number; 2],
    #[serde(default)]
    pub whole: bool,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub help: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Readout {
    pub name: Name,
    pub value: Number,
    pub expected: Option<Number>,
    #[serde(default)]
    pub unit: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Event {
    pub name: Name,
    pub when: When,
    #[serde(default)]
    pub stop: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum When {
    Zero(Number),
    Impact(Name, Name),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct View {
    pub center: Option<Vector>,
    pub size: Option<Vector>,
    pub from: Option<Vector>,
    pub zoom: Option<Number>,
    pub forces: Option<bool>,
    pub contacts: Option<bool>,
    pub camera: Option<Box<[Vector; 2]>>,
    pub flat: Option<Flat>,
    pub follow: Option<Name>,
    pub select: Option<Name>,
    pub velocities: bool,
    pub momenta: bool,
    pub arrow_size: Option<Number>,
    pub trails: bool,
    pub plots: Option<bool>,
    pub pause: bool,
    pub wait: bool,
    pub ghosts: bool,
    pub speed: Option<Number>,
    pub hide: Vec<Name>,
}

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
