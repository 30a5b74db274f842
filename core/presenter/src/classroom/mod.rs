//! A lesson on a screen.
//!
//! `classwork` is one pupil's answers, which a `locker` keeps on the device. `marking` is the teacher's side.

mod classwork;
mod locker;
mod marking;

pub use forcelab_grading::lesson::{LONGEST_ANSWER, LONGEST_NAME, Picture, Tally, Worksheet};
pub use forcelab_labfile::lesson::Form as AnswerForm;

pub use self::classwork::{Asked, Classwork};
pub use self::locker::Locker;
pub use self::marking::{Marking, Results};
