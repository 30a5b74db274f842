//! The state that is shared while the parts of a lab file are worked out.

use std::collections::HashMap;
use std::sync::Arc;

use forcelab_sdk::{Body, Vec3};
use forcelab_wording::{Problem, problem};

use crate::formula::Function;
use crate::syntax::Name;
use crate::{Document, Place, suggest};

/// A blueprint under way.
pub struct Builder<'a> {
    pub document: &'a Document,
    /// The named numbers that formulas may use.
    pub names: &'a [(String, f64)],
    pub bodies: Vec<(String, Body)>,
    pub motions: Vec<Motion>,
    /// How many bodies the file has outside the scene that is being built.
    pub bodies_elsewhere: usize,
    /// Where each named body is in `bodies`.
    pub indices: HashMap<String, usize>,
}

impl<'a> Builder<'a> {
    pub fn new(document: &'a Document, names: &'a [(String, f64)]) -> Self {
        Builder {
            document,
            names,
            bodies: Vec::new(),
            motions: Vec::new(),
            bodies_elsewhere: 0,
            indices: HashMap::new(),
        }
    }

    pub fn refuse<T>(&self, place: Place, problem: Problem) -> Result<T, Problem> {
        Err(self.document.locate(place, problem))
    }

    /// The index of the body with this name.
    pub fn find(&self, name: &Name) -> Result<usize, Problem> {
        match self.indices.get(name.as_str()) {
            Some(index) => Ok(*index),
            None => {
                let known = self
                    .bodies
                    .iter()
                    .map(|(name, _)| name)
                    .filter(|name| self.indices.contains_key(name.as_str()));
                self.refuse(
                    name.place,
                    problem!(unknown_body, name = name.value, suggestion = suggest(name, known)),
                )
            }
        }
    }

    /// The indices of two different bodies.
    pub fn find_pair(&self, [first, second]: &[Name; 2]) -> Result<[usize; 2], Problem> {
        if first.value == second.value {
            return self.refuse(second.place, problem!(joined_to_itself, name = first.value));
        }
        Ok([self.find(first)?, self.find(second)?])
    }
}

/// How a body is driven.
#[derive(Clone, Debug)]
pub struct Motion {
    /// Its index in [`Blueprint::bodies`](super::Blueprint).
    pub body: usize,
    /// The body's `position` in the file, to which the formulas are added.
    pub place: Vec3,
    /// The body's displacement from that place along x, y and z, each as a function of time.
    pub formulas: Arc<[Function; 3]>,
}
