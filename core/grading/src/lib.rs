//! Marks students' work against an assignment. Compiling the work is the business of `forcelab-host`.
//!
//! - `search` finds each `submission` in a [`Storage`], whatever form it came in. `archive` unpacks ZIPs,
//!   and `download` reads the names that learning platforms give to files.
//! - `vetting` and `spelling` find the assignment's own faults. The `key` draws the scenes from the seed,
//!   and works out the right answers once for all students.
//! - `entry` finds the part that some work plays in a scene, and `checks` goes through its checks.
//! - `sampling` runs one scene in a worker, which sends back only frames.
//! - `measure` holds those frames against a test, with the help of `formulas`. That happens here, where no
//!   student's code runs.
//! - The `marks` go into a `gradebook`, a platform's `roster`, each student's `feedback`, or the results
//!   for `gradescope`.
//! - A `validation` shows how an assignment marks its own solution and `starter`.
//! - A `tryout` finds the scene in which to show a plugin while it is being written.
//! - A [`lesson`] is marked from its hand-ins, with the same search, rosters and feedback.

mod archive;
mod checks;
mod download;
mod entry;
pub mod feedback;
mod formulas;
mod gradebook;
pub mod gradescope;
mod key;
pub mod lesson;
mod marks;
mod measure;
mod memory;
mod rejection;
mod roster;
mod sampling;
mod scheme;
mod search;
mod spelling;
mod starter;
mod storage;
mod submission;
mod tryout;
mod validation;
mod vetting;

pub use checks::mark;
pub use download::{Platform, Sender};
pub use entry::{Entry, Role};
pub use gradebook::gradebook;
pub use key::AnswerKey;
pub use marks::{Mark, Marked, one_for_each_student, tidy};
pub use memory::Memory;
pub use rejection::Rejection;
pub use roster::Roster;
pub use scheme::Scheme;
pub use search::{HandedIn, Wanted, Whose};
pub use spelling::misspellings;
pub use starter::{SCENE, SCRIPT, Starter};
pub use storage::{Seekable, Storage, is_clutter};
pub use submission::{Submission, Work};
pub use tryout::Tryout;
pub use validation::Validation;
pub use vetting::without_the_force;
