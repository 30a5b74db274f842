//! What a lab file can say, field by field.

mod forces;
mod joints;
mod questions;
mod setting;

use serde::Deserialize;

pub(crate) use self::forces::*;
pub(crate) use self::joints::*;
pub(crate) use self::questions::*;
pub(crate) use self::setting::{Name, Number, Vector};
pub use self::setting::{Named, Setting, Settings};
use crate::{Flat, Plot, Series, Spanned, Tools, Trials};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Lab", default, deny_unknown_fields)]
pub(crate) struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub id: Option<String>,
    pub title: Option<String>,
    pub summary: Option<String>,
    pub topic: Option<String>,
    pub notes: Option<String>,
    pub plugin: Option<Name>,
    pub params: Settings,
    pub solver: Option<Name>,
    pub compare: Vec<Name>,
    pub dt: Option<Number>,
    pub duration: Option<Number>,
    pub seed: Option<u64>,
    pub gravity: Option<Vector>,
    pub planar: bool,
    pub bodies: Vec<Body>,
    pub regions: Vec<Region>,
    pub discs: Vec<Disc>,
    pub chains: Vec<Chain>,
    pub forces: Vec<Force>,
    pub joints: Vec<Joint>,
    pub sliders: Vec<Slider>,
    pub readouts: Vec<Readout>,
    pub events: Vec<Event>,
    pub reveal: Option<Vec<Name>>,
    pub questions: Vec<Question>,
    pub for_pupils: bool,
    pub view: Option<View>,
    pub plots: Vec<Spanned<Plot>>,
    pub tools: Option<Spanned<Tools>>,
    pub trials: Option<Spanned<Trials>>,
    pub measured: Vec<Spanned<Series>>,
    pub files: Named<String>,
    pub scenes: Named<Scene>,
    pub texts: Named<Spanned<String>>,
    pub translations: Named<Named<String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Body {
    pub name: Option<Name>,
    pub caption: Option<String>,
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
    pub motion: Option<Box<Vector>>,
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
    Cylinder { radius: Number, length: Number },
    Wedge { size: Vector },
    Hull { points: Spanned<Vec<Vector>> },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Turn {
    pub axis: Vector,
    pub degrees: Number,
}

/// Bodies that a lab plugin can add when it likes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scene {
    pub bodies: Vec<Body>,
    pub regions: Vec<Region>,
}

/// A row of copies of one body, each joined to the next.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chain {
    pub count: Number,
    pub from: End,
    pub to: End,
    pub body: Body,
    #[serde(deserialize_with = "link")]
    pub link: Link,
}

/// Copies of one body, on circular orbits round another.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Disc {
    pub count: Number,
    pub around: Name,
    pub radii: [Number; 2],
    pub axis: Option<Vector>,
    pub body: Body,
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
pub(crate) struct Slider {
    pub name: Name,
    pub value: Number,
    pub range: [Number; 2],
    #[serde(default)]
    pub whole: bool,
    #[serde(default)]
    pub mystery: bool,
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
    #[serde(default)]
    pub then: Vec<Act>,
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
    pub accelerations: bool,
    pub momenta: bool,
    pub arrow_size: Option<Number>,
    pub trails: bool,
    pub plots: Option<bool>,
    pub pause: bool,
    pub wait: bool,
    pub ghosts: bool,
    pub speed: Option<Number>,
    pub hide: Vec<Name>,
    pub torques: bool,
    pub masses: bool,
    pub swept: Option<Swept>,
    pub frame: Option<Name>,
    pub riding: Option<Spanned<bool>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Swept {
    pub body: Name,
    pub around: Name,
    pub every: Number,
}
