//! A single run, with its worker and all that has been done to it.

use std::collections::BTreeSet;
use std::time::Duration;

use forcelab_session::{
    Between, Ending, Launch, Launcher, Progress, Reply, Request, Task, Worker, out_of_turn,
};
use forcelab_sim::{Action, Checkpoint, Command, Description, Failure};
use forcelab_study::timeline::Journal;
use forcelab_wording::Problem;

use super::Run;
use super::clock::Clock;

/// A worker may step for the first of these times before it must send a frame. If the screen takes longer
/// to draw a frame, the worker may take as long, up to the second time.
const BUDGETS: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(500)];

pub struct Single {
    /// The run stays in view after its worker has died.
    pub run: Run,
    /// A recording has no worker.
    pub worker: Option<Worker>,
    pub journal: Journal,
    /// Whether this is a recording from another build, which no worker can work out again.
    pub is_foreign: bool,
    /// The commands whose effect is not in the frames yet, and so not in the journal.
    unanswered: Vec<Command>,
}

/// What a run's worker has answered.
pub enum Heard {
    Frames { has_other_solver: bool },
    Checkpoint(Launch, Box<Checkpoint>),
    Failure(Failure),
}

/// A new worker that has been taken to an earlier moment of a run.
pub struct Rewound {
    worker: Worker,
    journal: Journal,
    description: Description,
    progress: Progress,
}

impl Single {
    pub fn new(run: Run, worker: Option<Worker>, journal: Journal) -> Box<Single> {
        Box::new(Single { run, worker, journal, is_foreign: false, unanswered: Vec::new() })
    }

    /// Gives an idle worker the actions, and sends it on to the time that is due.
    pub fn ask(&mut self, actions: &mut Vec<Action>, clock: &Clock, wants_checkpoint: bool) {
        let Some(worker) = self.worker.as_mut().filter(|worker| !worker.is_busy()) else { return };
        let (lab, progress) = (&self.run.description, &self.run.progress);
        let time = progress.frame.time;
        let may_step = !progress.frame.is_over && clock.due >= time + (1.0 - 1e-6) * lab.dt;
        if wants_checkpoint || (may_step && self.journal.wants_checkpoint(progress.step_seconds)) {
            worker.send(Request::Checkpoint);
        } else if may_step || !actions.is_empty() {
            self.unanswered = actions.drain(..).map(|action| Command { time, action }).collect();
            worker.send(Request::Advance {
                commands: self.unanswered.clone(),
                until: clock.due,
                ending: Ending::Before,
                budget: Duration::from_secs_f64(clock.frame_seconds).clamp(BUDGETS[0], BUDGETS[1]),
                between: Between::every(self.run.reel.stride(lab, clock.speed)),
            });
        }
    }

    /// Takes in the worker's answer, if it has come. The run's warnings go to `notices`.
    pub fn listen(&mut self, wait: Duration, notices: &mut Vec<Problem>) -> Option<Heard> {
        let worker = self.worker.as_mut()?;
        Some(match worker.answer(wait)? {
            Ok(Reply::Advanced(mut progress)) => {
                self.journal.commands.append(&mut self.unanswered);
                let has_other_solver = progress.frame.solver != self.run.progress.frame.solver;
                for frame in progress.between.iter_mut().chain([&mut progress.frame]) {
                    notices.append(&mut frame.warnings);
                }
                self.run.advance(*progress);
                Heard::Frames { has_other_solver }
            }
            Ok(Reply::Checkpoint(checkpoint)) => {
                self.journal.save(&checkpoint);
                Heard::Checkpoint(self.journal.origin.clone(), checkpoint)
            }
            Ok(_) => Heard::Failure(out_of_turn()),
            Err(failure) => {
                if let Failure::Solver { .. } = failure {
                    // A request with nothing to do brings the frame at which the run is waiting.
                    let (commands, ending) = (Vec::new(), Ending::Before);
                    worker.send(Request::Advance {
                        commands,
                        until: 0.0,
                        ending,
                        budget: BUDGETS[0],
                        between: Between::Nothing,
                    });
                }
                Heard::Failure(failure)
            }
        })
    }

    /// Starts taking a new worker to an earlier time.
    pub fn rewind(&self, launcher: &Launcher, time: f64) -> Task<Result<Rewound, Failure>> {
        let (launcher, mut journal) = (launcher.clone(), self.journal.clone());
        Task::new(async move {
            let mut worker = launcher.start()?;
            let (description, progress) = journal.go_back_to(time, &mut worker).await?;
            Ok(Rewound { worker, journal, description, progress })
        })
    }

    /// Goes on with the new worker, and forgets the later frames. Returns the lab as it was at that time.
    pub fn adopt(
        &mut self,
        Rewound { worker, journal, mut description, mut progress }: Rewound,
    ) -> Description {
        progress.frame.events.clear();
        self.run.reel.cut_after(progress.frame.time);
        self.run.advance(progress);
        journal.commands.iter().for_each(|command| description.note(&command.action));
        (self.worker, self.journal, self.unanswered) = (Some(worker), journal, Vec::new());
        description
    }

    /// The actions that let go of the keys and the button that are down at the end of the journal.
    pub fn releases(&self) -> impl Iterator<Item = Action> + use<> {
        let (mut held, mut is_clicking, mut is_pulling) = (BTreeSet::new(), false, false);
        for Command { action, .. } in &self.journal.commands {
            match action {
                Action::Key { name, down: true } => drop(held.insert(name.clone())),
                Action::Key { name, down: false } => drop(held.remove(name)),
                Action::Click { .. } | Action::Release => is_clicking = *action != Action::Release,
                Action::Pull(grip) => is_pulling = grip.is_some(),
                _ => {}
            }
        }
        held.into_iter()
            .map(|name| Action::Key { name, down: false })
            .chain(is_clicking.then_some(Action::Release))
            .chain(is_pulling.then_some(Action::Pull(None)))
    }
}
