//! The one list of what ships with Forcelab. Nothing else in the host knows a lab by name.

use forcelab_host::Bundled;

/// The plugins that are linked in, for when their libraries are not found.
pub const PLUGINS: &[Bundled] = &[
    Bundled { name: "magnet-grid", entry: forcelab_magnet_grid::forcelab_entry_magnet_grid },
    Bundled { name: "spray", entry: forcelab_spray::forcelab_entry_spray },
    Bundled { name: "boids", entry: forcelab_boids::forcelab_entry_boids },
    Bundled { name: "hole", entry: forcelab_hole::forcelab_entry_hole },
    Bundled { name: "simple", entry: forcelab_simple::forcelab_entry_simple },
    Bundled { name: "magnets", entry: forcelab_magnets::forcelab_entry_magnets },
];

/// The lab whose solvers are compared when no window can be opened.
pub const DEMONSTRATION: &str = "orbit";
