//! Every number of a run that has a name, such as `ball.vy` or `lost.friction`. Readouts, events,
//! plots and measured data all use these names.

use std::sync::Arc;

use forcelab_labfile::formula::Formula;
use forcelab_labfile::suggest;
use forcelab_sdk::Vec3;
use forcelab_wording::{Problem, problem};

use crate::labels::{COULOMB, GRAVITATION};
use crate::{BodyView, Control, Description, Frame};

const MOMENTUM: &str = "kg·m/s";
const ANGULAR_MOMENTUM: &str = "kg·m²/s";

/// A name, its unit, and how to read it.
type Entry<T> = (&'static str, &'static str, fn(&T) -> f64);

const OF_THE_SCENE: [Entry<Frame>; 16] = [
    ("t", "s", |frame| frame.time),
    ("energy", "J", |frame| frame.totals.energy()),
    ("kinetic", "J", |frame| frame.totals.kinetic),
    ("rotational", "J", Frame::rotational_energy),
    ("potential", "J", |frame| frame.totals.potential),
    ("lost", "J", |frame| frame.statistics.lost.total()),
    ("lost.friction", "J", |frame| frame.statistics.lost.friction),
    ("lost.impacts", "J", |frame| frame.statistics.lost.impacts),
    ("lost.drag", "J", |frame| frame.statistics.lost.drag),
    ("impacts", "", |frame| frame.statistics.impacts as f64),
    ("px", MOMENTUM, |frame| frame.totals.momentum.x),
    ("py", MOMENTUM, |frame| frame.totals.momentum.y),
    ("pz", MOMENTUM, |frame| frame.totals.momentum.z),
    ("lx", ANGULAR_MOMENTUM, |frame| frame.totals.angular_momentum.x),
    ("ly", ANGULAR_MOMENTUM, |frame| frame.totals.angular_momentum.y),
    ("lz", ANGULAR_MOMENTUM, |frame| frame.totals.angular_momentum.z),
];

/// A vector that a body has.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Vector {
    Position,
    Velocity,
    Acceleration,
    NetForce,
    Momentum,
    Spin,
    /// The force with this index among the labels.
    Force(usize),
}

/// Each with what its components' names start with, the name of its size, and its unit.
const VECTORS: [(Vector, &str, &str, &str); 6] = [
    (Vector::Position, "", "distance", "m"),
    (Vector::Velocity, "v", "speed", "m/s"),
    (Vector::Acceleration, "a", "acceleration", "m/s²"),
    (Vector::NetForce, "f", "force", "N"),
    (Vector::Momentum, "p", "momentum", MOMENTUM),
    (Vector::Spin, "w", "spin", "rad/s"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Component(Vector, usize),
    Size(Vector),
    Kinetic,
    Mass,
}

#[derive(Clone, Debug, PartialEq)]
enum Quantity {
    Slider(f64),
    /// An index into [`OF_THE_SCENE`].
    Scene(usize),
    Potential(usize),
    Readout(usize),
    Body(Named, Part),
    /// The size of a body's force that has a label, given as an index among all the labels, and that another
    /// body exerts.
    Interaction {
        on: Named,
        labels: Vec<String>,
        label: usize,
        by: Arc<str>,
    },
}

/// A body, by its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Named {
    name: Arc<str>,
    /// Where it once was among a frame's bodies. It is looked for there first, so that reading a
    /// quantity seldom costs more in a larger scene.
    place: usize,
}

impl Named {
    /// There is none if the frame has no such body.
    pub fn new(name: &str, frame: &Frame) -> Option<Named> {
        Some(Named { name: name.into(), place: frame.bodies().position(|view| &*view.name == name)? })
    }

    /// Its index, if it is still there, among `count` bodies whose names `name_at` gives.
    pub fn index<'a>(&self, count: usize, name_at: impl Fn(usize) -> &'a str) -> Option<usize> {
        [self.place]
            .into_iter()
            .chain(0..count)
            .find(|index| *index < count && name_at(*index) == &*self.name)
    }

    fn in_frame<'a>(&self, frame: &'a Frame) -> Option<&'a BodyView> {
        let view_at = |index: usize| {
            frame.moving.get(index).unwrap_or_else(|| &frame.fixed[index - frame.moving.len()])
        };
        self.index(frame.moving.len() + frame.fixed.len(), |index| &view_at(index).name).map(view_at)
    }
}

/// Reads one quantity, or a formula of several, from any frame of a run.
#[derive(Clone, Debug)]
pub struct Probe {
    formula: Option<Formula>,
    quantities: Vec<Quantity>,
    /// That of a single quantity. A formula has none.
    pub unit: String,
}

impl Probe {
    /// `text` is a formula, or one name with any signs in it. If a frame is given, the bodies that it
    /// names must be in that. The error says what is wrong.
    pub fn new(text: &str, lab: &Description, frame: Option<&Frame>) -> Result<Probe, Problem> {
        let text = text.trim();
        let single = || {
            let (quantity, unit) = look_up(text, lab, frame)?;
            Ok(Probe { formula: None, quantities: vec![quantity], unit })
        };
        let of_formula = |formula: Formula| {
            if formula.variables() == [text] {
                return single();
            }
            let quantities = formula.variables().iter().map(|name| Ok(look_up(name, lab, frame)?.0));
            let quantities = quantities.collect::<Result<_, Problem>>()?;
            Ok(Probe { formula: Some(formula), quantities, unit: String::new() })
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
        let value_of = |index: usize| self.quantities[index].value(frame).unwrap_or(f64::NAN);
        self.formula.as_ref().map_or_else(|| value_of(0), |formula| formula.evaluate(value_of))
    }

    /// Whether it may need the forces on a body.
    pub fn uses_forces(&self) -> bool {
        self.quantities.iter().any(|quantity| match quantity {
            Quantity::Body(_, Part::Component(vector, _) | Part::Size(vector)) => {
                matches!(vector, Vector::Acceleration | Vector::NetForce | Vector::Force(_))
            }
            other => matches!(other, Quantity::Interaction { .. }),
        })
    }

    /// Whether it needs any readout.
    pub(crate) fn uses_readouts(&self) -> bool {
        self.quantities.iter().any(|quantity| matches!(quantity, Quantity::Readout(_)))
    }

    /// The body and the axis, if it is one coordinate of a position.
    pub fn coordinate(&self) -> Option<(&str, usize)> {
        match (&self.formula, &self.quantities[..]) {
            (None, [Quantity::Body(body, Part::Component(Vector::Position, axis))]) => {
                Some((&body.name, *axis))
            }
            _ => None,
        }
    }
}

impl Description {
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
            let is_clear = probe
                .is_ok_and(|probe| probe.formula.is_none() && probe.quantities == [Quantity::Readout(index)]);
            if is_clear { readout.name.clone() } else { format!("readout.{}", readout.name) }
        };
        self.readouts.iter().enumerate().map(name_of).collect()
    }

    /// What may follow a body's name and a dot, in rows: mostly a vector's size and its components.
    pub fn body_quantities(&self) -> Vec<Vec<String>> {
        parts(self).chunks(4).map(|row| row.iter().map(|(name, ..)| name.clone()).collect()).collect()
    }
}

fn parts(lab: &Description) -> Vec<(String, Part, &'static str)> {
    let usual = VECTORS.map(|(vector, prefix, size, unit)| (vector, prefix.to_string(), size, unit));
    let labelled = lab.labels.iter().enumerate();
    let forces =
        labelled.map(|(index, label)| (Vector::Force(index), format!("{label}_"), label.as_str(), "N"));
    let mut parts = Vec::new();
    for (vector, prefix, size, unit) in usual.into_iter().chain(forces) {
        parts.push((size.to_string(), Part::Size(vector), unit));
        parts.extend(
            (0..3).map(|axis| {
                (format!("{prefix}{}", ["x", "y", "z"][axis]), Part::Component(vector, axis), unit)
            }),
        );
    }
    parts.extend([("kinetic".into(), Part::Kinetic, "J"), ("mass".into(), Part::Mass, "kg")]);
    parts
}

/// A name's meaning and unit.
fn look_up(name: &str, lab: &Description, frame: Option<&Frame>) -> Result<(Quantity, String), Problem> {
    let sliders = || {
        lab.parameters.iter().filter(|parameter| parameter.restarts).filter_map(|slider| {
            match slider.control {
                Control::Number { value, .. } => Some((slider, value)),
                Control::Integer { value, .. } => Some((slider, value.into())),
                _ => None,
            }
        })
    };
    let readout = |name: &str| lab.readouts.iter().position(|readout| readout.name == name);
    let potential = |label: &str| lab.potentials.iter().position(|known| known == label);
    if let Some((slider, value)) = sliders().find(|(slider, _)| slider.name == name) {
        return Ok((Quantity::Slider(value), slider.unit.clone()));
    } else if let Some(index) = OF_THE_SCENE.iter().position(|(known, ..)| *known == name) {
        return Ok((Quantity::Scene(index), OF_THE_SCENE[index].1.into()));
    } else if let Some(index) = name.strip_prefix("potential.").and_then(potential) {
        return Ok((Quantity::Potential(index), "J".into()));
    } else if let Some(index) = name.strip_prefix("readout.").and_then(readout).or(readout(name)) {
        return Ok((Quantity::Readout(index), lab.readouts[index].unit.clone()));
    }
    let is_of_the_scene = |owner| {
        ["potential", "lost"].contains(&owner) && frame.is_some_and(|frame| frame.body(owner).is_none())
    };
    let Some((owner, part)) = name.rsplit_once('.').filter(|(owner, _)| !is_of_the_scene(*owner)) else {
        let own =
            sliders().map(|(slider, _)| &slider.name).chain(lab.readouts.iter().map(|readout| &readout.name));
        return Err(problem!(
            quantity_undefined,
            suggestion = suggest(name, own.cloned().chain(lab.scene_quantities())),
            name
        ));
    };
    // A body whose own name has a dot in it comes first.
    part_of_body(owner, part, lab, frame).or_else(|fault| interaction(name, lab, frame).unwrap_or(Err(fault)))
}

fn named(owner: &str, frame: Option<&Frame>) -> Result<Named, Problem> {
    let Some(frame) = frame else { return Ok(Named { name: owner.into(), place: 0 }) };
    Named::new(owner, frame).ok_or_else(|| {
        problem!(
            quantity_unknown_body,
            suggestion = suggest(owner, frame.bodies().map(|view| &*view.name)),
            owner
        )
    })
}

fn part_of_body(
    owner: &str,
    part: &str,
    lab: &Description,
    frame: Option<&Frame>,
) -> Result<(Quantity, String), Problem> {
    let (body, parts) = (named(owner, frame)?, parts(lab));
    match parts.iter().find(|(known, ..)| known == part) {
        Some((_, part, unit)) => Ok((Quantity::Body(body, *part), unit.to_string())),
        None => {
            let suggestion = suggest(part, parts.iter().map(|(name, ..)| name));
            Err(problem!(quantity_unknown_part, part, suggestion))
        }
    }
}

/// The meaning of a name, if it has the form `BODY.LABEL.OTHER`.
fn interaction(
    name: &str,
    lab: &Description,
    frame: Option<&Frame>,
) -> Option<Result<(Quantity, String), Problem>> {
    let split = |(index, label): (usize, &String)| Some((index, name.split_once(&format!(".{label}."))?));
    let (label, (on, by)) = lab.labels.iter().enumerate().find_map(split)?;
    let quantity = || {
        Ok(Quantity::Interaction {
            on: named(on, frame)?,
            labels: lab.labels.clone(),
            label,
            by: named(by, frame)?.name,
        })
    };
    Some(quantity().map(|quantity| (quantity, "N".into())))
}

impl Quantity {
    fn value(&self, frame: &Frame) -> Option<f64> {
        match *self {
            Quantity::Slider(value) => Some(value),
            Quantity::Scene(index) => Some(OF_THE_SCENE[index].2(frame)),
            Quantity::Potential(index) => frame.potentials.get(index).copied(),
            Quantity::Readout(index) => frame.readouts.get(index).copied(),
            Quantity::Body(ref body, part) => {
                let view = body.in_frame(frame)?;
                Some(match part {
                    Part::Component(vector, axis) => vector.of(view)?[axis],
                    Part::Size(vector) => vector.of(view)?.norm(),
                    Part::Kinetic => view.body.kinetic_energy(),
                    Part::Mass => view.body.mass,
                })
            }
            Quantity::Interaction { ref on, ref labels, label, ref by } => {
                let view = on.in_frame(frame).filter(|view| !view.body.fixed)?;
                let all = frame.interactions(labels, &[view]).concat();
                let own = || all.iter().filter(|each| each.label == label);
                // Among many bodies a law between all pairs is one force, and its parts are not known.
                let is_lumped = [GRAVITATION, COULOMB].contains(&labels[label].as_str())
                    && own().any(|each| each.by.is_none());
                let by_other = own().filter(|each| each.by.as_ref() == Some(by));
                (!is_lumped).then(|| by_other.map(|each| each.force).sum::<Vec3>().norm())
            }
        }
    }
}

impl Vector {
    fn of(self, BodyView { body, forces, .. }: &BodyView) -> Option<Vec3> {
        Some(match self {
            Vector::Position => body.position,
            Vector::Velocity => body.velocity,
            Vector::Acceleration => forces.iter().sum::<Vec3>() / body.mass,
            Vector::NetForce => forces.iter().sum(),
            Vector::Momentum => body.velocity * body.mass,
            Vector::Spin => body.spin,
            Vector::Force(label) => *forces.get(label)?,
        })
    }
}
