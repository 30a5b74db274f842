//! The disk, as the storage in which students' work is searched.

use std::fs::File;
use std::io;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use forcelab_grading::{Seekable, Storage};
use forcelab_sim::Failure;
use tempfile::TempDir;

use super::preparer::scratch;
use crate::read_text;

/// The user's files, and a temporary folder that is removed when this is dropped.
pub struct Disk(TempDir);

impl Disk {
    /// Makes the temporary folder.
    pub fn new() -> Result<Disk, Failure> {
        scratch().map(Disk)
    }
}

impl Storage for Disk {
    fn scratch(&self) -> &Path {
        self.0.path()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        // A pipe is there, but has no whole path.
        path.metadata().map(|_| path.canonicalize().unwrap_or(path.into()))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        Ok(Box::new(BufReader::new(File::open(path)?)))
    }

    fn text(&self, path: &Path) -> Option<String> {
        read_text(path).ok()
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        std::fs::create_dir_all(path)
    }

    fn create_file(&self, path: &Path, contents: &mut dyn Read) -> io::Result<u64> {
        io::copy(contents, &mut File::create(path)?)
    }

    fn remove_folder(&self, path: &Path) {
        // Whatever is left, if this fails, goes with the temporary folder.
        let _ = std::fs::remove_dir_all(path);
    }
}
