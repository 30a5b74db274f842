//! Has a class's work graded: compiles each piece, and marks several at once.

mod disk;
mod preparer;

use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Mutex;

use forcelab_grading::{
    AnswerKey, HandedIn, Marked, Starter, Submission, Validation, Whose, mark, one_for_each_student, tidy,
};
use forcelab_labfile::{Assignment, Kind, Language};
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::{problem, text};
use pollster::FutureExt;

pub use self::disk::Disk;
use self::preparer::{Preparer, scratch};
use crate::workshop::Compiler;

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
    /// Builds the SDK if there is Rust to compile, and finds Python if there is any to run.
    fn preparer<'a>(&self, key: &'a AnswerKey, languages: &[Language]) -> Result<Preparer<'a>, Failure> {
        let build_sdk = || {
            (self.tell)(0, &text!(building_sdk));
            let mut compiler = Compiler::new(&key.assignment.crates(), &|| true)?;
            compiler.megabytes = self.compiler_megabytes.unwrap_or(compiler.megabytes);
            Ok::<_, Failure>(compiler)
        };
        let compiler = languages.contains(&Language::Rust).then(build_sdk).transpose()?;
        Preparer::new(key, compiler, languages.contains(&Language::Python))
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

/// Works out an assignment's right answers. Without a seed here or in the assignment, a new one is drawn,
/// so that no table of answers can be made beforehand.
pub fn answer_key(
    launcher: &Launcher,
    assignment: Assignment,
    seed: Option<u64>,
) -> Result<AnswerKey, Failure> {
    let seed =
        seed.or(assignment.seed()).unwrap_or_else(|| std::hash::RandomState::new().hash_one(()) % 1_000_000);
    AnswerKey::new(launcher, assignment, seed).block_on()
}

/// Marks all that has been handed in, and gives one result for each student.
pub fn mark_all(
    key: &AnswerKey,
    submissions: &[Submission],
    resources: &Resources,
) -> Result<Vec<Marked>, Failure> {
    let languages: Vec<_> = submissions.iter().filter_map(|submission| submission.work.language()).collect();
    let preparer = resources.preparer(key, &languages)?;
    let mark_one = |submission: &Submission| {
        let folder = scratch()?;
        Ok(mark(key, &preparer.prepare(&submission.work, folder.path())?).block_on())
    };
    let all = resources.each(submissions, |submission| tidy(&submission.name), mark_one)?;
    Ok(one_for_each_student(submissions, all))
}

/// Marks a solution, and the starter in its language, on each seed. Both are compiled once.
pub fn validate(
    launcher: &Launcher,
    assignment: &Assignment,
    path: &Path,
    seeds: &[u64],
    resources: &Resources,
) -> Result<Vec<Validation>, Failure> {
    let disk = Disk::new()?;
    let handed_in = HandedIn::gather(&disk, &[path.into()], assignment.kind(), Whose::OneStudent)?;
    let [solution] = &handed_in.submissions[..] else {
        return Err(problem!(several_solutions, path).into());
    };
    let key_of = |seed: Option<&u64>| answer_key(launcher, assignment.clone(), seed.copied());
    let (first, folders) = (key_of(seeds.first())?, [scratch()?, scratch()?]);
    let language = solution.work.language().unwrap_or(Language::Rust);
    assignment.require_starter(language)?;
    let is_code = assignment.kind() != Kind::LabFile;
    let preparer = resources.preparer(&first, is_code.then_some(language).as_slice())?;
    let entries = [
        preparer.prepare(&solution.work, folders[0].path())?,
        preparer.prepare_text(&Starter::work_of(assignment, language), language, folders[1].path()),
    ];
    let on_seed = |seed: &u64| {
        let key = key_of(Some(seed))?;
        let [solution, starter] = entries.each_ref().map(|entry| mark(&key, entry).block_on());
        Ok(Validation { seed: *seed, solution, starter })
    };
    resources.each(seeds, |seed| text!(progress_seed, seed), on_seed)
}
