//! Marks students' plugins or scenes against an assignment.

use std::path::Path;

use forcelab_grading::{HandedIn, Marked, Roster, Scheme, Whose, gradebook, gradescope};
use forcelab_host::marking::{Disk, Resources, answer_key, mark_all};
use forcelab_host::{Draft, RUNS_ON_GRADESCOPE, find_assignment, read_bytes};
use forcelab_labfile::Assignment;
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::problem;
use pollster::FutureExt;

use super::results::{as_json, make_folder, text, write_feedback};
use crate::arguments::Grade;
use crate::output::{all_of, marking_bar, print, tell, warn_of};
use crate::overwriting::Outputs;

pub fn grade(launcher: &Launcher, arguments: &Grade, outputs: &Outputs, jobs: usize) -> Result<(), Failure> {
    let assignment = find_assignment(&arguments.assignment)?;
    if arguments.html.is_some() {
        return Err(Failure::Input(problem!(option_is_for_lessons)));
    }
    if [&arguments.autograder, &arguments.gradescope, &arguments.roster].iter().any(|path| path.is_some()) {
        require_whole(&assignment)?;
    }
    if let Some(path) = &arguments.autograder {
        return autograder(launcher, &assignment, path);
    }
    let whose = match (&arguments.gradescope, &arguments.roster) {
        (Some(_), _) => Whose::OneStudent,
        (None, Some(_)) => Whose::WholeClass,
        (None, None) => Whose::Unknown,
    };
    let disk = Disk::new()?;
    let handed_in = HandedIn::gather(&disk, &arguments.paths, assignment.kind(), whose)?;
    outputs.spare(&handed_in.files)?;
    let read_roster = |path| {
        let (file, scheme) = ((path, read_bytes(path)?), Scheme::of(&assignment, None));
        let roster =
            Roster::of_file(launcher, file, &scheme, arguments.column.as_deref(), &handed_in.students())
                .block_on();
        roster.inspect(|roster| warn_of(&roster.warnings))
    };
    let roster = arguments.roster.as_deref().map(read_roster).transpose()?;
    let [table, results] =
        [&arguments.csv, &arguments.gradescope].map(|path| path.as_deref().map(Draft::new).transpose());
    let (table, results) = (table?, results?);
    arguments.feedback.as_deref().map(make_folder).transpose()?;
    warn_of(&handed_in.warnings);

    let (bar, tell_progress) = marking_bar(handed_in.submissions.len());
    let compiler_megabytes = results.is_some().then(|| gradescope::compiler_megabytes(&assignment));
    let key = answer_key(launcher, assignment, arguments.seed)?;
    let mut marked = mark_all(
        &key,
        &handed_in.submissions,
        &Resources { jobs, compiler_megabytes, tell: &tell_progress },
    )?;
    bar.finish_and_clear();
    roster.iter().for_each(|roster| roster.identify(&mut marked));

    let (scheme, withheld) = (Scheme::of(&key.assignment, Some(key.seed)), key.assignment.withheld());
    print(&if arguments.json {
        as_json(&scheme, &withheld, &marked).to_string()
    } else {
        text(&scheme, &withheld, &marked)
    })?;
    if (marked.len() > 1 || table.is_some())
        && let Err(partial) = require_whole(&key.assignment)
    {
        tell("warning", &partial);
    }
    let dialect = arguments.spreadsheet.dialect();
    if let Some(table) = table {
        let own = || Ok((dialect.to_csv(gradebook(&scheme, &marked))?, Vec::new()));
        let (bytes, warnings) = roster.as_ref().map_or_else(own, |roster| roster.fill(&marked, dialect))?;
        warn_of(&warnings);
        table.finish(&bytes)?;
    }
    arguments.feedback.as_deref().map(|folder| write_feedback(folder, &scheme, &marked)).transpose()?;
    require_all_marked(&marked)?;
    let Some(results) = results else { return Ok(()) };
    results.finish(gradescope::results(&marked, key.seed).to_string().as_bytes())?;
    if marked.len() > 1 {
        tell("warning", &problem!(gradescope_is_for_one));
    }
    Ok(())
}

/// Refuses a student's copy of an assignment.
pub fn require_whole(assignment: &Assignment) -> Result<(), Failure> {
    match assignment.withheld().len() {
        0 => Ok(()),
        _ => Err(Failure::Input(problem!(students_copy, name = assignment.name()))),
    }
}

/// Fails if a fault of the grader left any student unmarked. It is called once the rest of the class has its marks.
fn require_all_marked(marked: &[Marked]) -> Result<(), Failure> {
    let unmarked =
        |marked: &Marked| Some(problem!(not_marked, name = marked.name, trouble = marked.trouble.as_ref()?));
    all_of(marked.iter().filter_map(unmarked).collect()).map_err(Failure::Run)
}

fn autograder(launcher: &Launcher, assignment: &Assignment, path: &Path) -> Result<(), Failure> {
    if !RUNS_ON_GRADESCOPE {
        return Err(Failure::Input(problem!(autograder_needs_linux)));
    }
    let (draft, failed) = (Draft::new(path)?, |error: &dyn std::fmt::Display| {
        Failure::Run(problem!(cannot_make_autograder, error = error.to_string()))
    });
    let program = std::fs::read(&launcher.program).map_err(|error| failed(&error))?;
    draft.finish(&gradescope::autograder(assignment, &program).map_err(|error| failed(&error))?)?;
    warn_of(&gradescope::misfits(assignment));
    print(&format!("Made {}. Upload it under Configure Autograder.", path.display()))
}
