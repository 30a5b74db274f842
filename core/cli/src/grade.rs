//! `forcelab grade`. Scripts depend on the JSON's names.

use std::path::Path;

use forcelab_grading::{AnswerKey, HandedIn, Mark, Marked, Roster, Whose, feedback, gradebook, gradescope};
use forcelab_host::marking::{Disk, Resources, answer_key, mark_all};
use forcelab_host::{Draft, RUNS_ON_GRADESCOPE, find_assignment, read_bytes, read_text};
use forcelab_labfile::Assignment;
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_sim::figures::plain;
use forcelab_wording::{Problem, message, problem};
use pollster::FutureExt;
use serde_json::{Value, json};

use crate::arguments::Grade;
use crate::output::{all_of, columns, marking_bar, print, tell, warn_of};
use crate::overwriting::Outputs;

pub fn grade(launcher: &Launcher, arguments: &Grade, outputs: &Outputs, jobs: usize) -> Result<(), Failure> {
    let assignment = find_assignment(&arguments.assignment)?;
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
    let read_roster = |path| roster(launcher, path, &assignment, arguments.column.as_deref(), &handed_in);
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

    print(&if arguments.json { as_json(&key, &marked).to_string() } else { text(&key, &marked) })?;
    if (marked.len() > 1 || table.is_some())
        && let Err(partial) = require_whole(&key.assignment)
    {
        tell("warning", &partial);
    }
    let dialect = arguments.spreadsheet.dialect();
    if let Some(table) = table {
        let own = || Ok((dialect.to_csv(gradebook(&key, &marked))?, Vec::new()));
        let (bytes, warnings) = roster.as_ref().map_or_else(own, |roster| roster.fill(&marked, dialect))?;
        warn_of(&warnings);
        table.finish(&bytes)?;
    }
    arguments.feedback.as_deref().map(|folder| write_feedback(folder, &key, &marked)).transpose()?;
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

/// The grader's own trouble is its error, once the rest of the class has its marks.
fn require_all_marked(marked: &[Marked]) -> Result<(), Failure> {
    let unmarked =
        |marked: &Marked| Some(problem!(not_marked, name = marked.name, trouble = marked.trouble.as_ref()?));
    all_of(marked.iter().filter_map(unmarked).collect()).map_err(Failure::Run)
}

fn roster(
    launcher: &Launcher,
    path: &Path,
    assignment: &Assignment,
    column: Option<&str>,
    handed_in: &HandedIn,
) -> Result<Roster, Failure> {
    let refuse = |why: Problem| why.within(|cause| message!(cannot_use_roster, path, cause));
    let tables = launcher.tables_in(read_bytes(path)?).block_on()?;
    let (_, text) =
        tables.into_iter().flatten().next().ok_or_else(|| refuse(problem!(roster_has_no_table)))?;
    let roster = Roster::read(&text, assignment, column).map_err(refuse)?;
    roster.check(&handed_in.students()).map_err(refuse)?;
    warn_of(&roster.warnings);
    Ok(roster)
}

fn make_folder(folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::Input(problem!(cannot_make_feedback_folder, path = folder, error)))
}

/// Only earlier feedback is replaced.
fn write_feedback(folder: &Path, key: &AnswerKey, marked: &[Marked]) -> Result<(), Failure> {
    let files: Vec<_> =
        feedback::files(key, marked).into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    let is_other =
        |path: &Path| path.is_file() && !read_text(path).is_ok_and(|old| feedback::is_feedback(&old));
    if let Some((path, _)) = files.iter().find(|(path, _)| is_other(path)) {
        return Err(Failure::Input(problem!(feedback_would_replace, path, seed = key.seed)));
    }
    files.iter().try_for_each(|(path, text)| Draft::new(path)?.finish(text.as_bytes()))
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

fn as_json(key: &AnswerKey, marked: &[Marked]) -> Value {
    let check = |mark: &Mark| {
        json!({
            "name": mark.name, "passed": mark.passed, "score": mark.score(), "max_score": mark.points,
            "message": mark.message, "hidden": mark.is_hidden,
        })
    };
    let submission = |marked: &Marked| {
        json!({
            "name": marked.name, "id": marked.id(), "late": marked.is_late(), "score": marked.score(),
            "max_score": marked.most(), "problem": marked.problem.as_ref().or(marked.trouble.as_ref()),
            "note": marked.choice, "checks": marked.checks.iter().map(check).collect::<Value>(),
        })
    };
    let withheld = key
        .assignment
        .withheld()
        .into_iter()
        .map(|(name, points)| json!({ "name": name, "max_score": points }));
    json!({
        "assignment": key.assignment.title(), "seed": key.seed,
        "submissions": marked.iter().map(submission).collect::<Value>(), "withheld": withheld.collect::<Value>(),
    })
}

fn text(key: &AnswerKey, marked: &[Marked]) -> String {
    let title = |marked: &Marked| {
        let details = marked.id().into_iter().chain((marked.is_late() == Some(true)).then_some("late"));
        match details.filter(|detail| !detail.is_empty()).collect::<Vec<_>>().join(", ") {
            details if details.is_empty() => marked.name.clone(),
            details => format!("{} ({details})", marked.name),
        }
    };
    let mut text = String::new();
    for (marked, lines) in
        marked.iter().map(|marked| (marked, marked.remarks())).filter(|(_, lines)| !lines.is_empty())
    {
        text += &format!("{}\n  {}\n\n", title(marked), lines.join("\n").replace('\n', "\n  "));
    }
    let checks = key.assignment.checks().iter().map(|check| check.name.value.clone());
    let row = |marked: &Marked| {
        let Some(score) = marked.score() else { return vec![title(marked), "none".into()] };
        [title(marked), format!("{}/{}", plain(score), plain(marked.most()))]
            .into_iter()
            .chain(marked.checks.iter().map(|mark| plain(mark.score())))
            .collect()
    };
    let header = ["submission", "score"].map(String::from).into_iter().chain(checks).collect();
    let table = columns([header].into_iter().chain(marked.iter().map(row)));
    text += &format!("{} (--seed {})\n\n{table}", key.assignment.title(), key.seed);

    let withheld = key.assignment.withheld();
    let hidden: Vec<_> =
        withheld.iter().map(|(name, points)| format!("{name} ({})", plain(*points))).collect();
    if !hidden.is_empty() {
        text += &format!(
            "\nYour teacher also marks these hidden checks, for more points: {}.",
            hidden.join(", ")
        );
    }
    text
}
