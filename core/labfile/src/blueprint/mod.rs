//! What a lab file means: bodies and laws, with every formula worked out and every value checked.

mod bodies;
mod laws;
mod numbers;

use std::collections::HashMap;

use forcelab_sdk::{Body, Vec3, vec3};
pub use laws::Law;

use self::numbers::Allowed;
use crate::syntax::Name;
use crate::{Document, Place, Problem, suggest};

/// A scene, ready to be simulated.
#[derive(Clone, Debug)]
pub struct Blueprint {
    /// The length of a step, in s.
    pub dt: f64,
    /// How long a run without a window lasts, in s.
    pub duration: f64,
    /// The source of all randomness.
    pub seed: u64,
    /// In m/s².
    pub gravity: Vec3,
    /// The bodies and their names, in the file's order.
    pub bodies: Vec<(String, Body)>,
    /// The force laws, other than gravity.
    pub laws: Vec<Law>,
}

impl Document {
    /// Works out and checks everything that the file says.
    pub fn build(&self) -> Result<Blueprint, Problem> {
        let file = &self.file;
        let mut builder =
            Builder { document: self, names: Vec::new(), bodies: Vec::new(), indices: HashMap::new() };
        let dt = builder.number_or(&file.dt, 1.0 / 240.0, "dt", Allowed::Positive)?;
        let duration = builder.number_or(&file.duration, 10.0, "duration", Allowed::NotNegative)?;
        let gravity = builder.vector_or(&file.gravity, vec3(0.0, -9.81, 0.0), "gravity")?;
        builder.add_bodies(&file.bodies)?;
        let laws = file.forces.iter().map(|force| builder.law(force)).collect::<Result<_, _>>()?;
        Ok(Blueprint { dt, duration, seed: file.seed.unwrap_or(1), gravity, bodies: builder.bodies, laws })
    }
}

/// A blueprint under way.
struct Builder<'a> {
    document: &'a Document,
    /// The named numbers that formulas may use.
    names: Vec<(String, f64)>,
    bodies: Vec<(String, Body)>,
    /// Where each named body is in `bodies`.
    indices: HashMap<&'a str, usize>,
}

impl Builder<'_> {
    fn refuse<T>(&self, place: Place, message: &str, help: &str) -> Result<T, Problem> {
        Err(self.document.problem(place, message, help))
    }

    /// The index of the body with this name.
    fn find(&self, name: &Name) -> Result<usize, Problem> {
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
                    &format!("there is no body called `{}`", name.value),
                    &suggest(name, known),
                )
            }
        }
    }

    /// The indices of two different bodies.
    fn find_pair(&self, [first, second]: &[Name; 2]) -> Result<[usize; 2], Problem> {
        if first.value == second.value {
            return self.refuse(
                second.place,
                &format!("`{}` is joined to itself", first.value),
                "Name two different bodies.",
            );
        }
        Ok([self.find(first)?, self.find(second)?])
    }
}
