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
mod heaps;
mod hole;
mod impacts;
mod joints;
mod lab_files;
mod lasting_contact;
mod magnet_grid;
mod magnets;
mod random_scenes;
mod rapier;
mod rig;
mod simple;
mod spray;
