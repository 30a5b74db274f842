//! The ways into and out of [`State::Starting`].

use std::time::Duration;

use forcelab_labfile::lesson::Mystery;
use forcelab_session::{LabSource, Launch, Launcher};
use forcelab_sim::{Action, Checkpoint, Failure, SolverChoice};
use forcelab_wording::Place;

use super::runs::Runs;
use super::successor::{Outcome, Reason, Successor};
use super::{Playback, Setup, State};
use crate::theme;

impl Playback {
    /// Starts a lab.
    pub fn new(launcher: &Launcher, setup: Setup) -> Playback {
        let mut playback = Playback::idle(launcher, setup);
        playback.restart();
        playback
    }

    /// Starts again, paused, with a pupil's values for these `mysteries`, or with the file's own.
    pub(crate) fn start_for(&mut self, pupil: Option<String>, mysteries: &[Mystery]) {
        mysteries.iter().for_each(|mystery| _ = self.wanted.forget(&mystery.name));
        self.wanted.compared.retain(|_| mysteries.is_empty());
        (self.wanted.launch.options.pupil, self.clock.is_running) = (pupil, false);
        self.restart();
    }

    /// Starts again from time zero.
    pub fn restart(&mut self) {
        self.begin_at_zero(Reason::Restart);
    }

    /// Starts again with other solvers. Several solvers make a comparison.
    pub fn start_with(&mut self, solvers: Vec<SolverChoice>) {
        self.wanted.choose(solvers);
        self.restart();
    }

    /// Starts again, paused, with a changed lab file. The file holds the settings and the step.
    pub(crate) fn edit(&mut self, text: String) {
        let Launch { lab, options } = &mut self.wanted.launch;
        (*lab, options.set, options.dt) = (lab.with_text(text), Vec::new(), None);
        self.clock.is_running = false;
        self.restart();
    }

    /// Starts again, paused, with a lab file that the user has typed. It overrules all earlier choices.
    pub(crate) fn retype(&mut self, lab: LabSource) {
        (self.wanted, self.clock.is_running) = (Setup::of(lab), false);
        self.restart();
    }

    /// Starts again with a new build of the plugins, and with other solvers if any are given.
    pub(crate) fn reload(&mut self, launcher: Launcher, lab: LabSource, solvers: Option<Vec<SolverChoice>>) {
        (self.launcher, self.wanted.launch.lab) = (launcher, lab);
        if let Some(solvers) = solvers {
            (self.wanted.launch.options.solver, self.wanted.compared) = (None, solvers);
        }
        self.begin_at_zero(Reason::Reload);
    }

    /// Lets other solvers go on from the present moment, or from the start if the run has stopped.
    pub fn split(&mut self, solvers: Vec<SolverChoice>) {
        if self.failure().is_some() {
            self.start_with(solvers)
        } else if !self.is_looking_back() || self.resume() {
            self.next_solvers = solvers
        }
    }

    /// Goes on with the solver in focus alone, or with another if that one has stopped.
    pub fn end_comparison(&mut self) {
        let Some(comparison) = self.comparison() else { return };
        let solver = comparison.living().unwrap_or(comparison.focus);
        self.split(vec![comparison.board().entrants[solver].choice.clone()]);
    }

    /// Completes a split, if one was waiting for this checkpoint.
    pub(super) fn hand_over(&mut self, mut origin: Launch, checkpoint: Box<Checkpoint>) {
        // A run that comes out of a comparison has its events again.
        (origin.options.ignores_events, origin.options.finds_sections) = (false, false);
        let solvers = std::mem::take(&mut self.next_solvers);
        let checkpoint = match &solvers[..] {
            [] => return,
            [solver] => Box::new(checkpoint.handed_to(solver)),
            _ => checkpoint,
        };
        self.wanted.choose(solvers);
        self.begin(origin, Some(checkpoint), Reason::Split);
    }

    fn begin_at_zero(&mut self, reason: Reason) {
        self.wanted.launch.options.is_on_screen = true;
        self.actions
            .retain(|action| !matches!(action, Action::Pull(_) | Action::Place(_) | Action::Throw { .. }));
        if reason == Reason::Reload {
            self.accepted = self.wanted.clone();
        }
        (self.next_solvers, self.clock.due) = (Vec::new(), 0.0);
        self.begin(self.wanted.launch.clone(), None, reason);
    }

    fn begin(&mut self, launch: Launch, checkpoint: Option<Box<Checkpoint>>, reason: Reason) {
        let setup = Setup { launch, compared: self.wanted.compared.clone() };
        self.silence = (None, 0.0);
        match Successor::new(&self.launcher, setup, checkpoint, reason) {
            Ok(successor) => self.state = State::Starting(successor),
            Err(failure) => self.stop(failure.problem()),
        }
    }

    /// Listens to the successor. Returns whether it has started or been refused.
    pub(super) fn await_start(&mut self, successor: Successor, wait: Duration) -> bool {
        let (reason, mut warnings) = (successor.reason, Vec::new());
        match successor.listen(wait, &mut warnings) {
            Outcome::Pending(successor) => {
                self.state = State::Starting(successor);
                return false;
            }
            // The lab file asks for a comparison, and the user has chosen no solver.
            Outcome::Started(Runs::Single(single))
                if self.wanted.launch.options.solver.is_none()
                    && !single.run.description.compare.is_empty() =>
            {
                self.start_with(single.run.description.compare)
            }
            Outcome::Started(runs) => {
                self.notices.append(&mut warnings);
                self.take_over(runs, reason);
            }
            Outcome::Refused(failure) => self.take_refusal(failure, reason),
        }
        true
    }

    fn take_over(&mut self, runs: Runs, reason: Reason) {
        let records = self.run().map(|run| run.records.clone()).unwrap_or_default();
        (self.state, self.runs, self.clock.past) = (State::Live, runs, None);
        self.runs_mut().for_each(|run| run.records = records.clone());
        if let Some(view) = self.run().map(|run| &run.description.view).filter(|_| self.starts == 0) {
            let waits = view.wait || theme::room().reduced_motion;
            (self.clock.speed, self.clock.is_running) = (view.speed, self.clock.is_running && !waits);
        }
        self.accepted = self.wanted.clone();
        self.starts += u64::from(reason != Reason::Split);
        self.runs_begun += 1;
    }

    fn take_refusal(&mut self, failure: Failure, reason: Reason) {
        let (is_input, problem) = (matches!(failure, Failure::Input(_)), failure.problem());
        match &problem.place {
            // A new build may have dropped a parameter that the user had set, or narrowed its range.
            Some(Place::Setting(name)) if reason == Reason::Reload && self.wanted.forget(name) => {
                self.begin_at_zero(reason)
            }
            _ if self.runs.can_go_on() && (is_input || reason == Reason::Split) => {
                (self.state, self.wanted) = (State::Live, self.accepted.clone());
                self.clock.due = self.time();
                self.notices.push(problem);
            }
            _ => self.stop(problem),
        }
    }
}
