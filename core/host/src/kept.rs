//! Short texts that outlast the program, such as a pupil's answers. Each is a file in the user's data folder.

use std::hash::Hasher;
use std::io::{Error, ErrorKind, Result, Write};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;

use crate::platform;

/// A key may hold any character, so its file is named after its hash. The names must never change, or work that is
/// already saved would be lost.
fn path_of(key: &str) -> Result<PathBuf> {
    let folders = platform::user_folders().ok_or(Error::from(ErrorKind::NotFound))?;
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(key.as_bytes());
    Ok(folders.data_dir().join("work").join(format!("{:016x}.txt", hasher.finish())))
}

/// The text that is kept under a key, if there is one.
pub fn read_kept(key: &str) -> Result<Option<String>> {
    unless_missing(std::fs::read_to_string(path_of(key)?))
}

/// Replaces the text that is kept under a key. `None` removes it.
pub fn write_kept(key: &str, text: Option<&str>) -> Result<()> {
    let path = path_of(key)?;
    let Some(text) = text else { return unless_missing(std::fs::remove_file(path)).map(drop) };
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

fn unless_missing<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(None) } else { Err(error) })
}
