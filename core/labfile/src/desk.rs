//! What a class sets up around a scene: plots, tools, trials and measured data. None of it changes
//! the run, and all of it is plain data, so the window saves it just as it was read.

use serde::{Deserialize, Serialize};

/// The `plots`, `tools`, `trials` and `measured` of a lab file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each type says what it is")]
pub struct Desk {
    pub plots: Vec<Plot>,
    pub tools: Tools,
    pub trials: Trials,
    pub measured: Vec<Series>,
}

/// Some quantities against another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plot {
    /// A quantity's name, or a formula.
    pub x: String,
    /// A quantity's name, or a formula, for each curve.
    pub y: Vec<String>,
    /// Whether the names are columns of the trials, and not quantities of the run.
    pub trials: bool,
    /// The part of the x axis that is selected.
    pub range: Option<[f64; 2]>,
    /// What is fitted to the first curve, within the range.
    pub fit: Option<Model>,
}

impl Plot {
    /// Whether its x axis is the run's time.
    pub fn is_against_time(&self) -> bool {
        self.x == "t" && !self.trials
    }
}

impl Default for Plot {
    fn default() -> Plot {
        Plot { x: "t".into(), y: Vec::new(), trials: false, range: None, fit: None }
    }
}

/// A curve that can be fitted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Model {
    /// y = a·x + b
    Line,
    /// y = a·x² + b·x + c
    Parabola,
    /// y = A·sin(ω·x + φ) + c
    Sine,
    /// y = A·exp(k·x) + c
    Exponential,
}

/// The measuring tools that lie in the scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tools {
    /// The ruler's two ends.
    pub ruler: Option<[[f64; 3]; 2]>,
    /// The protractor's three points: the end of one arm, the corner, and the end of the other arm.
    pub protractor: Option<[[f64; 3]; 3]>,
    /// Whether there is a stopwatch.
    pub stopwatch: bool,
    /// The time between the strobe's flashes, in s.
    pub strobe: Option<f64>,
    /// Whether the centre of mass is marked.
    pub center_of_mass: bool,
    /// Whether the energy bars are shown.
    pub energy_bars: bool,
    /// The directions into which arrows are resolved, if any.
    pub components: Option<Components>,
}

/// The directions into which arrows are resolved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Components {
    /// x, y and z.
    Axes,
    /// Along and across the surface that a body touches.
    Surface,
}

/// A table with a row for each run of an experiment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trials {
    /// The name and the unit of each column.
    pub columns: Vec<[String; 2]>,
    /// A row may be shorter than the header, and a cell with no value is NaN.
    pub rows: Vec<Vec<f64>>,
}

/// Readings from a real experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    /// Where the readings came from.
    #[serde(default)]
    pub name: String,
    /// What they are readings of, such as `ball.y`.
    pub quantity: String,
    /// The time on their clock at which the run starts, in s.
    #[serde(default)]
    pub start: f64,
    /// Times and values in SI units, in order of time.
    pub readings: Vec<[f64; 2]>,
}
