//! The quantities of one body, such as `ball.vy` or `wall.force`.

use std::sync::Arc;

use forcelab_sdk::Vec3;

use crate::labels::TORQUE;
use crate::{BodyView, Description, Frame};

pub const MOMENTUM: &str = "kg·m/s";

/// A vector that a body has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vector {
    Position,
    Velocity,
    Acceleration,
    Momentum,
    Spin,
    /// The force with this index among the labels, or the net force.
    Force(Option<usize>),
    /// The torque about the centre that has this index among the labels, or the net torque.
    Torque(Option<usize>),
}

/// Each vector, with the prefix of its components' names, the name of its size, and its unit.
const VECTORS: [(Vector, &str, &str, &str); 6] = [
    (Vector::Position, "", "distance", "m"),
    (Vector::Velocity, "v", "speed", "m/s"),
    (Vector::Acceleration, "a", "acceleration", "m/s²"),
    (Vector::Force(None), "f", "force", "N"),
    (Vector::Momentum, "p", "momentum", MOMENTUM),
    (Vector::Spin, "w", "spin", "rad/s"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Component(Vector, usize),
    Size(Vector),
    Kinetic,
    Mass,
    Angle,
}

/// The name, meaning and unit of all that a body has. Of two with one name the first counts, so a lab's own
/// label wins over the net torque and the angle.
pub fn parts(lab: &Description) -> Vec<(String, Part, &'static str)> {
    let usual = VECTORS.map(|(vector, prefix, size, unit)| (vector, prefix.to_string(), size, unit));
    let labelled = lab.labels.iter().enumerate().map(|(index, label)| match lab.couples.contains(label) {
        true => (Vector::Torque(Some(index)), format!("{label}_"), label.as_str(), "N·m"),
        false => (Vector::Force(Some(index)), format!("{label}_"), label.as_str(), "N"),
    });
    let mut parts = Vec::new();
    for (vector, prefix, size, unit) in
        usual.into_iter().chain(labelled).chain([(Vector::Torque(None), "t".into(), TORQUE, "N·m")])
    {
        // A couple with no label of its own does not take the name of the net torque.
        let is_net = size == TORQUE && matches!(vector, Vector::Torque(_));
        parts.push((size.to_string(), Part::Size(if is_net { Vector::Torque(None) } else { vector }), unit));
        let axes = ["x", "y", "z"].into_iter().enumerate();
        parts.extend(
            axes.map(|(axis, letter)| (format!("{prefix}{letter}"), Part::Component(vector, axis), unit)),
        );
    }
    let scalars =
        [("kinetic", Part::Kinetic, "J"), ("mass", Part::Mass, "kg"), ("angle", Part::Angle, "rad")];
    parts.extend(scalars.map(|(name, part, unit)| (name.into(), part, unit)));
    parts
}

impl Part {
    pub fn uses_forces(self) -> bool {
        let (Part::Component(vector, _) | Part::Size(vector)) = self else { return false };
        matches!(vector, Vector::Acceleration | Vector::Force(_) | Vector::Torque(_))
    }

    /// Its value for a body of a frame, in a run with these `labels`.
    pub fn of(self, view: &BodyView, frame: &Frame, labels: &Labels) -> Option<f64> {
        Some(match self {
            Part::Component(vector, axis) => vector.of(view, frame, labels)?[axis],
            Part::Size(vector) => vector.of(view, frame, labels)?.norm(),
            Part::Kinetic => view.body.kinetic_energy(),
            Part::Mass => view.body.mass,
            Part::Angle => view.body.angle(),
        })
    }
}

/// The labels of a run's forces.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    pub all: Vec<String>,
    /// The labels of the laws that act between every two bodies.
    pub pairwise: Vec<String>,
}

impl Labels {
    pub fn is_pairwise(&self, label: usize) -> bool {
        self.pairwise.contains(&self.all[label])
    }
}

impl Vector {
    fn of(self, view: &BodyView, frame: &Frame, labels: &Labels) -> Option<Vec3> {
        let BodyView { body, forces, torques, .. } = view;
        Some(match self {
            Vector::Position => body.position,
            Vector::Velocity => body.velocity,
            Vector::Acceleration => {
                view.driven_acceleration.unwrap_or(forces.iter().sum::<Vec3>() / body.mass)
            }
            Vector::Momentum => body.velocity * body.mass,
            Vector::Spin => body.spin,
            // No frame has the pull of a distant body on a fixed one.
            Vector::Force(Some(label)) if body.fixed && labels.is_pairwise(label) => return None,
            Vector::Force(label) if body.fixed => frame.reaction(&labels.all, view, label, None)[0],
            Vector::Torque(label) if body.fixed => frame.reaction(&labels.all, view, label, None)[1],
            Vector::Force(None) => forces.iter().sum(),
            Vector::Force(Some(label)) => *forces.get(label)?,
            Vector::Torque(None) => torques.iter().sum(),
            Vector::Torque(Some(label)) => torques.get(label).copied().unwrap_or_default(),
        })
    }
}

/// A body, by its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: Arc<str>,
    /// Where it once was among a frame's bodies. It is looked for there first, so that reading a
    /// quantity seldom costs more in a larger scene.
    pub(super) place: usize,
}

impl Named {
    /// There is none if the frame has no such body.
    pub fn new(name: &str, frame: &Frame) -> Option<Named> {
        Some(Named { name: name.into(), place: frame.bodies().position(|view| &*view.name == name)? })
    }

    /// A body that may not be there yet.
    pub fn unplaced(name: &str) -> Named {
        Named { name: name.into(), place: 0 }
    }

    /// Its index, if it is still there, among `count` bodies whose names `name_at` gives.
    pub fn index<'a>(&self, count: usize, name_at: impl Fn(usize) -> &'a str) -> Option<usize> {
        [self.place]
            .into_iter()
            .chain(0..count)
            .find(|index| *index < count && name_at(*index) == &*self.name)
    }

    pub fn in_frame<'a>(&self, frame: &'a Frame) -> Option<&'a BodyView> {
        let view_at = |index: usize| {
            frame.moving.get(index).unwrap_or_else(|| &frame.fixed[index - frame.moving.len()])
        };
        self.index(frame.moving.len() + frame.fixed.len(), |index| &view_at(index).name).map(view_at)
    }
}
