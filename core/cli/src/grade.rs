//! `forcelab grade`. Scripts depend on the JSON's names.

use std::path::Path;
use std::time::Duration;

use forcelab_host::{Draft, Launcher, RUNS_ON_GRADESCOPE, find_assignment};
use forcelab_labfile::assignment::{Assignment, GRADEBOOK_COLUMNS};
use forcelab_sim::Failure;
use forcelab_sim::figures::plain;
use forcelab_study::grading::{self, Mark, Marked, Paper, Pile, gradescope};
use forcelab_study::table::{as_text, to_csv};
use serde_json::{Value, json};

use crate::arguments::Grade;
use crate::output::{columns, print, progress_bar, tell, warn_of};

pub fn grade(launcher: &Launcher, arguments: &Grade, jobs: usize) -> Result<(), Failure> {
    let assignment = find_assignment(&arguments.assignment)?;
    if let Some(path) = &arguments.autograder {
        return autograder(launcher, &assignment, path);
    }
    let pile = Pile::gather(&arguments.paths, assignment.kind(), arguments.gradescope.is_some())?;
    let [table, results] =
        [&arguments.csv, &arguments.gradescope].map(|path| path.as_deref().map(Draft::new).transpose());
    let (table, results) = (table?, results?);
    warn_of(&pile.warnings);

    let bar = progress_bar(pile.count() as u64, "{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    bar.enable_steady_tick(Duration::from_millis(500));
    let paper = Paper::set(launcher, assignment, arguments.seed)?;
    let marked = grading::mark_all(&paper, &pile, jobs, &|done, doing| {
        bar.set_position(done as u64);
        bar.set_message(doing.to_string());
    })?;
    bar.finish_and_clear();

    print(&if arguments.json { as_json(&paper, &marked).to_string() } else { text(&paper, &marked) })?;
    table.map(|table| table.finish(&gradebook(&paper, &marked)?)).transpose()?;
    let Some(results) = results else { return Ok(()) };
    results.finish(gradescope::results(&marked, paper.seed).to_string().as_bytes())?;
    if marked.len() > 1 {
        tell(
            "warning",
            "Gradescope's results are for one student, so with several submissions they give no marks.",
        );
    }
    Ok(())
}

fn autograder(launcher: &Launcher, assignment: &Assignment, path: &Path) -> Result<(), Failure> {
    if !RUNS_ON_GRADESCOPE {
        return Err(Failure::Input("the autograder holds this program, and Gradescope runs Linux on x86-64. Make it on such a machine, or in WSL.".into()));
    }
    let (draft, failed) = (Draft::new(path)?, |error: &dyn std::fmt::Display| {
        Failure::Run(format!("cannot make the autograder: {error}"))
    });
    let program = std::fs::read(&launcher.program).map_err(|error| failed(&error))?;
    draft.finish(&gradescope::autograder(assignment, &program).map_err(|error| failed(&error))?)?;
    print(&format!("Made {}. Upload it under Configure Autograder.", path.display()))
}

fn as_json(paper: &Paper, marked: &[Marked]) -> Value {
    let check = |mark: &Mark| json!({ "name": mark.name, "passed": mark.passed, "score": mark.score(), "max_score": mark.points, "message": mark.message });
    let submission = |marked: &Marked| {
        let ([score, most], checks) = (marked.score(), marked.checks.iter().map(check).collect::<Value>());
        json!({ "name": marked.name, "score": score, "max_score": most, "problem": marked.problem, "checks": checks })
    };
    json!({ "assignment": paper.assignment.title(), "seed": paper.seed, "submissions": marked.iter().map(submission).collect::<Value>() })
}

/// What went wrong, a line for each check, or for several that failed alike.
fn feedback(marked: &Marked) -> Vec<String> {
    let failed: Vec<_> = marked.checks.iter().filter(|mark| !mark.passed).collect();
    let line = |alike: &[&Mark]| {
        format!(
            "{}: {}",
            alike.iter().map(|mark| &*mark.name).collect::<Vec<_>>().join(", "),
            alike[0].message
        )
    };
    marked
        .problem
        .clone()
        .map_or(failed.chunk_by(|a, b| a.message == b.message).map(line).collect(), |problem| vec![problem])
}

fn text(paper: &Paper, marked: &[Marked]) -> String {
    let mut text = String::new();
    for (name, lines) in
        marked.iter().map(|marked| (&marked.name, feedback(marked))).filter(|(_, lines)| !lines.is_empty())
    {
        text += &format!("{name}\n  {}\n\n", lines.join("\n").replace('\n', "\n  "));
    }
    let checks = paper.assignment.checks().iter().map(|check| check.name.value.clone());
    let row = |marked: &Marked| {
        let [score, most] = marked.score().map(plain);
        [marked.name.clone(), format!("{score}/{most}")]
            .into_iter()
            .chain(marked.checks.iter().map(|mark| plain(mark.score())))
            .collect()
    };
    let header = ["submission", "score"].map(String::from).into_iter().chain(checks).collect();
    let table = columns([header].into_iter().chain(marked.iter().map(row)));
    format!("{text}{} (--seed {})\n\n{table}", paper.assignment.title(), paper.seed)
}

fn gradebook(paper: &Paper, marked: &[Marked]) -> Result<Vec<u8>, Failure> {
    let checks = paper.assignment.checks().iter().map(|check| as_text(check.name.value.clone()));
    let [name, score, most, comments, seed] = GRADEBOOK_COLUMNS.map(String::from);
    let header = [name, score, most].into_iter().chain(checks).chain([comments, seed]);
    let row = |marked: &Marked| {
        let numbers = marked
            .score()
            .into_iter()
            .chain(marked.checks.iter().map(Mark::score))
            .map(|number| number.to_string());
        [as_text(marked.name.clone())]
            .into_iter()
            .chain(numbers)
            .chain([as_text(feedback(marked).join("\n")), paper.seed.to_string()])
            .collect()
    };
    to_csv([header.collect()].into_iter().chain(marked.iter().map(row)))
}
