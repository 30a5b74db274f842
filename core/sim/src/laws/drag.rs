//! Resistance of a still fluid: F = −(b + c·|v|)·v. It only takes energy, so it has no potential.

use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Power, Subjects, only_if};

pub struct Drag {
    pub on: Subjects,
    pub linear: f64,
    pub quadratic: f64,
}

impl LocalLaw for Drag {
    fn depends(&self) -> Depends {
        only_if(self.linear != 0.0 || self.quadratic != 0.0, Depends::VELOCITY)
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        for index in self.on.moving(scene) {
            let velocity = scene.all()[index].velocity;
            add(Load::central(index, -(self.linear + self.quadratic * velocity.norm()) * velocity));
        }
    }

    fn power(&self, scene: &Scene) -> Power {
        Power { lost: -self.power_of_loads(scene), work: 0.0 }
    }
}
