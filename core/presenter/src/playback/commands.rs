//! What the user's controls do to a playback.

use std::mem::discriminant;

use forcelab_sim::{Action, ParameterView, SolverChoice};
use forcelab_wording::problem;

use super::{Playback, State};

impl Playback {
    /// Plays or pauses. At the end of a recording, or of a run that an event has ended, playing starts
    /// from the beginning.
    pub fn toggle_pause(&mut self) {
        let plays = !self.clock.is_running;
        if plays && self.is_refused() {
            return;
        }
        let is_at_end = self.clock.past.is_none() && !self.is_starting();
        self.clock.due = self.latest();
        if plays && is_at_end && self.is_looking_back() {
            self.seek(f64::NEG_INFINITY);
        } else if plays && is_at_end && self.runs.is_over() {
            self.restart();
        }
        self.clock.is_running = plays;
    }

    /// Whether time may not pass yet. If so, the user is told why.
    pub(super) fn is_refused(&mut self) -> bool {
        self.notices.extend(self.hold.clone());
        self.hold.is_some()
    }

    /// Pauses, and takes one step.
    pub fn step(&mut self) {
        if self.is_refused() {
            return;
        }
        if self.clock.is_running {
            self.toggle_pause();
        }
        if self.clock.past.is_some() && !matches!(self.state, State::Starting(_)) {
            self.step_through_frames(1);
        } else {
            self.clock.due = self.clock.due.max(self.latest()) + self.runs.dt();
        }
    }

    /// Sets the factor on the lab's own pace.
    pub fn set_speed(&mut self, speed: f64) {
        self.clock.speed = speed;
    }

    /// Starts again with the next seed.
    pub fn new_game(&mut self) {
        let seed = self.wanted.launch.options.seed.or(self.run().map(|run| run.description.seed));
        self.wanted.launch.options.seed = seed.map(|seed| seed.wrapping_add(1));
        self.restart();
    }

    /// Changes a parameter, now and for later starts.
    pub fn set(&mut self, parameter: ParameterView) {
        if parameter.restarts {
            self.wanted.remember(&parameter);
            self.restart();
        } else if self.send(Action::Set { name: parameter.name.clone(), value: parameter.control.text() }) {
            self.note_setting(&parameter);
        }
    }

    /// Takes note of a parameter that has been changed in the running lab.
    pub(super) fn note_setting(&mut self, parameter: &ParameterView) {
        self.wanted.remember(parameter);
        self.accepted.remember(parameter);
        let shown = self.runs_mut().flat_map(|run| &mut run.description.parameters);
        shown.filter(|shown| shown.name == parameter.name).for_each(|shown| *shown = parameter.clone());
    }

    /// Swaps the solver while the lab runs. If it has stopped, starts again with that solver.
    pub fn choose_solver(&mut self, name: String) {
        self.asked_solver = Some(name.clone());
        if self.comparison().is_some() {
            self.notices.push(problem!(solver_in_comparison));
        } else if self.failure().is_some() {
            self.start_with(vec![SolverChoice::named(&name)]);
        } else {
            self.send(Action::Solver(name));
        }
    }

    /// Asks for the solver after the last one asked for, so that a solver that is refused can be passed.
    pub fn next_solver(&mut self) {
        let Some(run) = self.run() else { return };
        let last = self.asked_solver.as_ref().unwrap_or(&run.frame().solver);
        let names = run.description.solvers.iter().map(|solver| &solver.name);
        let next = names.clone().skip_while(|name| *name != last).skip(1).chain(names).next();
        next.cloned().into_iter().for_each(|name| self.choose_solver(name));
    }

    /// Gives the lab some input. Input at an earlier time lets the run go on from there. Returns false if
    /// the run cannot.
    pub fn send(&mut self, action: Action) -> bool {
        let is_a_place = matches!(action, Action::Pointer { .. } | Action::Camera { .. } | Action::Select(_));
        let is_for_plugin = is_a_place || matches!(action, Action::Release | Action::Key { down: false, .. });
        let is_passive = is_for_plugin || action == Action::Pull(None);
        // Of the hand's moves that are waiting for the worker, only the last matters.
        let is_a_move = |action: &Action| {
            matches!(action, Action::Pull(Some(_)) | Action::Place(_) | Action::Throw { .. })
        };
        self.actions.pop_if(|last| {
            is_a_move(last) && is_a_move(&action) && discriminant(last) == discriminant(&action)
        });
        if is_for_plugin && self.run().is_some_and(|run| run.description.plugins.is_empty()) {
            return true;
        } else if self.is_looking_back() && !matches!(self.state, State::Starting(_)) {
            if !is_passive && !self.resume() {
                return false;
            }
            // Only the latest place matters to a run that is waiting.
            self.actions.retain(|earlier| !is_a_place || discriminant(earlier) != discriminant(&action));
        } else if self.failure().is_some() {
            return true;
        }
        self.actions.push(action);
        true
    }
}
