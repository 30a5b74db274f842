//! Marks students' work against an assignment.
//!
//! - `handed_in` finds each submission, whatever form it came in. `archive` unpacks ZIPs, and
//!   `download` reads the names that learning platforms give to files.
//! - `vetting` and `spelling` find the assignment's own faults. `paper` draws the scenes from the seed, and
//!   works out the right answers once for all.
//! - `entry` compiles a submission, and `script` goes through its checks.
//! - `film` runs one scene in a worker, which sends back only frames.
//! - `measure` holds those against a test, with the help of `formulas`. That happens here, where
//!   no student's code runs.
//! - The `marks` go into a `gradebook`, a platform's `roster`, each student's `feedback`, or the results
//!   for `gradescope`.
//! - `validation` tries an assignment on its own solution and starter.

mod archive;
mod download;
mod entry;
pub mod feedback;
mod film;
mod formulas;
mod gradebook;
pub mod gradescope;
mod handed_in;
mod marks;
mod measure;
mod paper;
mod roster;
mod script;
mod spelling;
mod validation;
mod vetting;

use std::sync::Mutex;

use forcelab_host::Compiler;
use forcelab_sim::Failure;

pub use self::download::{Platform, Sender};
use self::entry::Preparer;
pub use self::gradebook::gradebook;
use self::handed_in::Submission;
pub use self::handed_in::{Pile, Whose};
pub use self::marks::{Mark, Marked};
pub use self::paper::Paper;
pub use self::roster::Roster;
pub use self::spelling::misspellings;
pub use self::validation::{Validation, validate};

/// How much of the machine marking may use, and who hears how it goes.
pub struct Resources<'a> {
    /// How many submissions are marked at once.
    pub jobs: usize,
    /// The compiler's memory in MB, if it must do with less than usual.
    pub compiler_megabytes: Option<u64>,
    /// Hears how many pieces are finished, and what is being done.
    pub tell: &'a (dyn Fn(usize, &str) + Sync),
}

impl Resources<'_> {
    /// Builds the SDK, if there is source to compile.
    fn preparer<'a>(&self, paper: &'a Paper, has_source: bool) -> Result<Preparer<'a>, Failure> {
        let build_sdk = || {
            (self.tell)(0, "building the SDK, which takes a minute the first time");
            let mut compiler = Compiler::new(&paper.assignment.crates())?;
            compiler.megabytes = self.compiler_megabytes.unwrap_or(compiler.megabytes);
            Ok::<_, Failure>(compiler)
        };
        Preparer::new(paper, has_source.then(build_sdk).transpose()?)
    }

    /// Works on several items at once, and stops at the first failure. The results are in the items' order.
    fn each<Item: Sync, Done: Send>(
        &self,
        items: &[Item],
        name: impl Fn(&Item) -> String + Sync,
        work: impl Fn(&Item) -> Result<Done, Failure> + Sync,
    ) -> Result<Vec<Done>, Failure> {
        let state = Mutex::new((items.iter().enumerate(), Vec::<(usize, Result<Done, Failure>)>::new()));
        let lock = || state.lock().expect("no thread panics while it holds this");
        let next = || {
            let (waiting, done) = &mut *lock();
            let (index, item) = waiting.next().filter(|_| done.iter().all(|(_, result)| result.is_ok()))?;
            (self.tell)(done.len(), &name(item));
            Some((index, item))
        };
        std::thread::scope(|scope| {
            for _ in 0..self.jobs.clamp(1, items.len().max(1)) {
                scope.spawn(|| {
                    while let Some((index, item)) = next() {
                        let result = work(item);
                        lock().1.push((index, result));
                    }
                });
            }
        });
        let mut done = std::mem::take(&mut lock().1);
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

/// Marks a pile. A student of a learning platform gets one result: that of their best piece of work.
pub fn mark_all(paper: &Paper, pile: &Pile, resources: &Resources) -> Result<Vec<Marked>, Failure> {
    let preparer = resources.preparer(paper, pile.has_source())?;
    let mark = |submission: &Submission| Ok(script::mark(paper, &preparer.prepare(&submission.work)?));
    let all = resources.each(&pile.submissions, |submission| marks::tidy(&submission.name), mark)?;
    let all: Vec<_> = pile.submissions.iter().zip(all).collect();
    Ok(all.chunk_by(|(a, _), (b, _)| a.sender.is_some() && a.sender == b.sender).map(best_of).collect())
}

/// Work that the grader could not mark may have been the best, so then there is no score.
fn best_of(pieces: &[(&Submission, Marked)]) -> Marked {
    let rank = |marked: &Marked| (marked.score().unwrap_or(f64::INFINITY), marked.problem.is_none());
    let (Submission { name, sender, .. }, marked) =
        pieces.iter().fold(&pieces[0], |best, next| if rank(&next.1) > rank(&best.1) { next } else { best });
    let names: Vec<_> = pieces.iter().map(|(submission, _)| format!("`{}`", submission.name)).collect();
    let choice = format!(
        "Several pieces of work were handed in: {}. The best, `{name}`, was counted.",
        names.join(", ")
    );
    Marked {
        name: marks::tidy(sender.as_ref().map_or(name, |sender| &sender.name)),
        sender: sender.clone(),
        choice: (pieces.len() > 1).then(|| marks::tidy(&choice)),
        ..marked.clone()
    }
}
