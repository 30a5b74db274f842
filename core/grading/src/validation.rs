//! Shows that an assignment is fair: on every seed its solution gets full marks, and its starter few.

use forcelab_sim::figures::plain;
use forcelab_wording::{Message, Problem, problem};

use crate::Marked;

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
    pub fn fault(&self) -> Option<Problem> {
        let Validation { seed, solution, starter } = self;
        let (score, most) = (|marked: &Marked| plain(marked.score().unwrap_or(0.0)), plain(solution.most()));
        if let Some(trouble) = solution.trouble.as_ref().or(starter.trouble.as_ref()) {
            Some(problem!(validation_trouble, seed, trouble))
        } else if solution.score() < Some(solution.most()) {
            Some(problem!(
                solution_loses_marks,
                score = score(solution),
                remarks = solution.remarks().join("\n  "),
                seed,
                most
            ))
        } else if starter.score() >= Some(STARTERS_SHARE * starter.most()) {
            let passed =
                Message::names(starter.checks.iter().filter(|mark| mark.passed).map(|mark| &mark.name));
            Some(problem!(starter_earns_too_much, score = score(starter), seed, most, passed))
        } else {
            None
        }
    }
}
