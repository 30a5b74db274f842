//! Commands that cannot run inside a test, such as the build itself, name what exists.

use std::process::Command;

use serde_json::Value;

use super::help::check_flags;
use super::pages::is_placeholder;
use super::require;
use crate::launch::*;

/// These commands are never run, because they would change the system.
const INSTALLERS: [&str; 2] = ["xcode-select --install", "sudo apt install gcc libc6-dev curl"];

pub fn check(words: &[&str]) -> Result<(), String> {
    match words {
        [setting, command @ ..] if setting.starts_with("RUSTFLAGS=") => check(command),
        ["cargo", "--version"] => require(cargo(&["--version"]).status == 0, "Cargo does not answer"),
        ["cargo", command, arguments @ ..] => check_cargo(command, arguments),
        ["npm", "--prefix", folder, script] | ["npm", "--prefix", folder, "run", script] => {
            names(&format!("{folder}/package.json"), script)
        }
        ["mdbook", "build" | "serve", book] => exists(&format!("{book}/book.toml")),
        [".ci/fuzz/run", reader, _] if !is_placeholder(reader) => names("tests/fuzz/readers/mod.rs", reader),
        [script, arguments @ ..] if script.starts_with(".ci/") => {
            require(arguments.iter().all(|word| is_placeholder(word)), "nothing checks its arguments")?;
            require(source(script).starts_with("#!"), format!("there is no script {script}"))
        }
        _ => require(INSTALLERS.contains(&words.join(" ").as_str()), "nothing tests a command of this kind"),
    }
}

pub fn cargo_help(command: &str) -> String {
    cargo(&[command, "--help"]).out
}

pub fn check_trial(name: &str) -> Result<(), String> {
    names("tests/speed/main.rs", name)
}

fn check_cargo(command: &str, arguments: &[&str]) -> Result<(), String> {
    let help = cargo_help(command);
    require(!help.is_empty(), format!("Cargo has no `{command}`"))?;
    let workspace = cargo(&["metadata", "--no-deps", "--offline", "--format-version=1"]).json();
    let packages = workspace["packages"].as_array().unwrap();
    let targets = || packages.iter().flat_map(|package| package["targets"].as_array().unwrap());

    let mut rest = arguments;
    while !rest.is_empty() {
        let (length, found) = match rest {
            ["--", trials @ ..] if arguments.starts_with(&["--bench", "speed"]) => {
                return trials.iter().try_for_each(|trial| check_trial(trial));
            }
            [">", file] => return exists(file),
            [kind @ ("--bench" | "--example" | "--test"), name, ..] => {
                let is_it = |target: &Value| target["name"] == *name && target["kind"][0] == kind[2..];
                (2, targets().any(is_it))
            }
            ["-p", name, ..] => (2, packages.iter().any(|package| package["name"] == *name)),
            ["--path", folder, ..] => (2, exists(&format!("{folder}/src/main.rs")).is_ok()),
            ["--git", address, ..] => (2, is_placeholder(address)),
            _ => (1, rest[0].starts_with('-')),
        };
        require(found, format!("there is no `{}`", rest[..length].join(" ")))?;
        check_flags(&rest[..1], &help)?;
        rest = &rest[length..];
    }
    Ok(())
}

fn cargo(arguments: &[&str]) -> Said {
    Said::by(Command::new("cargo").args(arguments).env("CARGO_TERM_COLOR", "never").current_dir(root()))
}

fn source(path: &str) -> String {
    std::fs::read_to_string(root().join(path)).unwrap_or_default()
}

fn exists(path: &str) -> Result<(), String> {
    require(root().join(path).exists(), format!("there is no {path}"))
}

fn names(path: &str, name: &str) -> Result<(), String> {
    require(source(path).contains(&format!("\"{name}\"")), format!("{path} has no `{name}`"))
}
