//! What is computed from runs: how wrong each solver is, and how that depends on its step.
//!
//! - A `snapshot` is where the bodies are, and two of them have a distance.
//! - The `reference` is run twice, and trusted only while the two runs agree.
//! - A `scoreboard` holds solvers against it, and `report` puts that into words.
//! - A `comparison` fills a scoreboard from start to end, on a `schedule`, and a `race` does so live.
//! - A `sweep` varies the step, and `order` finds a power law in the result.
//! - A `page` shows all of it.
//!
//! [`grading`] holds students' plugins against the same reference, and against a teacher's formulas.
//! [`measured`] holds a run against real data. For the classroom there are a [`timeline`], [`trials`]
//! and [`fit`]s.

mod comparison;
pub mod fit;
pub mod grading;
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

pub use comparison::{Comparison, Plan, Watcher};
pub use order::Order;
pub use page::page;
pub use race::{Lap, News, Race};
pub use reference::Reference;
pub use report::step_text;
pub use scoreboard::{Entrant, Scoreboard, Standing};
pub use sweep::{Rung, Stability, Sweep};
pub use track::{Track, is_strobed};

/// The colours of the solvers, in order. They differ in lightness too, for colour-blind eyes.
const COLORS: [u32; 8] = [0xd55e00, 0x0072b2, 0x009e73, 0xb0489a, 0xb89200, 0x56b4e9, 0x5b2c4f, 0x8c510a];

/// The colour of the solver with this index, as 0xRRGGBB.
pub fn color_of(index: usize) -> u32 {
    COLORS[index % COLORS.len()]
}

/// The colour of the reference.
pub const REFERENCE_COLOR: u32 = 0x6b7280;
