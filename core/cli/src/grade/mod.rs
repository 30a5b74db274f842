//! `forcelab grade`, for an assignment or for a lesson.

mod assignment;
mod lesson;
mod results;

use forcelab_host::read_lab;
use forcelab_labfile::{Assignment, Document};
use forcelab_session::{LabSource, Launcher, reserved};
use forcelab_sim::Failure;

pub use self::assignment::require_whole;
use crate::arguments::Grade;
use crate::overwriting::Outputs;

pub fn grade(launcher: &Launcher, arguments: &Grade, outputs: &Outputs, jobs: usize) -> Result<(), Failure> {
    let lab = read_lab(&arguments.assignment).ok().filter(|lab| !reserved::is_assignment(lab.name()));
    let document = match lab {
        Some(LabSource::File { name, text, .. })
            if !Assignment::is_meant_by(&text) && text.contains("questions") =>
        {
            Some(Document::read(&name, &text)?)
        }
        Some(lab @ LabSource::Named(_)) => {
            Document::read(lab.name(), &lab.text()).ok().filter(|lab| lab.plugin().is_none())
        }
        _ => None,
    };
    match document {
        Some(document) => lesson::grade(launcher, document.lesson()?, arguments),
        None => assignment::grade(launcher, arguments, outputs, jobs),
    }
}
