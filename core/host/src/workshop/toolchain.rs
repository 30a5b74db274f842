//! Finds out whether plugins can be built here.

use std::process::Command;

use super::tool;
use crate::platform;

/// The compiler's version, once it has built and linked a small library. The error has the remedy.
pub fn try_toolchain() -> Result<String, String> {
    let say = |command: &mut Command| match tool::run(command, &|| true)? {
        Some(output) if output.succeeded => Ok(Ok(output.text().to_string())),
        output => Ok::<_, String>(Err(output.map(|output| output.text().to_string()).unwrap_or_default())),
    };
    say(Command::new("cargo").arg("--version"))??;
    let version = say(tool::rustc().arg("--version"))??;
    if number_in(&version) < number_in(least_version()) {
        return Err(format!("{version} is too old: the SDK needs {}. Run `rustup update`.", least_version()));
    }

    let folder = tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    super::write_all(folder.path(), &[("trial.rs".into(), String::new())]).map_err(|why| why.to_string())?;
    match say(tool::rustc().args(["--crate-type=cdylib", "trial.rs"]).current_dir(folder.path()))? {
        Ok(_) => Ok(version),
        Err(report) => {
            let cause = report.lines().next().unwrap_or_default().trim_start_matches("error: ");
            Err(format!("{version} cannot link a library: {cause}. {}", platform::GET_A_LINKER))
        }
    }
}

/// The oldest Rust that builds the SDK.
fn least_version() -> &'static str {
    let version = super::SDK_MANIFEST.lines().find_map(|line| line.strip_prefix("rust-version = "));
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
