//! `forcelab check`.

use std::path::Path;

use forcelab_grading::{Marked, Validation, misspellings};
use forcelab_host::marking::{Resources, answer_key, validate};
use forcelab_host::{find_assignment, find_lab};
use forcelab_labfile::Assignment;
use forcelab_session::{LabSource, Launch, Launcher, bundled_assignments, reserved};
use forcelab_sim::figures::plain;
use forcelab_sim::{Failure, Options};
use forcelab_wording::{Problem, message, problem};
use pollster::FutureExt;

use crate::arguments::Check;
use crate::grade::require_whole;
use crate::output::{all_of, columns, marking_bar, print, warn_of};

/// Checks every file, even after an earlier one has failed.
pub fn check(
    launcher: &Launcher,
    Check { files, solution, seeds }: &Check,
    jobs: usize,
) -> Result<(), Failure> {
    match (solution, &files[..]) {
        (Some(solution), [assignment]) => {
            return check_solution(launcher, assignment, solution, *seeds, jobs);
        }
        (Some(_), _) => {
            return Err(Failure::Input(problem!(solution_for_one)));
        }
        (None, _) => {}
    }
    let mut faults = Vec::new();
    for file in files {
        let name = file.display().to_string();
        let named = |problem: Problem| problem.within(|cause| message!(in_file, name, cause));
        match check_one(launcher, file).map_err(Failure::problem) {
            Ok(warnings) => {
                warn_of(&warnings.into_iter().map(named).collect::<Vec<_>>());
                print(&format!("{name}: ok"))?;
            }
            Err(problem) => faults.push(if problem.mentions(&name) { problem } else { named(problem) }),
        }
    }
    all_of(faults).map_err(Failure::Input)
}

/// Sets a lab up with its plugins, and takes no step. For an assignment, works out the right answers instead.
/// Returns the warnings.
fn check_one(launcher: &Launcher, file: &Path) -> Result<Vec<Problem>, Failure> {
    let lab = find_lab(launcher, file)?;
    let is_assignment = match &lab {
        LabSource::File { text, .. } => Assignment::is_meant_by(text),
        // An assignment that was bundled after release 0.1 yields to a user's lab of its name.
        LabSource::Named(name) => {
            bundled_assignments()?.iter().any(|(known, _)| known == name)
                && (reserved::is_assignment(name)
                    || launcher.list().block_on()?.labs.iter().all(|lab| lab.name != *name))
        }
        LabSource::Plugin(_) => false,
    };
    if is_assignment {
        return misspellings(launcher, &answer_key(launcher, find_assignment(file)?, None)?.assignment)
            .block_on();
    }
    Ok(launcher.try_out(&Launch { lab, options: Options::default() }).block_on()?.1.warnings)
}

/// Marks a solution and the starter on the seeds from 1 up, and on the assignment's own.
fn check_solution(
    launcher: &Launcher,
    file: &Path,
    solution: &Path,
    count: u64,
    jobs: usize,
) -> Result<(), Failure> {
    let assignment = find_assignment(file)?;
    require_whole(&assignment)?;
    let own = assignment.seed().filter(|seed| !(1..=count).contains(seed));
    let seeds: Vec<_> = own.into_iter().chain(1..=count).collect();
    let (bar, tell) = marking_bar(seeds.len());
    let all = validate(
        launcher,
        &assignment,
        solution,
        &seeds,
        &Resources { jobs, compiler_megabytes: None, tell: &tell },
    )?;
    bar.finish_and_clear();

    let sides: [fn(&Validation) -> &Marked; 2] = [|one| &one.solution, |one| &one.starter];
    let passes = |index: usize| {
        sides.map(|side| {
            format!("{} of {}", all.iter().filter(|one| side(one).checks[index].passed).count(), all.len())
        })
    };
    let row = |(index, check): (usize, &forcelab_labfile::assignment::Check)| {
        [[check.name.value.clone(), plain(*check.points)], passes(index)].concat()
    };
    let header = ["check", "points", "the solution passes", "the starter passes"].map(String::from).into();
    print(&columns([header].into_iter().chain(assignment.checks().iter().enumerate().map(row))))?;

    let faults: Vec<_> = all.iter().filter_map(Validation::fault).collect();
    if let Some(first) = faults.first() {
        return Err(Failure::Input(problem!(
            solution_fails,
            path = file,
            failed = faults.len(),
            seeds = all.len(),
            first
        )));
    }
    let best = all.iter().filter_map(|one| one.starter.score()).fold(0.0, f64::max);
    print(&format!(
        "{}: ok. On {} seeds the solution earns all {} points, and the starter at most {}.",
        file.display(),
        all.len(),
        plain(all[0].solution.most()),
        plain(best)
    ))
}
