//! A learning platform's own list of a class, which is given back with the marks in it.
//!
//! `reading` tries `canvas` and `moodle`, which each know a platform's columns. `claims` finds each mark's
//! row, and `filling` writes the file to import.

mod canvas;
mod claims;
mod class;
mod filling;
mod moodle;
mod reading;

pub use self::class::Roster;
