//! What stays the same through a run: all that is needed to make its controls, help and legend.

use forcelab_labfile::{Desk, View};
use forcelab_sdk::{Info, Parameter, ParameterKind, Value};
use forcelab_wording::{Translations, text};
use serde::{Deserialize, Serialize};

use crate::{Action, Frame, Reveal, SolverChoice};

/// A run that has been set up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    /// The lab's name for people, or "" if it has none.
    pub title: String,
    /// One sentence about it.
    pub summary: String,
    /// In Markdown.
    pub notes: String,
    /// The length of a step, in s.
    pub dt: f64,
    /// The step of a solver that is given none of its own.
    pub lab_dt: f64,
    /// The solvers that the lab file wants compared, if it is a comparison.
    pub compare: Vec<SolverChoice>,
    /// How long a run without a window lasts, in s.
    pub duration: f64,
    /// The source of all its randomness.
    pub seed: u64,
    /// Its parameters, with their values.
    pub parameters: Vec<ParameterView>,
    /// The keys that it listens to.
    pub keys: Vec<KeyHelp>,
    /// The numbers that it reports.
    pub readouts: Vec<ReadoutView>,
    /// The [identifier](crate::labels) of each kind of force in it.
    pub labels: Vec<String>,
    /// The sources of potential energy in it.
    pub potentials: Vec<String>,
    /// The names of the joints that it starts with, but for any that a body has too.
    pub joints: Vec<String>,
    /// The names of the events that it times.
    pub events: Vec<String>,
    /// Whether anything in it could collide, or snap taut.
    pub may_jolt: bool,
    /// Every solver that there is, or none for a lab that follows rules of its own.
    pub solvers: Vec<SolverView>,
    /// How the window should first show it.
    pub view: View,
    /// The plots, tools and data that the lab file has around it.
    pub desk: Desk,
    /// The names of the plugins that the lab file uses.
    pub plugins: Vec<String>,
    /// The paths that its parameters name, each with that file's text.
    pub files: Vec<(String, String)>,
    /// The labels of the laws that act between every two bodies.
    pub pairwise: Vec<String>,
    /// The labels that have only torques, and no force.
    pub couples: Vec<String>,
    /// Each `mean(quantity, seconds)` that the lab file uses.
    pub means: Vec<ReadoutView>,
    /// The index among the labels of the user's hand, if bodies can be grabbed.
    pub hand: Option<usize>,
    /// Whether the lab file has questions or mysteries.
    pub is_lesson: bool,
    /// What may be shown, if a pupil's mystery is being kept.
    pub reveal: Option<Reveal>,
    /// The name of each body that has a caption, with that caption.
    pub captions: Vec<[String; 2]>,
    /// The names of the events that give Poincaré sections in a comparison.
    pub sections: Vec<String>,
    /// Whether a tree sums its gravitation, on every solver but the reference.
    pub has_tree: bool,
    /// Its texts in other languages, from its file and its plugins.
    pub translations: Translations,
}

/// A parameter, as the user sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "as in Parameter")]
pub struct ParameterView {
    pub name: String,
    pub unit: String,
    pub help: String,
    pub restarts: bool,
    pub control: Control,
}

/// A parameter's type and value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "as in ParameterKind")]
pub enum Control {
    Number {
        value: f64,
        range: [f64; 2],
    },
    Integer {
        value: i32,
        range: [i32; 2],
    },
    Switch(bool),
    Choice {
        value: String,
        choices: Vec<String>,
    },
    /// Any text, or a file's path.
    Text(String),
}

impl Control {
    /// The value, written as for `--set`.
    pub fn text(&self) -> String {
        match self {
            Control::Number { value, .. } => value.to_string(),
            Control::Integer { value, .. } => value.to_string(),
            Control::Switch(on) => on.to_string(),
            Control::Choice { value, .. } | Control::Text(value) => value.clone(),
        }
    }
}

impl ParameterView {
    pub(crate) fn new(parameter: &Parameter, value: &Value) -> ParameterView {
        let Parameter { name, unit, help, restarts, kind, .. } = parameter.clone();
        let (number, text) = match value {
            Value::Number(number) => (*number, String::new()),
            Value::Text(text) => (0.0, text.clone()),
        };
        // Only the host reads files, and it does so when it sets a run up.
        let restarts = restarts || kind == ParameterKind::File;
        let control = match kind {
            ParameterKind::Number(range) => {
                Control::Number { value: number, range: range.into_inner().into() }
            }
            ParameterKind::Integer(range) => {
                Control::Integer { value: number as i32, range: range.into_inner().into() }
            }
            ParameterKind::Switch => Control::Switch(number != 0.0),
            ParameterKind::Choice(choices) => Control::Choice { value: text, choices },
            _ => Control::Text(text),
        };
        ParameterView { name, unit, help, restarts, control }
    }
}

/// A key that the lab listens to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyHelp {
    /// The name to send in [`Action::Key`](crate::Action::Key).
    pub name: String,
    /// The keys that send it.
    pub keys: Vec<String>,
    /// What it does.
    pub help: String,
}

/// A number that the lab reports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadoutView {
    /// Its name.
    pub name: String,
    /// Its unit, or "".
    pub unit: String,
}

impl Description {
    /// One of the lab's own texts or names, in the chosen language if there is a translation.
    pub fn say(&self, text: &str) -> String {
        self.translations.say(text)
    }

    /// The simulated time that passes in a second at normal speed: a second, unless the step
    /// shows that the lab is about atoms or planets.
    pub fn pace(&self) -> f64 {
        if (1e-5..=0.25).contains(&self.lab_dt) { 1.0 } else { 240.0 * self.lab_dt }
    }

    /// Shows a parameter as it is after this action, if that sets one.
    pub fn note(&mut self, action: &Action) {
        let Action::Set { name, value: text } = action else { return };
        for parameter in self.parameters.iter_mut().filter(|parameter| parameter.name == *name) {
            match &mut parameter.control {
                Control::Number { value, .. } => *value = text.parse().unwrap_or(*value),
                Control::Integer { value, .. } => *value = text.parse().unwrap_or(*value),
                Control::Switch(on) => *on = text.parse().unwrap_or(*on),
                Control::Choice { value, .. } | Control::Text(value) => value.clone_from(text),
            }
        }
    }

    /// Whether it is a pupil's run with a mystery, so that only some quantities may be shown.
    pub fn has_mystery(&self) -> bool {
        self.reveal.is_some()
    }

    /// Whether the quantity with this name may be shown.
    pub fn reveals(&self, name: &str) -> bool {
        self.reveal.as_ref().is_none_or(|reveal| reveal.has(name))
    }

    /// Whether any of these `parts` of a body may be shown.
    pub fn reveals_any(&self, body: &str, parts: &[&str]) -> bool {
        !self.has_mystery() || parts.iter().any(|part| self.reveals(&format!("{body}.{part}")))
    }

    /// Whether the readout with this index may be shown.
    pub fn reveals_readout(&self, index: usize) -> bool {
        !self.has_mystery() || self.reveals(&format!("readout.{}", self.readouts[index].name))
    }

    /// Whether a frame could be of this run.
    pub fn fits(&self, frame: &Frame) -> bool {
        let has_each = |forces: &[_], torques: &[_]| {
            forces.len() == self.labels.len() && [0, forces.len()].contains(&torques.len())
        };
        let has_each_force = |view: &crate::BodyView| {
            has_each(&view.forces, &view.torques)
                && view.last_step.iter().all(|step| has_each(&step.forces, &step.torques))
        };
        frame.time.is_finite()
            && self.dt > 0.0
            && frame.readouts.len() == self.readouts.len()
            && frame.expected.len() == self.readouts.len()
            && frame.potentials.len() == self.potentials.len()
            && self.hand.is_none_or(|hand| hand < self.labels.len())
            && frame.moving.iter().all(has_each_force)
            && frame.law_forces.iter().all(|law| law.label < self.labels.len())
    }

    /// How far a quantity in this unit may be from zero when forces cancel but for rounding. It goes by the
    /// body on which they are weakest, so that no small but real motion is taken for it.
    pub fn rounding_error(&self, unit: &str, frame: &Frame) -> f64 {
        let of_body = |view: &crate::BodyView| {
            let force = view.forces.iter().map(|force| force.norm()).fold(0.0, f64::max);
            let speed = force / view.body.mass * self.pace();
            match unit {
                "m" => speed * self.pace(),
                "m/s" => speed,
                "m/s²" => speed / self.pace(),
                "J" => view.body.mass * speed * speed,
                _ => 0.0,
            }
        };
        1e-12 * frame.moving.iter().map(of_body).reduce(f64::min).unwrap_or(0.0)
    }

    /// Each readout of a frame for people: its name, its value, and the formula's if it has one.
    /// A value that is only rounding error, beside the others in its unit, is shown as zero.
    pub fn show_readouts(&self, frame: &Frame, digits: usize) -> Vec<(&str, String, Option<String>)> {
        let all = || self.readouts.iter().zip(&frame.readouts).zip(&frame.expected).enumerate();
        let rows = || all().filter(|(index, _)| self.reveals_readout(*index)).map(|(_, row)| row);
        let show = |readout: &ReadoutView, value: f64| {
            let peers = rows().filter(|((other, _), _)| other.unit == readout.unit && !other.unit.is_empty());
            let largest = peers
                .map(|((_, value), expected)| value.abs().max(expected.map_or(0.0, f64::abs)))
                .fold(0.0, f64::max);
            let floor = self.rounding_error(&readout.unit, frame).max(1e-9 * largest);
            readout.show(if value.abs() < floor { 0.0 } else { value }, digits)
        };
        rows()
            .map(|((readout, value), expected)| {
                (readout.name.as_str(), show(readout, *value), expected.map(|value| show(readout, value)))
            })
            .collect()
    }
}

impl ReadoutView {
    /// A value with its unit, for people.
    pub fn show(&self, value: f64, digits: usize) -> String {
        match self.unit.as_str() {
            _ if value.is_nan() => text!(readout_none),
            "yes/no" => {
                if value == 0.0 {
                    text!(readout_no)
                } else {
                    text!(readout_yes)
                }
            }
            unit => format!("{} {unit}", crate::figures::reading(value, digits)).trim_end().to_string(),
        }
    }
}

/// A solver that can be chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolverView {
    /// As for `--solver`.
    pub name: String,
    /// For people.
    pub title: String,
    /// One sentence about it.
    pub summary: String,
    /// Its options, with their defaults.
    pub options: Vec<ParameterView>,
}

impl From<&Info> for SolverView {
    fn from(info: &Info) -> SolverView {
        let options =
            info.parameters.iter().map(|option| ParameterView::new(option, &option.default)).collect();
        SolverView {
            name: info.name.clone(),
            title: info.title.clone(),
            summary: info.summary.clone(),
            options,
        }
    }
}
