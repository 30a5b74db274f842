//! The commands that draw, in a build that cannot.

use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem};

use crate::arguments::{Open, Room, Shot};
use crate::overwriting::Outputs;

fn no_viewer() -> Problem {
    problem!(no_viewer)
}

pub fn adapter() -> Result<String, Problem> {
    Err(no_viewer())
}

pub fn gallery(_: &Launcher) -> Result<Result<(), Problem>, Failure> {
    Ok(Err(no_viewer()))
}

pub fn refuse(_: &Launcher, _: Problem) {}

pub fn open(_: &Launcher, _: &Open, _: &Outputs) -> Result<(), Failure> {
    Err(Failure::Run(no_viewer()))
}

pub fn replay(_: &Launcher, _: forcelab_study::timeline::Recording, _: &Room) -> Result<(), Failure> {
    Err(Failure::Run(no_viewer()))
}

pub fn watch(_: &Launcher, _: &std::path::Path, _: bool) -> Result<(), Failure> {
    Err(Failure::Run(no_viewer()))
}

pub fn shot(_: &Launcher, _: &Shot, _: &Outputs) -> Result<(), Failure> {
    Err(Failure::Run(no_viewer()))
}
