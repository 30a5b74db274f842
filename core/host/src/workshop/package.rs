//! The files that every plugin crate has: a manifest, and a copy of the SDK.

use std::path::Path;

use forcelab_sim::Failure;
use forcelab_wording::problem;
use include_dir::{Dir, include_dir};

pub const SDK_MANIFEST: &str = include_str!("../../../sdk/Cargo.toml");
const SDK_LICENCE: &str = include_str!("../../../../LICENSE-MIT");
static SDK_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../sdk/src");

/// The folder, within a crate, that holds its copy of the SDK.
const SDK_FOLDER: &str = "forcelab-sdk";

/// A file's path within its crate, and its text.
pub type TextFile = (String, String);

/// The SDK is not published, so each crate gets a copy.
pub fn sdk() -> Vec<TextFile> {
    let mut files = vec![
        (format!("{SDK_FOLDER}/Cargo.toml"), SDK_MANIFEST.to_string()),
        (format!("{SDK_FOLDER}/LICENSE-MIT"), SDK_LICENCE.to_string()),
    ];
    let mut folders = vec![&SDK_SOURCE];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        let source = |file: &include_dir::File| {
            (
                format!("{SDK_FOLDER}/src/{}", file.path().display()),
                file.contents_utf8().unwrap_or_default().into(),
            )
        };
        files.extend(folder.files().map(source));
    }
    files.sort();
    files
}

/// The manifest of a plugin that may use these crates, each with its version.
pub fn manifest(name: &str, crates: &[(String, String)]) -> TextFile {
    let crates: String = crates.iter().map(|(name, version)| format!("{name} = \"{version}\"\n")).collect();
    let text = format!(
        r#"[package]
name = "{name}"
edition = "2024"

[lib]
crate-type = ["cdylib"]

[dependencies]
forcelab-sdk = {{ path = "{SDK_FOLDER}" }}
{crates}
# Unoptimised nalgebra is too slow to simulate anything.
[profile.dev]
opt-level = 2
debug = "line-tables-only"

# This crate stands alone, even inside another project's folder.
[workspace]
"#
    );
    ("Cargo.toml".into(), text)
}

/// Whether a manifest says no more than the one for these crates does, whatever its name.
pub fn is_usual(text: &str, crates: &[(String, String)]) -> bool {
    let is_kept = |line: &&str| !line.starts_with("name = ");
    text.lines().filter(is_kept).eq(manifest("", crates).1.lines().filter(is_kept))
}

/// Writes only the files that are missing or different, so that Cargo does not build the others again.
pub fn write_all(folder: &Path, files: &[TextFile]) -> Result<(), Failure> {
    for (name, text) in files {
        let path = folder.join(name);
        if std::fs::read_to_string(&path).ok().as_ref() != Some(text) {
            std::fs::create_dir_all(path.parent().unwrap_or(folder))
                .map_err(|error| Failure::Input(problem!(cannot_write_folder, path, error)))?;
            crate::Draft::new(&path)?.finish(text.as_bytes())?;
        }
    }
    Ok(())
}
