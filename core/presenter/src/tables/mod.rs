//! The tables of the side panel, with every cell already rounded and worded.

mod free_body;
mod motion;
mod scores;
mod trials;

pub use free_body::{ForceRow, ForceTable, FreeBody};
pub use motion::{Event, events, motion, readouts};
pub use scores::{ScoreRow, Scores};
pub use trials::TrialTable;
