//! Gradescope's autograder: its set-up files, and the results that it reads.

use std::io::{Cursor, Write};

use forcelab_labfile::Assignment;
use forcelab_wording::{Problem, problem, text};
use serde_json::{Value, json};

use crate::{Mark, Marked, Seekable};

/// The script that Gradescope runs for each student.
const SCRIPT: &str = "run_autograder";

/// What Gradescope gives an autograder unless the teacher chooses more: memory in MB, a share of one
/// processor, and time in s.
const DEFAULT_MEGABYTES: u64 = 768;
const DEFAULT_PROCESSORS: f64 = 0.5;
const DEFAULT_SECONDS: f64 = 600.0;

/// Of Gradescope's memory, this much is left for the grader itself and for Gradescope's own programs.
const OWN_MEGABYTES: u64 = 150;

/// The memory that the compiler may take on Gradescope, in MB. It never runs at the same time as the work.
pub fn compiler_megabytes(assignment: &Assignment) -> u64 {
    (DEFAULT_MEGABYTES - OWN_MEGABYTES).max(assignment.megabytes().into())
}

/// Warns of each limit of an assignment that does not fit within Gradescope's own. Work that reaches
/// Gradescope's limit first gets no feedback.
pub fn misfits(assignment: &Assignment) -> Vec<Problem> {
    let megabytes = u64::from(assignment.megabytes()) + OWN_MEGABYTES;
    // The compiler's minute, and the three workers that may use up their time.
    let seconds = (60.0 + 3.0 * assignment.seconds()) / DEFAULT_PROCESSORS;
    let memory = (megabytes > DEFAULT_MEGABYTES)
        .then(|| problem!(gradescope_memory, megabytes, default_megabytes = DEFAULT_MEGABYTES));
    let time = (seconds > DEFAULT_SECONDS)
        .then(|| problem!(gradescope_time, seconds, default_seconds = DEFAULT_SECONDS));
    memory.into_iter().chain(time).collect()
}

/// `results.json`, for one student. Hidden checks are shown to them once the marks are published.
pub fn results(marked: &[Marked], seed: u64) -> Value {
    let [marked] = marked else {
        let names: Vec<_> = marked.iter().map(|marked| marked.name.as_str()).collect();
        return json!({ "score": 0, "output": text!(several_submissions, names = names.join(", ")) });
    };
    let test = |mark: &Mark| {
        json!({
            "name": mark.name, "score": mark.score(), "max_score": mark.points,
            "status": if mark.passed { "passed" } else { "failed" },
            "visibility": if mark.is_hidden { "after_published" } else { "visible" },
            "output": if marked.problem.is_some() { text!(check_not_run) } else { mark.message.clone() },
        })
    };
    json!({
        "score": marked.score(),
        "output": marked.problem.clone().unwrap_or(text!(drawn_with_seed, seed)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": marked.checks.iter().map(test).collect::<Value>(),
    })
}

/// The ZIP to upload. `program` is a `forcelab` for Linux.
pub fn autograder(assignment: &Assignment, program: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let files = [
        ("setup.sh", include_bytes!("setup.sh").as_slice()),
        (SCRIPT, include_bytes!("run_autograder")),
        ("assignment.ron", assignment.text().as_bytes()),
        ("forcelab", program),
    ];
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Whether a file is a ZIP that [`autograder`] has made.
pub fn is_autograder(file: impl Seekable) -> bool {
    zip::ZipArchive::new(file).is_ok_and(|zip| zip.index_for_name(SCRIPT).is_some())
}
