//! What an assignment file can say, field by field.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Named, Setting, Settings, Spanned};

/// A number, or a formula in quotes.
pub type Formula = Spanned<Setting>;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Assignment", deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub title: String,
    pub kind: Spanned<Kind>,
    pub plugin: Option<Spanned<String>>,
    #[serde(default)]
    pub handout: String,
    pub starter: Option<String>,
    #[serde(default)]
    pub crates: Named<Spanned<String>>,
    pub seed: Option<u64>,
    pub trials: Option<Spanned<u32>>,
    pub seconds: Option<Spanned<f64>>,
    pub megabytes: Option<Spanned<u32>>,
    /// Each is a lab file, which is read by itself.
    #[serde(default)]
    pub scenes: Named<Spanned<IgnoredAny>>,
    pub checks: Spanned<Vec<Check>>,
}

/// What a student hands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[expect(missing_docs, reason = "the four kinds of plugin, and a lab file")]
pub enum Kind {
    Lab,
    Force,
    Integrator,
    Backend,
    LabFile,
}

/// One thing that earns points.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// As the student sees it.
    pub name: Spanned<String>,
    /// All or nothing.
    pub points: Spanned<f64>,
    /// The scene that it is tried on. A lab file that is handed in is its own scene.
    pub scene: Option<Spanned<String>>,
    /// For how long, in s, if not for the scene's duration.
    pub time: Option<Spanned<f64>>,
    /// The run ends as soon as this is not zero.
    pub until: Option<Formula>,
    /// Values for the scene's parameters.
    #[serde(default)]
    pub set: Settings,
    /// All of these must hold.
    pub expect: Vec<Spanned<Test>>,
    /// The first of these that fits gives the hint.
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
    /// The hint if none does.
    #[serde(default)]
    pub hint: String,
}

/// A way of being wrong, known by a test that it passes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Mistake {
    pub when: Spanned<Test>,
    pub hint: String,
}

/// Something that is measured of a run, and what it should be. The book gives each field.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "see the book's page on assignments")]
pub enum Test {
    /// The order of convergence.
    Order { is: f64, within: Option<f64> },
    /// A quantity stays the same.
    Conserves { quantity: Conserved, within: f64 },
    /// The bodies stay near the reference, or near another solver.
    Follows { within: f64, solver: Option<Spanned<String>> },
    /// Each body's force is the teacher's formula.
    Force {
        label: Option<String>,
        own: Option<Formula>,
        each: Option<Formula>,
        reach: Option<Formula>,
        within: Option<f64>,
    },
    /// The potential energy is.
    Potential { own: Option<Formula>, each: Option<Formula>, reach: Option<Formula>, within: Option<f64> },
    /// Any formula over the state has a value, or is within bounds.
    Value {
        of: Formula,
        is: Option<Formula>,
        within: Option<f64>,
        at_least: Option<Formula>,
        at_most: Option<Formula>,
        #[serde(default)]
        when: When,
    },
}

/// What physics conserves.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Conserved {
    Energy,
    Momentum,
    AngularMomentum,
}

/// The part of a run in which a value is looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum When {
    Start,
    #[default]
    End,
    Always,
}
