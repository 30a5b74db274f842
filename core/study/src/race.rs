//! Solvers against the reference, live: each in a worker, all at the same simulated time and with
//! the same commands. Nothing here waits for a worker for longer than it is told to.
//!
//! The runs are checked at fixed simulated times, so how long the laps are changes no score.

use std::time::Duration;

use forcelab_session::{Between, Ending, Launch, Launcher, Progress, Reply, Request, Worker, out_of_turn};
use forcelab_sim::{Action, Checkpoint, Command, Description, Failure, Frame, SolverChoice};
use forcelab_wording::problem;

use crate::comparison::check_has_solver;
use crate::snapshot::Snapshot;
use crate::{Entrant, Reference, Scoreboard};

/// How long a worker may step before it must answer.
const BUDGET: Duration = Duration::from_millis(100);

/// The runs are checked about this often in each second that the lab takes to play at its own speed.
const CHECKS_A_SECOND: f64 = 60.0;

/// A comparison under way.
pub struct Race {
    launcher: Launcher,
    launch: Launch,
    checkpoint: Option<Box<Checkpoint>>,
    choices: Vec<SolverChoice>,
    /// There is a lane for each choice, and then one for each of the reference's two runs.
    lanes: Vec<Lane>,
    /// There is none until every lane has started.
    board: Option<Scoreboard>,
    /// The time that all are at, or are heading for.
    time: f64,
    is_moving: bool,
    /// The time between two checks, and how many there have been since the start.
    spacing: f64,
    checks: u64,
    /// The times of this lap's checks.
    due: Vec<f64>,
}

struct Lane {
    /// The launch that the lane's run was opened with.
    origin: Launch,
    /// There is none once it has stopped.
    worker: Option<Worker>,
    failure: Option<Failure>,
    description: Option<Description>,
    /// The lane's answer in this lap, which is held until the other lanes have theirs.
    progress: Option<Progress>,
    /// Its frames at those of this lap's checks that it has reached.
    samples: Vec<Frame>,
}

/// What a [`Race`] has to tell.
pub enum News {
    /// All the runs have started. Here is each solver's description, unless it could not start.
    Started(Vec<Option<Description>>, Box<Lap>),
    /// All the runs have reached the time that was asked for.
    Arrived(Box<Lap>),
    /// The checkpoint that was asked for, and what to open it with.
    Checkpoint(Launch, Box<Checkpoint>),
    /// The race cannot start, or cannot give a checkpoint.
    Refused(Failure),
}

/// Every run at one instant.
pub struct Lap {
    /// The simulated time, in s.
    pub time: f64,
    /// The frame of each solver that has not stopped.
    pub solvers: Vec<Option<Progress>>,
    /// The reference's better run, while there is one.
    pub reference: Option<Progress>,
    /// The checks that were made on the way.
    pub checks: Vec<Check>,
}

/// The runs at one of the times of checking. Each list has an entry for each solver, and then one for the reference.
pub struct Check {
    /// The simulated time, in s.
    pub time: f64,
    /// The frame of each run that has not ended.
    pub frames: Vec<Option<Frame>>,
    /// Each solver's distance from the reference, in m. The reference has the distance between its two runs.
    pub distances: Vec<Option<f64>>,
    /// The signed error of each solver's energy, in J.
    pub energy_errors: Vec<Option<f64>>,
}

impl Race {
    /// Starts each solver at the lab's beginning, or at a checkpoint of a run of `launch`.
    pub fn new(
        launcher: &Launcher,
        launch: &Launch,
        checkpoint: Option<Box<Checkpoint>>,
        choices: &[SolverChoice],
    ) -> Race {
        let mut race = Race {
            launcher: launcher.clone(),
            launch: launch.with_sections(),
            checkpoint,
            choices: choices.to_vec(),
            lanes: Vec::new(),
            board: None,
            time: 0.0,
            is_moving: true,
            spacing: f64::INFINITY,
            checks: 0,
            due: Vec::new(),
        };
        choices.iter().for_each(|choice| race.add_lane(choice));
        race
    }

    /// How the solvers stand, once they have started.
    pub fn board(&self) -> Option<&Scoreboard> {
        self.board.as_ref()
    }

    /// While any worker is busy, gives a number that changes whenever a worker answers.
    pub fn awaited(&self) -> Option<u64> {
        self.lanes.iter().filter_map(|lane| lane.worker.as_ref()?.awaited()).reduce(u64::wrapping_add)
    }

    fn is_busy(&self) -> bool {
        self.lanes.iter().any(Lane::is_busy)
    }

    /// Whether it can be given something to do.
    pub fn is_idle(&self) -> bool {
        !self.is_moving && !self.is_busy()
    }

    /// Gives every run these actions now, and sends it on to `until`. It must be idle.
    pub fn advance(&mut self, actions: Vec<Action>, until: f64) {
        let commands: Vec<_> =
            actions.into_iter().map(|action| Command { time: self.time, action }).collect();
        (self.time, self.is_moving) = (self.time.max(until), true);
        let start = self.board.as_ref().map_or(0.0, |board| board.reference.span[0]);
        let reached = ((self.time - start) / self.spacing + 1e-9) as u64;
        self.due = (self.checks + 1..=reached).map(|check| start + check as f64 * self.spacing).collect();
        self.checks = reached;
        self.lanes.iter_mut().for_each(|lane| lane.advance(commands.clone(), self.time, &self.due));
    }

    /// Asks one solver for its present moment. The race must be idle.
    pub fn ask_for_checkpoint(&mut self, solver: usize) {
        self.lanes[solver].worker.iter_mut().for_each(|worker| worker.send(Request::Checkpoint));
    }

    /// Goes on without a reference, which is by far the slowest of the runs.
    pub fn drop_reference(&mut self) {
        if let Some(board) = self.board.as_mut().filter(|board| !board.reference.is_over()) {
            board.reference.fail(problem!(reference_switched_off));
            self.lanes.truncate(self.choices.len());
        }
    }

    /// Listens to the workers for at most `wait`.
    pub fn poll(&mut self, wait: Duration) -> Option<News> {
        let count = self.lanes.len();
        let share = wait / self.lanes.iter().filter(|lane| lane.is_busy()).count().max(1) as u32;
        // The first workers may answer while the last are listened to, so all get a second look.
        for (wait, index) in
            [share, Duration::ZERO].into_iter().flat_map(|wait| (0..count).map(move |index| (wait, index)))
        {
            let lane = &mut self.lanes[index];
            if let Some(checkpoint) = lane.listen(self.time, &self.due, wait) {
                return Some(News::Checkpoint(lane.origin.clone(), checkpoint));
            }
        }
        if self.is_busy() {
            return None;
        } else if !self.is_moving {
            // Only a request for a checkpoint can have failed between two laps.
            return self.note_failures().map(News::Refused);
        } else if self.board.is_none() {
            return self.start().unwrap_or_else(|failure| Some(News::Refused(failure)));
        }
        Some(News::Arrived(self.finish_lap()))
    }

    fn add_lane(&mut self, choice: &SolverChoice) {
        let origin = if self.checkpoint.is_some() { self.launch.clone() } else { self.launch.on(choice) };
        let mut started = self.launcher.start();
        let checkpoint = self.checkpoint.as_ref().map(|checkpoint| Box::new(checkpoint.handed_to(choice)));
        if let Ok(worker) = &mut started {
            worker.send(Request::Open(origin.clone(), checkpoint));
        }
        let failure = started.as_ref().err().cloned();
        self.lanes.push(Lane {
            origin,
            worker: started.ok(),
            failure,
            description: None,
            progress: None,
            samples: Vec::new(),
        });
    }

    /// The reference's steps depend on the solvers', so it starts after them.
    fn start(&mut self) -> Result<Option<News>, Failure> {
        let solvers = &self.lanes[..self.choices.len()];
        let failures = || solvers.iter().filter_map(|lane| lane.failure.clone());
        if let Some(wrong) = failures().find(|failure| matches!(failure, Failure::Input(_))) {
            return Err(wrong);
        }
        let started =
            || solvers.iter().filter_map(|lane| lane.description.as_ref().zip(lane.progress.as_ref()));
        let Some((lab, first)) = started().min_by(|(a, _), (b, _)| a.dt.total_cmp(&b.dt)) else {
            return Err(failures().next().map_or_else(out_of_turn, Failure::refusal));
        };
        check_has_solver(lab)?;
        if self.lanes.len() == self.choices.len() {
            Reference::runs(lab, lab.dt).iter().for_each(|choice| self.add_lane(choice));
            return Ok(None);
        }

        let descriptions: Vec<_> = solvers.iter().map(|lane| lane.description.clone()).collect();
        let enter = |(choice, lab): (_, &Option<Description>)| {
            Entrant::new(choice, lab.as_ref().map_or(0.0, |lab| lab.dt))
        };
        let entrants = self.choices.iter().zip(&descriptions).map(enter).collect();
        (self.time, self.checkpoint, self.due) = (first.frame.time, None, vec![first.frame.time]);
        self.spacing = (lab.pace() * lab.view.speed / CHECKS_A_SECOND / lab.dt).round().max(1.0) * lab.dt;
        self.board =
            Some(Scoreboard { reference: Reference::new(&first.frame), entrants, has_tree: lab.has_tree });
        for lane in &mut self.lanes {
            lane.samples.extend(lane.progress.as_ref().map(|first| first.frame.clone()));
        }
        Ok(Some(News::Started(descriptions, self.finish_lap())))
    }

    /// Marks the lanes that have newly stopped, and returns why one of them did.
    fn note_failures(&mut self) -> Option<Failure> {
        let (board, mut last) = (self.board.as_mut()?, None);
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let Some(failure) = lane.failure.take() else { continue };
            match board.entrants.get_mut(index) {
                Some(entrant) => entrant.failure = Some(failure.clone().problem()),
                None => board.reference.fail(failure.clone().problem()),
            }
            last = Some(failure);
        }
        last
    }

    fn finish_lap(&mut self) -> Box<Lap> {
        let mut samples: Vec<_> =
            self.lanes.iter_mut().map(|lane| std::mem::take(&mut lane.samples).into_iter()).collect();
        let check = |time: f64| {
            Some(check(self.board.as_mut()?, time, samples.iter_mut().map(Iterator::next).collect()))
        };
        let checks = self.due.drain(..).filter_map(check).collect();
        self.note_failures();
        self.is_moving = false;
        if self.board.as_ref().is_some_and(|board| board.reference.is_over()) {
            self.lanes.truncate(self.choices.len());
        }
        let mut solvers: Vec<_> = self.lanes.iter_mut().map(|lane| lane.progress.take()).collect();
        let reference = solvers.split_off(self.choices.len()).into_iter().flatten().next();
        for (entrant, progress) in self.board.iter_mut().flat_map(|board| &mut board.entrants).zip(&solvers) {
            progress.iter().for_each(|progress| entrant.charge(progress));
        }
        Box::new(Lap { time: self.time, solvers, reference, checks })
    }
}

/// Scores the lanes' `frames` at one time.
fn check(
    Scoreboard { reference, entrants, .. }: &mut Scoreboard,
    time: f64,
    mut frames: Vec<Option<Frame>>,
) -> Check {
    let mut runs = frames.split_off(entrants.len()).into_iter().flatten();
    let both = runs.next().zip(runs.next()).filter(|_| !reference.is_over());
    let doubt = both.as_ref().and_then(|(best, loose)| reference.check(best, loose));
    let best = both.map(|(best, _)| best).filter(|_| !reference.is_over());
    let truth = best.as_ref().map(Snapshot::of);
    let score =
        |(entrant, frame): (&mut Entrant, &Option<Frame>)| entrant.score(frame.as_ref()?, truth.as_ref());
    let distances = entrants.iter_mut().zip(&frames).map(score).chain([doubt]).collect();
    let of_energy = |frame: &Option<Frame>| {
        reference.energy_error(frame.as_ref()?, truth.as_ref().map(|it| it.energy_change))
    };
    let energy_errors = frames.iter().map(of_energy).chain([None]).collect();
    frames.push(best);
    Check { time, frames, distances, energy_errors }
}

impl Lane {
    fn is_busy(&self) -> bool {
        self.worker.as_ref().is_some_and(Worker::is_busy)
    }

    /// Sends it on to `until`, by way of the `checks` that it has not reached.
    fn advance(&mut self, commands: Vec<Command>, until: f64, checks: &[f64]) {
        if let Some(worker) = &mut self.worker {
            let between = Between::At(checks.iter().skip(self.samples.len()).copied().collect());
            worker.send(Request::Advance {
                commands,
                until,
                ending: Ending::Glimpse,
                budget: BUDGET,
                between,
            });
        }
    }

    /// Takes in its worker's answer, and sends it on if it has not got to `time` yet.
    fn listen(&mut self, time: f64, checks: &[f64], wait: Duration) -> Option<Box<Checkpoint>> {
        match self.worker.as_mut()?.answer(wait)? {
            Ok(Reply::Opened(opened)) => {
                let (description, frame) = *opened;
                (self.description, self.progress) = (Some(description), Some(Progress::at(frame)));
            }
            Ok(Reply::Advanced(mut progress)) => {
                if let Some(earlier) = self.progress.take() {
                    progress.frame.warnings.splice(..0, earlier.frame.warnings);
                    progress.frame.events.splice(..0, earlier.frame.events);
                }
                self.samples.append(&mut progress.between);
                if !progress.arrived {
                    self.advance(Vec::new(), time, checks);
                }
                self.progress = Some(*progress);
            }
            Ok(Reply::Checkpoint(checkpoint)) => return Some(checkpoint),
            Ok(Reply::Listed(_) | Reply::Tables(_) | Reply::Growths(_)) => {}
            Err(failure) => (self.worker, self.progress, self.failure) = (None, None, Some(failure)),
        }
        None
    }
}
