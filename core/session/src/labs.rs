//! Where a lab's text comes from: the bundle, or a file.

use std::path::PathBuf;

use forcelab_labfile::{Assignment, Document, decode};
use forcelab_sim::Failure;
use forcelab_wording::Problem;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::reserved;

static BUNDLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../labs");

/// No lab file, or file that a parameter names, may be larger than this many bytes.
pub const LARGEST_FILE: u64 = 64 << 20;

/// A lab, as the user has named it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LabSource {
    /// A bundled lab, or a lab plugin.
    Named(String),
    /// A lab file, already read, so that a restart runs what was opened.
    File {
        /// What messages call it.
        name: String,
        /// Where the files that it names are looked for.
        folder: PathBuf,
        /// Its text.
        text: String,
    },
    /// A user's lab plugin, and not the bundled lab that has come to share its name.
    Plugin(String),
}

impl LabSource {
    /// What to call the lab if it has no title.
    pub fn name(&self) -> &str {
        match self {
            LabSource::Named(name) | LabSource::Plugin(name) | LabSource::File { name, .. } => name,
        }
    }

    /// The text of its lab file.
    pub fn text(&self) -> String {
        let name = self.name();
        match (self, BUNDLE.get_file(format!("{name}.ron"))) {
            (LabSource::File { text, .. }, _) => text.clone(),
            (LabSource::Named(_), Some(file)) => decode(file.contents()),
            _ => format!("(\n    format: 1,\n    plugin: \"{name}\",\n)\n"),
        }
    }

    /// The same lab, with its file changed.
    pub fn with_text(&self, text: String) -> LabSource {
        let folder = if let LabSource::File { folder, .. } = self { folder.clone() } else { PathBuf::new() };
        LabSource::File { name: self.name().into(), folder, text }
    }

    /// Whether it names a bundled lab that would yield to a user's plugin.
    pub fn may_yield(&self) -> bool {
        matches!(self, LabSource::Named(name) if !reserved::is_lab(name) && bundled_names().any(|known| known == *name))
    }
}

/// The bundled assignments, each with its name.
pub fn bundled_assignments() -> Result<Vec<(String, Assignment)>, Failure> {
    let read = |file: &include_dir::File| {
        let name = file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let assignment = Assignment::read(&format!("{name}.ron"), &decode(file.contents()))?;
        Ok((name, assignment))
    };
    BUNDLE.get_dir("assignments").into_iter().flat_map(Dir::files).map(read).collect()
}

/// The bundled lab with this name, if there is one.
pub fn bundled(name: &str) -> Option<Result<Document, Problem>> {
    let file = format!("{name}.ron");
    BUNDLE.get_file(&file).map(|bundled| Document::read(&file, &decode(bundled.contents())))
}

/// The name of each bundled lab.
pub fn bundled_names() -> impl Iterator<Item = String> {
    BUNDLE.files().filter_map(|file| Some(file.path().to_str()?.strip_suffix(".ron")?.to_string()))
}
