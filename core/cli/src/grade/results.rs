//! The marks as text, as JSON and as files of feedback. Scripts depend on the JSON's names.

use std::path::Path;

use forcelab_grading::{Mark, Marked, Scheme, feedback};
use forcelab_host::{Draft, read_text};
use forcelab_sim::Failure;
use forcelab_sim::figures::plain;
use forcelab_wording::problem;
use serde_json::{Value, json};

use crate::output::columns;

pub fn make_folder(folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::Input(problem!(cannot_make_feedback_folder, path = folder, error)))
}

/// Writes a file for each student. If that would replace anything but earlier feedback, nothing is written.
pub fn write_feedback(folder: &Path, scheme: &Scheme, marked: &[Marked]) -> Result<(), Failure> {
    let files: Vec<_> =
        feedback::files(scheme, marked).into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    let is_other =
        |path: &Path| path.is_file() && !read_text(path).is_ok_and(|old| feedback::is_feedback(&old));
    if let Some((path, _)) = files.iter().find(|(path, _)| is_other(path)) {
        return Err(Failure::Input(match scheme.seed {
            Some(seed) => problem!(feedback_would_replace, path, seed),
            None => problem!(lesson_feedback_would_replace, path),
        }));
    }
    files.iter().try_for_each(|(path, text)| Draft::new(path)?.finish(text.as_bytes()))
}

/// `withheld` has the name and the points of each check that a student's copy lacks.
pub fn as_json(scheme: &Scheme, withheld: &[(&str, f64)], marked: &[Marked]) -> Value {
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
    let withheld = withheld.iter().map(|(name, points)| json!({ "name": name, "max_score": points }));
    json!({
        "assignment": scheme.title, "seed": scheme.seed,
        "submissions": marked.iter().map(submission).collect::<Value>(), "withheld": withheld.collect::<Value>(),
    })
}

pub fn text(scheme: &Scheme, withheld: &[(&str, f64)], marked: &[Marked]) -> String {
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
    let checks = scheme.parts.iter().map(|(name, _)| name.clone());
    let row = |marked: &Marked| {
        let Some(score) = marked.score() else { return vec![title(marked), "none".into()] };
        [title(marked), format!("{}/{}", plain(score), plain(marked.most()))]
            .into_iter()
            .chain(marked.checks.iter().map(|mark| plain(mark.score())))
            .collect()
    };
    let header = ["submission", "score"].map(String::from).into_iter().chain(checks).collect();
    let table = columns([header].into_iter().chain(marked.iter().map(row)));
    let seed = scheme.seed.map_or(String::new(), |seed| format!(" (--seed {seed})"));
    text += &format!("{}{seed}\n\n{table}", scheme.title);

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
