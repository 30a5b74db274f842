//! What a start runs.

use forcelab_session::{LabSource, Launch};
use forcelab_sim::{Options, ParameterView, SolverChoice};

/// A screen compares at most this many solvers.
pub const MOST_SOLVERS: usize = 4;

/// A lab, with all that the user has chosen so far.
#[derive(Clone)]
pub struct Setup {
    /// The lab, its settings and its solver.
    pub launch: Launch,
    /// The solvers to compare. For a single run there are none.
    pub compared: Vec<SolverChoice>,
}

impl Setup {
    /// A lab with its own settings.
    pub fn of(lab: LabSource) -> Setup {
        Setup { launch: Launch { lab, options: Options::default() }, compared: Vec::new() }
    }

    pub(super) fn remember(&mut self, parameter: &ParameterView) {
        self.forget(&parameter.name);
        self.launch.options.set.push((parameter.name.clone(), parameter.control.text()));
    }

    /// Gives a parameter its default again. Returns whether it had been set.
    pub(super) fn forget(&mut self, parameter: &str) -> bool {
        self.launch.options.set.extract_if(.., |(name, _)| name == parameter).count() > 0
    }

    /// One solver makes a single run, and several make a comparison.
    pub fn choose(&mut self, solvers: Vec<SolverChoice>) {
        match &solvers[..] {
            [solver] => (self.launch, self.compared) = (self.launch.on(solver), Vec::new()),
            _ => self.compared = solvers,
        }
    }
}
