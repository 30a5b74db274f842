//! The forces on one body: each apart, and added up by label.

use forcelab_sdk::{BodyId, Vec3};

/// The force and the couple of one law on one body.
#[derive(Clone, Copy)]
pub struct Exerted {
    pub label: usize,
    pub on: BodyId,
    /// The body that exerts it, if one does.
    pub by: Option<BodyId>,
    pub force: Vec3,
    /// From the body's centre to where the force acts.
    pub arm: Vec3,
    pub couple: Vec3,
}

/// One force for each label, and one torque about the body's centre.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sums {
    pub forces: Vec<Vec3>,
    /// This stays empty while all are zero, so that a crowd with no torques pays nothing for them.
    pub torques: Vec<Vec3>,
}

impl Sums {
    pub fn new(labels: usize) -> Sums {
        Sums { forces: vec![Vec3::zeros(); labels], torques: Vec::new() }
    }

    pub fn add(&mut self, label: usize, force: Vec3, torque: Vec3) {
        self.forces[label] += force;
        if torque != Vec3::zeros() {
            self.torques.resize(self.forces.len(), Vec3::zeros());
            self.torques[label] += torque;
        }
    }

    /// These sums, and `factor` times the others.
    pub fn plus(mut self, factor: f64, others: &Sums) -> Sums {
        for (label, force) in others.forces.iter().enumerate() {
            self.add(
                label,
                force * factor,
                others.torques.get(label).map_or(Vec3::zeros(), |torque| torque * factor),
            );
        }
        self
    }
}
