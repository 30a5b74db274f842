//! Everything that the author of a Forcelab plugin sees.
//!
//! A plugin is one trait and one line of [`export!`]:
//!
//! | trait | you write | it shows up as |
//! | --- | --- | --- |
//! | [`Lab`] | set-up, input, rules, forces, drawing | a lab in the gallery |
//! | [`Force`] | a force and its potential energy | a force that any lab file can name |
//! | [`Integrator`] | one step of an ODE method | a solver inside the hand-written engine |
//! | [`Backend`] | a whole step, collisions included | a solver |
//!
//! [`testing`] lets `cargo test` call a plugin on a few bodies.
//!
//! Numbers are `f64` in SI units. Axes are right-handed, with +Y up.
//!
//! ```
//! use forcelab_sdk::prelude::*;
//!
//! #[derive(Default)]
//! struct Bounce {
//!     ball: BodyId,
//! }
//!
//! impl Lab for Bounce {
//!     fn info(&self) -> Info {
//!         Info::new("bounce")
//!             .parameter(Parameter::number("drop", 2.0, 0.5..=5.0).unit("m").restarts())
//!             .readout("height", "m")
//!     }
//!
//!     fn start(&mut self, world: &mut World) -> Result {
//!         let drop = world.params.number("drop");
//!         world.add("floor", Body::plane(Vec3::y()));
//!         self.ball = world.add("ball", Body::sphere(0.1).at(vec3(0.0, drop, 0.0)));
//!         self.update(world)
//!     }
//!
//!     fn update(&mut self, world: &mut World) -> Result {
//!         world.set_readout("height", world.body(self.ball).position.y);
//!         Ok(())
//!     }
//! }
//!
//! export!(lab: Bounce);
//! ```
//!
//! # Stability
//!
//! A plugin that uses only what this documentation shows keeps compiling with every later SDK,
//! and once built keeps loading in every later Forcelab. That includes [`nalgebra`], which stays
//! at version 0.35.
//!
//! Whatever is marked `#[doc(hidden)]` in the source is for the host. It is outside that promise,
//! and may change in any release. So is building a [`Step`], or implementing [`Dynamics`].

#[doc(hidden)]
pub mod abi;
mod backend;
mod body;
mod canvas;
mod depends;
mod features;
mod force;
mod hull;
mod info;
mod input;
mod integrator;
mod joint;
mod joystick;
mod lab;
mod library;
mod look;
mod material;
mod mounting;
mod params;
mod particles;
mod plan;
mod polyhedron;
mod scene;
mod script;
mod shape;
pub mod testing;
mod world;

pub use hull::HullError;
pub use integrator::Dynamics;
/// Sines, logarithms and powers that give the same bits on every system, as those of `f64` do not.
pub use libm;
pub use nalgebra;
pub use prelude::*;
// The parts of an `Info`. Only the host reads them, so they are outside the promise of stability.
#[doc(hidden)]
pub use {
    info::{ForceLabel, Key, Readout},
    params::{ParameterKind, Value},
};

/// `use forcelab_sdk::prelude::*;` brings in all that a plugin needs.
pub mod prelude {
    pub use crate::backend::{Backend, Contact, Step};
    pub use crate::body::{Body, BodyId};
    pub use crate::canvas::Canvas;
    pub use crate::depends::Depends;
    pub use crate::export;
    pub use crate::features::Features;
    pub use crate::force::{Force, Forces};
    pub use crate::hull::Hull;
    pub use crate::info::Info;
    pub use crate::input::{Input, Ray};
    pub use crate::integrator::{Integrator, State, System, Vector};
    pub use crate::joint::{Joint, JointKind};
    pub use crate::joystick::Joystick;
    pub use crate::lab::Lab;
    pub use crate::look::{Color, Look, Pattern};
    pub use crate::material::{Material, PairMaterial};
    pub use crate::mounting::Mounting;
    pub use crate::params::{Parameter, Params};
    pub use crate::particles::{Drag, Flight, Hit};
    pub use crate::plan::{JointId, JointPlan};
    pub use crate::scene::Scene;
    pub use crate::shape::Shape;
    pub use crate::world::World;

    /// A position, velocity, force or any other vector in space.
    pub type Vec3 = nalgebra::Vector3<f64>;

    /// An orientation, as a unit quaternion.
    pub type Rotation = nalgebra::UnitQuaternion<f64>;

    /// Success, or a message for the user: `Err("the file has no letters".into())`.
    pub type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

    /// Shorthand for [`Vec3::new`].
    pub const fn vec3(x: f64, y: f64, z: f64) -> Vec3 {
        Vec3::new(x, y, z)
    }
}

/// The host's side of the types that a plugin is handed. It is outside the promise of stability.
#[doc(hidden)]
pub mod hosting {
    pub use crate::backend::StepHost;
    pub use crate::canvas::{Mark, MarkKind};
    pub use crate::hull::{Edge, Face};
    pub use crate::integrator::Dynamics;
    pub use crate::mounting::nearest_turn;
    pub use crate::polyhedron::Polyhedron;
    pub use crate::scene::Bodies;
    pub use crate::script::{Driven, Script};
    pub use crate::world::{Conditions, Section, WorldHost};
}
