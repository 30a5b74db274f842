//! What is computed from runs: how wrong each solver is, and how that depends on its step.
//!
//! - A `snapshot` is where the bodies are, and two of them have a distance.
//! - The `reference` is run twice, and trusted only while the two runs agree.
//! - A `scoreboard` holds solvers against it, and `report` puts that into words.
//! - A `comparison` fills a scoreboard from start to end, on a `schedule`, and a `race` does so live.
//! - A `sweep` varies the step, and `order` finds a power law in the result.
//! - A `page` shows all of it.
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
mod race;
mod reference;
mod report;
mod schedule;
mod scoreboard;
mod snapshot;
mod sweep;
pub mod table;
pub mod timeline;
mod track;
pub mod trials;

pub use colors::{REFERENCE_COLOR, color_of};
pub use comparison::{Comparison, Plan};
pub use order::Order;
pub use page::page;
pub use race::{Lap, News, Race};
pub use reference::Reference;
pub use report::step_text;
pub use schedule::{Watcher, wobble};
pub use scoreboard::{Entrant, Scoreboard, Standing, of_solver};
pub use snapshot::Snapshot;
pub use sweep::{Rung, Stability, Sweep};
pub use track::{Track, is_strobed};
