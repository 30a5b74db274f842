//! A file that replaces an old one only once it is whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use forcelab_sim::Failure;
use tempfile::NamedTempFile;

/// Dropped unfinished, it leaves the old file as it was.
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
        // A link is written through, and a file that is locked stays so.
        let target = path.canonicalize().unwrap_or(path.into());
        let permissions = target.metadata().ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
            return Err(Failure::Input(format!(
                "cannot write {}: it is read-only. Choose another name.",
                path.display()
            )));
        }
        // A plain file, because a temporary one could be read by its owner alone.
        let create = |path: &Path| std::fs::File::create_new(path);
        let folder = target.parent().unwrap_or(path);
        let file = tempfile::Builder::new()
            .suffix(".part")
            .make_in(folder, create)
            .map_err(|error| refuse(&error))?;
        // Some file systems have no permissions to keep.
        let _ = permissions.map(|old| file.as_file().set_permissions(old));
        Ok(Draft { path: target, file })
    }

    /// Puts the file in place, once all of it is on the disk.
    pub fn finish(mut self, contents: &[u8]) -> Result<(), Failure> {
        let written = self
            .file
            .as_file_mut()
            .write_all(contents)
            .and_then(|()| self.file.as_file().sync_all())
            .and_then(|()| Ok(self.file.persist(&self.path)?));
        let failed = |error| {
            Failure::Run(format!(
                "cannot write {}: {error}. Check that the disk is not full.",
                self.path.display()
            ))
        };
        written.map(drop).map_err(failed)
    }
}
