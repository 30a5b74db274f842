//! A solver as people write it: `verlet`, `verlet@1/60` or `rapier@1/60:substeps=8`.

use std::fmt;
use std::str::FromStr;

use forcelab_labfile::formula;
use forcelab_wording::{Problem, problem};
use serde::{Deserialize, Serialize};

/// A solver, with its own step and options if it has any.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SolverChoice {
    /// As in `forcelab list`.
    pub name: String,
    /// The step as it was written, or "" for the lab's.
    pub dt: String,
    /// Names and values of the solver's parameters.
    pub options: Vec<(String, String)>,
}

impl SolverChoice {
    /// A solver with the lab's step and its own default options.
    pub fn named(name: &str) -> SolverChoice {
        SolverChoice { name: name.into(), ..SolverChoice::default() }
    }

    /// The same solver with another step.
    pub fn with_dt(&self, dt: f64) -> SolverChoice {
        SolverChoice { dt: dt.to_string(), ..self.clone() }
    }

    /// Gives an option a value, or its default again if that is empty.
    pub fn set_option(&mut self, name: &str, value: String) {
        self.options.retain(|(known, _)| known != name);
        self.options.extend((!value.is_empty()).then(|| (name.into(), value)));
    }

    /// Its own step in s, if it has one.
    pub fn step(&self) -> Result<Option<f64>, Problem> {
        match formula::evaluate(&self.dt, &[]) {
            _ if self.dt.trim().is_empty() => Ok(None),
            Ok(dt) if dt > 0.0 && dt.is_finite() => Ok(Some(dt)),
            _ => Err(problem!(solver_step_wrong, name = self.name, step = self.dt)),
        }
    }
}

impl FromStr for SolverChoice {
    type Err = Problem;

    fn from_str(text: &str) -> Result<SolverChoice, Problem> {
        let malformed = || problem!(not_a_solver, text);
        let mut parts = text.split(':');
        let head = parts.next().unwrap_or_default();
        let (name, dt) = head.split_once('@').unwrap_or((head, ""));
        let option =
            |part: &str| part.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into()));
        let options = parts.map(option).collect::<Option<_>>().ok_or_else(malformed)?;
        let choice = SolverChoice { name: name.trim().into(), dt: dt.trim().into(), options };
        if choice.name.is_empty() || (head.contains('@') && choice.dt.is_empty()) {
            return Err(malformed());
        }
        choice.step().map(|_| choice)
    }
}

impl fmt::Display for SolverChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}{}", self.name, if self.dt.is_empty() { "" } else { "@" }, self.dt)?;
        self.options.iter().try_for_each(|(name, value)| write!(out, ":{name}={value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choice_is_read_and_written_back() {
        for (text, dt) in
            [("rk4", None), ("rk4@1/8", Some(0.125)), ("rapier@2e-3:substeps=8:a=b", Some(0.002))]
        {
            let choice: SolverChoice = text.parse().unwrap();
            assert_eq!((choice.to_string().as_str(), choice.step()), (text, Ok(dt)));
        }
        for text in ["", "@1", "rk4@", "rk4@0", "rk4@-1", "rk4@1/0", "rk4@fast", "rapier:8", "rapier:"] {
            assert!(text.parse::<SolverChoice>().is_err(), "{text}");
        }
    }
}
