//! Any couple τ. It turns a body without moving its centre, and does the work τ·ω from outside.

use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Subjects, turning};
use super::typed::Typed;

pub struct Torque {
    pub on: Subjects,
    pub torque: Typed,
}

impl LocalLaw for Torque {
    fn depends(&self) -> Depends {
        self.torque.depends | turning(true)
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        for on in self.on.moving(scene).filter(|&index| scene.all()[index].shape() != Shape::Point) {
            add(Load { on, couple: self.torque.value(scene, &scene.all()[on]), ..Load::default() });
        }
    }

    fn reads_angle_of(&self, body: BodyId) -> bool {
        self.torque.reads_angle_of(body, self.on)
    }
}
