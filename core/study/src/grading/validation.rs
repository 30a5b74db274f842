//! Shows that an assignment is fair: on every seed its solution gets full marks, and its starter few.

use std::path::Path;

use forcelab_host::Launcher;
use forcelab_labfile::{Assignment, Kind};
use forcelab_sim::Failure;
use forcelab_sim::figures::plain;

use super::{Marked, Paper, Pile, Resources, Whose, script};

/// The starter must earn less than this share of the points.
const STARTERS_SHARE: f64 = 0.25;

/// What the solution and the starter earn on one seed.
#[expect(missing_docs, reason = "the names say it")]
pub struct Validation {
    pub seed: u64,
    pub solution: Marked,
    pub starter: Marked,
}

impl Validation {
    /// Why the assignment is not fair on this seed, if it is not.
    pub fn fault(&self) -> Option<String> {
        let Validation { seed, solution, starter } = self;
        let earns =
            |marked: &Marked| format!("{} of {}", plain(marked.score().unwrap_or(0.0)), plain(marked.most()));
        if let Some(trouble) = solution.trouble.as_ref().or(starter.trouble.as_ref()) {
            Some(format!("with seed {seed}, {trouble}"))
        } else if solution.score() < Some(solution.most()) {
            Some(format!(
                "with seed {seed} the solution earns {}:\n  {}",
                earns(solution),
                solution.remarks().join("\n  ")
            ))
        } else if starter.score() >= Some(STARTERS_SHARE * starter.most()) {
            let passed: Vec<_> = starter
                .checks
                .iter()
                .filter(|mark| mark.passed)
                .map(|mark| format!("`{}`", mark.name))
                .collect();
            Some(format!(
                "with seed {seed} the starter earns {}, which is not under a quarter. It passes {}. Make those checks need some work.",
                earns(starter),
                passed.join(", ")
            ))
        } else {
            None
        }
    }
}

/// Marks a solution and the starter on each seed. Both are compiled once.
pub fn validate(
    launcher: &Launcher,
    assignment: &Assignment,
    solution: &Path,
    seeds: &[u64],
    resources: &Resources,
) -> Result<Vec<Validation>, Failure> {
    let pile = Pile::gather(&[solution.into()], assignment.kind(), Whose::OneStudent)?;
    let [solution] = &pile.submissions[..] else {
        return Err(Failure::Input(format!(
            "{} holds several pieces of work. Give one.",
            solution.display()
        )));
    };
    let paper_of = |seed: Option<&u64>| Paper::set(launcher, assignment.clone(), seed.copied());
    let first = paper_of(seeds.first())?;
    let preparer = resources.preparer(&first, assignment.kind() != Kind::LabFile)?;
    let entries = [preparer.prepare(&solution.work)?, preparer.prepare_starter()];
    let on_seed = |seed: &u64| {
        let paper = paper_of(Some(seed))?;
        let [solution, starter] = entries.each_ref().map(|entry| script::mark(&paper, entry));
        Ok(Validation { seed: *seed, solution, starter })
    };
    resources.each(seeds, |seed| format!("seed {seed}"), on_seed)
}
