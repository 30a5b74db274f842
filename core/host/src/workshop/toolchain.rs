//! Finds out whether plugins can be built here.

use std::process::Command;

use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem};

use super::{package, tool};
use crate::platform;

/// The compiler's version, once it has built and linked a small library. The error has the remedy.
pub fn try_toolchain() -> Result<String, Problem> {
    let say = |command: &mut Command| match tool::run(command, &|| true)? {
        Some(output) if output.succeeded => Ok(Ok(output.text().to_string())),
        output => Ok::<_, Problem>(Err(output.map(|output| output.text().to_string()).unwrap_or_default())),
    };
    say(Command::new("cargo").arg("--version"))?.map_err(Problem::verbatim)?;
    let version = say(tool::rustc().arg("--version"))?.map_err(Problem::verbatim)?;
    if number_in(&version) < number_in(least_version()) {
        return Err(problem!(rust_too_old, least = least_version(), version));
    }

    let folder = tempfile::tempdir().map_err(|error| problem!(no_temporary_folder, error))?;
    package::write_all(folder.path(), &[("trial.rs".into(), String::new())]).map_err(Failure::problem)?;
    match say(tool::rustc().args(["--crate-type=cdylib", "trial.rs"]).current_dir(folder.path()))? {
        Ok(_) => Ok(version),
        Err(report) => {
            let cause = report.lines().next().unwrap_or_default().trim_start_matches("error: ");
            Err(problem!(cannot_link, remedy = platform::get_a_linker(), version, cause))
        }
    }
}

/// The oldest Rust that builds the SDK.
fn least_version() -> &'static str {
    let version = package::SDK_MANIFEST.lines().find_map(|line| line.strip_prefix("rust-version = "));
    version.unwrap_or_default().trim_matches('"')
}

/// The first two parts of the version in a text.
fn number_in(text: &str) -> Vec<u32> {
    text.split([' ', '.', '-']).filter_map(|part| part.parse().ok()).take(2).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        assert!(number_in("rustc 1.100.0-nightly (0123abc 2027-01-01)") > number_in("1.89"));
        assert!(number_in("rustc 1.9.0") < number_in(least_version()));
    }
}
