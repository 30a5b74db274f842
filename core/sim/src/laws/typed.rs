//! The formulas of a lab file's force, with the handles of the bodies that they name.

use forcelab_labfile::formula::Program;
use forcelab_labfile::{Formulas, Variable};
use forcelab_sdk::prelude::*;

use super::local::Subjects;

pub struct Typed {
    program: Program,
    /// Each variable is of a named body, or of the one that the force acts on.
    pub inputs: Vec<(Option<BodyId>, Variable)>,
    pub depends: Depends,
    /// The value, if there are no variables.
    pub constant: Option<Vec3>,
}

impl Typed {
    /// `ids` are the handles of the file's bodies.
    pub fn new(Formulas { program, inputs, depends }: Formulas, ids: &[BodyId]) -> Typed {
        Typed {
            constant: inputs.is_empty().then(|| program.evaluate::<3>(&|_| 0.0).into()),
            inputs: inputs.iter().map(|&(body, variable)| (body.map(|index| ids[index]), variable)).collect(),
            program,
            depends,
        }
    }

    /// Whether it is the same everywhere and always.
    pub fn is_uniform(&self) -> bool {
        self.depends == Depends::NOTHING
    }

    /// The value of each variable by its number, for the force on `own`.
    pub fn variables<'a>(&'a self, scene: &'a Scene, own: &'a Body) -> impl Fn(usize) -> f64 + 'a {
        move |number| {
            let (body, variable) = self.inputs[number];
            variable.of(body.map_or(own, |id| scene.body(id)), scene.time)
        }
    }

    /// A force ends when a lab removes a body that its formulas name.
    pub fn has_its_bodies(&self, scene: &Scene) -> bool {
        self.inputs.iter().filter_map(|(body, _)| *body).all(|id| scene.index_of(id).is_some())
    }

    /// The vector for the force on `own`. A single formula has its value in x.
    pub fn value(&self, scene: &Scene, own: &Body) -> Vec3 {
        match self.constant {
            Some(value) => value,
            None if self.has_its_bodies(scene) => {
                self.program.evaluate::<3>(&self.variables(scene, own)).into()
            }
            None => Vec3::zeros(),
        }
    }

    /// Whether it uses a body's angle, in a law that acts `on` these.
    pub fn reads_angle_of(&self, body: BodyId, on: Subjects) -> bool {
        let is_its = |owner: Option<BodyId>| owner.map_or(on.include(body), |id| id == body);
        self.inputs.iter().any(|&(owner, variable)| variable == Variable::Angle && is_its(owner))
    }
}
