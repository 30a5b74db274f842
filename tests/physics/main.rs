//! The simulation against physics. Every expected value here comes from a formula.

mod arrows;
mod commands;
mod flight;
mod impacts;
mod lab_files;
mod lasting_contact;
mod magnets;
mod rig;
