//! All the force laws of a run, added up: the one function that every backend is given.

use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{BodyId, Depends, Force, ForceLabel, Forces, Lab, Params, Scene, Vec3};

use crate::parameters::Parameters;

/// A lab plugin, with its parameters.
pub struct RunningLab {
    pub plugin: Box<dyn Lab>,
    pub name: String,
    pub forces: Vec<ForceLabel>,
    pub parameters: Parameters,
}

struct Law {
    force: Box<dyn Force>,
    labels: Vec<ForceLabel>,
    params: Params,
    /// The only bodies that it acts on, unless it may act on all.
    targets: Option<Vec<BodyId>>,
}

impl Law {
    fn new(force: Box<dyn Force>, params: Params) -> Law {
        Law { labels: force.info().forces, force, params, targets: None }
    }
}

/// The sources of force: laws from the lab file, and the lab plugin.
#[derive(Default)]
pub struct Field {
    pub lab: Option<RunningLab>,
    laws: Vec<Law>,
    /// The parts of those laws that only take energy.
    dampers: Vec<Law>,
}

impl Field {
    pub fn add(&mut self, force: Box<dyn Force>, params: Params) {
        self.laws.push(Law::new(force, params));
    }

    /// Adds a law with one label that acts on a few bodies alone. Only those are then visited, so
    /// n springs or pushes cost n and not n².
    pub fn add_on(&mut self, force: Box<dyn Force>, targets: &[BodyId]) {
        self.laws.push(Law { targets: Some(targets.into()), ..Law::new(force, Params::default()) });
    }

    /// Names a part of a law that has been added as one whose work is lost.
    pub fn add_damper(&mut self, force: Box<dyn Force>) {
        self.dampers.push(Law::new(force, Params::default()));
    }

    /// The power that the dampers take, in W.
    pub fn dissipation(&self, time: f64, bodies: Bodies) -> f64 {
        if self.dampers.is_empty() || bodies.moving == 0 {
            return 0.0;
        }
        let mut values = vec![Vec3::zeros(); bodies.moving];
        for Law { force, labels, params, .. } in &self.dampers {
            force.forces(&Scene::new(time, params, bodies), &mut Forces::new(labels, &mut values));
        }
        -values.iter().zip(bodies.all).map(|(force, body)| force.dot(&body.velocity)).sum::<f64>()
    }

    fn declared(&self) -> impl Iterator<Item = &ForceLabel> {
        self.laws.iter().flat_map(|law| &law.labels).chain(self.lab.iter().flat_map(|lab| &lab.forces))
    }

    /// Every label once, in order of first use.
    pub fn labels(&self) -> Vec<String> {
        let mut labels = Vec::new();
        for label in self.declared() {
            if !labels.contains(&label.name) {
                labels.push(label.name.clone());
            }
        }
        labels
    }

    /// What the sum is a function of.
    pub fn depends(&self) -> Depends {
        self.declared().fold(Depends::NOTHING, |all, label| all | label.depends)
    }

    /// Calls `found` with a label, the index of a moving body, and the forces on the bodies from
    /// that one on. A label may come repeatedly, and a body that it does not act on may be left out.
    pub fn evaluate(&self, time: f64, bodies: Bodies, mut found: impl FnMut(&str, usize, &[Vec3])) {
        // Each law leaves this empty, or all zeros.
        let mut values = Vec::new();
        let mut ask = |labels: &[ForceLabel],
                       targets: Option<&[BodyId]>,
                       params: &Params,
                       apply: &dyn Fn(&Scene, &mut Forces)| {
            values.resize(labels.len() * bodies.moving, Vec3::zeros());
            if values.is_empty() {
                return;
            }
            apply(&Scene::new(time, params, bodies), &mut Forces::new(labels, &mut values));
            if let Some(targets) = targets {
                let indices = targets.iter().filter_map(|id| bodies.index_of(*id));
                for index in indices.filter(|&index| index < bodies.moving) {
                    found(&labels[0].name, index, &[std::mem::take(&mut values[index])]);
                }
            } else {
                for (label, forces) in labels.iter().zip(values.chunks(bodies.moving)) {
                    found(&label.name, 0, forces);
                }
                values.clear();
            }
        };
        for law in &self.laws {
            ask(&law.labels, law.targets.as_deref(), &law.params, &|scene, forces| {
                law.force.forces(scene, forces)
            });
        }
        if let Some(lab) = &self.lab {
            ask(&lab.forces, None, &lab.parameters.params, &|scene, forces| lab.plugin.forces(scene, forces));
        }
    }

    /// For each moving body, its force under each of `labels`.
    pub fn by_label(&self, time: f64, bodies: Bodies, labels: &[String]) -> Vec<Vec<Vec3>> {
        let mut table = vec![vec![Vec3::zeros(); labels.len()]; bodies.moving];
        self.evaluate(time, bodies, |label, first, forces| {
            let column = labels.iter().position(|known| known == label).expect("`labels` lists every label");
            table[first..].iter_mut().zip(forces).for_each(|(row, force)| row[column] += force);
        });
        table
    }

    /// The potential energy of all the conservative forces.
    pub fn potential(&self, time: f64, bodies: Bodies) -> f64 {
        self.potentials(time, bodies).fold(0.0, |sum, energy| sum + energy)
    }

    /// The same by its sources, which have these `names`.
    pub fn potential_by_name(&self, time: f64, bodies: Bodies, names: &[String]) -> Vec<f64> {
        let mut energies = vec![0.0; names.len()];
        for (source, energy) in self.sources().zip(self.potentials(time, bodies)) {
            names
                .iter()
                .position(|name| name == source)
                .into_iter()
                .for_each(|index| energies[index] += energy);
        }
        energies
    }

    /// The name of each source that may have potential energy, once.
    pub fn potential_names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for source in self.sources().filter(|source| !["", crate::labels::DRAG].contains(source)) {
            if !names.iter().any(|name| name == source) {
                names.push(source.into());
            }
        }
        names
    }

    /// A law goes by its first label, and the lab by its own name.
    fn sources(&self) -> impl Iterator<Item = &str> {
        let laws = self.laws.iter().map(|law| law.labels.first().map_or("", |label| label.name.as_str()));
        laws.chain(self.lab.iter().map(|lab| if lab.forces.is_empty() { "" } else { lab.name.as_str() }))
    }

    fn potentials(&self, time: f64, bodies: Bodies) -> impl Iterator<Item = f64> {
        let laws =
            self.laws.iter().map(move |law| law.force.potential(&Scene::new(time, &law.params, bodies)));
        let lab = self
            .lab
            .iter()
            .map(move |lab| lab.plugin.potential(&Scene::new(time, &lab.parameters.params, bodies)));
        laws.chain(lab)
    }
}
