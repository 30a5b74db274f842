//! The runs of a comparison, as the window shows them.

use forcelab_sim::{Action, Description};
use forcelab_study::timeline::Reel;
use forcelab_study::{Lap, Race, Scoreboard};

use super::Run;
use super::history::History;

/// A lap is made about so long that its slowest run steps for this many seconds.
const LAP_SECONDS: f64 = 0.05;

pub struct Contest {
    pub race: Race,
    /// One for each solver, unless it could not start. One that has stopped keeps its last frame.
    pub runs: Vec<Option<Run>>,
    /// While there is one.
    pub reference: Option<Run>,
    /// The solver whose arrows, readouts and free bodies are shown.
    pub focus: usize,
    pub history: History,
    /// The time that all the runs are at.
    pub time: f64,
    /// The most simulated time that a lap may take.
    stride: f64,
}

impl Contest {
    pub fn new(
        race: Race,
        labs: Vec<Option<Description>>,
        mut lap: Lap,
        notices: &mut Vec<String>,
    ) -> Contest {
        // The runs share the memory that one alone would have.
        let bound = Reel::BOUND / (labs.len() + 1);
        let start = |(lab, progress): (Option<Description>, &Option<forcelab_host::Progress>)| {
            Some(Run::of_reel(lab?, Reel::new(progress.as_ref()?.frame.clone(), bound)))
        };
        let runs: Vec<_> = labs.into_iter().zip(&lap.solvers).map(start).collect();
        let focus = runs.iter().position(Option::is_some).unwrap_or(0);
        let first = runs[focus].as_ref();
        notices.extend(first.into_iter().flat_map(|run| run.frame().warnings.clone()));
        let mut history = History::default();
        history.add(&lap);
        let reference = start((first.map(|run| run.description.clone()), &lap.reference.take()));
        Contest { race, runs, reference, focus, history, time: lap.time, stride: 0.0 }
    }

    pub fn board(&self) -> &Scoreboard {
        self.race.board().expect("the race has started")
    }

    pub fn focused(&self) -> Option<&Run> {
        self.runs[self.focus].as_ref()
    }

    /// Picks out a solver, if it has a run to show.
    pub fn focus_on(&mut self, solver: usize) {
        if self.runs.get(solver).is_some_and(Option::is_some) {
            self.focus = solver;
        }
    }

    pub fn has_stopped(&self, solver: usize) -> bool {
        self.board().entrants[solver].failure.is_some()
    }

    /// A solver that has not stopped: the one in focus, if it can be.
    pub fn living(&self) -> Option<usize> {
        [self.focus].into_iter().chain(0..self.runs.len()).find(|solver| !self.has_stopped(*solver))
    }

    /// The shortest step.
    pub fn dt(&self) -> f64 {
        self.runs.iter().flatten().map(|run| run.description.dt).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn ask_for_checkpoint(&mut self) {
        self.living().into_iter().for_each(|solver| self.race.ask_for_checkpoint(solver));
    }

    /// Begins a lap towards `due`, if there is anything to do. It ends on a whole shortest step.
    pub(super) fn advance(&mut self, actions: &mut Vec<Action>, due: f64) {
        let (start, dt) = (self.board().reference.span[0], self.dt());
        let steps = (due.min(self.time + self.stride.max(dt)) - start) / dt;
        let until = start + (steps + 1e-6).floor() * dt;
        if until > self.time || !actions.is_empty() {
            self.race.advance(std::mem::take(actions), until);
        }
    }

    pub(super) fn take_in(&mut self, lap: Lap, notices: &mut Vec<String>) {
        self.history.add(&lap);
        self.reference.take_if(|_| lap.reference.is_none());
        let names: Vec<_> = self.board().entrants.iter().map(|entrant| entrant.choice.to_string()).collect();
        let mut slowest = 0.0_f64;
        let runs = self.runs.iter_mut().chain([&mut self.reference]);
        for (index, (run, progress)) in runs.zip(lap.solvers.into_iter().chain([lap.reference])).enumerate() {
            let Some((run, progress)) = run.as_mut().zip(progress) else { continue };
            let warnings = names.get(index).into_iter().flat_map(|name| {
                progress.frame.warnings.iter().map(move |warning| format!("{name}: {warning}"))
            });
            notices.extend(warnings);
            slowest = slowest.max(progress.step_seconds - run.progress.step_seconds);
            run.advance(progress);
        }
        if lap.time > self.time {
            self.stride = (lap.time - self.time) * (LAP_SECONDS / slowest).min(16.0);
        }
        self.time = lap.time;
        self.focus = self.living().unwrap_or(self.focus);
    }
}
