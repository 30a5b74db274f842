//! One run, or several that are compared, kept in step with the wall clock. Nothing here waits
//! for a worker.

mod contest;
mod history;
mod rewinding;
mod run;
mod solo;
mod speedometer;
mod starting;

use std::time::Duration;

use forcelab_host::{Launch, Launcher};
use forcelab_sim::{Action, Description, Failure, ParameterView, SolverChoice, figures};
use forcelab_study::News;

pub use self::contest::Contest;
pub use self::history::Moment;
use self::rewinding::Resumption;
pub use self::run::Run;
use self::solo::Solo;
use self::speedometer::Speedometer;
use self::starting::Successor;

/// An answer that comes this soon is shown in the same frame.
const GRACE: Duration = Duration::from_millis(4);

/// A run that falls more seconds than this behind the wall clock does not try to catch up.
const MOST_LAG: f64 = 0.5;

/// A worker that has been silent this long is said to be stuck.
const SILENCE: Duration = Duration::from_secs(2);

/// The solvers with which a run could go on, when its own cannot.
#[derive(Clone)]
pub struct Offer {
    pub lack: String,
    pub able: Vec<String>,
}

/// A lab, with all that the user has chosen so far.
#[derive(Clone)]
struct Setup {
    launch: Launch,
    /// The solvers to compare, or none for a single run.
    contenders: Vec<SolverChoice>,
}

impl Setup {
    fn remember(&mut self, parameter: &ParameterView) {
        let settings = &mut self.launch.options.set;
        settings.retain(|(known, _)| *known != parameter.name);
        settings.push((parameter.name.clone(), parameter.control.text()));
    }
}

pub struct Playback {
    /// There is at most one of these two.
    solo: Option<Solo>,
    pub contest: Option<Contest>,
    /// Why nothing can go on.
    pub stopped: Option<String>,
    /// The run waits while there is one.
    pub offer: Option<Offer>,
    /// Messages for the user that have not been shown yet.
    pub notices: Vec<String>,
    /// Counts the starts from time zero, so that others can tell when the run is a new one.
    pub starts: u64,
    /// Counts those, and the runs that have taken over in the middle.
    pub runs_begun: u64,
    pub speed: f64,
    playing: bool,
    launcher: Launcher,
    /// What the next start will run.
    setup: Setup,
    /// What the present run would be if it were started again.
    accepted: Setup,
    /// What is being set up to take over. Each run has a new worker, so that a restart ends a
    /// stuck plugin and loads a rebuilt one.
    successor: Option<Successor>,
    /// The solvers that are to take over from the present moment, until a checkpoint has come.
    heirs: Vec<SolverChoice>,
    actions: Vec<Action>,
    /// The solver that was last asked for, which may have been refused.
    asked_solver: Option<String>,
    /// The simulated time that the wall clock calls for.
    due: f64,
    speedometer: Speedometer,
    /// The longest that the window has lately taken over a frame, in s.
    frame_seconds: f64,
    /// The earlier time that is shown, if the timeline has been dragged back.
    past: Option<f64>,
    /// What is taking a new worker to that time.
    resumption: Option<Resumption>,
    /// Why none can, if this is a recording from another build.
    foreign: Option<String>,
}

impl Playback {
    pub fn new(launcher: &Launcher, launch: Launch, contenders: Vec<SolverChoice>) -> Playback {
        let mut playback = Playback::idle(launcher, Setup { launch, contenders });
        playback.restart();
        playback
    }

    fn idle(launcher: &Launcher, setup: Setup) -> Playback {
        Playback {
            solo: None,
            contest: None,
            stopped: None,
            offer: None,
            asked_solver: None,
            notices: Vec::new(),
            starts: 0,
            speed: 1.0,
            playing: true,
            launcher: launcher.clone(),
            accepted: setup.clone(),
            setup,
            successor: None,
            heirs: Vec::new(),
            actions: Vec::new(),
            due: 0.0,
            speedometer: Speedometer::default(),
            frame_seconds: 0.0,
            past: None,
            resumption: None,
            runs_begun: 0,
            foreign: None,
        }
    }

    /// What the present run would be if it were started again, and the solvers that it compares.
    pub fn launch(&self) -> (&Launch, &[SolverChoice]) {
        (&self.accepted.launch, &self.accepted.contenders)
    }

    pub fn launcher(&self) -> &Launcher {
        &self.launcher
    }

    /// The run, or in a comparison the one that the user has picked out.
    pub fn run(&self) -> Option<&Run> {
        self.contest.as_ref().map_or(self.solo.as_ref().map(|solo| &solo.run), Contest::focused)
    }

    /// Every run except a comparison's reference.
    pub fn runs_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        let compared = self.contest.iter_mut().flat_map(|contest| contest.runs.iter_mut().flatten());
        self.solo.iter_mut().map(|solo| &mut solo.run).chain(compared)
    }

    pub fn is_playing(&self) -> bool {
        self.playing && (self.past.is_some() || (self.stopped.is_none() && self.offer.is_none()))
    }

    /// At the end of a recording, or of a run that an event has stopped, playing starts it again.
    pub fn toggle_pause(&mut self) {
        let (playing, is_at_end) = (!self.playing, self.past.is_none() && !self.is_starting());
        self.due = self.latest();
        if playing && is_at_end && self.is_looking_back() {
            self.seek(f64::NEG_INFINITY);
        } else if playing && is_at_end && self.is_over() {
            self.restart();
        }
        self.playing = playing;
    }

    /// Whether an event has ended the run.
    fn is_over(&self) -> bool {
        self.solo.as_ref().is_some_and(|solo| solo.run.progress.frame.is_over)
    }

    /// The simulated time that is shown, which is zero as soon as a restart is asked for.
    pub fn time(&self) -> f64 {
        let shown = self.run().filter(|_| self.past.is_some() && self.successor.is_none());
        shown.map_or(self.latest(), |run| run.frame().time)
    }

    /// The time that the workers have reached.
    fn latest(&self) -> f64 {
        match &self.contest {
            _ if self.successor.as_ref().is_some_and(|successor| successor.is_restart) => 0.0,
            Some(contest) => contest.time,
            None => self.run().map_or(0.0, |run| run.progress.frame.time),
        }
    }

    /// The shortest step of any run.
    fn dt(&self) -> f64 {
        self.contest.as_ref().map_or(self.run().map_or(0.0, |run| run.description.dt), Contest::dt)
    }

    /// Whether a worker has been silent for so long that the user should be told.
    pub fn is_stuck(&self) -> bool {
        let silence = match (&self.successor, &self.contest) {
            (Some(successor), _) => successor.busy_for(),
            (_, Some(contest)) => contest.race.busy_for(),
            _ => self.solo.as_ref().and_then(|solo| solo.worker.as_ref()?.busy_for()),
        };
        silence.is_some_and(|silence| silence > SILENCE)
    }

    /// Says how far the run falls short of its speed, if it does. Its step is never changed for that.
    pub fn slowness(&self) -> Option<String> {
        let is_real = self.speed * self.run()?.description.pace() == 1.0;
        let wanted = if is_real { "real time" } else { "the chosen speed" };
        Some(format!("{}× slower than {wanted}", figures::significant(self.speedometer.slowness?, 2)))
    }

    /// Pauses, and takes one step.
    pub fn step(&mut self) {
        if self.playing {
            self.toggle_pause();
        }
        if self.past.is_some() && self.successor.is_none() {
            self.step_through_frames(1);
        } else {
            self.due = self.due.max(self.latest()) + self.dt();
        }
    }

    pub fn new_game(&mut self) {
        let seed = self.setup.launch.options.seed.or(self.run().map(|run| run.description.seed));
        self.setup.launch.options.seed = seed.map(|seed| seed.wrapping_add(1));
        self.restart();
    }

    /// Changes a parameter, now and for later starts.
    pub fn set(&mut self, parameter: ParameterView) {
        if parameter.restarts {
            self.setup.remember(&parameter);
            self.restart();
        } else if self.send(Action::Set { name: parameter.name.clone(), value: parameter.control.text() }) {
            self.note_setting(&parameter);
        }
    }

    /// A parameter has been changed in the running lab.
    fn note_setting(&mut self, parameter: &ParameterView) {
        self.setup.remember(parameter);
        self.accepted.remember(parameter);
        let shown = self.runs_mut().flat_map(|run| &mut run.description.parameters);
        shown.filter(|shown| shown.name == parameter.name).for_each(|shown| *shown = parameter.clone());
    }

    /// Swaps the solver while running. After a stop, starts again with it.
    pub fn choose_solver(&mut self, name: String) {
        self.asked_solver = Some(name.clone());
        if self.contest.is_some() {
            self.notices
                .push("In a comparison, the solvers are chosen under Compare in the side panel.".into());
        } else if self.stopped.is_some() && self.past.is_none() {
            self.start_with(vec![SolverChoice::named(&name)]);
        } else {
            self.send(Action::Solver(name));
        }
    }

    /// Asks for the solver after the last one asked for, so that one that is refused can be passed.
    pub fn next_solver(&mut self) {
        let Some(run) = self.run() else { return };
        let last = self.asked_solver.as_ref().unwrap_or(&run.frame().solver);
        let names = run.description.solvers.iter().map(|solver| &solver.name);
        let next = names.clone().skip_while(|name| *name != last).skip(1).chain(names).next();
        next.cloned().into_iter().for_each(|name| self.choose_solver(name));
    }

    /// The solver of each run, with its step and options.
    pub fn solvers(&self) -> Vec<SolverChoice> {
        let Some(Solo { run, .. }) = &self.solo else { return self.accepted.contenders.clone() };
        let given = self.accepted.launch.options.solver.as_ref().and_then(|text| text.parse().ok());
        let choice: SolverChoice = given.unwrap_or(SolverChoice::named(&run.frame().solver));
        let Description { dt, lab_dt, .. } = run.description;
        vec![if choice.dt.is_empty() && dt != lab_dt { choice.with_dt(dt) } else { choice }]
    }

    /// Input at an earlier time lets the run go on from there. Returns false if it cannot.
    pub fn send(&mut self, action: Action) -> bool {
        let is_a_place = matches!(action, Action::Pointer { .. } | Action::Camera { .. } | Action::Select(_));
        let is_passive = is_a_place || matches!(action, Action::Release | Action::Key { down: false, .. });
        if is_passive && self.run().is_some_and(|run| run.description.plugins.is_empty()) {
            return true;
        } else if self.is_looking_back() && self.successor.is_none() {
            if !is_passive && !self.resume() {
                return false;
            }
            // Only the latest place matters to a run that is waiting.
            self.actions.retain(|earlier| {
                !is_a_place || std::mem::discriminant(earlier) != std::mem::discriminant(&action)
            });
        } else if self.stopped.is_some() {
            return true;
        }
        self.actions.push(action);
        true
    }

    /// Lets `seconds` of wall time pass. Returns whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        let is_running = self.is_playing() && self.successor.is_none() && !self.is_looking_back();
        match self.run().filter(|_| is_running).map(|run| self.speed * run.description.pace()) {
            Some(rate) => self.speedometer.note(seconds, rate, self.latest(), self.dt()),
            None => self.speedometer = Speedometer::default(),
        }
        if self.successor.is_some() {
            return self.await_start();
        } else if self.resumption.is_some() {
            return self.await_resumption();
        } else if self.is_looking_back() {
            return self.listen(Duration::ZERO) | self.play_stored(seconds);
        }
        // New panes are slow to draw at first, and catching up would cut a corner off each trail.
        let is_young = self.contest.as_ref().is_some_and(|contest| contest.history.moments.len() < 4);
        let seconds = if is_young { seconds.min(0.03) } else { seconds };
        if let (true, Some(run)) = (self.is_playing(), self.run()) {
            let (rate, time, dt) = (self.speed * run.description.pace(), self.time(), self.dt());
            let (end, was_due) =
                (run.description.view.pause.then_some(run.description.duration), self.due.max(time));
            self.due = (was_due + seconds * rate).min(time + MOST_LAG * rate + dt);
            if let Some(end) = end.filter(|end| was_due < end - dt && self.due >= end - dt) {
                (self.due, self.playing) = (end, false);
            }
            self.runs_mut().for_each(|run| run.recent.fade(seconds));
        }
        let heard = self.listen(Duration::ZERO);
        if self.successor.is_some() {
            return true;
        }
        self.frame_seconds = seconds.max(self.frame_seconds * (-seconds).exp());
        self.ask();
        self.listen(GRACE) || heard
    }

    fn ask(&mut self) {
        let wants_checkpoint = !self.heirs.is_empty();
        if let Some(contest) = self.contest.as_mut().filter(|contest| contest.race.is_idle()) {
            return if wants_checkpoint {
                contest.ask_for_checkpoint()
            } else {
                contest.advance(&mut self.actions, self.due)
            };
        }
        if let Some(solo) = &mut self.solo {
            solo.ask(&mut self.actions, self.due, self.speed, self.frame_seconds, wants_checkpoint);
        }
    }

    fn listen(&mut self, wait: Duration) -> bool {
        let Some(contest) = &mut self.contest else { return self.listen_to_solo(wait) };
        match contest.race.poll(wait) {
            Some(News::Arrived(lap)) => contest.take_in(*lap, &mut self.notices),
            Some(News::Checkpoint(origin, checkpoint)) => self.hand_over(origin, checkpoint),
            Some(News::Refused(failure)) => {
                self.heirs.clear();
                self.notices.push(failure.to_string());
            }
            Some(News::Started(..)) | None => return false,
        }
        if self.contest.as_ref().is_some_and(|contest| contest.living().is_none()) {
            self.stop(Failure::Run("every solver has stopped. The scoreboard says why.".into()));
        }
        true
    }

    fn stop(&mut self, failure: Failure) {
        self.solo.iter_mut().for_each(|solo| solo.worker = None);
        (self.stopped, self.heirs, self.actions) = (Some(failure.to_string()), Vec::new(), Vec::new());
    }
}
