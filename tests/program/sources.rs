//! Forcelab's own source, for the tests of its structure.

use std::path::PathBuf;

use crate::launch::root;

/// Each Rust file below a folder, with its code. Tests and whole lines of comment are left out.
pub fn sources(folder: &str) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    let paths =
        walkdir::WalkDir::new(root().join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let paths = paths.map(|path| path.strip_prefix(root()).unwrap().to_path_buf());
    let is_source =
        |path: &PathBuf| path.extension() == Some("rs".as_ref()) && path.iter().all(|part| part != "tests");
    paths.filter(is_source).map(|path| {
        let text = std::fs::read_to_string(root().join(&path)).unwrap();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        (path, lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    })
}
