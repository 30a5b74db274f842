//! The simulation against physics. Every expected value here comes from a formula.

mod arrows;
mod boids;
mod boxes;
mod classic_labs;
mod commands;
mod crowds;
mod energy_books;
mod events;
mod flight;
mod ground;
mod hard_contacts;
mod hole;
mod impacts;
mod inelastic_crowds;
mod joints;
mod lab_files;
mod magnet_grid;
mod magnets;
mod random_scenes;
mod rapier;
mod resting_contact;
mod rig;
mod simple;
mod sources;
mod spray;
mod symmetries;
