//! Every number of a run that has a name, such as `ball.vy` or `lost.friction`. Readouts, events,
//! plots and measured data all use these names.

mod body;
mod captions;
mod names;

use forcelab_labfile::formula::{Formula, parts_of_mean};
use forcelab_wording::{Problem, problem};

pub(crate) use self::body::Named;
use self::body::{Labels, parts};
pub(crate) use self::names::Quantity;
use self::names::{OF_A_JOINT, OF_THE_SCENE, look_up};
use crate::labels::{COULOMB, GRAVITATION};
use crate::{Description, Frame};

/// Reads one quantity, or a formula of several, from any frame of a run.
#[derive(Clone, Debug)]
pub struct Probe {
    formula: Option<Formula>,
    /// One for each name in the formula.
    pub(crate) quantities: Vec<Quantity>,
    labels: Labels,
    /// The unit of a single quantity. For a formula it is empty.
    pub unit: String,
}

impl Probe {
    /// `text` is a formula, or one name with any signs in it. If a frame is given, the bodies that it
    /// names must be in that. The error says what is wrong.
    pub fn new(text: &str, lab: &Description, frame: Option<&Frame>) -> Result<Probe, Problem> {
        let text = text.trim();
        let probe = |formula, quantities: Vec<Quantity>, unit| {
            // A recording of release 0.1 does not list its laws between all pairs.
            let pairwise = || lab.pairwise.iter().cloned().chain([GRAVITATION, COULOMB].map(String::from));
            let labels = match quantities.iter().any(|quantity| quantity.forced_body().is_some()) {
                true => Labels { all: lab.labels.clone(), pairwise: pairwise().collect() },
                false => Labels::default(),
            };
            Ok(Probe { formula, quantities, labels, unit })
        };
        let single = || {
            let (quantity, unit) = look_up_revealed(text, lab, frame)?;
            probe(None, vec![quantity], unit)
        };
        let of_formula = |formula: Formula| {
            if formula.variables() == [text] {
                return single();
            }
            let quantities = formula.variables().iter().map(|name| Ok(look_up_revealed(name, lab, frame)?.0));
            let quantities = quantities.collect::<Result<_, Problem>>()?;
            probe(Some(formula), quantities, String::new())
        };
        // A body's name need not be one that a formula could hold.
        let is_of_a_body =
            text.rsplit_once('.').zip(frame).is_some_and(|((name, _), frame)| frame.body(name).is_some());
        Formula::parse(text)
            .and_then(of_formula)
            .or_else(|fault| single().map_err(|own: Problem| if is_of_a_body { own } else { fault }))
    }

    /// It is NaN if a body that it needs is not there.
    pub fn value(&self, frame: &Frame) -> f64 {
        self.given(&|index| self.quantities[index].value(frame, &self.labels))
    }

    /// Its value for an event, which waits for a change of sign. A comparison is negative while it is false.
    pub(crate) fn signed_value(&self, frame: &Frame) -> f64 {
        self.value(frame) - if self.formula.as_ref().is_some_and(Formula::is_comparison) { 0.5 } else { 0.0 }
    }

    /// Whether it uses nothing but the time and the sliders.
    pub(crate) fn is_of_time_alone(&self) -> bool {
        let is_time = |index: usize| OF_THE_SCENE[index].0 == "t";
        self.quantities.iter().all(|quantity| match *quantity {
            Quantity::Scene(index) => is_time(index),
            _ => matches!(quantity, Quantity::Slider(_)),
        })
    }

    /// The value of each name in it.
    pub(crate) fn values(&self, frame: &Frame) -> Vec<f64> {
        self.quantities.iter().map(|quantity| quantity.value(frame, &self.labels)).collect()
    }

    /// Its value, given that of each name in it.
    pub(crate) fn given(&self, value_of: &dyn Fn(usize) -> f64) -> f64 {
        self.formula.as_ref().map_or_else(|| value_of(0), |formula| formula.evaluate(value_of))
    }

    /// Whether it may need the forces on a body.
    pub fn uses_forces(&self) -> bool {
        self.quantities.iter().any(|quantity| quantity.forced_body().is_some())
    }

    /// Whether it needs any readout.
    pub(crate) fn uses_readouts(&self) -> bool {
        self.quantities.iter().any(|quantity| quantity.readout().is_some())
    }

    /// The quantity, if it is a single one and no formula.
    pub(crate) fn quantity(&self) -> Option<&Quantity> {
        self.quantities.first().filter(|_| self.formula.is_none())
    }
}

/// A name's meaning and unit, unless it would tell a pupil's mystery.
fn look_up_revealed(
    name: &str,
    lab: &Description,
    frame: Option<&Frame>,
) -> Result<(Quantity, String), Problem> {
    let (quantity, unit) = look_up(name, lab, frame)?;
    let is_revealed = match (&quantity, parts_of_mean(name)) {
        _ if !lab.has_mystery() => true,
        (Quantity::Slider(_), _) => true,
        (Quantity::Readout(index), _) => lab.reveals_readout(*index),
        (_, Some([averaged, _])) => Probe::new(averaged, lab, frame).is_ok(),
        _ => lab.reveals(name),
    };
    if is_revealed { Ok((quantity, unit)) } else { Err(problem!(quantity_is_hidden, name)) }
}

impl Description {
    /// The names of the quantities of a joint, if it has a name that no body has.
    pub fn joint_quantities(&self, joint: &crate::JointView) -> Vec<String> {
        let name = joint.name.as_deref().filter(|name| self.joints.iter().any(|known| known == name));
        let parts = || OF_A_JOINT.iter().filter(|(.., read)| !read(joint).is_nan());
        name.into_iter().flat_map(|name| parts().map(move |(part, ..)| format!("{name}.{part}"))).collect()
    }

    /// The names of the quantities of the whole scene.
    pub fn scene_quantities(&self) -> Vec<String> {
        let mut names: Vec<_> = OF_THE_SCENE.iter().map(|(name, ..)| name.to_string()).collect();
        let place = names.iter().position(|name| name == "lost").unwrap_or(0);
        names.splice(place..place, self.potentials.iter().map(|label| format!("potential.{label}")));
        names
    }

    /// A name for each readout that means nothing else.
    pub fn readout_quantities(&self) -> Vec<String> {
        let name_of = |(index, readout): (usize, &crate::ReadoutView)| {
            let probe = Probe::new(&readout.name, self, None);
            let is_clear = probe.is_ok_and(|probe| probe.quantity() == Some(&Quantity::Readout(index)));
            if is_clear { readout.name.clone() } else { format!("readout.{}", readout.name) }
        };
        self.readouts.iter().enumerate().map(name_of).collect()
    }

    /// What may follow a body's name and a dot, in rows: mostly a vector's size and its components.
    pub fn body_quantities(&self) -> Vec<Vec<String>> {
        parts(self).chunks(4).map(|row| row.iter().map(|(name, ..)| name.clone()).collect()).collect()
    }
}
