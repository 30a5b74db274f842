//! What an assignment file can say, field by field.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Named, Setting, Settings, Spanned};

/// A number, or a formula in quotes.
pub type Formula = Spanned<Setting>;

/// The names that a force's formulas may use: first for the body itself, and then for a pair of bodies.
const OF_A_FORCE: [&str; 6] = ["x", "v", "m", "q", "distance", "speed"];
const OF_A_PAIR: [&str; 6] = ["dx", "dv", "r", "m2", "q2", "n"];

/// The names that stand for one component of a vector. The formula of an energy may not use them.
const ALONG_AN_AXIS: [&str; 4] = ["x", "v", "dx", "dv"];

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
    pub python_starter: Option<String>,
    pub starter_compiles: Option<bool>,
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
    /// In a student's copy, the points of each hidden check that has been taken out.
    #[serde(default)]
    pub withheld: Named<f64>,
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

impl Kind {
    /// The word by which a listing knows a plugin of this kind.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// What a plugin is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Language {
    Rust,
    Python,
}

/// One thing that earns points.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// As the student sees it.
    pub name: Spanned<String>,
    /// What the check is worth. A student gets all of these points or none.
    pub points: Spanned<f64>,
    /// Whether it is left out of a student's copy, because it gives the answer away.
    #[serde(default)]
    pub hidden: bool,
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
    /// The hint if none of the mistakes fits.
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
    /// The potential energy is the teacher's formula.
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

impl Check {
    /// The tests that the check expects to pass, and then the tests that recognise its mistakes.
    pub fn tests(&self) -> impl Iterator<Item = &Spanned<Test>> {
        self.expect.iter().chain(self.mistakes.iter().map(|mistake| &mistake.when))
    }

    /// Each of its formulas, with the names that mean something of a body or a pair in it.
    pub fn formulas(&self) -> Vec<(&Formula, Vec<&'static str>)> {
        let mut all = vec![(self.until.as_ref(), Vec::new())];
        for test in self.tests() {
            match &test.value {
                Test::Force { own, each, reach, .. } | Test::Potential { own, each, reach, .. } => {
                    let is_force = matches!(test.value, Test::Force { .. });
                    let usable = |names: &[&'static str]| {
                        names
                            .iter()
                            .copied()
                            .filter(|name| is_force || !ALONG_AN_AXIS.contains(name))
                            .collect()
                    };
                    all.push((own.as_ref(), usable(&OF_A_FORCE)));
                    all.push((each.as_ref(), usable(&[OF_A_FORCE, OF_A_PAIR].concat())));
                    all.push((reach.as_ref(), Vec::new()));
                }
                Test::Value { of, is, at_least, at_most, .. } => {
                    all.extend(
                        [Some(of), is.as_ref(), at_least.as_ref(), at_most.as_ref()]
                            .map(|it| (it, Vec::new())),
                    );
                }
                Test::Order { .. } | Test::Conserves { .. } | Test::Follows { .. } => {}
            }
        }
        all.into_iter().filter_map(|(formula, names)| Some((formula?, names))).collect()
    }
}

/// The columns that a gradebook has besides one for each check.
pub const GRADEBOOK_COLUMNS: [&str; 5] = ["name", "score", "max_score", "feedback", "seed"];
