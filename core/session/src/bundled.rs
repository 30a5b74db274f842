//! The one list of the plugins that ship with Forcelab.

use forcelab_sdk::abi::EntryFunction;

/// A plugin that ships with Forcelab. It is also linked into the program, because `cargo install`
/// delivers no libraries and a browser cannot load them.
#[derive(Clone, Copy)]
pub struct Bundled {
    /// Its library is `forcelab_NAME`, and its entry point `forcelab_entry_NAME`, with `_` for `-`.
    pub name: &'static str,
    /// The entry point of the linked copy.
    pub entry: EntryFunction,
}

/// Every bundled plugin.
pub const BUNDLED: &[Bundled] = &[
    Bundled { name: "magnet-grid", entry: forcelab_magnet_grid::forcelab_entry_magnet_grid },
    Bundled { name: "spray", entry: forcelab_spray::forcelab_entry_spray },
    Bundled { name: "boids", entry: forcelab_boids::forcelab_entry_boids },
    Bundled { name: "hole", entry: forcelab_hole::forcelab_entry_hole },
    Bundled { name: "simple", entry: forcelab_simple::forcelab_entry_simple },
    Bundled { name: "magnets", entry: forcelab_magnets::forcelab_entry_magnets },
];
