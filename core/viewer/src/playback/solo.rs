//! A single run, with its worker and all that has been done to it.

use std::time::Duration;

use forcelab_host::{Ending, Reply, Request, Worker};
use forcelab_sim::{Action, Command, Failure};
use forcelab_study::timeline::Journal;

use super::{Offer, Playback, Run};

/// How long a worker may step before it must send a frame. If the window takes longer over one of
/// its own, so may the worker, up to the second of these.
const BUDGETS: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(500)];

pub struct Solo {
    /// It stays in view after the worker has died.
    pub run: Run,
    /// A recording has none.
    pub worker: Option<Worker>,
    pub journal: Journal,
    /// Commands whose effect is not in the frames yet, and so not in the journal.
    pub unanswered: Vec<Command>,
}

impl Solo {
    pub fn new(run: Run, worker: Option<Worker>, journal: Journal) -> Solo {
        Solo { run, worker, journal, unanswered: Vec::new() }
    }

    /// Gives an idle worker the actions, and sends it on to the time that is `due`. The window's
    /// frames take `seconds`.
    pub fn ask(
        &mut self,
        actions: &mut Vec<Action>,
        due: f64,
        speed: f64,
        seconds: f64,
        wants_checkpoint: bool,
    ) {
        let Some(worker) = self.worker.as_mut().filter(|worker| worker.busy_for().is_none()) else { return };
        let (lab, progress) = (&self.run.description, &self.run.progress);
        let time = progress.frame.time;
        let may_step = !progress.frame.is_over && due >= time + (1.0 - 1e-6) * lab.dt;
        if wants_checkpoint || (may_step && self.journal.wants_checkpoint(progress.step_seconds)) {
            worker.send(Request::Checkpoint);
        } else if may_step || !actions.is_empty() {
            self.unanswered = actions.drain(..).map(|action| Command { time, action }).collect();
            let (commands, every) = (self.unanswered.clone(), self.run.reel.stride(lab, speed));
            worker.send(Request::Advance {
                commands,
                until: due,
                ending: Ending::Before,
                budget: Duration::from_secs_f64(seconds).clamp(BUDGETS[0], BUDGETS[1]),
                every,
            });
        }
    }
}

impl Playback {
    pub(super) fn listen_to_solo(&mut self, wait: Duration) -> bool {
        let Some(Solo { run, worker: Some(worker), journal, unanswered }) = &mut self.solo else {
            return false;
        };
        match worker.answer(wait) {
            Some(Ok(Reply::Advanced(mut progress))) => {
                journal.commands.append(unanswered);
                let has_swapped = progress.frame.solver != run.progress.frame.solver;
                self.playing &= !progress.frame.is_over;
                for frame in progress.between.iter_mut().chain([&mut progress.frame]) {
                    self.notices.append(&mut frame.warnings);
                }
                run.advance(*progress);
                if has_swapped {
                    self.note_solver();
                }
            }
            Some(Ok(Reply::Checkpoint(checkpoint))) => {
                journal.save(&checkpoint);
                let origin = journal.origin.clone();
                self.hand_over(origin, checkpoint);
            }
            Some(Err(Failure::Solver { lack, able })) => {
                (self.offer, self.due, self.heirs) = (Some(Offer { lack, able }), 0.0, Vec::new());
                // A request with nothing to do brings the frame at which the run is waiting.
                worker.send(Request::Advance {
                    commands: Vec::new(),
                    until: 0.0,
                    ending: Ending::Before,
                    budget: BUDGETS[0],
                    every: 0,
                });
            }
            Some(Err(failure)) => self.stop(failure),
            Some(Ok(_)) | None => return false,
        }
        true
    }

    /// The run has another solver now, which a reset keeps.
    pub(super) fn note_solver(&mut self) {
        let solver = self.run().map(|run| run.progress.frame.solver.clone());
        (self.setup.launch.options.solver, self.accepted.launch.options.solver) = (solver.clone(), solver);
        self.offer = None;
    }
}
