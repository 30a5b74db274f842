//! Choosing the solvers of a comparison.

use forcelab_sim::SolverChoice;
use forcelab_sim::{Control, ParameterView};

use crate::numbers::as_in_a_file;
use crate::playback::Playback;

/// A solver that is added is the first of these that is not there yet.
const RIVALS: [&str; 4] = ["verlet", "rapier", "euler", "rk4"];

/// The solvers as the user is editing them.
#[derive(Default)]
pub struct Lineup {
    /// Each solver, with its step and options.
    pub solvers: Vec<SolverChoice>,
    /// The solvers that were running when the editing began.
    running: Vec<SolverChoice>,
}

impl Lineup {
    /// Begins afresh if other solvers are running now. A lineup has at least two solvers.
    pub fn follow(&mut self, playback: &Playback) {
        let running = playback.solvers();
        if self.running != running {
            (self.solvers, self.running) = (running.clone(), running);
        }
        if self.solvers.len() == 1 {
            self.add();
        }
    }

    /// Adds a solver that is not there yet.
    pub fn add(&mut self) {
        let rival = RIVALS.into_iter().find(|rival| self.solvers.iter().all(|solver| solver.name != *rival));
        self.solvers.extend(rival.map(SolverChoice::named));
    }

    /// Gives a solver's option what has been typed or chosen. A choice that is the default is left out.
    pub fn set_option(solver: &mut SolverChoice, option: &ParameterView, given: &str) {
        let is_default = matches!(&option.control, Control::Choice { value, .. } if value == given);
        solver.set_option(&option.name, if is_default { String::new() } else { as_in_a_file(given) });
    }

    /// Whether the lineup differs from the solvers that are running.
    pub fn is_edited(&self) -> bool {
        self.solvers != self.running
    }
}
