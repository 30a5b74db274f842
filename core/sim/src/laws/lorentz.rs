//! The Lorentz force: F = q·(E + v × B). The magnetic part does no work.
//!
//! An electric field that is the same everywhere and always has U = −q·E·x. Any other does work from outside.

use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Subjects, only_if};
use super::typed::Typed;

pub struct Lorentz {
    pub on: Subjects,
    pub electric: Typed,
    pub magnetic: Typed,
}

impl Lorentz {
    /// A body with no charge may stand where the field is infinite.
    fn force_on(&self, scene: &Scene, body: &Body) -> Vec3 {
        if body.charge == 0.0 {
            return Vec3::zeros();
        }
        body.charge
            * (self.electric.value(scene, body) + body.velocity.cross(&self.magnetic.value(scene, body)))
    }
}

impl LocalLaw for Lorentz {
    fn depends(&self) -> Depends {
        let is_magnetic = self.magnetic.constant != Some(Vec3::zeros());
        self.electric.depends | self.magnetic.depends | only_if(is_magnetic, Depends::VELOCITY)
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        for index in self.on.moving(scene) {
            add(Load::central(index, self.force_on(scene, &scene.all()[index])));
        }
    }

    fn has_potential(&self) -> bool {
        self.electric.is_uniform()
    }

    fn potentials(&self, scene: &Scene, add: &mut dyn FnMut(usize, f64)) {
        for index in self.on.moving(scene) {
            let body = &scene.all()[index];
            add(index, -body.charge * self.electric.value(scene, body).dot(&body.position));
        }
    }

    fn add_magnetic_couplings(&self, scene: &Scene, couplings: &mut [Vec3]) -> bool {
        for index in self.on.moving(scene).filter(|&index| scene.all()[index].charge != 0.0) {
            let body = &scene.all()[index];
            couplings[index] += body.charge * self.magnetic.value(scene, body);
        }
        !(self.electric.depends | self.magnetic.depends).on(Depends::VELOCITY)
    }

    fn reads_angle_of(&self, body: BodyId) -> bool {
        self.electric.reads_angle_of(body, self.on) || self.magnetic.reads_angle_of(body, self.on)
    }
}
