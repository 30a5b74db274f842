//! The forces of the laws one by one, with what exerts each and where.

use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{Depends, ForceLabel, Forces, Scene, Vec3};

use super::loads::Exerted;
use super::{Field, Kind, Law, ask};
use crate::labels::column;
use crate::laws::Load;

/// A law between all pairs is listed pair by pair in scenes of up to this many bodies, planes aside.
const FEW: usize = 12;

impl Field {
    /// The forces of the laws that act between two bodies or on one alone, and all that may have a torque. Their
    /// order does not depend on where the bodies are. Each has the index of its label among `labels`.
    pub fn exerted(&self, time: f64, bodies: Bodies, labels: &[String]) -> Vec<Exerted> {
        let mut all = Vec::new();
        let mut add = |label: &str, Load { on, by, force, arm, couple }: Load| {
            let label = column(labels, label).expect("`labels` lists every label");
            let id = |index: usize| bodies.all[index].id;
            all.push(Exerted { label, on: id(on), by: by.map(id), force, arm, couple });
        };
        let finite = || (0..bodies.all.len()).filter(|&index| !bodies.all[index].shape().is_endless());
        for Law { kind, labels, params } in &self.laws {
            let scene = &Scene::new(time, params, bodies);
            match kind {
                Kind::Local { law, is_listed: true } => {
                    law.loads(scene, &mut |load| add(&labels[0].name, load))
                }
                Kind::Whole { force: law, is_pairwise: true } if finite().nth(FEW).is_none() => {
                    for on in 0..bodies.moving {
                        for by in finite().filter(|&by| by != on) {
                            let (two, mut force) =
                                ([bodies.all[on], bodies.all[by].fixed()], [Vec3::zeros()]);
                            let scene = Scene::new(time, params, Bodies { all: &two, moving: 1, slots: &[] });
                            law.forces(&scene, &mut Forces::new(labels, &mut force));
                            add(&labels[0].name, Load { by: Some(by), ..Load::central(on, force[0]) });
                        }
                    }
                }
                Kind::Whole { force, .. } => {
                    list_torques(labels, bodies.moving, &|forces| force.forces(scene, forces), &mut add);
                }
                Kind::Local { .. } => {}
            }
        }
        if let Some(lab) = &self.lab {
            let scene = &Scene::new(time, &lab.parameters.params, bodies);
            list_torques(&lab.forces, bodies.moving, &|forces| lab.plugin.forces(scene, forces), &mut add);
        }
        all
    }
}

/// Lists the forces of those of a plugin's labels that have torques. Each acts at a centre, with a couple.
fn list_torques(
    labels: &[ForceLabel],
    moving: usize,
    apply: &dyn Fn(&mut Forces),
    add: &mut dyn FnMut(&str, Load),
) {
    if labels.iter().any(|label| label.depends.on(Depends::ROTATION)) {
        ask(labels, moving, &mut Vec::new(), apply, &mut |label, _, forces, torques| {
            for (on, (&force, &couple)) in forces.iter().zip(torques).enumerate() {
                add(label, Load { couple, ..Load::central(on, force) });
            }
        });
    }
}
