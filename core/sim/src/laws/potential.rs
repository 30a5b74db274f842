//! Any potential energy U. Each body whose place or angle θ it uses feels
//!
//! ```text
//! F = −∂U/∂x        τ = −∂U/∂θ · ∇θ
//! ```
//!
//! where ∇θ is how θ grows as the body is turned about each axis. That is along z for a body that has turned
//! about z alone.

use std::ops::Range;

use forcelab_labfile::Variable;
use forcelab_labfile::formula::Program;
use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Subjects};
use super::typed::Typed;

pub struct Potential {
    on: Subjects,
    energy: Typed,
    /// The derivative of U by each of its inputs.
    slopes: Program,
    /// The bodies that U uses, each once. The body that has the energy is `None`.
    owners: Vec<Option<BodyId>>,
}

impl Potential {
    pub fn new(on: Subjects, mut energy: Typed, slopes: Program) -> Potential {
        let mut owners = Vec::new();
        for (owner, _) in energy.inputs.iter_mut().filter(|(_, variable)| *variable != Variable::Time) {
            *owner = owner.or(on.0);
            owners.extend((!owners.contains(owner)).then_some(*owner));
        }
        Potential { on, energy, slopes, owners }
    }

    /// The index of each body that has this energy. One that belongs to named bodies alone is counted once.
    fn holders(&self, scene: &Scene) -> Range<usize> {
        if !self.energy.has_its_bodies(scene) {
            return 0..0;
        } else if self.owners.contains(&None) {
            return self.on.moving(scene);
        }
        let mut named = self.owners.iter().map(|&owner| Subjects(owner).moving(scene));
        named.find(|range| !range.is_empty()).unwrap_or(0..0)
    }
}

/// For the quaternion (w, i, j, k), θ = 2·atan2(k, w). Turning by a small angle δ adds ½·δ·q to it.
fn gradient_of_angle(rotation: &Rotation) -> Vec3 {
    let (w, i, j, k) = (rotation.w, rotation.i, rotation.j, rotation.k);
    let size = w * w + k * k;
    if size > 0.0 { vec3((w * j + k * i) / size, (k * j - w * i) / size, 1.0) } else { Vec3::z() }
}

impl LocalLaw for Potential {
    fn depends(&self) -> Depends {
        self.energy.depends
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        let mut slopes = vec![0.0; self.energy.inputs.len()];
        for holder in self.holders(scene) {
            self.slopes.evaluate_into(&self.energy.variables(scene, &scene.all()[holder]), &mut slopes);
            for &owner in &self.owners {
                let Some(on) = owner.map_or(holder..holder + 1, |_| Subjects(owner).moving(scene)).next()
                else {
                    continue;
                };
                let (mut load, body) = (Load::central(on, Vec3::zeros()), &scene.all()[on]);
                for (input, slope) in
                    self.energy.inputs.iter().zip(&slopes).filter(|(input, _)| input.0 == owner)
                {
                    match input.1 {
                        Variable::Position(axis) => load.force[axis] -= slope,
                        Variable::Angle if body.shape() != Shape::Point => {
                            load.couple -= gradient_of_angle(&body.rotation) * *slope;
                        }
                        _ => {}
                    }
                }
                add(load);
            }
        }
    }

    fn has_potential(&self) -> bool {
        true
    }

    fn potentials(&self, scene: &Scene, add: &mut dyn FnMut(usize, f64)) {
        for holder in self.holders(scene) {
            add(holder, self.energy.value(scene, &scene.all()[holder]).x);
        }
    }

    fn reads_angle_of(&self, body: BodyId) -> bool {
        self.energy.reads_angle_of(body, self.on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradient_of_the_angle_agrees_with_differences_for_a_tilted_body() {
        let rotation = Rotation::from_scaled_axis(vec3(0.7, -0.4, 1.1));
        let angle =
            |turn: Vec3| Body::sphere(1.0).with_rotation(Rotation::from_scaled_axis(turn) * rotation).angle();
        let differences =
            Vec3::from_fn(|axis, _| (angle(Vec3::ith(axis, 1e-6)) - angle(Vec3::ith(axis, -1e-6))) / 2e-6);
        assert!((gradient_of_angle(&rotation) - differences).norm() < 1e-9);
    }
}
