//! Tells what a file or folder is from its name and from what it holds.

use std::path::{Path, PathBuf};

use forcelab_labfile::Document;

use crate::{Storage, Work, feedback, is_clutter};

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A folder's name, or a file's without its extension. Every starter has a `lib.rs`, a `plugin.py` or a
/// `scene.ron`, so those files take the name of their folder.
pub fn name_of(storage: &dyn Storage, path: &Path) -> String {
    let whole = storage.resolve(path).unwrap_or(path.into());
    let is_mute = |path: &&Path| {
        ["lib.rs", "lib.rs.txt", "src", "plugin.py", "plugin.py.txt", "scene.ron", "scene.ron.txt"]
            .iter()
            .any(|name| path.ends_with(name))
    };
    let path = whole.ancestors().find(|path| !is_mute(path)).unwrap_or(&whole);
    if storage.is_folder(path) { path.file_name() } else { path.file_stem() }
        .unwrap_or_default()
        .to_string_lossy()
        .trim_end_matches(".tar")
        .trim_end_matches(".ron")
        .trim_end_matches(".rs")
        .trim_end_matches(".py")
        .to_string()
}

pub fn children(storage: &dyn Storage, folder: &Path) -> Vec<PathBuf> {
    let mut paths = storage.list(folder);
    paths.retain(|path| {
        !path.file_name().is_some_and(is_clutter)
            && !is_feedback_folder(storage, path)
            && !is_assignment(storage, path)
    });
    paths.sort();
    paths
}

/// Whether a path is a folder of the feedback files from an earlier marking, and so no student's.
fn is_feedback_folder(storage: &dyn Storage, folder: &Path) -> bool {
    let is_feedback = |path: &PathBuf| {
        path.extension() == Some("txt".as_ref())
            && storage.text(path).is_some_and(|text| feedback::is_feedback(&text))
    };
    let paths = storage.list(folder);
    !paths.is_empty() && paths.iter().all(is_feedback)
}

/// Whether it is the copy of the assignment that comes with a starter, and not work that has taken its name.
fn is_assignment(storage: &dyn Storage, path: &Path) -> bool {
    let is_work = |text: String| Document::read("", &text).is_ok();
    path.ends_with("assignment.ron") && !storage.text(path).is_some_and(is_work)
}

pub fn is_package(storage: &dyn Storage, path: &Path) -> bool {
    storage.is_folder(path) || extension(path) == "zip"
}

pub fn may_be_code(path: &Path) -> bool {
    ["rs", "zip"].contains(&extension(path).as_str()) && !path.ends_with("build.rs")
}

/// Whether a text is Python that defines a plugin.
pub fn has_plugin(text: &str) -> bool {
    let lines = || text.lines().map(str::trim_start);
    lines().any(|line| line.starts_with("import forcelab") || line.starts_with("from forcelab"))
        && lines().any(|line| line.starts_with('@'))
}

/// Whether a folder holds several folders or ZIPs, and is no crate.
pub fn holds_a_class(storage: &dyn Storage, folder: &Path) -> bool {
    let packages = children(storage, folder).into_iter().filter(|path| is_package(storage, path));
    packages.count() > 1
        && !["Cargo.toml", "src", "lib.rs"].iter().any(|name| storage.resolve(&folder.join(name)).is_ok())
}

/// Whether a `.txt` file is work that an editor or a platform has renamed, as in `scene.ron.txt`.
pub fn is_renamed(storage: &dyn Storage, path: &Path, ending: &str, is_work: fn(&str) -> bool) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    // Canvas numbers a file that is handed in again, as in `scene.ron-1.txt`.
    let has_ending = name.ends_with(ending) || name.contains(&format!("{ending}-"));
    has_ending || storage.text(path).is_some_and(|text| is_work(&text) && !feedback::is_feedback(&text))
}

/// The crate that a folder is, if it is one, and the things in it that are no part of that.
pub fn crate_in(storage: &dyn Storage, folder: &Path) -> (Option<Work>, Vec<PathBuf>) {
    let read = |name: &str| storage.text(&folder.join(name));
    let mut others = children(storage, folder);
    let (root, edition) = if storage.is_file(&folder.join("src/lib.rs")) {
        others
            .retain(|path| !["src", "tests", "examples", "benches"].iter().any(|part| path.ends_with(part)));
        let is_older =
            read("Cargo.toml").is_some_and(|manifest| manifest.replace(' ', "").contains("edition=\"2021\""));
        ("src/lib.rs", if is_older { "2021" } else { "2024" })
    } else if let Some(source) = read("lib.rs") {
        others.retain(|path| {
            !path.ends_with("lib.rs") && !source.contains(&format!("mod {};", name_of(storage, path)))
        });
        ("lib.rs", "2024")
    } else {
        return (None, others);
    };
    (Some(Work::Source { root: folder.join(root), edition, is_alone: false }), others)
}
