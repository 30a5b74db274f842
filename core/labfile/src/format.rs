//! The lowest `format` that holds a lab file, so that a file stays open to every release that can run it.

use crate::formula::{Formula, evaluate};
use crate::syntax::{Body, Force, Shape, Vector, When};
use crate::tokens::words;
use crate::{Document, Setting};

/// The shapes, joints and forces that format 2 added.
const KINDS: [&str; 13] = [
    "Cylinder",
    "Wedge",
    "Hull",
    "Hinge",
    "Rail",
    "Ball",
    "Weld",
    "Spool",
    "Track",
    "Torque",
    "Potential",
    "Pair",
    "Fluid",
];

/// The fields that format 2 added, wherever they stand.
const FIELDS: [&str; 22] = [
    "topic",
    "planar",
    "chains",
    "motion",
    "then",
    "at",
    "label",
    "frame",
    "torques",
    "masses",
    "swept",
    "id",
    "reveal",
    "questions",
    "mystery",
    "for_pupils",
    "caption",
    "accelerations",
    "softening",
    "opening",
    "discs",
    "translations",
];

impl Document {
    /// The lowest `format` whose readers understand all that this file says.
    pub fn lowest_format(&self) -> u32 {
        if self.has_new_words() || self.has_new_meanings() { 2 } else { 1 }
    }

    fn has_new_words(&self) -> bool {
        let is_new =
            |(word, next): (&str, &str)| KINDS.contains(&word) || (FIELDS.contains(&word) && next == ":");
        words(self.text()).zip(words(self.text()).skip(1)).any(is_new)
            || self.file.joints.iter().any(|joint| joint.name().is_some())
    }

    /// Whether it uses the words of format 1 for what that format refused.
    fn has_new_meanings(&self) -> bool {
        let file = &self.file;
        let (Ok(sliders), own) = (
            self.slider_defaults(),
            Vec::from_iter(file.readouts.iter().map(|readout| readout.name.as_str())),
        ) else {
            return false;
        };
        let is_own = |name: &str| own.contains(&name) || sliders.iter().any(|(slider, _)| slider == name);
        let is_fixed = |body: &Body| {
            body.fixed.as_ref().is_some_and(|fixed| fixed.value)
                || matches!(body.shape.value, Shape::Plane { .. })
        };
        let is_of_fixed = |owner: &str| {
            file.bodies
                .iter()
                .any(|body| is_fixed(body) && body.name.as_ref().is_some_and(|name| name.value == owner))
        };
        let is_new_name = |name: &String| match name.split_once('.') {
            _ if is_own(name) => false,
            Some((owner, part)) => {
                ["angle", "tx", "ty", "tz", "torque"].contains(&part)
                    || (is_of_fixed(owner) && part.len() > 2)
            }
            None => name == "work",
        };
        let of_events = file
            .events
            .iter()
            .filter_map(|event| if let When::Zero(formula) = &event.when { Some(formula) } else { None });
        let numbers = file
            .readouts
            .iter()
            .flat_map(|readout| readout.expected.iter().chain([&readout.value]))
            .chain(of_events);
        let mut formulas =
            numbers.map(|number| number.to_string()).chain(self.plotted().map(|name| name.value.to_string()));
        let has_new_quantity = formulas.any(|text| {
            Formula::parse(&text).is_ok_and(|formula| formula.variables().iter().any(is_new_name))
        });
        let varies = |vector: &Vector| {
            vector
                .iter()
                .any(|part| matches!(&part.value, Setting::Text(text) if evaluate(text, &sliders).is_err()))
        };
        let is_new_force = |force: &Force| match force {
            Force::Push { on, force, .. } => on.is_none() || varies(force),
            Force::Field { on, electric, magnetic, .. } => {
                on.is_some() || electric.iter().chain(magnetic).any(varies)
            }
            _ => false,
        };
        let is_driven = |(_, body): &(String, forcelab_sdk::Body)| body.is_driven();
        has_new_quantity
            || file.forces.iter().any(is_new_force)
            || words(self.text()).any(has_new_operator)
            || self.build(&sliders, None).is_ok_and(|blueprint| blueprint.bodies.iter().any(is_driven))
    }
}

/// Whether a word is a formula in quotes that compares, chooses or takes a mean.
fn has_new_operator(word: &str) -> bool {
    let text = word.trim_matches('"');
    let calls = |name| text.split(name).skip(1).any(|rest: &str| rest.trim_start().starts_with('('));
    (text.contains(['<', '>', '≤', '≥']) || calls("if") || calls("mean")) && Formula::parse(text).is_ok()
}
