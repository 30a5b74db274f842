//! Refuses to write a result over somebody's work.
//!
//! One slip is enough: in `grade verlet --csv class/*.rs`, the shell makes the first student's file
//! the table's name.

use std::path::{Path, PathBuf};

use forcelab_sim::Failure;
use forcelab_study::grading::gradescope;
use forcelab_study::timeline::Recording;

use crate::arguments::{Arguments, Command};

/// The endings of files that people write or hand in.
const WORK: [&str; 10] = ["ron", "rs", "toml", "zip", "so", "dll", "dylib", "xls", "xlsx", "ods"];

/// A file that is to be written, with the option that names it.
type Output<'a> = (&'static str, &'a Path);

pub fn check(arguments: &Arguments) -> Result<(), Failure> {
    let (inputs, outputs) = files_of(arguments);
    for (index, &(option, path)) in outputs.iter().enumerate() {
        let target = resolved(path);
        let is_same = |other: &Path| resolved(other) == target;
        let why = if let Some((other, _)) = outputs[..index].iter().find(|(_, other)| is_same(other)) {
            format!("`{other}` writes as well")
        } else if !path.is_file() {
            continue;
        } else if inputs.iter().any(|input| is_same(input)) {
            "this command reads".into()
        } else if is_work(option, path) {
            "looks like somebody's work".into()
        } else {
            continue;
        };
        return Err(Failure::Input(format!(
            "`{option}` would replace {}, which {why}. Put the name of a new file after `{option}`.",
            path.display()
        )));
    }
    Ok(())
}

/// An option may replace what it has itself written before.
fn is_work(option: &str, path: &Path) -> bool {
    if Recording::is_at(path) {
        return option != "--record";
    }
    let ending = path.extension().unwrap_or_default();
    WORK.iter().any(|known| ending.eq_ignore_ascii_case(known))
        && !(option == "--autograder" && gradescope::is_autograder(path))
}

/// Is the same for every way to name one file, whether that is there yet or not.
fn resolved(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or(path.into());
    let in_its_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
    whole.canonicalize().ok().or_else(in_its_folder).unwrap_or(whole)
}

/// What a command reads, and what it writes.
fn files_of(Arguments { command, workers, .. }: &Arguments) -> (Vec<&PathBuf>, Vec<Output<'_>>) {
    let (inputs, outputs): (Vec<_>, Vec<_>) = match command {
        Some(Command::Open(open)) => (
            [&open.lab.lab].into_iter().chain(&open.readings.measured).collect(),
            vec![("--record", open.record.as_ref())],
        ),
        Some(Command::Run(run)) => (
            [&run.lab.lab].into_iter().chain(&run.readings.measured).collect(),
            vec![("--csv", run.csv.as_ref()), ("--record", run.record.as_ref())],
        ),
        Some(Command::Compare(compare)) => {
            (vec![&compare.lab.lab], vec![("--html", compare.html.as_ref()), ("--csv", compare.csv.as_ref())])
        }
        Some(Command::Grade(grade)) => (
            [&grade.assignment].into_iter().chain(&grade.paths).collect(),
            vec![
                ("--csv", grade.csv.as_ref()),
                ("--gradescope", grade.gradescope.as_ref()),
                ("--autograder", grade.autograder.as_ref()),
            ],
        ),
        Some(Command::Shot(shot)) => (vec![&shot.lab.lab], vec![("--output", Some(&shot.output))]),
        _ => Default::default(),
    };
    let given = outputs.into_iter().filter_map(|(option, path)| Some((option, path?.as_path())));
    (inputs.into_iter().chain(&workers.plugin).collect(), given.collect())
}
