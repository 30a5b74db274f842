//! Which crate may use what, as the book's page on the architecture gives it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use crate::launch::*;

/// Each crate of ours, and those that it may use. It may also use what they may.
const MAY_USE: [(&str, &[&str]); 8] = [
    ("sdk", &[]),
    ("engine", &["sdk"]),
    ("rapier", &["sdk"]),
    ("labfile", &["sdk"]),
    ("sim", &["engine", "rapier", "labfile"]),
    ("host", &["sim"]),
    ("study", &["host"]),
    ("viewer", &["study"]),
];

/// Crates whose names start so, and the one crate of ours that may name them.
const KEPT_IN: [(&[&str], &str); 3] =
    [(&["rapier", "parry"], "rapier"), (GRAPHICS, "viewer"), (&["libloading", "libc", "windows"], "host")];
const GRAPHICS: &[&str] = &["kiss3d", "wgpu", "egui", "winit"];

fn may_use(user: &str, used: &str) -> bool {
    let below = MAY_USE.iter().find(|(name, _)| *name == user).map_or(&["sdk"][..], |(_, below)| below);
    below.iter().any(|next| *next == used || may_use(next, used))
}

fn cargo(arguments: &str) -> Said {
    Said::by(Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(root()))
}

#[test]
fn each_crate_uses_only_what_it_may() {
    let (metadata, mut programs) = (cargo("metadata --no-deps --format-version 1").json(), Vec::new());
    for package in metadata["packages"].as_array().unwrap() {
        let targets = package["targets"].as_array().unwrap();
        programs.extend(targets.iter().filter(|it| it["kind"][0] == "bin").map(|it| it["name"].clone()));
        let user = package["name"].as_str().unwrap().trim_start_matches("forcelab-");
        for dependency in package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev")
        {
            let used = dependency["name"].as_str().unwrap();
            let keeper =
                KEPT_IN.iter().find(|(starts, _)| starts.iter().any(|start| used.starts_with(start)));
            let is_allowed = match (used.strip_prefix("forcelab-"), keeper) {
                (Some(ours), _) => user == "forcelab" || may_use(user, ours),
                (None, Some((_, keeper))) => user == *keeper,
                (None, None) => user != "sdk" || used == "nalgebra",
            };
            assert!(is_allowed, "{user} may not use {used}");
        }
    }
    assert_eq!(programs, ["forcelab"], "a second program would break `cargo run` and `cargo install`");
}

#[test]
fn without_the_viewer_there_is_no_graphics_crate() {
    let tree =
        cargo("tree --locked --package forcelab --no-default-features --edges normal --prefix none").out;
    assert!(tree.contains("forcelab-sim"));
    assert_eq!(tree.lines().find(|line| GRAPHICS.iter().any(|start| line.starts_with(start))), None);
}

/// The source files below some folders that have any of these words.
fn files_with(words: &[&str], folders: &[&str]) -> BTreeSet<PathBuf> {
    let entries = folders.iter().flat_map(|folder| walkdir::WalkDir::new(root().join(folder)));
    let sources = entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension() == Some("rs".as_ref()));
    let has_one = |path: &PathBuf| {
        let text = std::fs::read_to_string(path).unwrap();
        words.iter().any(|word| text.contains(word))
    };
    sources.filter(has_one).map(|path| path.strip_prefix(root()).unwrap().into()).collect()
}

#[test]
fn simulation_touches_no_file_process_or_clock() {
    let words = ["fs::", "std::process", "std::env", "std::net", "std::time", "Instant"];
    let below = ["core/sdk", "core/engine", "core/rapier", "core/labfile", "core/sim", "plugins"];
    assert_eq!(files_with(&words, &below), BTreeSet::new());
}

#[test]
fn two_files_know_the_operating_system() {
    let words = ["target_os", "target_family", "(unix", "(windows", "std::os::"];
    assert_eq!(
        files_with(&words, &["core", "plugins"]),
        ["core/host/src/platform.rs", "core/viewer/src/opengl.rs"].map(PathBuf::from).into()
    );
}
