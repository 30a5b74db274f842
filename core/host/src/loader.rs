//! Loads every plugin into a catalog.

use std::path::{Path, PathBuf};

use forcelab_sdk::abi::{ENTRY_SYMBOL, EntryFunction};
use forcelab_sim::{Catalog, Failure, Maker};

use crate::search::{self, Bundled};
use crate::{PluginEntry, abi, reserved};

/// Tells one build of a program or a library from another. One that cannot be read is like no other.
pub fn fingerprint(path: &Path) -> u64 {
    use std::hash::{BuildHasher, RandomState};
    std::fs::read(path)
        .map_or_else(|_| RandomState::new().hash_one(path), |bytes| rustc_hash::FxBuildHasher.hash_one(bytes))
}

/// All that has been loaded.
#[derive(Default)]
pub struct Plugins {
    pub catalog: Catalog,
    pub entries: Vec<PluginEntry>,
    /// The installed libraries that had to be passed over, and why.
    pub warnings: Vec<String>,
    /// The names of the lab plugins that are not bundled.
    users_labs: Vec<String>,
}

impl Plugins {
    /// Loads the bundled plugins, the installed ones, and then `extra`; a later one replaces an
    /// earlier of its name. `loading` is told of each library first, in case it crashes.
    pub fn load(
        bundled: &[Bundled],
        extra: &[PathBuf],
        mut loading: impl FnMut(&Path),
    ) -> Result<Plugins, Failure> {
        let symbols: Vec<_> =
            [ENTRY_SYMBOL.to_string()].into_iter().chain(bundled.iter().map(Bundled::symbol)).collect();
        let mut load = |plugins: &mut Plugins, path: &Path| {
            loading(path);
            let added = abi::open(path, &symbols).and_then(|entry| plugins.add(entry, Some(path)));
            added.map_err(|failure| match failure {
                Failure::Input(why) => Failure::Input(format!("cannot use {}: {why}", path.display())),
                why => Failure::Run(format!("cannot use {}: {why}", path.display())),
            })
        };

        // A library that the user did not ask for must not stop every lab from running.
        let mut plugins = Plugins::default();
        for plugin in bundled {
            match plugin.library().map(|path| load(&mut plugins, &path)) {
                Some(Ok(())) => continue,
                Some(Err(failure)) => plugins.warnings.push(failure.to_string()),
                None => {}
            }
            plugins.add(plugin.entry, None)?;
        }
        // All that has been loaded so far is bundled.
        plugins.users_labs.clear();
        for path in search::installed(bundled) {
            if let Err(failure) = load(&mut plugins, &path) {
                plugins.warnings.push(failure.to_string());
            }
        }
        extra.iter().try_for_each(|path| load(&mut plugins, path))?;
        Ok(plugins)
    }

    /// Whether the user has a lab plugin to which a bundled lab of this name yields.
    pub fn takes_the_place_of_lab(&self, name: &str) -> bool {
        !reserved::is_lab(name) && self.users_labs.iter().any(|own| own == name)
    }

    fn add(&mut self, entry: EntryFunction, path: Option<&Path>) -> Result<(), Failure> {
        for maker in abi::makers(entry, self.catalog.faults())? {
            let (kind, is_lab) = (maker.kind().to_string(), matches!(maker, Maker::Lab(_)));
            let name = self.catalog.add(maker)?;
            self.users_labs.extend(is_lab.then(|| name.clone()));
            self.entries.retain(|known| (&known.name, &known.kind) != (&name, &kind));
            self.entries.push(PluginEntry { name, kind, path: path.map(|path| path.display().to_string()) });
        }
        Ok(())
    }
}
