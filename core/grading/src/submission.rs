//! A piece of work that has been handed in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use forcelab_labfile::Language;
use forcelab_wording::Problem;

use crate::Sender;

/// One piece of work.
pub struct Submission {
    /// The name of the work's file or folder.
    pub name: String,
    /// Who handed it in, if it came from a learning platform. One student's pieces are next to each other.
    pub sender: Option<Sender>,
    /// What was handed in.
    pub work: Work,
}

impl Submission {
    pub(crate) fn new(name: String, work: Work) -> Submission {
        Submission { name, sender: None, work }
    }

    /// The student's name as a learning platform gives it, or else the name of the work.
    pub(crate) fn student_name(&self) -> &str {
        self.sender.as_ref().map_or(self.name.as_str(), |sender| sender.name.as_str())
    }

    /// Of one student's pieces, the lowest rank counts: source comes before a library, and a library before
    /// anything unusable, such as a report.
    pub(crate) fn rank(&self) -> u8 {
        match self.work {
            Work::Source { .. } | Work::Python(_) | Work::LabFile(_) | Work::HandIn(_) | Work::Unread(_) => 0,
            Work::Library(_) => 1,
            Work::Unusable(_) => 2,
        }
    }

    pub(crate) fn is_usable(&self) -> bool {
        !matches!(self.work, Work::Unusable(_))
    }
}

/// What a submission holds.
#[expect(missing_docs, reason = "the names say it")]
pub enum Work {
    /// A crate's root file, in the folder that has its modules.
    Source {
        root: PathBuf,
        edition: &'static str,
        is_alone: bool,
    },
    Python(PathBuf),
    Library(PathBuf),
    LabFile(PathBuf),
    /// The answers to a lesson.
    HandIn(PathBuf),
    /// Why it cannot be marked.
    Unusable(Problem),
    /// Why the grader could not look at it, through no fault of the student's.
    Unread(Problem),
}

impl Work {
    /// What it is written in, if it is a plugin's source.
    pub fn language(&self) -> Option<Language> {
        match self {
            Work::Source { .. } => Some(Language::Rust),
            Work::Python(_) => Some(Language::Python),
            _ => None,
        }
    }

    /// A source file that has no modules.
    pub fn lone_source(path: &Path) -> Work {
        Work::Source { root: path.into(), edition: "2024", is_alone: true }
    }
}

/// Puts each student's pieces together, in the order of the students' names, and keeps those of the best kind.
pub fn by_sender(sent: Vec<Submission>) -> Vec<Submission> {
    let mut students = BTreeMap::<_, Vec<_>>::new();
    for piece in sent {
        let key = piece.sender.as_ref().map(|sender| (sender.name.clone(), sender.id.clone()));
        students.entry(key).or_default().push(piece);
    }
    let best_kind = |mut pieces: Vec<Submission>| {
        let best = pieces.iter().map(Submission::rank).min();
        pieces.retain(|piece| Some(piece.rank()) == best);
        pieces.truncate(if pieces[0].is_usable() { usize::MAX } else { 1 });
        let sender =
            pieces.iter().flat_map(|piece| &piece.sender).max_by_key(|sender| sender.is_late).cloned();
        pieces.into_iter().map(move |piece| Submission { sender: sender.clone(), ..piece })
    };
    students.into_values().flat_map(best_kind).collect()
}
