//! What each name of a quantity means.

use std::sync::Arc;

use forcelab_labfile::formula::parts_of_mean;
use forcelab_labfile::suggest;
use forcelab_sdk::{JointKind, Vec3};
use forcelab_wording::{Problem, problem};

use super::body::{Labels, MOMENTUM, Named, Part, parts};
use crate::{Control, Description, Frame, JointView};

const ANGULAR_MOMENTUM: &str = "kg·m²/s";

/// A readout with this name wins over the quantity, which release 0.1 did not have.
const WORK: &str = "work";

/// A name, its unit, and how to read it.
type Entry<T> = (&'static str, &'static str, fn(&T) -> f64);

pub const OF_THE_SCENE: [Entry<Frame>; 17] = [
    ("t", "s", |frame| frame.time),
    ("energy", "J", |frame| frame.totals.energy()),
    ("kinetic", "J", |frame| frame.totals.kinetic),
    ("rotational", "J", Frame::rotational_energy),
    ("potential", "J", |frame| frame.totals.potential),
    ("lost", "J", |frame| frame.statistics.lost.total()),
    ("lost.friction", "J", |frame| frame.statistics.lost.friction),
    ("lost.impacts", "J", |frame| frame.statistics.lost.impacts),
    ("lost.drag", "J", |frame| frame.statistics.lost.drag),
    (WORK, "J", |frame| frame.statistics.work),
    ("impacts", "", |frame| frame.statistics.impacts as f64),
    ("px", MOMENTUM, |frame| frame.totals.momentum.x),
    ("py", MOMENTUM, |frame| frame.totals.momentum.y),
    ("pz", MOMENTUM, |frame| frame.totals.momentum.z),
    ("lx", ANGULAR_MOMENTUM, |frame| frame.totals.angular_momentum.x),
    ("ly", ANGULAR_MOMENTUM, |frame| frame.totals.angular_momentum.y),
    ("lz", ANGULAR_MOMENTUM, |frame| frame.totals.angular_momentum.z),
];

/// The force and the torque are those on its second body. A hinge's torque is the part about its axis.
pub const OF_A_JOINT: [Entry<JointView>; 4] = [
    ("angle", "rad", |joint| if joint.kind() == JointKind::HINGE { joint.coordinate } else { f64::NAN }),
    ("travel", "m", |joint| if joint.kind() == JointKind::RAIL { joint.coordinate } else { f64::NAN }),
    ("force", "N", |joint| joint.forces[1].norm()),
    ("torque", "N·m", |joint| match joint.kind() {
        JointKind::HINGE => joint.torques[1].dot(&joint.axis),
        _ => joint.torques[1].norm(),
    }),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Slider(f64),
    /// An index into [`OF_THE_SCENE`].
    Scene(usize),
    Potential(usize),
    Readout(usize),
    Mean(usize),
    Body(Named, Part),
    /// A joint by its name, and an index into [`OF_A_JOINT`].
    Joint(Arc<str>, usize),
    /// The size of a body's force that has a label, given as an index among all the labels, and that another
    /// body exerts.
    Interaction {
        on: Named,
        label: usize,
        by: Arc<str>,
    },
}

impl Quantity {
    /// It is NaN if the frame does not tell.
    pub(super) fn value(&self, frame: &Frame, labels: &Labels) -> f64 {
        match *self {
            Quantity::Slider(value) => Some(value),
            Quantity::Scene(index) => Some(OF_THE_SCENE[index].2(frame)),
            Quantity::Potential(index) => frame.potentials.get(index).copied(),
            Quantity::Readout(index) => frame.readouts.get(index).copied(),
            Quantity::Mean(index) => frame.means.get(index).copied(),
            Quantity::Body(ref body, part) => {
                body.in_frame(frame).and_then(|view| part.of(view, frame, labels))
            }
            Quantity::Joint(ref name, part) => {
                let joint = frame.joints.iter().find(|joint| joint.name.as_ref() == Some(name));
                // A joint that has been cut bears nothing, and has no angle.
                joint.map(OF_A_JOINT[part].2).or((part >= 2).then_some(0.0))
            }
            Quantity::Interaction { ref on, label, ref by } => on.in_frame(frame).and_then(|view| {
                if view.body.fixed {
                    let [force, _] = frame.reaction(&labels.all, view, Some(label), Some(by));
                    return (!labels.is_pairwise(label)).then(|| force.norm());
                }
                let all = frame.interactions(&labels.all, &[view]).concat();
                let own = || all.iter().filter(|each| each.label == label);
                // Among many bodies a law between all pairs is one force, and its parts are not known.
                let is_lumped = labels.is_pairwise(label) && own().any(|each| each.by.is_none());
                let by_other = own().filter(|each| each.by.as_ref() == Some(by));
                (!is_lumped).then(|| by_other.map(|each| each.force).sum::<Vec3>().norm())
            }),
        }
        .unwrap_or(f64::NAN)
    }

    /// The name of the body or joint whose forces it needs, if it needs any.
    pub fn forced_body(&self) -> Option<&str> {
        match self {
            Quantity::Body(body, part) if part.uses_forces() => Some(&body.name),
            Quantity::Interaction { on, .. } => Some(&on.name),
            Quantity::Joint(name, _) => Some(name),
            _ => None,
        }
    }

    /// Its index, if it is a readout.
    pub fn readout(&self) -> Option<usize> {
        if let Quantity::Readout(index) = *self { Some(index) } else { None }
    }
}

/// A name's meaning and unit.
pub fn look_up(name: &str, lab: &Description, frame: Option<&Frame>) -> Result<(Quantity, String), Problem> {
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
    } else if let Some(index) = OF_THE_SCENE.iter().position(|(known, ..)| *known == name)
        && (name != WORK || readout(name).is_none())
    {
        return Ok((Quantity::Scene(index), OF_THE_SCENE[index].1.into()));
    } else if let Some(index) = name.strip_prefix("potential.").and_then(potential) {
        return Ok((Quantity::Potential(index), "J".into()));
    } else if let Some(index) = name.strip_prefix("readout.").and_then(readout).or(readout(name)) {
        return Ok((Quantity::Readout(index), lab.readouts[index].unit.clone()));
    } else if parts_of_mean(name).is_some() {
        let index = lab.means.iter().position(|mean| mean.name == name);
        let index = index.ok_or_else(|| problem!(formula_mean_misplaced))?;
        return Ok((Quantity::Mean(index), lab.means[index].unit.clone()));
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
    if lab.joints.iter().any(|joint| joint == owner) {
        let Some(index) = OF_A_JOINT.iter().position(|(known, ..)| *known == part) else {
            return Err(problem!(
                quantity_unknown_part,
                part,
                suggestion = suggest(part, OF_A_JOINT.map(|(name, ..)| name))
            ));
        };
        return Ok((Quantity::Joint(owner.into(), index), OF_A_JOINT[index].1.into()));
    }
    // A body whose own name has a dot in it comes first.
    part_of_body(owner, part, lab, frame).or_else(|fault| interaction(name, lab, frame).unwrap_or(Err(fault)))
}

fn named(owner: &str, frame: Option<&Frame>) -> Result<Named, Problem> {
    let Some(frame) = frame else { return Ok(Named::unplaced(owner)) };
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
    let quantity = || Ok(Quantity::Interaction { on: named(on, frame)?, label, by: named(by, frame)?.name });
    Some(quantity().map(|quantity| (quantity, "N".into())))
}
