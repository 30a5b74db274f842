//! `forcelab check`.

use std::path::PathBuf;

use forcelab_host::{LabSource, Launch, Launcher, Runner};
use forcelab_sim::{Failure, Options};

use crate::output::{print, warn_of};

/// Sets each lab up, with its plugins, and takes no step. Every file is tried, whatever the
/// earlier ones did.
pub fn check(launcher: &Launcher, files: &[PathBuf]) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for file in files {
        let open = |lab| launcher.start()?.open(&Launch { lab, options: Options::default() });
        let name = file.display().to_string();
        match LabSource::find(file).and_then(open) {
            Ok((_, frame)) => {
                warn_of(
                    &frame.warnings.iter().map(|warning| format!("{name}: {warning}")).collect::<Vec<_>>(),
                );
                print(&format!("{name}: ok"))?;
            }
            Err(failure) if failure.to_string().contains(&name) => faults.push(failure.to_string()),
            Err(failure) => faults.push(format!("{name}: {failure}")),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(Failure::Input(faults.join("\nerror: "))) }
}
