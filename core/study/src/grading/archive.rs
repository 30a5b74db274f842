//! Unpacks a ZIP, within bounds.

use std::io::Read;
use std::path::{Component, Path};

use super::handed_in::is_clutter;

/// A ZIP may unpack to this many bytes and files, not counting clutter.
const MOST_BYTES: u64 = 500_000_000;
const MOST_FILES: usize = 20_000;

/// Unpacks `archive` into `folder`. Links, and paths that lead out of the folder, are left out.
pub fn unpack(archive: &Path, folder: &Path) -> Result<(), String> {
    let unreadable = |error: &dyn std::fmt::Display| {
        format!("the ZIP cannot be read ({error}). Make it again, with no password.")
    };
    let file = std::fs::File::open(archive).map_err(|error| unreadable(&error))?;
    let mut zip = zip::ZipArchive::new(std::io::BufReader::new(file)).map_err(|error| unreadable(&error))?;
    let (mut budget, mut files) = (MOST_BYTES, 0);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| unreadable(&error))?;
        // Some Windows tools write their own separator.
        let name = entry.name().map_err(|error| unreadable(&error))?.replace('\\', "/");
        let is_plain = |part: Component| {
            matches!(part, Component::CurDir) || matches!(part, Component::Normal(name) if !is_clutter(name))
        };
        if name.ends_with('/') || entry.is_symlink() || !Path::new(&name).components().all(is_plain) {
            continue;
        }
        let path = folder.join(&name);
        let created = std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| std::fs::File::create(&path));
        let written = created.and_then(|mut file| std::io::copy(&mut entry.take(budget), &mut file));
        (budget, files) = (budget - written.map_err(|error| unreadable(&error))?, files + 1);
        if budget == 0 || files > MOST_FILES {
            return Err(format!(
                "the ZIP holds more than {} MB or {MOST_FILES} files. Hand in only the source.",
                MOST_BYTES / 1_000_000
            ));
        }
    }
    Ok(())
}
