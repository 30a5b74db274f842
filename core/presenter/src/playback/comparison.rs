//! The runs of a comparison, as a screen shows them.

use forcelab_session::{Launch, Launcher, Progress, Task};
use forcelab_sim::{Action, Description};
use forcelab_study::structure::Structure;
use forcelab_study::timeline::Reel;
use forcelab_study::{Lap, Race, Scoreboard, of_solver, series};
use forcelab_wording::Problem;

use super::Run;
use super::history::History;

/// The runs move on together, a lap at a time. A lap is made so long that the slowest run steps for about
/// this many seconds.
const LAP_SECONDS: f64 = 0.05;

/// Several solvers that run one lab side by side.
pub struct Comparison {
    pub(crate) race: Race,
    /// Each solver's run, unless it could not start. A run that has stopped keeps its last frame.
    pub runs: Vec<Option<Run>>,
    /// The reference's run, for as long as it can be trusted.
    pub reference: Option<Run>,
    /// The same run after that, which is kept for its trajectories.
    past_reference: Option<Run>,
    /// The solver whose arrows, readouts and free bodies are shown.
    pub focus: usize,
    pub(crate) history: History,
    tests: Tests,
    /// The time that all the runs are at.
    pub(crate) time: f64,
    /// The most simulated time that a lap may take.
    stride: f64,
}

/// The tests of the solvers' structure, which are made when the user asks to see them.
enum Tests {
    NotBegun,
    UnderWay(Task<Box<Structure>>),
    Done(Box<Structure>),
}

impl Comparison {
    pub(super) fn new(
        race: Race,
        labs: Vec<Option<Description>>,
        mut lap: Lap,
        notices: &mut Vec<Problem>,
    ) -> Comparison {
        // The runs share the memory that one alone would have.
        let bound = Reel::BOUND / (labs.len() + 1);
        let start = |(lab, progress): (Option<Description>, &Option<Progress>)| {
            Some(Run::of_reel(lab?, Reel::new(progress.as_ref()?.frame.clone(), bound)))
        };
        let runs: Vec<_> = labs.into_iter().zip(&lap.solvers).map(start).collect();
        let focus = runs.iter().position(Option::is_some).unwrap_or(0);
        let first = runs[focus].as_ref().expect("a race starts only if a solver does");
        notices.extend(first.frame().warnings.clone());
        let mut history = History::new(&first.description, first.frame(), runs.len());
        history.add(&mut lap);
        let reference = start((Some(first.description.clone()), &lap.reference.take()));
        Comparison {
            race,
            runs,
            reference,
            past_reference: None,
            focus,
            history,
            tests: Tests::NotBegun,
            time: lap.time,
            stride: 0.0,
        }
    }

    /// How the solvers stand.
    pub fn board(&self) -> &Scoreboard {
        self.race.board().expect("the race has started")
    }

    /// The results of the tests of structure, once they have been made.
    pub fn structure(&self) -> Option<&Structure> {
        if let Tests::Done(structure) = &self.tests { Some(structure) } else { None }
    }

    /// Does a little of those tests, with a `launcher` and in a lab. Returns whether there is more to do.
    pub(crate) fn test_structure(&mut self, launcher: &Launcher, launch: &Launch) -> bool {
        if let Tests::NotBegun = self.tests {
            let choices: Vec<_> =
                self.board().entrants.iter().map(|entrant| entrant.choice.clone()).collect();
            let (launcher, launch) = (launcher.clone(), launch.clone());
            let tests =
                async move { Box::new(Structure::of(&launcher, &launch, &choices, &mut |_, _| {}).await) };
            self.tests = Tests::UnderWay(Task::new(tests));
        }
        if let Tests::UnderWay(task) = &mut self.tests { task.advance() } else { false }
    }

    /// Takes in the results of those tests, if they have just come, and says so.
    pub(crate) fn take_tests(&mut self) -> bool {
        let Tests::UnderWay(task) = &mut self.tests else { return false };
        task.take().map(|structure| self.tests = Tests::Done(structure)).is_some()
    }

    /// Each run's bodies at each frame that has been kept, as a table.
    pub(crate) fn trajectories(&self) -> Vec<Vec<String>> {
        let (names, horizon) = (self.board().names(), self.board().reference.horizon());
        let solvers = self.runs.iter().map(|run| (run.as_ref(), f64::INFINITY));
        let reference = (self.reference.as_ref().or(self.past_reference.as_ref()), horizon);
        let rows = names.iter().zip(solvers.chain([reference])).flat_map(|(name, (run, end))| {
            let frames =
                run.into_iter().flat_map(|run| run.reel.frames()).filter(move |frame| frame.time <= end);
            frames.flat_map(|frame| series::trajectory_rows(name, frame))
        });
        [series::TRAJECTORIES.map(String::from).into()].into_iter().chain(rows).collect()
    }

    /// Each run's energy at each moment that has been kept, as a table.
    pub(crate) fn energies(&self) -> Vec<Vec<String>> {
        let names = self.board().names();
        let rows = names.iter().enumerate().flat_map(|(run, name)| {
            self.history.moments.iter().filter_map(move |moment| {
                Some(series::energy_row(
                    name,
                    moment.time,
                    moment.totals[run].as_ref()?,
                    moment.energy_errors[run],
                ))
            })
        });
        [series::ENERGIES.map(String::from).into()].into_iter().chain(rows).collect()
    }

    /// The run of the solver in focus.
    pub fn focused(&self) -> Option<&Run> {
        self.runs[self.focus].as_ref()
    }

    /// Picks out a solver, if it has a run to show.
    pub fn focus_on(&mut self, solver: usize) {
        if self.runs.get(solver).is_some_and(Option::is_some) {
            self.focus = solver;
        }
    }

    /// Whether the solver with this index has failed.
    pub fn has_stopped(&self, solver: usize) -> bool {
        self.board().entrants[solver].failure.is_some()
    }

    /// A solver that has not stopped. The solver in focus is preferred.
    pub fn living(&self) -> Option<usize> {
        [self.focus].into_iter().chain(0..self.runs.len()).find(|solver| !self.has_stopped(*solver))
    }

    /// The solvers that have not stopped, each with its index.
    pub(crate) fn running(&self) -> impl Iterator<Item = (usize, &Run)> {
        let runs = self.runs.iter().enumerate().filter(|(solver, _)| !self.has_stopped(*solver));
        runs.filter_map(|(solver, run)| Some((solver, run.as_ref()?)))
    }

    /// Goes on without the reference, which is by far the slowest run.
    pub fn drop_reference(&mut self) {
        self.race.drop_reference();
    }

    /// The shortest step of any solver.
    pub fn dt(&self) -> f64 {
        self.runs.iter().flatten().map(|run| run.description.dt).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn ask_for_checkpoint(&mut self) {
        self.living().into_iter().for_each(|solver| self.race.ask_for_checkpoint(solver));
    }

    /// Begins a lap towards `due`, if there is anything to do. The lap ends on a multiple of the shortest
    /// step.
    pub(super) fn advance(&mut self, actions: &mut Vec<Action>, due: f64) {
        let (start, dt) = (self.board().reference.span[0], self.dt());
        let steps = (due.min(self.time + self.stride.max(dt)) - start) / dt;
        let until = start + (steps + 1e-6).floor() * dt;
        if until > self.time || !actions.is_empty() {
            self.race.advance(std::mem::take(actions), until);
        }
    }

    pub(super) fn take_in(&mut self, mut lap: Lap, notices: &mut Vec<Problem>) {
        self.history.add(&mut lap);
        self.past_reference =
            self.reference.take_if(|_| lap.reference.is_none()).or(self.past_reference.take());
        let names: Vec<_> = self.board().entrants.iter().map(|entrant| entrant.choice.clone()).collect();
        let mut slowest = 0.0_f64;
        let runs = self.runs.iter_mut().chain([&mut self.reference]);
        for (index, (run, progress)) in runs.zip(lap.solvers.into_iter().chain([lap.reference])).enumerate() {
            let Some((run, progress)) = run.as_mut().zip(progress) else { continue };
            let warnings = names
                .get(index)
                .into_iter()
                .flat_map(|name| progress.frame.warnings.iter().map(move |warning| of_solver(name, warning)));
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
