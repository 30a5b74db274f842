//! The past of a run, within a bound on memory.
//!
//! A [`Reel`] holds frames to look back at, and a [`Journal`] what is needed to go on from one of
//! them. A [`Recording`] is the two in a file.

mod gzip;
mod journal;
mod recording;
mod reel;
mod thinning;

pub use self::gzip::MemoryLimit;
pub use self::journal::Journal;
pub use self::recording::{Recording, Replay};
pub use self::reel::Reel;
