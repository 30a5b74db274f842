//! A still fluid of density ρ below a level. By Archimedes' principle it lifts a body with the weight of the
//! volume V that the body displaces, at the centroid of that volume. The energy is that of raising this fluid
//! from the centroid to the surface:
//!
//! ```text
//! F = ρ·g·V        U = ρ·g·V·(level − y of the centroid)
//! ```

use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Power, Subjects, turning};
use super::submerged::{Submerged, submerged};

pub struct Buoyancy {
    pub on: Subjects,
    pub level: f64,
    /// ρ·g, in N/m³.
    pub weight: f64,
    /// Whether it may meet a body that is not round, whose centre of buoyancy is not below its centre.
    pub turns: bool,
}

impl LocalLaw for Buoyancy {
    fn depends(&self) -> Depends {
        Depends::POSITION | turning(self.turns)
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        for index in self.on.moving(scene) {
            let Submerged { volume, centroid } = submerged(&scene.all()[index], self.level);
            add(Load { arm: centroid, ..Load::central(index, Vec3::y() * (self.weight * volume)) });
        }
    }

    fn has_potential(&self) -> bool {
        true
    }

    fn potentials(&self, scene: &Scene, add: &mut dyn FnMut(usize, f64)) {
        self.loads(scene, &mut |Load { on, force, arm, .. }| {
            add(on, force.y * (self.level - scene.all()[on].position.y - arm.y));
        });
    }
}

/// F = −b·f·v, where f is the fraction of the body that is submerged. The torque −b·f·L/m slows its spin at
/// the same rate as the force slows its centre.
pub struct FluidDrag {
    pub on: Subjects,
    pub level: f64,
    pub linear: f64,
}

impl LocalLaw for FluidDrag {
    fn depends(&self) -> Depends {
        Depends::VELOCITY | turning(true)
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        for index in self.on.moving(scene).filter(|&index| scene.all()[index].shape() != Shape::Point) {
            let body = &scene.all()[index];
            let b = self.linear * submerged(body, self.level).volume / body.shape().volume();
            add(Load {
                couple: -b / body.mass * body.spin_momentum(),
                ..Load::central(index, -b * body.velocity)
            });
        }
    }

    fn power(&self, scene: &Scene) -> Power {
        Power { lost: -self.power_of_loads(scene), work: 0.0 }
    }
}
