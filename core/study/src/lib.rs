//! What is computed from runs: how wrong each solver is, and how that depends on its step.
//!
//! - A `snapshot` is where the bodies are, and two of them have a distance.
//! - The `reference` is run twice, and trusted only while the two runs agree.
//! - A `scoreboard` holds solvers against it, and `report` puts that into words.
//! - A `comparison` fills a scoreboard from start to end, on a `schedule`, and a `race` does so live.
//! - A `sweep` varies the step or the tolerance, one `rung` at a time, and `order` finds a power law in the result.
//! - A `portrait` follows the runs through phase space, and `structure` tests what each method preserves.
//! - Each of those gives a `picture`, a `page` shows them all, and `series` gives the runs as tables.
//!
//! [`measured`] holds a run against real data. For the classroom there are a [`timeline`], [`trials`]
//! and [`fit`]s.

mod colors;
mod comparison;
mod drift;
pub mod fit;
pub mod measured;
mod order;
mod page;
mod peaks;
mod picture;
mod portrait;
mod race;
mod reference;
mod report;
mod rung;
mod schedule;
mod scoreboard;
pub mod series;
mod snapshot;
pub mod structure;
mod sweep;
pub mod table;
pub mod timeline;
mod track;
pub mod trials;

pub use colors::{REFERENCE_COLOR, color_of};
pub use comparison::{Comparison, Plan};
pub use order::Order;
pub use page::page;
pub use picture::{Curve, Picture, Scale, Style, bounds};
pub use portrait::Portrait;
pub use race::{Check, Lap, News, Race};
pub use reference::Reference;
pub use report::step_text;
pub use rung::{Mark, Rung};
pub use schedule::{Watcher, wobble};
pub use scoreboard::{Entrant, Scoreboard, Standing, of_solver};
pub use snapshot::Snapshot;
pub use sweep::{Stability, Sweep};
pub use track::{Track, energy_picture};
