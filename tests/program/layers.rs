//! Which crate may use what, as the book's page on the architecture gives it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use crate::launch::*;
use crate::sources::sources;

/// Each crate of ours, and the crates that it may use. It may also use whatever they may.
const MAY_USE: [(&str, &[&str]); 14] = [
    ("sdk", &[]),
    ("wording", &[]),
    ("engine", &["sdk"]),
    ("rapier", &["sdk"]),
    ("labfile", &["sdk", "wording"]),
    ("sim", &["engine", "rapier", "labfile"]),
    ("session", &["sim", "boids", "hole", "magnet-grid", "magnets", "simple", "spray"]),
    ("study", &["session"]),
    ("grading", &["study"]),
    ("presenter", &["grading"]),
    ("render", &["presenter"]),
    ("host", &["grading"]),
    ("viewer", &["render", "host"]),
    ("web", &["render"]),
];

/// The starts of some outside crates' names, and the only crates of ours that may depend on those crates.
const KEPT_IN: [(&[&str], &[&str]); 8] = [
    (&["rapier", "parry"], &["rapier"]),
    (&["kiss3d", "egui", "epaint", "winit"], &["viewer"]),
    (&["wgpu"], &["render", "viewer", "web"]),
    (&["wasm-bindgen", "js-sys", "web-sys"], &["web"]),
    (&["fluent"], &["wording"]),
    (&["libloading", "libc", "windows", "tempfile", "walkdir"], &["host"]),
    (&["pollster"], &["host", "viewer", "forcelab"]),
    (&["rayon"], &["sim", "engine"]),
];
const GRAPHICS: &[&str] = &["kiss3d", "wgpu", "egui", "winit"];

/// The crates that work out a run.
const SIMULATION: [&str; 6] =
    ["core/sdk", "core/engine", "core/rapier", "core/labfile", "core/sim", "plugins"];

/// The other crates that run in a browser.
const PORTABLE: [&str; 6] = [
    "core/wording/src",
    "core/session/src",
    "core/study/src",
    "core/grading/src",
    "core/presenter/src",
    "core/render/src",
];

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
        for dependency in package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"].is_null())
        {
            let used = dependency["name"].as_str().unwrap();
            let keeper =
                KEPT_IN.iter().find(|(starts, _)| starts.iter().any(|start| used.starts_with(start)));
            let is_allowed = match (used.strip_prefix("forcelab-"), keeper) {
                (Some(ours), _) => user == "forcelab" || may_use(user, ours),
                (None, Some((_, keepers))) => keepers.contains(&user),
                (None, None) => user != "sdk" || ["nalgebra", "libm"].contains(&used),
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

/// The source files below some folders that have any of these words outside their tests and comments.
fn files_with(words: &[impl AsRef<str>], folders: &[&str]) -> BTreeSet<PathBuf> {
    let all = folders.iter().flat_map(|folder| sources(folder));
    all.filter(|(_, code)| words.iter().any(|word| code.contains(word.as_ref())))
        .map(|(path, _)| path)
        .collect()
}

#[test]
fn simulation_touches_no_file_process_or_clock() {
    let words = ["fs::", "std::process", "std::env", "std::net", "std::time", "Instant"];
    assert_eq!(files_with(&words, &SIMULATION), BTreeSet::new());
}

#[test]
fn portable_crates_touch_no_file_process_thread_or_clock_and_never_block() {
    let system =
        ["fs::", "process::", "env::", "std::net", "thread::", "Instant", "SystemTime", "stdin", "println!"];
    let paths = [".exists()", ".is_file()", ".is_dir()", ".metadata()", ".canonicalize()", ".read_dir()"];
    let waits = ["block_on", "mpsc", "Condvar"];
    assert_eq!(files_with(&[&system[..], &paths, &waits].concat(), &PORTABLE), BTreeSet::new());
}

/// The functions of `f64` come from the system's C library, and round differently from one system to another.
#[test]
fn results_use_the_functions_of_libm() {
    let names = "sin cos tan sin_cos asin acos atan atan2 sinh cosh tanh exp exp2 exp_m1 ln ln_1p log log2 log10 powf cbrt hypot";
    let calls: Vec<_> =
        names.split(' ').flat_map(|name| [format!(".{name}("), format!("f64::{name})")]).collect();
    let results = [&SIMULATION[..], &["core/session/src", "core/study/src", "core/grading/src"]].concat();
    assert_eq!(files_with(&calls, &results), BTreeSet::new());
}

/// That every key in the code is in the catalogue is checked by the compiler.
#[test]
fn every_entry_of_the_catalogue_is_used() {
    let code: String = sources("core").map(|(_, code)| code.replace(char::is_whitespace, "")).collect();
    let read = |file| std::fs::read_to_string(root().join("core/wording").join(file)).unwrap();
    let catalogue = ["catalogue/en.ftl", "untranslated.ftl"].map(read).concat();
    // These entries are looked up by their keys' names, and not through a macro.
    let is_named = |line: &str| {
        ["word_", "language_name", "decimal_mark", "text_direction"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let entries = catalogue.lines().filter(|line| line.starts_with(char::is_alphabetic) && !is_named(line));
    let keys: Vec<_> = entries.map(|line| line.split(' ').next().unwrap()).collect();
    let is_unused =
        |key: &&&str| !code.contains(&format!("!({key},")) && !code.contains(&format!("!({key})"));
    assert!(keys.len() > 500);
    assert_eq!(keys.iter().filter(is_unused).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn two_files_know_the_operating_system() {
    let words = ["target_os", "target_family", "(unix", "(windows", "std::os::"];
    assert_eq!(
        files_with(&words, &["core", "plugins"]),
        ["core/host/src/platform.rs", "core/viewer/src/opengl.rs"].map(PathBuf::from).into()
    );
}
