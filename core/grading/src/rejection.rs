//! Whose fault it is when some work earns nothing.

use forcelab_wording::Problem;

/// Why some work gave no result, or a wrong one.
#[derive(Clone, Debug)]
pub enum Rejection {
    /// The work is at fault. The problem is for its author.
    Work(Problem),
    /// The machine or the assignment is at fault, so nothing is known of the work.
    Grader(Problem),
}

impl Rejection {
    /// The problem, whoever is at fault.
    pub fn problem(self) -> Problem {
        let (Rejection::Work(problem) | Rejection::Grader(problem)) = self;
        problem
    }
}

impl From<Problem> for Rejection {
    fn from(problem: Problem) -> Rejection {
        Rejection::Work(problem)
    }
}
