//! Gradescope's autograder: its set-up files, and the results that it reads.

use std::io::{Cursor, Write};
use std::path::Path;

use forcelab_labfile::Assignment;
use serde_json::{Value, json};

use super::{Mark, Marked};

/// The script that Gradescope runs for each student.
const SCRIPT: &str = "run_autograder";

/// `results.json`, for one student.
pub fn results(marked: &[Marked], seed: u64) -> Value {
    let [marked] = marked else {
        let names: Vec<_> = marked.iter().map(|marked| marked.name.as_str()).collect();
        return json!({ "score": 0, "output": format!("There are several submissions here: {}. Hand in one.", names.join(", ")) });
    };
    let test = |mark: &Mark| {
        json!({
            "name": mark.name, "score": mark.score(), "max_score": mark.points,
            "status": if mark.passed { "passed" } else { "failed" },
            "output": if marked.problem.is_some() { "Not run." } else { &mark.message },
        })
    };
    json!({
        "score": marked.score()[0],
        "output": marked.problem.clone().unwrap_or(format!("The scenes were drawn with seed {seed}.")),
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

/// Whether a file is such a ZIP.
pub fn is_autograder(path: &Path) -> bool {
    let zip = std::fs::File::open(path).ok().and_then(|file| zip::ZipArchive::new(file).ok());
    zip.is_some_and(|zip| zip.index_for_name(SCRIPT).is_some())
}
