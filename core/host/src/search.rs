//! Where plugins are looked for.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use forcelab_session::{BUNDLED, Bundled};

use crate::platform;

/// The library of a bundled plugin, if there is one near the program.
pub(crate) fn library_of(plugin: &Bundled) -> Option<PathBuf> {
    library_near(&program_folder()?, &format!("forcelab-{}", plugin.name))
}

/// The library of one of Forcelab's own packages, near a program that is in the folder `home`.
///
/// In a checkout, only some of Cargo's commands renew the copy beside the program. The others leave the
/// library where it was compiled, which depends on Cargo's version. So the newest is taken.
pub fn library_near(home: &Path, package: &str) -> Option<PathBuf> {
    let file = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", package.replace('-', "_"));
    let of_each_build =
        walkdir::WalkDir::new(home.join("build").join(package)).max_depth(3).into_iter().flatten();
    let compiled = of_each_build.map(walkdir::DirEntry::into_path).filter(|path| path.ends_with(&file));
    let built = compiled.chain([home.join("deps").join(&file), home.join(&file)]);
    let newest = built.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).max();
    newest.map(|(_, path)| path).or(Some(home.join("plugins").join(&file)).filter(|path| path.is_file()))
}

/// The libraries, other than the bundled ones, in `plugins` beside the program and in the
/// user's plugin folder.
pub(crate) fn installed() -> Vec<PathBuf> {
    let is_bundled = |path: &PathBuf| BUNDLED.iter().any(|plugin| library_of(plugin).as_ref() == Some(path));
    plugin_folders().iter().flat_map(|folder| libraries_in(folder)).filter(|path| !is_bundled(path)).collect()
}

/// The folders whose every library is loaded: `plugins` beside the program, and then the user's own.
pub fn plugin_folders() -> Vec<PathBuf> {
    let standard = || Some(platform::user_folders()?.data_dir().join("plugins"));
    let own = std::env::var_os("FORCELAB_PLUGINS").map(PathBuf::from).or_else(standard);
    program_folder().map(|home| home.join("plugins")).into_iter().chain(own).collect()
}

pub(crate) fn program_folder() -> Option<PathBuf> {
    // On some systems this is the link that it was started by.
    let program = std::env::current_exe().ok()?;
    let program = if program.is_symlink() { program.canonicalize().ok()? } else { program };
    Some(program.parent()?.to_path_buf())
}

fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut libraries: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|found| found == DLL_EXTENSION)).collect();
    libraries.sort();
    libraries
}
