//! The simulation against physics. Every expected value here comes from a formula.

mod arrows;
mod boxes;
mod classic_labs;
mod commands;
mod crowds;
mod flight;
mod impacts;
mod joints;
mod lab_files;
mod lasting_contact;
mod magnets;
mod random_scenes;
mod rig;
