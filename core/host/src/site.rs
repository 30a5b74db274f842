//! Finds and reads the built site.

use std::collections::BTreeMap;
use std::path::PathBuf;

use forcelab_wording::{Problem, problem};

use crate::read_bytes;
use crate::search::program_folder;

/// The contents of each file of the site, by its path there with `/` between the parts.
pub type Site = BTreeMap<String, Vec<u8>>;

/// Reads the site: the one that `FORCELAB_SITE` names, or else the one beside the program, or else the one
/// that a checkout has built into `target`.
pub fn read_site() -> Result<Site, Problem> {
    let usual = program_folder().into_iter().flat_map(|home| [home.join("site"), home.join("../site")]);
    let places = std::env::var_os("FORCELAB_SITE").map_or(usual.collect(), |own| vec![PathBuf::from(own)]);
    let folder =
        places.into_iter().find(|place| place.join("index.html").is_file()).ok_or(problem!(no_site))?;
    let mut site = Site::new();
    // The site's only folders are Pyodide's and the manual's. Any other is none of ours, and must not be given out.
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !entry.file_type().is_dir() || entry.depth() > 1 || name == "manual" || name.starts_with("pyodide-")
    };
    for entry in walkdir::WalkDir::new(&folder).min_depth(1).max_depth(3).into_iter().filter_entry(is_ours) {
        let entry = entry.map_err(|error| problem!(cannot_read, path = folder, error = error.to_string()))?;
        let parts = entry.path().iter().skip(folder.iter().count()).map(|part| part.to_string_lossy());
        if entry.path().is_file() {
            site.insert(Vec::from_iter(parts).join("/"), read_bytes(entry.path())?);
        }
    }
    Ok(site)
}
