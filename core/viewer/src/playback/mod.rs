//! One run, or several that are compared, kept in step with the wall clock. Nothing here waits
//! for a worker.

mod contest;
mod history;
mod run;
mod starting;

use std::time::Duration;

use forcelab_host::{Ending, Launch, Launcher, Reply, Request, Worker};
use forcelab_sim::{Action, Command, Description, Failure, ParameterView, SolverChoice};
use forcelab_study::News;

pub use self::contest::Contest;
pub use self::history::Moment;
pub use self::run::Run;
use self::starting::Successor;

/// How long a worker may step before it must send a frame.
const BUDGET: Duration = Duration::from_millis(40);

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

/// A single run.
struct Solo {
    /// It stays in view after the worker has died.
    run: Run,
    worker: Option<Worker>,
    /// What it was opened with, which its checkpoints need.
    origin: Launch,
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
}

impl Playback {
    pub fn new(launcher: &Launcher, launch: Launch, contenders: Vec<SolverChoice>) -> Playback {
        let setup = Setup { launch, contenders };
        let mut playback = Playback {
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
        };
        playback.restart();
        playback
    }

    /// The run, or in a comparison the one that the user has picked out.
    pub fn run(&self) -> Option<&Run> {
        self.contest.as_ref().map_or(self.solo.as_ref().map(|solo| &solo.run), Contest::focused)
    }

    fn runs_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        let compared = self.contest.iter_mut().flat_map(|contest| contest.runs.iter_mut().flatten());
        self.solo.iter_mut().map(|solo| &mut solo.run).chain(compared)
    }

    pub fn is_playing(&self) -> bool {
        self.playing && self.stopped.is_none() && self.offer.is_none()
    }

    pub fn toggle_pause(&mut self) {
        self.playing = !self.playing;
        self.due = self.time();
    }

    /// The simulated time, which is zero as soon as a restart is asked for.
    pub fn time(&self) -> f64 {
        match &self.contest {
            _ if self.successor.as_ref().is_some_and(|successor| successor.is_restart) => 0.0,
            Some(contest) => contest.time,
            None => self.run().map_or(0.0, |run| run.frame().time),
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

    /// Pauses, and takes one step.
    pub fn step(&mut self) {
        if self.playing {
            self.toggle_pause();
        }
        self.due = self.due.max(self.time()) + self.dt();
    }

    pub fn new_game(&mut self) {
        let seed = self.setup.launch.options.seed.or(self.run().map(|run| run.description.seed));
        self.setup.launch.options.seed = seed.map(|seed| seed.wrapping_add(1));
        self.restart();
    }

    /// Changes a parameter, now and for later starts.
    pub fn set(&mut self, parameter: ParameterView) {
        let (name, value) = (parameter.name.clone(), parameter.control.text());
        let remember = |Setup { launch, .. }: &mut Setup| {
            launch.options.set.retain(|(known, _)| *known != name);
            launch.options.set.push((name.clone(), value.clone()));
        };
        remember(&mut self.setup);
        if parameter.restarts {
            return self.restart();
        }
        remember(&mut self.accepted);
        let shown = self.runs_mut().flat_map(|run| &mut run.description.parameters);
        shown.filter(|shown| shown.name == name).for_each(|shown| *shown = parameter.clone());
        self.send(Action::Set { name, value });
    }

    /// Swaps the solver while running. After a stop, starts again with it.
    pub fn choose_solver(&mut self, name: String) {
        self.asked_solver = Some(name.clone());
        if self.contest.is_some() {
            self.notices
                .push("In a comparison, the solvers are chosen under Compare in the side panel.".into());
        } else if self.stopped.is_some() {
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

    pub fn send(&mut self, action: Action) {
        if self.stopped.is_none() {
            self.actions.push(action);
        }
    }

    /// Lets `seconds` of wall time pass. Returns whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        if self.successor.is_some() {
            return self.await_start();
        }
        // New panes are slow to draw at first, and catching up would cut a corner off each trail.
        let is_young = self.contest.as_ref().is_some_and(|contest| contest.history.moments.len() < 4);
        let seconds = if is_young { seconds.min(0.03) } else { seconds };
        if let (true, Some(run)) = (self.is_playing(), self.run()) {
            let (rate, time, dt) = (self.speed * run.pace(), self.time(), self.dt());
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
        let is_idle =
            |solo: &&mut Solo| solo.worker.as_ref().is_some_and(|worker| worker.busy_for().is_none());
        let Some(Solo { run, worker: Some(worker), .. }) = self.solo.as_mut().filter(is_idle) else { return };
        let time = run.frame().time;
        if wants_checkpoint {
            worker.send(Request::Checkpoint);
        } else if !self.actions.is_empty() || self.due >= time + (1.0 - 1e-6) * run.description.dt {
            let commands = self.actions.drain(..).map(|action| Command { time, action }).collect();
            worker.send(Request::Advance {
                commands,
                until: self.due,
                ending: Ending::Before,
                budget: BUDGET,
            });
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

    fn listen_to_solo(&mut self, wait: Duration) -> bool {
        let Some(Solo { run, worker: Some(worker), origin }) = &mut self.solo else { return false };
        match worker.answer(wait) {
            Some(Ok(Reply::Advanced(mut progress))) => {
                if progress.frame.solver != run.frame().solver {
                    self.setup.launch.options.solver = Some(progress.frame.solver.clone());
                    self.accepted.launch.options.solver = self.setup.launch.options.solver.clone();
                    self.offer = None;
                }
                self.notices.append(&mut progress.frame.warnings);
                run.advance(*progress);
            }
            Some(Ok(Reply::Checkpoint(checkpoint))) => {
                let origin = origin.clone();
                self.hand_over(origin, checkpoint);
            }
            Some(Err(Failure::Solver { lack, able })) => {
                (self.offer, self.due, self.heirs) = (Some(Offer { lack, able }), 0.0, Vec::new());
                // A request with nothing to do brings the frame at which the run is waiting.
                worker.send(Request::Advance {
                    commands: Vec::new(),
                    until: 0.0,
                    ending: Ending::Before,
                    budget: BUDGET,
                });
            }
            Some(Err(failure)) => self.stop(failure),
            Some(Ok(_)) | None => return false,
        }
        true
    }

    fn stop(&mut self, failure: Failure) {
        self.solo.iter_mut().for_each(|solo| solo.worker = None);
        (self.stopped, self.heirs, self.actions) = (Some(failure.to_string()), Vec::new(), Vec::new());
    }
}
