//! Why a run could not start, or could not go on.

use forcelab_wording::{Message, Problem, problem};
use serde::{Deserialize, Serialize};

/// A problem, with what it means for the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// What was asked for is wrong: a name, a value, a file.
    Input(Problem),
    /// The run went wrong: a plugin crashed, or the state stopped being finite.
    Run(Problem),
    /// The lab has come to something that its solver lacks. It can go on after a swap.
    Solver {
        /// What is lacking.
        lack: Message,
        /// The solvers that have it.
        able: Vec<String>,
    },
}

impl Failure {
    /// The place, the cause and the remedy.
    pub fn problem(self) -> Problem {
        match self {
            Failure::Input(problem) | Failure::Run(problem) => problem,
            Failure::Solver { lack, able } => problem!(needs_other_solver, able = Message::names(able), lack),
        }
    }

    /// A solver that lacks something from the outset was a wrong choice.
    pub fn refusal(self) -> Failure {
        if let Failure::Solver { .. } = self { Failure::Input(self.problem()) } else { self }
    }

    /// Changes the problem, and keeps wrong input apart from a failed run.
    pub fn map(self, change: impl FnOnce(Problem) -> Problem) -> Failure {
        match self {
            Failure::Input(problem) => Failure::Input(change(problem)),
            other => Failure::Run(change(other.problem())),
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Input(problem)
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.clone().problem().fmt(formatter)
    }
}

impl std::error::Error for Failure {}
