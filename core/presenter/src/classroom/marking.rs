//! Marks the hand-ins that a teacher drops on the screen.

use std::path::{Path, PathBuf};

use forcelab_grading::lesson::Class;
use forcelab_grading::{HandedIn, Memory, Wanted, Whose};
use forcelab_labfile::lesson::Lesson;
use forcelab_session::{Launcher, Task};
use forcelab_sim::Failure;
use forcelab_study::table::Dialect;
use forcelab_wording::{Problem, problem};

/// The files may have this many bytes in all.
const MOST_BYTES: u64 = 500_000_000;

/// The endings of a platform's list of the class.
const ROSTERS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// The files that have been given, and what has come of them.
#[derive(Default)]
pub struct Marking {
    files: Vec<(String, Vec<u8>)>,
    roster: Option<(String, Vec<u8>)>,
    task: Option<Task<Result<Results, Failure>>>,
    results: Option<Result<Results, Problem>>,
}

/// A class that has been marked.
pub struct Results {
    /// Its marks, its tallies and its notes.
    pub class: Class,
    /// As CSV.
    pub(crate) gradebook: Vec<u8>,
}

impl Marking {
    /// Refuses files of so many more `bytes`, if that would be too many. A shell asks before it reads them.
    pub fn check_room(&self, bytes: u64) -> Result<(), Problem> {
        let held = self.files.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>();
        if held.saturating_add(bytes) > MOST_BYTES {
            return Err(problem!(class_too_large, megabytes = MOST_BYTES / 1_000_000));
        }
        Ok(())
    }

    /// Takes in more files, each with its name. A file that has come before is taken only once.
    pub(crate) fn add(&mut self, files: Vec<(String, Vec<u8>)>) {
        for file in files {
            let ending = Path::new(&file.0).extension().unwrap_or_default();
            if ROSTERS.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
                self.roster = Some(file);
            } else if !self.files.contains(&file) {
                self.files.push(file);
            }
        }
    }

    /// Marks all the files afresh.
    pub(crate) fn mark(&mut self, launcher: &Launcher, lesson: &Lesson) {
        if self.files.is_empty() {
            return;
        }
        // Each file has a folder of its own, because two may have one name.
        let path_of = |(index, (name, _)): (usize, &(String, _))| {
            Path::new(&index.to_string()).join(Path::new(name).file_name().unwrap_or_default())
        };
        let paths: Vec<PathBuf> = self.files.iter().enumerate().map(path_of).collect();
        let storage = Memory::with(paths.iter().zip(self.files.iter().map(|(_, bytes)| bytes.clone())));
        let (launcher, lesson, roster) = (launcher.clone(), lesson.clone(), self.roster.clone());
        self.task = Some(Task::new(async move {
            Class::check(&lesson)?;
            let mut class =
                Class::mark(lesson, &HandedIn::gather(&storage, &paths, Wanted::HandIn, Whose::WholeClass)?);
            let file = roster.as_ref().map(|(name, bytes)| (Path::new(name), bytes.clone()));
            let gradebook = match class.gradebook(&launcher, file, None, Dialect::Excel).await {
                Ok(gradebook) => gradebook,
                Err(failure) => {
                    class.notes.push(failure.problem());
                    class.gradebook(&launcher, None, None, Dialect::Excel).await?
                }
            };
            Ok(Results { class, gradebook })
        }));
    }

    pub(crate) fn work(&mut self) -> bool {
        self.task.as_mut().is_some_and(Task::advance)
    }

    /// Returns whether the marking has just finished.
    pub(crate) fn tick(&mut self) -> bool {
        let Some(results) = self.task.as_mut().and_then(Task::take) else { return false };
        (self.task, self.results) = (None, Some(results.map_err(Failure::problem)));
        true
    }

    /// The marks, or why there are none. There is nothing until some hand-ins have been marked.
    pub fn results(&self) -> Option<&Result<Results, Problem>> {
        self.results.as_ref()
    }

    /// The name of the roster's file, if one has been given.
    pub fn roster(&self) -> Option<&str> {
        self.roster.as_ref().map(|(name, _)| name.as_str())
    }
}
