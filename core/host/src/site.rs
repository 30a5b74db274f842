//! Finds and reads the built site.

use std::collections::BTreeMap;
use std::path::PathBuf;

use forcelab_wording::{Problem, problem};

use crate::read_bytes;
use crate::search::program_folder;

/// The name and the contents of each file of the site. It has no folders.
pub type Site = BTreeMap<String, Vec<u8>>;

/// Reads the site: the one that `FORCELAB_SITE` names, or else the one beside the program, or else the one
/// that a checkout has built into `target`.
pub fn read_site() -> Result<Site, Problem> {
    let usual = program_folder().into_iter().flat_map(|home| [home.join("site"), home.join("../site")]);
    let places = std::env::var_os("FORCELAB_SITE").map_or(usual.collect(), |own| vec![PathBuf::from(own)]);
    let folder =
        places.into_iter().find(|place| place.join("index.html").is_file()).ok_or(problem!(no_site))?;
    let entries = folder.read_dir().map_err(|error| problem!(cannot_read, path = folder, error))?;
    let files = entries.flatten().filter(|entry| entry.path().is_file());
    files.map(|file| Ok((file.file_name().to_string_lossy().into(), read_bytes(&file.path())?))).collect()
}
