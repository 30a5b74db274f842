//! Why a run could not start, or could not go on.

use serde::{Deserialize, Serialize};

/// A message for the user that names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Failure {
    /// What was asked for is wrong: a name, a value, a file.
    #[error("{0}")]
    Input(String),
    /// The run went wrong: a plugin crashed, or the state stopped being finite.
    #[error("{0}")]
    Run(String),
    /// The lab has come to something that its solver lacks. It can go on after a swap.
    #[error("{lack}. Use {}.", quoted(able))]
    Solver {
        /// What is lacking.
        lack: String,
        /// The solvers that have it.
        able: Vec<String>,
    },
}

impl Failure {
    /// A solver that lacks something from the outset was a wrong choice.
    pub fn refusal(self) -> Failure {
        if let Failure::Solver { .. } = self { Failure::Input(self.to_string()) } else { self }
    }
}

fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

impl From<forcelab_labfile::Problem> for Failure {
    fn from(problem: forcelab_labfile::Problem) -> Failure {
        Failure::Input(problem.to_string())
    }
}
