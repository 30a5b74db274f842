//! One run in a worker, kept in step with the wall clock. Nothing here waits for the worker.

use std::collections::BTreeMap;
use std::time::Duration;

use forcelab_host::{Launch, Launcher, Progress, Reply, Request, Worker};
use forcelab_sim::{Action, Command, Description, Drawing, Failure, Frame, ParameterView};

use crate::recent::Recent;

/// How long a worker may step before it must send a frame.
const BUDGET: Duration = Duration::from_millis(40);

/// An answer that comes this soon is shown in the same frame.
const GRACE: Duration = Duration::from_millis(4);

/// A run that falls more seconds than this behind the wall clock does not try to catch up.
const MOST_LAG: f64 = 0.5;

/// A worker that has been silent this long is said to be stuck.
const SILENCE: Duration = Duration::from_secs(2);

/// A run that has started.
pub struct Run {
    pub description: Description,
    pub progress: Progress,
    pub recent: Recent,
    /// The least time under each title, from this run and those before it.
    pub records: BTreeMap<String, f64>,
}

impl Run {
    pub fn new(description: Description, frame: Frame) -> Run {
        let mut recent = Recent::default();
        recent.add(&frame);
        Run {
            description,
            progress: Progress { frame, arrived: true, step_seconds: 0.0 },
            recent,
            records: BTreeMap::new(),
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.progress.frame
    }

    pub fn advance(&mut self, progress: Progress) {
        self.recent.add(&progress.frame);
        for drawing in &progress.frame.drawings {
            if let Drawing::Record { title, seconds } = drawing {
                let best = self.records.entry(title.clone()).or_insert(*seconds);
                *best = best.min(*seconds);
            }
        }
        self.progress = progress;
    }

    /// The simulated time that passes in a second at normal speed: a second, unless the step
    /// shows that the lab is about atoms or planets.
    pub fn pace(&self) -> f64 {
        let dt = self.description.dt;
        if (1e-5..=0.25).contains(&dt) { 1.0 } else { 240.0 * dt }
    }
}

/// The solvers with which a run could go on, when its own cannot.
#[derive(Clone)]
pub struct Offer {
    pub lack: String,
    pub able: Vec<String>,
}

pub struct Playback {
    /// The latest state. It stays in view after the worker has died.
    pub run: Option<Run>,
    /// Why the run cannot go on.
    pub stopped: Option<String>,
    /// The run waits while there is one.
    pub offer: Option<Offer>,
    /// Messages for the user that have not been shown yet.
    pub notices: Vec<String>,
    /// Counts the starts, so that others can tell when the run is a new one.
    pub starts: u64,
    pub speed: f64,
    playing: bool,
    launcher: Launcher,
    /// What the next start will run: the lab, with all that the user has chosen so far.
    launch: Launch,
    /// What the present run would be if it were started again.
    accepted: Launch,
    worker: Option<Worker>,
    /// The worker that is setting up the next run. Each run has a new one, so that a restart ends
    /// a stuck plugin and loads a rebuilt one.
    successor: Option<Worker>,
    actions: Vec<Action>,
    /// The solver that was last asked for, which may have been refused.
    asked_solver: Option<String>,
    /// The simulated time that the wall clock calls for.
    due: f64,
}

impl Playback {
    pub fn new(launcher: &Launcher, launch: Launch) -> Playback {
        let mut playback = Playback {
            run: None,
            stopped: None,
            offer: None,
            asked_solver: None,
            notices: Vec::new(),
            starts: 0,
            speed: 1.0,
            playing: true,
            launcher: launcher.clone(),
            accepted: launch.clone(),
            launch,
            worker: None,
            successor: None,
            actions: Vec::new(),
            due: 0.0,
        };
        playback.restart();
        playback
    }

    pub fn is_playing(&self) -> bool {
        self.playing && self.stopped.is_none() && self.offer.is_none()
    }

    pub fn toggle_pause(&mut self) {
        self.playing = !self.playing;
        self.due = self.time();
    }

    /// The simulated time, which is zero as soon as a restart is asked for.
    fn time(&self) -> f64 {
        self.run.as_ref().filter(|_| self.successor.is_none()).map_or(0.0, |run| run.frame().time)
    }

    /// Whether the worker has been silent for so long that the user should be told.
    pub fn is_stuck(&self) -> bool {
        self.successor
            .as_ref()
            .or(self.worker.as_ref())
            .and_then(Worker::busy_for)
            .is_some_and(|silence| silence > SILENCE)
    }

    /// Pauses, and takes one step.
    pub fn step(&mut self) {
        if self.playing {
            self.toggle_pause();
        }
        if let Some(run) = &self.run {
            self.due = self.due.max(self.time()) + run.description.dt;
        }
    }

    /// Starts again from time zero.
    pub fn restart(&mut self) {
        (self.stopped, self.offer, self.due) = (None, None, 0.0);
        match self.launcher.start() {
            Ok(worker) => self.successor.insert(worker).send(Request::Open(self.launch.clone(), None)),
            Err(failure) => self.stop(failure),
        }
    }

    pub fn new_game(&mut self) {
        let seed = self.launch.options.seed.or(self.run.as_ref().map(|run| run.description.seed));
        self.launch.options.seed = seed.map(|seed| seed.wrapping_add(1));
        self.restart();
    }

    /// Changes a parameter, now and for later starts.
    pub fn set(&mut self, parameter: ParameterView) {
        let (name, value) = (parameter.name.clone(), parameter.control.text());
        let remember = |launch: &mut Launch| {
            launch.options.set.retain(|(known, _)| *known != name);
            launch.options.set.push((name.clone(), value.clone()));
        };
        remember(&mut self.launch);
        if parameter.restarts {
            return self.restart();
        }
        remember(&mut self.accepted);
        let mut shown = self.run.iter_mut().flat_map(|run| &mut run.description.parameters);
        if let Some(shown) = shown.find(|shown| shown.name == name) {
            *shown = parameter;
        }
        self.send(Action::Set { name, value });
    }

    /// Swaps the solver while running. After a stop, starts again with it.
    pub fn choose_solver(&mut self, name: String) {
        self.asked_solver = Some(name.clone());
        if self.stopped.is_some() {
            self.launch.options.solver = Some(name);
            self.restart();
        } else {
            self.send(Action::Solver(name));
        }
    }

    /// Asks for the solver after the last one asked for, so that one that is refused can be passed.
    pub fn next_solver(&mut self) {
        let Some(run) = &self.run else { return };
        let last = self.asked_solver.as_ref().unwrap_or(&run.frame().solver);
        let names = run.description.solvers.iter().map(|solver| &solver.name);
        let next = names.clone().skip_while(|name| *name != last).skip(1).chain(names).next();
        next.cloned().into_iter().for_each(|name| self.choose_solver(name));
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
        if let (true, Some(run)) = (self.is_playing(), &mut self.run) {
            let (rate, Description { dt, duration, view, .. }) = (self.speed * run.pace(), &run.description);
            let was_due = self.due.max(run.frame().time);
            self.due = (was_due + seconds * rate).min(run.frame().time + MOST_LAG * rate + dt);
            if view.pause && was_due < duration - dt && self.due >= duration - dt {
                (self.due, self.playing) = (*duration, false);
            }
            run.recent.fade(seconds);
        }
        let heard = self.listen(Duration::ZERO);
        self.ask();
        self.listen(GRACE) || heard
    }

    fn await_start(&mut self) -> bool {
        let Some(answer) = self.successor.as_mut().and_then(|worker| worker.answer(GRACE)) else {
            return false;
        };
        let successor = self.successor.take();
        match answer {
            Ok(Reply::Opened(opened)) => {
                let (description, mut frame) = *opened;
                self.notices.append(&mut frame.warnings);
                let records = self.run.take().map(|run| run.records).unwrap_or_default();
                (self.run, self.worker, self.accepted) =
                    (Some(Run { records, ..Run::new(description, frame) }), successor, self.launch.clone());
                self.starts += 1;
            }
            // The lab refused its new settings, so the old run goes on.
            Err(Failure::Input(refusal)) if self.worker.is_some() => {
                (self.launch, self.due) = (self.accepted.clone(), self.time());
                self.notices.push(refusal);
            }
            Err(failure) => self.stop(failure),
            Ok(_) => {}
        }
        true
    }

    fn ask(&mut self) {
        let Some((worker, run)) =
            self.worker.as_mut().filter(|worker| worker.busy_for().is_none()).zip(self.run.as_ref())
        else {
            return;
        };
        let time = run.frame().time;
        if !self.actions.is_empty() || self.due >= time + (1.0 - 1e-6) * run.description.dt {
            let commands = self.actions.drain(..).map(|action| Command { time, action }).collect();
            worker.send(Request::Advance { commands, until: self.due, exactly: false, budget: BUDGET });
        }
    }

    fn listen(&mut self, wait: Duration) -> bool {
        let Some(answer) = self.worker.as_mut().and_then(|worker| worker.answer(wait)) else { return false };
        match (answer, &mut self.run) {
            (Ok(Reply::Advanced(mut progress)), Some(run)) => {
                if progress.frame.solver != run.frame().solver {
                    self.launch.options.solver = Some(progress.frame.solver.clone());
                    self.accepted.options.solver = self.launch.options.solver.clone();
                    self.offer = None;
                }
                self.notices.append(&mut progress.frame.warnings);
                run.advance(*progress);
            }
            (Err(Failure::Solver { lack, able }), _) => {
                (self.offer, self.due) = (Some(Offer { lack, able }), 0.0);
                // A request with nothing to do brings the frame at which the run is waiting.
                let request =
                    Request::Advance { commands: Vec::new(), until: 0.0, exactly: false, budget: BUDGET };
                self.worker.iter_mut().for_each(|worker| worker.send(request.clone()));
            }
            (Err(failure), _) => self.stop(failure),
            (Ok(_), _) => {}
        }
        true
    }

    fn stop(&mut self, failure: Failure) {
        (self.stopped, self.worker) = (Some(failure.to_string()), None);
        self.actions.clear();
    }
}
