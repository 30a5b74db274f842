//! What happens to a playback as time passes and its workers answer.

use std::time::Duration;

use forcelab_sim::Failure;
use forcelab_study::News;
use forcelab_wording::{Problem, problem};

use super::runs::Runs;
use super::single::Heard;
use super::speedometer::Speedometer;
use super::{Offer, Playback, State};

/// An answer that comes this soon is shown in the same frame.
const GRACE: Duration = Duration::from_millis(4);

impl Playback {
    /// Lets `seconds` of wall time pass. Returns whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        let is_timed = self.is_playing() && !self.is_starting() && !self.is_looking_back();
        match self.run().filter(|_| is_timed).map(|run| self.clock.speed * run.description.pace()) {
            Some(rate) => self.speedometer.note(seconds, rate, self.latest(), self.runs.dt()),
            None => self.speedometer = Speedometer::default(),
        }
        let has_news = match std::mem::replace(&mut self.state, State::Live) {
            State::Starting(successor) => self.await_start(successor, GRACE),
            State::Rewinding { task, before } => self.await_rewinding(task, before),
            other => {
                self.state = other;
                match self.is_looking_back() {
                    true => self.listen(Duration::ZERO) | self.play_stored(seconds),
                    false => self.play_live(seconds),
                }
            }
        };
        self.time_the_silence(seconds);
        has_news
    }

    /// Does a little of the work of going back in time. Returns whether there is more to do.
    pub fn work(&mut self) -> bool {
        if let State::Rewinding { task, .. } = &mut self.state { task.advance() } else { false }
    }

    fn play_live(&mut self, seconds: f64) -> bool {
        // New panes are slow to draw at first, and catching up would cut a corner off each trail.
        let is_young = self.comparison().is_some_and(|comparison| comparison.history.moments.len() < 4);
        let seconds = if is_young { seconds.min(0.03) } else { seconds };
        if self.is_playing() {
            let (time, dt) = (self.runs.time(), self.runs.dt());
            let mut runs = self.runs.all_mut();
            runs.iter().take(1).for_each(|run| self.clock.run(seconds, &run.description, time, dt));
            runs.iter_mut().for_each(|run| run.recent.fade(seconds));
        }
        let has_heard = self.listen(Duration::ZERO);
        if self.is_starting() {
            return true;
        }
        self.clock.frame_seconds = seconds.max(self.clock.frame_seconds * (-seconds).exp());
        self.ask();
        self.listen(GRACE) || has_heard
    }

    fn ask(&mut self) {
        let wants_checkpoint = !self.next_solvers.is_empty();
        match &mut self.runs {
            Runs::Single(single) => single.ask(&mut self.actions, &self.clock, wants_checkpoint),
            Runs::Compared(comparison) if comparison.race.is_idle() => match wants_checkpoint {
                true => comparison.ask_for_checkpoint(),
                false => comparison.advance(&mut self.actions, self.clock.due),
            },
            _ => {}
        }
    }

    /// Returns whether the workers had anything to say.
    fn listen(&mut self, wait: Duration) -> bool {
        match &mut self.runs {
            Runs::None => return false,
            Runs::Single(single) => {
                let Some(heard) = single.listen(wait, &mut self.notices) else { return false };
                self.take_in(heard);
            }
            Runs::Compared(comparison) => {
                match comparison.race.poll(wait) {
                    Some(News::Arrived(lap)) => comparison.take_in(*lap, &mut self.notices),
                    Some(News::Checkpoint(origin, checkpoint)) => self.hand_over(origin, checkpoint),
                    Some(News::Refused(failure)) => {
                        self.next_solvers.clear();
                        self.notices.push(failure.problem());
                    }
                    Some(News::Started(..)) | None => return false,
                }
                if !self.runs.can_go_on() {
                    self.stop(problem!(every_solver_stopped));
                }
            }
        }
        true
    }

    fn take_in(&mut self, heard: Heard) {
        match heard {
            Heard::Frames { has_other_solver } => {
                self.clock.is_running &= !self.runs.is_over();
                if has_other_solver {
                    self.note_solver();
                }
            }
            Heard::Checkpoint(origin, checkpoint) => self.hand_over(origin, checkpoint),
            Heard::Failure(Failure::Solver { lack, able }) => {
                let solvers = self.run().into_iter().flat_map(|run| &run.description.solvers);
                let able = solvers.filter(|solver| able.contains(&solver.name)).cloned().collect();
                (self.state, self.clock.due) = (State::Waiting(Offer { lack, able }), 0.0);
                self.next_solvers.clear();
            }
            Heard::Failure(failure) => self.stop(failure.problem()),
        }
    }

    /// The run has another solver now, which a reset keeps.
    pub(super) fn note_solver(&mut self) {
        let solver = self.run().map(|run| run.progress.frame.solver.clone());
        (self.wanted.launch.options.solver, self.accepted.launch.options.solver) = (solver.clone(), solver);
        self.state = State::Live;
    }

    pub(super) fn stop(&mut self, problem: Problem) {
        if let Runs::Single(single) = &mut self.runs {
            single.worker = None;
        }
        (self.state, self.next_solvers, self.actions) = (State::Stopped(problem), Vec::new(), Vec::new());
    }

    /// Time counts only if the same answer was already awaited at the last tick. A slow frame of the screen
    /// is then never taken for a silent worker.
    fn time_the_silence(&mut self, seconds: f64) {
        let awaited = match &self.state {
            State::Starting(successor) => successor.awaited(),
            State::Rewinding { .. } => None,
            _ => self.runs.awaited(),
        };
        let goes_on = awaited.is_some() && awaited == self.silence.0;
        self.silence = (awaited, if goes_on { self.silence.1 + seconds } else { 0.0 });
    }
}
