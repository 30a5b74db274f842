//! The one way to write a file for the user. An old file is replaced only by a whole new one.

use std::fs::File;
use std::io;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use forcelab_sim::Failure;
use forcelab_wording::problem;
use same_file::Handle;

/// A chain of more links than this is taken for a loop.
const MOST_LINKS: usize = 40;

/// A file that is being written. Until it is finished it has no name, so a full disk, Ctrl+C or a kill
/// leaves the old file as it was, and nothing beside it.
///
/// A pipe, a device or the program's own standard output cannot be replaced, and is written to directly.
pub struct Draft {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    file: File,
    /// What is to be replaced, unless `file` is a stream.
    target: Option<PathBuf>,
}

impl Draft {
    /// Begins the file now, so that a wrong path is found before any long work.
    pub fn new(path: &Path) -> Result<Draft, Failure> {
        let failed = |error: io::Error| problem!(cannot_create, path, error);
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(problem!(output_is_folder, path).into());
        } else if let Some(file) = stream_at(path).map_err(failed)? {
            return Ok(Draft { path: path.into(), file, target: None });
        } else if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(problem!(output_is_read_only, path).into());
        }
        let target = destination(path);
        if let Err(error) = target.metadata()
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(failed(error).into());
        }
        let folder = target.parent().unwrap_or(&target);
        let file = folder.metadata().and_then(|_| tempfile::tempfile_in(folder)).map_err(failed)?;
        Ok(Draft { path: path.into(), file, target: Some(target) })
    }

    /// Whether finishing it would replace an older file.
    pub fn replaces_a_file(&self) -> bool {
        self.target.as_ref().is_some_and(|target| target.exists())
    }

    /// Adds the last of the contents, and puts the file in place once all of it is on the disk.
    pub fn finish(mut self, rest: &[u8]) -> Result<(), Failure> {
        let replace = |target: &Path, mut start: &File| {
            let mut new = AtomicWriteFile::open(target)?;
            start.rewind()?;
            io::copy(&mut start.chain(rest), new.as_file_mut())?;
            new.commit()
        };
        match &self.target {
            Some(target) => replace(target, &self.file),
            None => self.file.write_all(rest),
        }
        .map_err(|error| self.failure(&error))
    }

    /// What to tell the user when a write has failed.
    pub fn failure(&self, error: &dyn std::fmt::Display) -> Failure {
        let (path, error) = (&self.path, error.to_string());
        Failure::Run(match self.target {
            Some(_) => problem!(cannot_write_file, path, error),
            None => problem!(cannot_write_stream, path, error),
        })
    }
}

/// For contents that come a piece at a time.
impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Opens a path that leads to something other than a file that could be replaced.
fn stream_at(path: &Path) -> io::Result<Option<File>> {
    if !path.exists() {
        return Ok(None);
    } else if !path.is_file() || !destination(path).is_file() {
        return File::options().append(true).open(path).map(Some);
    }
    // The shell may have sent our output to a file. Sharing its position keeps all that is written there.
    let file = Handle::from_path(path).ok();
    let own =
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|own| Some(own) == file.as_ref());
    own.map(|own| own.as_file().try_clone()).transpose()
}

/// Where a path leads, through any links, whether a file is there yet or not.
fn destination(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or(path.into());
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let end = std::iter::successors(Some(whole), follow).take(MOST_LINKS).last().unwrap_or_default();
    let in_its_folder = || Some(end.parent()?.canonicalize().ok()?.join(end.file_name()?));
    in_its_folder().unwrap_or(end)
}

/// Whether two paths name one file, by any kind of link, whether it is there yet or not.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    // Telling files apart opens them, and opening a pipe would wait for its other end.
    let are_files = first.is_file() && second.is_file();
    destination(first) == destination(second)
        || (are_files && same_file::is_same_file(first, second).unwrap_or(false))
}
