//! One run, or several that are compared, kept in step with the wall clock.
//!
//! A playback is a state machine, whose states and transitions are listed in `state`. This file answers
//! questions about it. The others change it: `commands` for the user's controls, `starting` for new runs,
//! `timeline` for going back, and `ticking` for the passing of time and the workers' answers.

mod clock;
mod commands;
mod comparison;
mod history;
mod observer;
mod recent;
mod run;
mod runs;
mod setup;
mod single;
mod speedometer;
mod starting;
mod state;
mod successor;
mod ticking;
mod timeline;

use forcelab_grading::lesson::Worksheet;
use forcelab_session::Launcher;
use forcelab_sim::figures::{fixed, significant};
use forcelab_sim::{Action, Description, SolverChoice};
use forcelab_wording::{Problem, text, with_decimal_mark};

use self::clock::Clock;
pub use self::comparison::Comparison;
pub(crate) use self::history::Moment;
pub use self::observer::Observer;
pub use self::run::Run;
pub(crate) use self::run::{Happening, moving_first};
use self::runs::Runs;
pub use self::setup::{MOST_SOLVERS, Setup};
use self::speedometer::Speedometer;
pub use self::state::{Offer, State};
use self::successor::Reason;

/// The speeds that a screen offers for every lab.
const SPEEDS: [f64; 8] = [0.02, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0];

/// A worker that has been silent for this many seconds is said to be stuck.
const LONGEST_SILENCE: f64 = 2.0;

/// A lab that is being played.
pub struct Playback {
    state: State,
    runs: Runs,
    clock: Clock,
    launcher: Launcher,
    /// What the next start will run.
    wanted: Setup,
    /// What the present run would be if it were started again.
    accepted: Setup,
    /// The actions that wait for the workers to be idle.
    actions: Vec<Action>,
    /// The solvers that will take over from the present moment, once a checkpoint has come.
    next_solvers: Vec<SolverChoice>,
    /// The solver that was last asked for, which may have been refused.
    asked_solver: Option<String>,
    speedometer: Speedometer,
    /// The answer that is awaited, and the seconds for which it has been.
    silence: (Option<u64>, f64),
    /// The warnings and refusals that have not been shown yet.
    pub(crate) notices: Vec<Problem>,
    /// Why no time may pass yet, if none may.
    pub(crate) hold: Option<Problem>,
    /// The work in the hand-in that this was opened from, until the screen takes it.
    pub(crate) brought: Option<Worksheet>,
    /// Counts the starts from time zero, so that others can tell when the run is a new one.
    pub(crate) starts: u64,
    /// Counts those starts, and also the runs that have taken over in the middle.
    pub(crate) runs_begun: u64,
}

impl Playback {
    fn idle(launcher: &Launcher, setup: Setup) -> Playback {
        Playback {
            state: State::Recorded,
            runs: Runs::None,
            clock: Clock::START,
            launcher: launcher.clone(),
            wanted: setup.clone(),
            accepted: setup,
            actions: Vec::new(),
            next_solvers: Vec::new(),
            asked_solver: None,
            speedometer: Speedometer::default(),
            silence: (None, 0.0),
            notices: Vec::new(),
            hold: None,
            brought: None,
            starts: 0,
            runs_begun: 0,
        }
    }

    /// What the workers are doing.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What the present run would be if it were started again.
    pub fn setup(&self) -> &Setup {
        &self.accepted
    }

    /// What starts its workers.
    pub fn launcher(&self) -> &Launcher {
        &self.launcher
    }

    /// The run, or in a comparison the run that the user has picked out.
    pub fn run(&self) -> Option<&Run> {
        match &self.runs {
            Runs::None => None,
            Runs::Single(single) => Some(&single.run),
            Runs::Compared(comparison) => comparison.focused(),
        }
    }

    pub(crate) fn runs_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.runs.all_mut().into_iter()
    }

    /// What has happened in the run that is shown, since this was last called.
    pub(crate) fn take_happenings(&mut self) -> Vec<Happening> {
        let shown = self.run().map(std::ptr::from_ref);
        let all = self
            .runs_mut()
            .map(|run| (shown == Some(std::ptr::from_ref(run)), std::mem::take(&mut run.happenings)));
        all.filter(|(is_shown, _)| *is_shown).flat_map(|(_, happenings)| happenings).collect()
    }

    /// The comparison, if solvers are being compared.
    pub fn comparison(&self) -> Option<&Comparison> {
        if let Runs::Compared(comparison) = &self.runs { Some(comparison) } else { None }
    }

    /// The comparison, to be changed.
    pub fn comparison_mut(&mut self) -> Option<&mut Comparison> {
        if let Runs::Compared(comparison) = &mut self.runs { Some(comparison) } else { None }
    }

    /// Does a little of a comparison's tests of structure. Returns whether there is more to do.
    pub(crate) fn test_structure(&mut self) -> bool {
        let Runs::Compared(comparison) = &mut self.runs else { return false };
        comparison.test_structure(&self.launcher, &self.accepted.launch)
    }

    /// Whether the time that is shown moves on.
    pub fn is_playing(&self) -> bool {
        self.clock.is_running && (self.clock.past.is_some() || !self.is_held_up())
    }

    /// Whether the run has stopped, or is waiting for another solver.
    pub fn is_held_up(&self) -> bool {
        matches!(self.state, State::Stopped(_) | State::Waiting(_))
    }

    /// Whether a run is being set up, or is being taken back to an earlier time.
    pub fn is_starting(&self) -> bool {
        matches!(self.state, State::Starting(_) | State::Rewinding { .. })
    }

    /// Whether a worker has been asked for more, and has not answered yet.
    pub(crate) fn is_awaiting_answer(&self) -> bool {
        self.runs.awaited().is_some()
    }

    /// Whether a stored frame is shown, and not the moment that a worker is at.
    pub fn is_looking_back(&self) -> bool {
        self.clock.past.is_some() || matches!(self.state, State::Recorded | State::Rewinding { .. })
    }

    /// Why the run has stopped, unless the user is looking back at the frames before that.
    pub fn failure(&self) -> Option<&Problem> {
        match &self.state {
            State::Stopped(problem) if !self.is_looking_back() => Some(problem),
            _ => None,
        }
    }

    /// Whether a worker has been silent for so long that the user should be told. In the page's Python a run may
    /// only be waiting for its turn, and one that hangs is soon stopped.
    pub fn is_stuck(&self) -> bool {
        self.silence.1 > LONGEST_SILENCE && self.launcher.script.is_none()
    }

    /// The simulated time that is shown. It is zero as soon as a restart is asked for.
    pub fn time(&self) -> f64 {
        let is_stored = self.clock.past.is_some() && !matches!(self.state, State::Starting(_));
        self.run().filter(|_| is_stored).map_or(self.latest(), |run| run.frame().time)
    }

    /// That time in words.
    pub fn time_text(&self) -> String {
        let is_real = self.run().is_some_and(|run| run.description.pace() == 1.0);
        text!(time_is, time = if is_real { fixed(self.time(), 3) } else { significant(self.time(), 4) })
    }

    /// The simulated time that the workers have reached.
    fn latest(&self) -> f64 {
        match &self.state {
            State::Starting(successor) if successor.reason != Reason::Split => 0.0,
            _ => self.runs.time(),
        }
    }

    /// The user's factor on the lab's own pace.
    pub fn speed(&self) -> f64 {
        self.clock.speed
    }

    /// The speeds to choose from: the usual ones, and the lab's own.
    pub fn speeds(&self) -> impl Iterator<Item = f64> + use<> {
        let own = self.run().map(|run| run.description.view.speed);
        SPEEDS.into_iter().chain(own.filter(|speed| !SPEEDS.contains(speed)))
    }

    /// What the menu calls a speed.
    pub fn speed_title(speed: f64) -> String {
        with_decimal_mark(&format!("{speed}×"))
    }

    /// Says how far the run falls short of its speed, if it does. Its step is never changed for that.
    pub(crate) fn slowness(&self) -> Option<String> {
        let factor = significant(self.speedometer.slowness?, 2);
        Some(match self.clock.speed * self.run()?.description.pace() == 1.0 {
            true => text!(slower_than_real_time, factor),
            false => text!(slower_than_chosen, factor),
        })
    }

    /// The solver of each run, with its step and options.
    pub fn solvers(&self) -> Vec<SolverChoice> {
        let Runs::Single(single) = &self.runs else { return self.accepted.compared.clone() };
        let given = self.accepted.launch.options.solver.as_ref().and_then(|text| text.parse().ok());
        let choice: SolverChoice = given.unwrap_or(SolverChoice::named(&single.run.frame().solver));
        let Description { dt, lab_dt, .. } = single.run.description;
        vec![if choice.dt.is_empty() && dt != lab_dt { choice.with_dt(dt) } else { choice }]
    }
}
