//! Marks students' work against an assignment.
//!
//! - `handed_in` finds each submission, whatever form it came in, and `archive` unpacks ZIPs.
//! - `paper` draws the scenes from the seed, and works out the right answers once for all.
//! - `film` runs one scene in a worker, which sends back only frames.
//! - `measure` holds those against a test, with the help of `formulas`. That happens here, where
//!   no student's code runs.
//! - `script` goes through one submission's checks.

mod archive;
mod film;
mod formulas;
pub mod gradescope;
mod handed_in;
mod measure;
mod paper;
mod script;

use std::sync::Mutex;

use forcelab_host::Compiler;
use forcelab_sim::Failure;

pub use self::handed_in::Pile;
use self::handed_in::Work;
pub use self::paper::Paper;

/// One submission's marks.
#[derive(Clone, Debug)]
pub struct Marked {
    /// After its file or folder.
    pub name: String,
    /// Why it could not be run at all, if it could not.
    pub problem: Option<String>,
    /// One for each of the assignment's checks.
    pub checks: Vec<Mark>,
}

/// The outcome of one check.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The check's.
    pub name: String,
    /// Whether it earned its points.
    pub passed: bool,
    /// What it is worth.
    pub points: f64,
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
    /// The points earned, and the most that there are.
    pub fn score(&self) -> [f64; 2] {
        self.checks.iter().fold([0.0; 2], |[score, most], mark| [score + mark.score(), most + mark.points])
    }
}

/// Marks a pile, `jobs` submissions at a time. `tell` hears what is being done, and how many
/// submissions are finished.
pub fn mark_all(
    paper: &Paper,
    pile: &Pile,
    jobs: usize,
    tell: &(dyn Fn(usize, &str) + Sync),
) -> Result<Vec<Marked>, Failure> {
    let build_sdk = || {
        tell(0, "building the SDK, which takes a minute the first time");
        Compiler::new(&paper.assignment.crates())
    };
    let has_source = pile.submissions.iter().any(|submission| matches!(submission.work, Work::Source { .. }));
    let compiler = has_source.then(build_sdk).transpose()?;

    let (waiting, done) = (Mutex::new(pile.submissions.iter().enumerate()), Mutex::new(Vec::new()));
    let next = || waiting.lock().expect("no thread panics while it holds this").next();
    let finished = || done.lock().expect("no thread panics while it holds this");
    std::thread::scope(|scope| {
        for _ in 0..jobs.clamp(1, pile.submissions.len().max(1)) {
            scope.spawn(|| {
                while let Some((index, submission)) = next() {
                    let count = finished().len();
                    tell(count, &submission.name);
                    let marked = script::mark(paper, submission, compiler.as_ref());
                    finished().push((index, marked));
                }
            });
        }
    });
    let mut all = std::mem::take(&mut *finished());
    all.sort_by_key(|(index, _)| *index);
    all.into_iter().map(|(_, marked)| marked).collect()
}
