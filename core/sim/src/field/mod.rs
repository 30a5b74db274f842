//! All the force laws of a run, added up: the one function that every backend is given.

mod culprit;
mod energy;
mod fault;
mod listing;
mod loads;

use std::cell::Cell;
use std::rc::Rc;

use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{Body, BodyId, Depends, Force, ForceLabel, Forces, Lab, Params, Scene, Vec3};

pub use self::culprit::{Culprit, Unbounded};
pub use self::loads::{Exerted, Sums};
use crate::labels::column;
use crate::laws::LocalLaw;
use crate::parameters::Parameters;

/// A lab plugin, with its parameters.
pub struct RunningLab {
    pub plugin: Box<dyn Lab>,
    pub name: String,
    pub forces: Vec<ForceLabel>,
    pub parameters: Parameters,
}

struct Law {
    kind: Kind,
    labels: Vec<ForceLabel>,
    params: Params,
}

enum Kind {
    /// A law that is written as a plugin. It may act between every two bodies, whatever the others do.
    Whole { force: Box<dyn Force>, is_pairwise: bool },
    /// A law that gives each force apart. If it `is_listed`, a frame has those forces one by one.
    Local { law: Box<dyn LocalLaw>, is_listed: bool },
}

/// Takes a label, the index of a moving body, and the forces on the bodies from that one on. Last come their
/// torques, if the label has any.
type Found<'a, 'b> = &'b mut dyn FnMut(&'a str, usize, &[Vec3], &[Vec3]);

/// The sources of force: laws from the lab file, and the lab plugin.
#[derive(Default)]
pub struct Field {
    pub lab: Option<RunningLab>,
    laws: Vec<Law>,
    /// The laws of gravitation under whatever label, if there are any.
    pub gravitation: Option<Gravitation>,
    /// Whether any law is Coulomb's, under whatever label.
    pub has_coulomb: bool,
    /// While this is set, no law may use a tree.
    pub is_exact: Rc<Cell<bool>>,
    /// Whether any law is a `Potential` or a `Pair`, whose formula may have a jump or a pole.
    pub has_typed_potential: bool,
    /// The labels of the laws that only turn bodies, and of no other law.
    pub couples: Vec<String>,
    /// A buffer for a plugin's forces, kept so that no evaluation has to allocate one.
    values: Cell<Vec<Vec3>>,
}

/// All of a lab file's laws of gravitation together.
#[derive(Clone, Copy)]
pub struct Gravitation {
    pub g: f64,
    /// The least softening length, in m.
    pub softening: f64,
    /// Whether any is summed by a tree.
    pub has_tree: bool,
}

impl Field {
    pub fn add(&mut self, force: Box<dyn Force>, params: Params) {
        self.laws.push(Law {
            labels: force.info().forces,
            kind: Kind::Whole { force, is_pairwise: false },
            params,
        });
    }

    /// Adds a law with one label that acts between every two bodies.
    pub fn add_pairwise(&mut self, force: Box<dyn Force>) {
        let labels = force.info().forces;
        self.laws.push(Law {
            labels,
            kind: Kind::Whole { force, is_pairwise: true },
            params: Params::default(),
        });
    }

    /// Adds a law that gives each force apart. A law that acts on the centres of all bodies need not be listed,
    /// because the sums by label say as much.
    pub fn add_local(&mut self, name: String, law: Box<dyn LocalLaw>, is_listed: bool) {
        let depends = law.depends();
        let kind = Kind::Local { law, is_listed: is_listed || depends.on(Depends::ROTATION) };
        self.laws.push(Law { labels: vec![ForceLabel { name, depends }], kind, params: Params::default() });
    }

    /// Takes away every law with this label.
    pub fn remove(&mut self, label: &str) {
        self.laws.retain(|law| law.labels.iter().all(|known| known.name != label));
    }

    /// Takes the label of each law that only turns bodies, and keeps those that no other law has.
    pub fn note_couples(&mut self, labels: &[String]) {
        self.couples = each_once(labels.iter().map(String::as_str));
        let others = |name: &String| {
            let all = self.laws.iter().flat_map(|law| &law.labels).filter(|label| label.name == *name);
            all.count() - labels.iter().filter(|label| *label == name).count()
        };
        self.couples.retain(|name| others(name) == 0);
    }

    fn declared(&self) -> impl Iterator<Item = &ForceLabel> {
        self.laws.iter().flat_map(|law| &law.labels).chain(self.lab.iter().flat_map(|lab| &lab.forces))
    }

    /// Every label once, in order of first use.
    pub fn labels(&self) -> Vec<String> {
        each_once(self.declared().map(|label| label.name.as_str()))
    }

    /// The labels of the laws that act between every two bodies.
    pub fn pairwise_labels(&self) -> Vec<String> {
        let laws = self.laws.iter().filter(|law| matches!(law.kind, Kind::Whole { is_pairwise: true, .. }));
        each_once(laws.map(|law| law.labels[0].name.as_str()))
    }

    /// What the sum is a function of. To a solver, a force that may come from a driven body changes with time.
    pub fn depends(&self, bodies: Bodies) -> Depends {
        let depends = self.declared().fold(Depends::NOTHING, |all, label| all | label.depends);
        if depends != Depends::NOTHING && has_driven(bodies) { depends | Depends::TIME } else { depends }
    }

    /// Whether any law depends on rotation, and so may give a torque.
    pub fn may_turn(&self) -> bool {
        self.declared().any(|label| label.depends.on(Depends::ROTATION))
    }

    /// Whether a law uses the angle of this body.
    pub fn reads_angle_of(&self, body: BodyId) -> bool {
        self.laws.iter().any(|law| matches!(&law.kind, Kind::Local { law, .. } if law.reads_angle_of(body)))
    }

    /// Gives `found` every force. A label may come repeatedly, and a body that it does not act on may be left out.
    pub fn evaluate<'a>(&'a self, time: f64, bodies: Bodies, found: Found<'a, '_>) {
        let mut values = self.values.take();
        for Law { kind, labels, params } in &self.laws {
            let scene = &Scene::new(time, params, bodies);
            match kind {
                Kind::Whole { force, .. } => {
                    ask(labels, bodies.moving, &mut values, &|forces| force.forces(scene, forces), found);
                }
                Kind::Local { law, .. } => {
                    let ForceLabel { name, depends } = &labels[0];
                    law.loads(scene, &mut |load| {
                        if load.on < bodies.moving {
                            let torque = depends.on(Depends::ROTATION).then(|| load.torque());
                            found(name, load.on, &[load.force], torque.as_slice());
                        }
                    });
                }
            }
        }
        if let Some(lab) = &self.lab {
            let scene = &Scene::new(time, &lab.parameters.params, bodies);
            ask(&lab.forces, bodies.moving, &mut values, &|forces| lab.plugin.forces(scene, forces), found);
        }
        self.values.set(values);
    }

    /// Each moving body's charge times the magnetic field at its place, unless another force depends on velocity.
    pub fn magnetic_couplings(&self, time: f64, bodies: Bodies) -> Option<Vec<Vec3>> {
        let is_free = |labels: &[ForceLabel]| labels.iter().all(|label| !label.depends.on(Depends::VELOCITY));
        let mut couplings = vec![Vec3::zeros(); bodies.moving];
        let add = |Law { kind, labels, params }: &Law| match kind {
            Kind::Whole { .. } => is_free(labels),
            Kind::Local { law, .. } => {
                law.add_magnetic_couplings(&Scene::new(time, params, bodies), &mut couplings)
            }
        };
        (self.laws.iter().all(add) && self.lab.iter().all(|lab| is_free(&lab.forces))).then_some(couplings)
    }

    /// For each moving body, its forces and torques under each of `labels`.
    pub fn by_label(&self, time: f64, bodies: Bodies, labels: &[String]) -> Vec<Sums> {
        let mut table = vec![Sums::new(labels.len()); bodies.moving];
        self.evaluate(time, bodies, &mut |label, first, forces, torques| {
            let column = column(labels, label).expect("`labels` lists every label");
            for (index, (row, force)) in table[first..].iter_mut().zip(forces).enumerate() {
                row.add(column, *force, torques.get(index).copied().unwrap_or_default());
            }
        });
        table
    }
}

/// Lets a plugin with these `labels` apply its forces to so many `moving` bodies. `values` is only room to work in.
fn ask<'a>(
    labels: &'a [ForceLabel],
    moving: usize,
    values: &mut Vec<Vec3>,
    apply: &dyn Fn(&mut Forces),
    found: Found<'a, '_>,
) {
    values.clear();
    values.resize(Forces::rows(labels) * moving, Vec3::zeros());
    if values.is_empty() {
        return;
    }
    apply(&mut Forces::new(labels, values));
    let row = |row: usize| &values[row * moving..][..moving];
    for (index, ForceLabel { name, depends }) in labels.iter().enumerate() {
        found(
            name,
            0,
            row(index),
            if depends.on(Depends::ROTATION) { row(labels.len() + index) } else { &[] },
        );
    }
}

fn has_driven(bodies: Bodies) -> bool {
    bodies.all[bodies.moving..].iter().any(Body::is_driven)
}

/// Each of the names once, in order of first use.
fn each_once<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for name in names {
        if !all.iter().any(|known| known == name) {
            all.push(name.into());
        }
    }
    all
}
