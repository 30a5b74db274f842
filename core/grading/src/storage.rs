//! Where the bytes of students' work are kept while it is searched.

use std::ffi::OsStr;
use std::io;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

/// Bytes that can be read in any order, as those of a ZIP must be.
pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A tree of named bytes. On the desktop it is the disk, because a class's work may not fit in memory.
pub trait Storage {
    /// An empty folder into which ZIPs may be unpacked.
    fn scratch(&self) -> &Path;
    /// Whether there is a file at this path.
    fn is_file(&self, path: &Path) -> bool;
    /// Whether there is a folder at this path.
    fn is_folder(&self, path: &Path) -> bool;
    /// Whether the path is a link to another place.
    fn is_link(&self, path: &Path) -> bool;
    /// The whole path, with its links followed. The error says why there is nothing there.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;
    /// The paths of all that is in a folder, in any order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    /// The bytes of a file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>>;
    /// The text of a file, unless it cannot be read or is too large.
    fn text(&self, path: &Path) -> Option<String>;
    /// Makes a folder, and any that it lies in.
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// Makes a file in a folder that is there, and returns its length.
    fn create_file(&self, path: &Path, contents: &mut dyn Read) -> io::Result<u64>;
    /// Frees the room that an unpacked folder takes, if that can be done.
    fn remove_folder(&self, path: &Path);
}

/// The names to try in turn until one is free: `name`, `name (2)`, `name (3)` and so on.
pub fn numbered_names(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_string()).chain((2..).map(move |number| format!("{name} ({number})")))
}

/// Whether a file or folder is something that tools leave beside the work.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.')
        || ["__pycache__", "site-packages", "venv"].contains(&&*name)
        || ["target", "forcelab-sdk", "__MACOSX", "Thumbs.db", "desktop.ini", "README.md"].contains(&&*name)
}
