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
    /// Whether it acts between every two bodies, whatever the others do.
    is_pairwise: bool,
}

/// A law between all pairs is listed pair by pair in scenes of up to this many bodies, planes aside.
const FEW: usize = 12;

/// The force of one law on one moving body.
pub struct Exerted<'a> {
    pub label: &'a str,
    pub on: BodyId,
    /// The body that exerts it, if one does.
    pub by: Option<BodyId>,
    pub force: Vec3,
}

impl Law {
    fn new(force: Box<dyn Force>, params: Params) -> Law {
        Law { labels: force.info().forces, force, params, targets: None, is_pairwise: false }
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

    /// Adds a law with one label that acts between every two bodies.
    pub fn add_pairwise(&mut self, force: Box<dyn Force>) {
        self.laws.push(Law { is_pairwise: true, ..Law::new(force, Params::default()) });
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

    /// The forces of the laws that act between two bodies or on one alone. Their order does not depend on
    /// where the bodies are.
    pub fn exerted(&self, time: f64, bodies: Bodies) -> Vec<Exerted<'_>> {
        let (mut all, mut values) = (Vec::new(), vec![Vec3::zeros(); bodies.moving]);
        let finite = || bodies.all.iter().filter(|body| !body.shape().is_endless());
        for Law { force, labels, params, targets, is_pairwise } in &self.laws {
            let ask = |bodies: Bodies, values: &mut [Vec3]| {
                force.forces(&Scene::new(time, params, bodies), &mut Forces::new(labels, values));
            };
            if let Some(targets) = targets.as_ref().filter(|_| bodies.moving > 0) {
                ask(bodies, &mut values);
                for &on in targets {
                    let by = targets.iter().copied().find(|other| *other != on);
                    let own = bodies.index_of(on).and_then(|index| values.get_mut(index)).map(std::mem::take);
                    all.extend(own.map(|force| Exerted { label: &labels[0].name, on, by, force }));
                }
            } else if *is_pairwise && finite().count() <= FEW {
                for on in &bodies.all[..bodies.moving] {
                    for by in finite().filter(|by| by.id != on.id) {
                        let mut force = [Vec3::zeros()];
                        ask(Bodies { all: &[*on, by.fixed()], moving: 1, slots: &[] }, &mut force);
                        all.push(Exerted {
                            label: &labels[0].name,
                            on: on.id,
                            by: Some(by.id),
                            force: force[0],
                        });
                    }
                }
            }
        }
        all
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
