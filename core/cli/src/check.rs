//! `forcelab check`.

use std::path::{Path, PathBuf};

use forcelab_host::{LabSource, Launch, Launcher, Runner, bundled_assignments, find_assignment};
use forcelab_labfile::Assignment;
use forcelab_sim::{Failure, Options};
use forcelab_study::grading::Paper;

use crate::output::{print, warn_of};

/// Every file is tried, whatever the earlier ones did.
pub fn check(launcher: &Launcher, files: &[PathBuf]) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for file in files {
        let name = file.display().to_string();
        match check_one(launcher, file) {
            Ok(warnings) => {
                warn_of(&warnings.iter().map(|warning| format!("{name}: {warning}")).collect::<Vec<_>>());
                print(&format!("{name}: ok"))?;
            }
            Err(failure) if failure.to_string().contains(&name) => faults.push(failure.to_string()),
            Err(failure) => faults.push(format!("{name}: {failure}")),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Failure::Input(faults.join("\nerror: "))) }
}

/// Sets a lab up, with its plugins, and takes no step. Of an assignment, works out the right
/// answers. Returns the warnings.
fn check_one(launcher: &Launcher, file: &Path) -> Result<Vec<String>, Failure> {
    let lab = LabSource::find(file)?;
    let is_assignment = match &lab {
        LabSource::File { text, .. } => Assignment::is_meant_by(text),
        LabSource::Named(name) => bundled_assignments()?.iter().any(|(known, _)| known == name),
    };
    if is_assignment {
        return Paper::set(launcher, find_assignment(file)?, None).map(|_| Vec::new());
    }
    Ok(launcher.start()?.open(&Launch { lab, options: Options::default() })?.1.warnings)
}
