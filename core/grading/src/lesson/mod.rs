//! A pupil's answers to a lesson, from what is typed to the class's marks.
//!
//! - `typed` reads a number as a pupil types it, with the help of `units`.
//! - `verdict` holds one answer against the teacher's file.
//! - A `worksheet` is one pupil's work. The `report` is the file that is handed in, with that work as data.
//! - `class` marks all the hand-ins, and `summary` makes the page for the teacher.

mod class;
mod report;
mod summary;
mod typed;
mod units;
mod verdict;
mod worksheet;

pub use self::class::Class;
pub use self::report::{Picture, report};
pub use self::summary::Tally;
pub use self::typed::{in_plain_signs, read_measure};
pub use self::verdict::Verdict;
pub use self::worksheet::{LONGEST_ANSWER, LONGEST_NAME, Worksheet};
