//! Any force F, at a point p that goes with the body.
//!
//! A constant one is conservative, like weight, with U = −F·p. Any other does work from outside.

use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Subjects, turning};
use super::typed::Typed;

pub struct Push {
    pub on: Subjects,
    pub force: Typed,
    /// From the centre to p, in the body's own frame.
    pub arm: Vec3,
}

impl LocalLaw for Push {
    fn depends(&self) -> Depends {
        self.force.depends | turning(self.arm != Vec3::zeros())
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        for index in self.on.moving(scene) {
            let body = &scene.all()[index];
            add(Load {
                arm: body.rotation * self.arm,
                ..Load::central(index, self.force.value(scene, body))
            });
        }
    }

    fn has_potential(&self) -> bool {
        self.force.is_uniform()
    }

    fn potentials(&self, scene: &Scene, add: &mut dyn FnMut(usize, f64)) {
        self.loads(scene, &mut |Load { on, force, arm, .. }| {
            add(on, -force.dot(&(scene.all()[on].position + arm)));
        });
    }

    fn reads_angle_of(&self, body: BodyId) -> bool {
        self.force.reads_angle_of(body, self.on)
    }
}
