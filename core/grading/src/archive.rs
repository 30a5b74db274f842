//! Unpacks a ZIP, within bounds.

use std::io::{ErrorKind, Read};
use std::path::{Component, Path};

use forcelab_wording::problem;

use crate::{Rejection, Storage, is_clutter};

/// A student's ZIPs may unpack to this many bytes and files in all, not counting clutter.
const MOST_BYTES: u64 = 500_000_000;
const MOST_FILES: usize = 20_000;

/// The ZIPs within a class's ZIP are opened until together they come to this many times one student's bounds.
const MOST_SHARES: f64 = 2.0;

/// The errors in unpacking that no ZIP can be blamed for.
const MACHINES_FAULTS: [ErrorKind; 5] = [
    ErrorKind::StorageFull,
    ErrorKind::QuotaExceeded,
    ErrorKind::FileTooLarge,
    ErrorKind::PermissionDenied,
    ErrorKind::ReadOnlyFilesystem,
];

/// How much has been unpacked. ZIPs within a ZIP add to it, or nesting would multiply the bounds.
#[derive(Default)]
pub struct Tally {
    bytes: u64,
    files: usize,
    /// What came out of the same ZIP before this student's work, in units of one student's bounds.
    shares: f64,
}

impl Tally {
    /// Starts the tally of the next student in the same ZIP.
    pub fn next(&self) -> Tally {
        let share = (self.bytes as f64 / MOST_BYTES as f64).max(self.files as f64 / MOST_FILES as f64);
        Tally { shares: self.shares + share, ..Tally::default() }
    }
}

/// Unpacks `archive` into `folder`. Links, paths that lead out of the folder, and names that this
/// system does not allow are left out.
pub fn unpack(
    storage: &dyn Storage,
    archive: &Path,
    folder: &Path,
    tally: &mut Tally,
) -> Result<(), Rejection> {
    let unreadable =
        |error: &dyn std::fmt::Display| Rejection::Work(problem!(zip_unreadable, error = error.to_string()));
    let trouble = |error: std::io::Error| Rejection::Grader(problem!(cannot_unpack, error));
    if tally.shares >= MOST_SHARES {
        return Err(Rejection::Grader(problem!(class_zip_too_large)));
    }
    let file = storage.open(archive).map_err(trouble)?;
    let mut zip = zip::ZipArchive::new(file).map_err(|error| unreadable(&error))?;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| unreadable(&error))?;
        // Some Windows tools write their own separator.
        let name = entry.name().map_err(|error| unreadable(&error))?.replace('\\', "/");
        let is_plain = |part: Component| {
            matches!(part, Component::CurDir) || matches!(part, Component::Normal(name) if !is_clutter(name))
        };
        if entry.is_symlink() || !Path::new(&name).components().all(is_plain) {
            continue;
        }
        let path = folder.join(&name);
        // An empty folder is made too: it may be that of a student who has handed in nothing.
        let written = if name.ends_with('/') {
            storage.create_folder(&path).map(|()| 0)
        } else {
            storage
                .create_folder(path.parent().unwrap_or(folder))
                .and_then(|()| storage.create_file(&path, &mut entry.take(MOST_BYTES - tally.bytes)))
        };
        tally.bytes += match written {
            Err(error) if error.kind() == ErrorKind::InvalidFilename => continue,
            Err(error) if MACHINES_FAULTS.contains(&error.kind()) => return Err(trouble(error)),
            written => written.map_err(|error| unreadable(&error))?,
        };
        tally.files += 1;
        if tally.bytes == MOST_BYTES || tally.files > MOST_FILES {
            return Err(Rejection::Work(problem!(
                zip_too_large,
                megabytes = MOST_BYTES / 1_000_000,
                most_files = MOST_FILES
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::Memory;

    /// Whether the last of these files comes out of a ZIP of them.
    fn last_is_unpacked(names: &[&str], tally: &mut Tally) -> Result<bool, String> {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(b"text").unwrap();
        }
        let storage = Memory::with([("work.zip", zip.finish().unwrap().into_inner())]);
        unpack(&storage, "work.zip".as_ref(), "out".as_ref(), tally)
            .map_err(|why| why.problem().to_string())
            .map(|()| storage.is_file(&Path::new("out").join(names[names.len() - 1])))
    }

    #[test]
    fn name_that_the_system_refuses_costs_only_its_own_file() {
        assert_eq!(last_is_unpacked(&[&"?".repeat(300), "lib.rs"], &mut Tally::default()), Ok(true));
    }

    #[test]
    fn zips_that_share_a_tally_share_the_bound() {
        let mut tally = Tally { bytes: MOST_BYTES - 6, ..Tally::default() };
        assert_eq!(last_is_unpacked(&["lib.rs"], &mut tally), Ok(true));
        assert!(last_is_unpacked(&["lib.rs"], &mut tally).is_err_and(|why| why.contains("500 MB")));
    }
}
