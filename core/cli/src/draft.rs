//! A file that replaces an old one only once it is whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use forcelab_sim::Failure;
use tempfile::NamedTempFile;

pub struct Draft {
    path: PathBuf,
    file: NamedTempFile,
}

impl Draft {
    /// Begins the file now, so that a wrong path is found before any long work.
    pub fn new(path: &Path) -> Result<Draft, Failure> {
        let refuse = |why: &dyn std::fmt::Display| {
            Failure::Input(format!(
                "cannot write {}: {why}. Choose a folder that exists and can be written to.",
                path.display()
            ))
        };
        if path.is_dir() {
            return Err(Failure::Input(format!(
                "cannot write {}: it is a folder. Name a file in it.",
                path.display()
            )));
        }
        // A plain file, because a temporary one could be read by its owner alone.
        let create = |path: &Path| std::fs::File::create_new(path);
        let folder = path.parent().unwrap_or(path);
        let file = tempfile::Builder::new()
            .suffix(".part")
            .make_in(folder, create)
            .map_err(|error| refuse(&error))?;
        Ok(Draft { path: path.into(), file })
    }

    pub fn finish(mut self, contents: &[u8]) -> Result<(), Failure> {
        let written = self.file.write_all(contents).and_then(|()| Ok(self.file.persist(&self.path)?));
        let failed = |error| {
            Failure::Run(format!(
                "cannot write {}: {error}. Check that the disk is not full.",
                self.path.display()
            ))
        };
        written.map(drop).map_err(failed)
    }
}
