//! Finds a teacher's misspelling in an assignment whose scenes the students make.
//!
//! Students may be asked to define any name, so one that is unknown is usually their omission. It is taken
//! for the teacher's slip if students were never told of it, and if it is one letter from a name that exists.

use forcelab_labfile::assignment::Check;
use forcelab_labfile::formula::Formula;
use forcelab_labfile::{Assignment, Kind, Language, one_slip_from};
use forcelab_session::{Launch, Launcher};
use forcelab_sim::{Description, Failure, Frame, Options};
use forcelab_wording::{Problem, problem};

use crate::Starter;
use crate::formulas::Names;
use crate::sampling::scene_source;

/// A warning for each misspelling that shows in the starter's scene, if the starter is a lab file.
pub async fn misspellings(launcher: &Launcher, assignment: &Assignment) -> Result<Vec<Problem>, Failure> {
    if assignment.kind() != Kind::LabFile {
        return Ok(Vec::new());
    }
    let launch = Launch {
        lab: scene_source(assignment, &Starter::work_of(assignment, Language::Rust)),
        options: Options::default(),
    };
    // A starter with gaps need not open.
    let Ok((lab, frame)) = launcher.start()?.open(&launch).await else { return Ok(Vec::new()) };
    Ok(assignment.checks().iter().filter_map(|check| misspelling(assignment, check, &lab, &frame)).collect())
}

/// The first likely misspelling in one check, to judge by the names that this scene has.
pub fn misspelling(
    assignment: &Assignment,
    check: &Check,
    lab: &Description,
    frame: &Frame,
) -> Option<Problem> {
    let parameters = || lab.parameters.iter().map(|parameter| parameter.name.clone());
    let set = check.set.0.iter().map(|(name, _)| name.value.clone());
    let unknown_parameters = set
        .filter(|name| parameters().all(|known| known != *name))
        .map(|name| (name, parameters().collect()));

    let names = check.formulas().into_iter().flat_map(|(written, local)| {
        let names = Formula::parse(&written.to_string()).map(|formula| formula.variables().to_vec());
        names.into_iter().flatten().filter(move |name| !local.contains(&name.as_str()))
    });
    // Each unknown name gives the part of it that is unknown, and the names that could have stood there.
    let unknown_quantities = names.filter(|name| Names::new(lab, frame).look_up(name).is_err()).map(|name| {
        match name.rsplit_once('.') {
            Some((body, part)) if frame.body(body).is_some() => (part.into(), lab.body_quantities().concat()),
            Some((body, _)) => (body.into(), frame.bodies().map(|view| view.name.to_string()).collect()),
            None => {
                let readouts = lab.readouts.iter().map(|readout| readout.name.clone());
                (name, parameters().chain(readouts).chain(Names::new(lab, frame).built_in()).collect())
            }
        }
    });

    let told =
        [Language::Rust, Language::Python].map(|language| Starter::work_of(assignment, language)).join("\n")
            + &assignment.handout();
    let was_told =
        |name: &str| told.split(|sign: char| !sign.is_alphanumeric() && sign != '_').any(|word| word == name);
    unknown_parameters.chain(unknown_quantities).find_map(|(name, known): (String, Vec<String>)| {
        let meant = one_slip_from(&name, known).filter(|_| !was_told(&name))?;
        Some(problem!(check_may_be_misspelt, check = check.name.value, name, meant))
    })
}
