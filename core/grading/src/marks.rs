//! What one student has earned.

use forcelab_wording::{Message, text};

use crate::Submission;
use crate::download::Sender;

/// A message is cut to this many characters.
const LONGEST: usize = 2000;

/// One student's marks.
#[derive(Clone, Debug, Default)]
pub struct Marked {
    /// The student's name as a learning platform gives it, or else the name of the work's file or folder.
    pub name: String,
    /// Who handed it in, if it came from a learning platform.
    pub sender: Option<Sender>,
    /// Why the work could not be run at all, if it could not.
    pub problem: Option<String>,
    /// A fault of the grader's own. Work that has met one has no score, and not a score of zero.
    pub trouble: Option<String>,
    /// Which piece of work was counted, if there were several.
    pub choice: Option<String>,
    /// A mark for each of the assignment's checks.
    pub checks: Vec<Mark>,
}

/// The outcome of one check.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The name of the check or question.
    pub name: String,
    /// Whether it earned its points.
    pub passed: bool,
    /// The points that the check is worth.
    pub points: f64,
    /// Whether students' copies of the assignment lack it.
    pub is_hidden: bool,
    /// What was measured. If it failed, also what was expected, and the likely mistake.
    pub message: String,
}

impl Mark {
    /// The points that it earned.
    pub fn score(&self) -> f64 {
        if self.passed { self.points } else { 0.0 }
    }
}

impl Marked {
    /// The points earned, unless the grader could not tell.
    pub fn score(&self) -> Option<f64> {
        self.trouble.is_none().then(|| self.checks.iter().fold(0.0, |sum, mark| sum + mark.score()))
    }

    /// The points that full marks would earn.
    pub fn most(&self) -> f64 {
        self.checks.iter().fold(0.0, |sum, mark| sum + mark.points)
    }

    /// The student's number on the learning platform.
    pub fn id(&self) -> Option<&str> {
        self.sender.as_ref().map(|sender| sender.id.as_str())
    }

    /// The student's name, with what a learning platform says of them.
    pub fn student(&self) -> (&str, Option<&Sender>) {
        (&self.name, self.sender.as_ref())
    }

    /// Whether it came late, if the learning platform tells.
    pub fn is_late(&self) -> Option<bool> {
        self.sender.as_ref()?.is_late
    }

    /// What went wrong: a line for each check, or for several that failed alike.
    pub fn remarks(&self) -> Vec<String> {
        let failed: Vec<_> = self.checks.iter().filter(|mark| !mark.passed).collect();
        let line = |alike: &[&Mark]| {
            let names: Vec<_> = alike.iter().map(|mark| &*mark.name).collect();
            format!("{}: {}", names.join(", "), alike[0].message)
        };
        let faults = match (&self.trouble, &self.problem) {
            (Some(trouble), _) => vec![text!(was_not_marked, trouble)],
            (None, Some(problem)) => vec![problem.clone()],
            (None, None) => failed.chunk_by(|a, b| a.message == b.message).map(line).collect(),
        };
        self.choice.iter().cloned().chain(faults).collect()
    }
}

/// Text from a student, made safe for a terminal.
pub fn tidy(text: &str) -> String {
    text.chars().filter(|sign| *sign == '\n' || !sign.is_control()).take(LONGEST).collect()
}

/// Names the marks of each submission. A student of a learning platform gets one result: that of their
/// best piece of work.
pub fn one_for_each_student(submissions: &[Submission], marks: Vec<Marked>) -> Vec<Marked> {
    let all: Vec<_> = submissions.iter().zip(marks).collect();
    all.chunk_by(|(a, _), (b, _)| a.sender.is_some() && a.sender == b.sender).map(best_of).collect()
}

/// Work that the grader could not mark may have been the best, so then there is no score.
fn best_of(pieces: &[(&Submission, Marked)]) -> Marked {
    let rank = |marked: &Marked| (marked.score().unwrap_or(f64::INFINITY), marked.problem.is_none());
    let (counted, marked) =
        pieces.iter().fold(&pieces[0], |best, next| if rank(&next.1) > rank(&best.1) { next } else { best });
    let names = Message::names(pieces.iter().map(|(submission, _)| &submission.name));
    let choice = text!(best_piece_counted, names, name = counted.name);
    Marked {
        name: tidy(counted.student_name()),
        sender: counted.sender.clone(),
        choice: (pieces.len() > 1).then(|| tidy(&choice)),
        ..marked.clone()
    }
}
