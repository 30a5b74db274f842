//! The step loop. It joins a lab file, its plugins and a backend into a [`Simulation`], takes
//! timed [`Command`]s in, and gives [`Frame`]s out.
//!
//! A run is fixed by its lab file, [`Options`] and commands. This crate touches no file, process
//! or clock, so how fast or how often anyone watches changes no bit of it.
//!
//! Start with `simulation`, whose `step` is the loop, and `simulation::setup`, which builds a run.
//! The bodies are in `store`, and `field` adds up the force `laws` for the backend.

mod catalog;
mod choice;
mod clock;
mod command;
mod description;
mod drawing;
mod failure;
mod field;
pub mod figures;
mod fittings;
mod frame;
mod interaction;
mod joint_view;
mod joints;
pub mod labels;
mod laws;
mod options;
mod parameters;
mod quantity;
mod record;
mod reveal;
mod script;
mod simulation;
mod sketch;
mod store;
mod window;
mod world;

pub use catalog::{Catalog, Faults, Maker, RESERVED_SOLVERS};
pub use choice::SolverChoice;
pub use command::{Action, Command, Grip};
pub use description::{Control, Description, KeyHelp, ParameterView, ReadoutView, SolverView};
pub use drawing::{Dot, Drawing};
pub use failure::Failure;
pub use frame::{BodyView, ContactView, Frame, LastStep, LawForce, Losses, Occurrence, Statistics, Totals};
pub use interaction::Interaction;
pub use joint_view::JointView;
pub use laws::InverseSquare;
pub use options::Options;
pub use quantity::Probe;
pub use reveal::Reveal;
pub use simulation::{Checkpoint, Simulation, growth_in_a_step};
