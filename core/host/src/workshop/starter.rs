//! The files that a student begins with.

use std::path::Path;

use forcelab_labfile::{Assignment, Kind};
use forcelab_sim::{Failure, RESERVED_SOLVERS};

use super::Source;

/// The lab file that a plugin is tried in, or that is itself the work.
pub const SCENE: &str = "scene.ron";

/// Names that Cargo or the bundled plugins have taken.
const RESERVED: [&str; 10] =
    ["test", "std", "core", "alloc", "build", "deps", "examples", "nalgebra", "forcelab-sdk", "simple"];

/// A new plugin crate, or the start of an assignment.
pub struct Starter<'a> {
    /// What is to be written.
    pub kind: Kind,
    /// The assignment that it is for, if any.
    pub assignment: Option<&'a Assignment>,
}

impl Starter<'_> {
    /// The text of the file that the student edits.
    pub fn work(&self) -> String {
        let mut files = self.files("starter").into_iter();
        files.find(|(name, _)| name == self.file_to_edit()).map(|(_, text)| text).unwrap_or_default()
    }

    fn file_to_edit(&self) -> &'static str {
        if self.kind == Kind::LabFile { SCENE } else { "src/lib.rs" }
    }

    /// Writes it into a folder that is new or empty, and returns the file to edit.
    pub fn write(&self, folder: &Path) -> Result<&'static str, Failure> {
        // A new repository's folder has only hidden things in it.
        let is_shown = |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        if folder.is_file() || folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_shown)) {
            return Err(Failure::Input(format!(
                "{} is there already, and nothing is overwritten. Choose a new or empty folder.",
                folder.display()
            )));
        }
        let mut files = self.files(&name_for(folder));
        files.retain(|(name, _)| !folder.join(name).exists());
        super::write_all(folder, &files)?;
        Ok(self.file_to_edit())
    }

    fn files(&self, name: &str) -> Vec<Source> {
        macro_rules! template {
            ($file:literal) => {
                include_str!(concat!("../../../../labs/starters/", $file))
            };
        }
        let (code, scene) = match self.kind {
            Kind::Lab | Kind::LabFile => (template!("lab.rs"), None),
            Kind::Force => (template!("force.rs"), Some(template!("force.ron"))),
            Kind::Integrator => (template!("integrator.rs"), Some(template!("integrator.ron"))),
            Kind::Backend => (template!("backend.rs"), Some(template!("backend.ron"))),
        };
        let is_taken = RESERVED_SOLVERS.contains(&name) || crate::reserved::is_lab(name);
        let is_unfit = name.starts_with(|sign: char| sign.is_ascii_digit()) || RESERVED.contains(&name);
        let plugin = if is_taken || is_unfit { format!("my-{name}") } else { name.to_string() };
        let plugin = self.assignment.and_then(Assignment::plugin).unwrap_or(&plugin);
        let named = |template: &str| template.replace("my-plugin", plugin);
        let (mut code, mut scene, mut files) = (named(code), scene.map(named), Vec::new());

        if let Some(assignment) = self.assignment {
            files.push(("README.md".into(), format!("# {}\n\n{}", assignment.title(), assignment.handout())));
            files.push(("assignment.ron".into(), assignment.text().into()));
            code = assignment.starter().unwrap_or(code);
            scene = assignment.first_scene();
        }
        if self.kind == Kind::LabFile {
            let empty = match self.assignment.and_then(Assignment::plugin) {
                Some(plugin) => format!("(plugin: \"{plugin}\")\n"),
                None => "(bodies: [(name: \"ball\", shape: Sphere(radius: 0.1))])\n".into(),
            };
            files.push((SCENE.into(), self.assignment.and_then(Assignment::starter).unwrap_or(empty)));
            return files;
        }
        let crates = self.assignment.map(Assignment::crates).unwrap_or_default();
        files.extend([
            super::manifest(&plugin.replace(|sign: char| !sign.is_ascii_alphanumeric(), "-"), &crates),
            ("src/lib.rs".into(), code),
        ]);
        files.extend(scene.map(|scene| (SCENE.into(), scene)));
        files.push((".gitignore".into(), "/target\n".into()));
        [files, super::sdk()].concat()
    }
}

/// A name that both Cargo and Forcelab take, from a folder's.
fn name_for(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or(folder.into());
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> =
        name.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "plugin".into() } else { words.join("-") }
}
