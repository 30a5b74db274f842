//! Reads the user's files, and hands their bytes to the portable crates.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use forcelab_labfile::{Assignment, decode, suggest};
use forcelab_session::python::is_python;
use forcelab_session::{LARGEST_FILE, LabSource, Launcher, bundled_assignments, reserved};
use forcelab_sim::Failure;
use forcelab_study::measured::Book;
use forcelab_study::timeline::{MemoryLimit, Recording};
use forcelab_wording::{Problem, problem};
use pollster::FutureExt;

use crate::platform;

/// Reads a file of bounded size.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(problem!(cannot_read, path, error)),
        Ok(size) if size as u64 > LARGEST_FILE => {
            Err(problem!(file_too_large, most = LARGEST_FILE >> 20, path))
        }
        Ok(_) => Ok(bytes),
    }
}

/// Reads a text file of bounded size, in any of the usual encodings.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// Takes `lab` as a path if it looks like one and is no reserved name, and otherwise as a name.
pub fn read_lab(lab: &Path) -> Result<LabSource, Failure> {
    let name = lab.to_string_lossy().into_owned();
    if reserved::is_lab(&name) || !looks_like_a_file(lab) {
        return Ok(LabSource::Named(name));
    }
    if is_python(lab) {
        return Err(problem!(python_is_no_lab, path = lab).into());
    }
    Ok(LabSource::File { name, folder: lab.parent().unwrap_or(lab).into(), text: read_text(lab)? })
}

/// Finds the lab that a user means by a name or a path. A user's plugin may have taken the name.
pub fn find_lab(launcher: &Launcher, lab: &Path) -> Result<LabSource, Failure> {
    let found = read_lab(lab)?;
    Ok(if found.may_yield() { launcher.list().block_on()?.lab(found.name()) } else { found })
}

/// Finds the file that a parameter names: beside the lab file, or else from the working folder.
pub fn locate(lab: &LabSource, path: &str) -> PathBuf {
    match lab {
        LabSource::File { folder, .. } if folder.join(path).exists() => folder.join(path),
        _ => path.into(),
    }
}

/// Finds a bundled assignment by its name, or else reads one from a file.
pub fn find_assignment(path: &Path) -> Result<Assignment, Failure> {
    let (name, mut bundled) = (path.to_string_lossy(), bundled_assignments()?);
    let may_be_bundled = reserved::is_assignment(&name) || !path.is_file();
    if let Some(index) = bundled.iter().position(|(known, _)| may_be_bundled && *known == name) {
        Ok(bundled.swap_remove(index).1)
    } else if looks_like_a_file(path) {
        Ok(Assignment::read(&name, &read_text(path)?)?)
    } else {
        let suggestion = suggest(&name, bundled.iter().map(|(name, _)| name));
        Err(problem!(unknown_assignment, name, suggestion).into())
    }
}

fn looks_like_a_file(path: &Path) -> bool {
    path.is_file() || path.extension().is_some() || path.components().count() > 1
}

/// Reads a file of measured data.
pub fn read_book(launcher: &Launcher, path: &Path) -> Result<Book, Failure> {
    Book::read(path.display().to_string(), read_bytes(path)?, launcher).block_on()
}

/// Whether a file starts as a recording does. A pipe is left alone, because it can be read only once.
pub fn is_recording(path: &Path) -> bool {
    path.is_file() && File::open(path).is_ok_and(Recording::starts)
}

/// Reads a recording, in no more than so many MB of memory.
pub fn read_recording(path: &Path, megabytes: u64) -> Result<Recording, Failure> {
    let file = File::open(path).map_err(|error| problem!(cannot_open_recording, path, error))?;
    Recording::read(path, BufReader::new(file), MemoryLimit { megabytes, in_use: platform::megabytes_in_use })
}
