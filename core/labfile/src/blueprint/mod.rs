//! What a lab file means: bodies and laws, with every formula worked out and every value checked.

mod acts;
mod bodies;
mod builder;
mod chains;
mod discs;
mod joints;
mod laws;
mod library;
mod motions;
mod numbers;
mod questions;
mod readouts;
mod regions;
mod sliders;
mod typed;
mod view;

pub use acts::Act;
pub use bodies::color_of;
pub use builder::Motion;
use forcelab_sdk::{Body, Parameter, Value, Vec3, vec3};
use forcelab_wording::Problem;
pub use joints::NamedJoint;
pub use laws::{Law, LawKind};
pub use library::{Library, Scene};
pub use readouts::{Event, Readout, When};
pub use typed::{Formulas, PAIR_VARIABLES, Variable};

use self::builder::Builder;
use self::numbers::Allowed;
use crate::{Desk, Document, View};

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
    /// The joints, with those of the chains last.
    pub joints: Vec<NamedJoint>,
    /// The bodies that are driven by formulas.
    pub motions: Vec<Motion>,
    /// Whether every body keeps its z, and turns only about z.
    pub is_planar: bool,
    /// The numbers to report.
    pub readouts: Vec<Readout>,
    /// What is to be timed.
    pub events: Vec<Event>,
    /// How the window first shows it.
    pub view: View,
    /// The plots, tools and data around it.
    pub desk: Desk,
    /// What the lab plugin may ask for.
    pub library: Library,
}

impl Document {
    /// The file's sliders, as parameters.
    pub fn sliders(&self) -> Result<Vec<Parameter>, Problem> {
        Builder::new(self, &[]).sliders(&self.file.sliders)
    }

    pub(crate) fn slider_defaults(&self) -> Result<Vec<(String, f64)>, Problem> {
        let default = |slider: Parameter| match slider.default {
            Value::Number(value) => Some((slider.name, value)),
            Value::Text(_) => None,
        };
        Ok(self.sliders()?.into_iter().filter_map(default).collect())
    }

    /// Works out and checks everything that the file says, given the value of each slider, and
    /// the seed if the user has chosen one.
    pub fn build(&self, sliders: &[(String, f64)], seed: Option<u64>) -> Result<Blueprint, Problem> {
        let (file, mut builder) = (&self.file, Builder::new(self, sliders));
        let seed = seed.or(file.seed).unwrap_or(1);
        let dt = builder.number_or(&file.dt, 1.0 / 240.0, "dt", Allowed::Positive)?;
        let duration = builder.number_or(&file.duration, 10.0, "duration", Allowed::NotNegative)?;
        let gravity = builder.vector_or(&file.gravity, vec3(0.0, -9.81, 0.0), "gravity")?;
        builder.add_bodies(&file.bodies)?;
        file.regions
            .iter()
            .zip(0..)
            .try_for_each(|(region, stream)| builder.fill_region(region, seed, stream))?;
        for (disc, stream) in file.discs.iter().zip(file.regions.len() as u128..) {
            builder.fill_disc(disc, &mut regions::random_numbers(seed, stream))?;
        }
        let rows = file.chains.iter().map(|chain| builder.lay_chain(chain)).collect::<Result<Vec<_>, _>>()?;
        let mut laws = file.forces.iter().map(|force| builder.law(force)).collect::<Result<_, _>>()?;
        let mut joints = builder.joints(&file.joints)?;
        for (chain, row) in file.chains.iter().zip(&rows) {
            builder.link_chain(chain, row, &mut laws, &mut joints)?;
        }
        let readouts = builder.readouts(&file.readouts)?;
        let view = match (&file.view, &self.base) {
            (None, Some(base)) => {
                let view = base.build(&base.slider_defaults()?, None)?.view;
                View { hide: Vec::new(), plots: view.plots || !file.plots.is_empty(), ..view }
            }
            (view, _) => builder.view(&view.clone().unwrap_or_default())?,
        };
        Ok(Blueprint {
            library: self.library(sliders, seed, builder.bodies.len())?,
            events: builder.events(&file.events)?,
            desk: builder.desk()?,
            dt,
            duration,
            seed,
            gravity,
            bodies: builder.bodies,
            motions: builder.motions,
            is_planar: file.planar,
            laws,
            joints,
            readouts,
            view,
        })
    }
}
