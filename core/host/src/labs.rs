//! Where a lab's text comes from: the bundle, or a file.

use std::path::{Path, PathBuf};

use forcelab_labfile::{Assignment, Document, Problem, decode, suggest};
use forcelab_sim::{Catalog, Failure};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::loader::Plugins;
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
    /// Takes `lab` as a path if it looks like one and is no reserved name, and else as a name.
    pub fn find(lab: &Path) -> Result<LabSource, Failure> {
        let name = lab.to_string_lossy().into_owned();
        if reserved::is_lab(&name) || !looks_like_a_file(lab) {
            return Ok(LabSource::Named(name));
        }
        let text = read_text(lab).map_err(Failure::Input)?;
        Ok(LabSource::File { name, folder: lab.parent().unwrap_or(lab).to_path_buf(), text })
    }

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

    /// A file that names a plugin builds on the bundled lab of that name.
    pub(crate) fn document(&self, plugins: &Plugins) -> Result<Document, Failure> {
        let catalog = &plugins.catalog;
        let name = match self {
            LabSource::File { name, text, .. } => {
                let document = Document::read(name, text)?;
                let plugin = document.plugin().filter(|name| !plugins.takes_the_place_of_lab(name));
                let base = plugin.and_then(|name| bundled(name)).transpose()?;
                return Ok(document.built_on(base));
            }
            LabSource::Named(name) | LabSource::Plugin(name) => name,
        };
        if let (LabSource::Named(_), Some(document)) = (self, bundled(name)) {
            Ok(document?)
        } else if catalog.labs().any(|lab| lab.name == *name) {
            Ok(Document::read(&format!("{name}.ron"), &self.text())?)
        } else {
            let known = suggest(name, names(catalog));
            Err(Failure::Input(format!(
                "there is no lab called `{name}`. {known} Or give the path of a lab file, or a plugin's library with `--plugin`."
            )))
        }
    }

    /// The file that a parameter names: beside the lab file, or else from here.
    pub fn locate(&self, path: &str) -> PathBuf {
        match self {
            LabSource::File { folder, .. } if folder.join(path).exists() => folder.join(path),
            _ => path.into(),
        }
    }

    /// Whether it names a bundled lab that would yield to a user's plugin.
    pub(crate) fn may_yield(&self) -> bool {
        matches!(self, LabSource::Named(name) if !reserved::is_lab(name) && bundled_names().any(|known| known == *name))
    }
}

/// Every lab that can be opened by name: the bundled ones, then lab plugins that have no file.
pub(crate) fn names(catalog: &Catalog) -> Vec<String> {
    let mut names: Vec<_> = bundled_names().collect();
    names.sort();
    names.extend(
        catalog
            .labs()
            .map(|lab| lab.name.clone())
            .filter(|name| bundled_names().all(|bundled| bundled != *name)),
    );
    names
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

/// A bundled assignment by its name, or else one from a file.
pub fn find_assignment(path: &Path) -> Result<Assignment, Failure> {
    let (name, mut bundled) = (path.to_string_lossy(), bundled_assignments()?);
    let may_be_bundled = reserved::is_assignment(&name) || !path.is_file();
    if let Some(index) = bundled.iter().position(|(known, _)| may_be_bundled && *known == name) {
        Ok(bundled.swap_remove(index).1)
    } else if looks_like_a_file(path) {
        Ok(Assignment::read(&name, &read_text(path).map_err(Failure::Input)?)?)
    } else {
        let known = suggest(&name, bundled.iter().map(|(name, _)| name));
        Err(Failure::Input(format!(
            "there is no assignment called `{name}`. {known} Or give the path of its file."
        )))
    }
}

fn looks_like_a_file(path: &Path) -> bool {
    path.is_file() || path.extension().is_some() || path.components().count() > 1
}

fn bundled(name: &str) -> Option<Result<Document, Problem>> {
    let file = format!("{name}.ron");
    BUNDLE.get_file(&file).map(|bundled| Document::read(&file, &decode(bundled.contents())))
}

fn bundled_names() -> impl Iterator<Item = String> {
    BUNDLE.files().filter_map(|file| Some(file.path().to_str()?.strip_suffix(".ron")?.to_string()))
}

/// A text file of bounded size, in any of the usual encodings.
pub fn read_text(path: &Path) -> Result<String, String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// A file of bounded size.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    use std::io::Read;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    match read {
        Err(error) => Err(format!("cannot read {}: {error}. Check the path.", path.display())),
        Ok(size) if size as u64 > LARGEST_FILE => Err(format!(
            "{} is larger than {} MB. Check that it is the right file.",
            path.display(),
            LARGEST_FILE >> 20
        )),
        Ok(_) => Ok(bytes),
    }
}
