//! The tables of the side panel, with every cell already rounded and worded.

mod free_body;
mod moments;
mod motion;
mod scores;
mod trials;
mod vectors;

pub use free_body::FreeBody;
pub use moments::MomentTable;
pub use motion::{Event, events, motion, readouts};
pub use scores::{ScoreRow, Scores};
pub use trials::TrialTable;
pub use vectors::{ForceRow, ForceTable};
