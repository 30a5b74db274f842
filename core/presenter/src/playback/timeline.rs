//! Looking back at stored frames, and going on from one of them.

use forcelab_session::{Launcher, Task};
use forcelab_sim::Failure;
use forcelab_study::timeline::Recording;
use forcelab_wording::problem;

use super::runs::Runs;
use super::single::{Rewound, Single};
use super::{Playback, Run, Setup, State};

impl Playback {
    /// Plays a recording's frames.
    pub async fn of_recording(launcher: &Launcher, recording: Recording) -> Playback {
        let doubt = recording.other_build(launcher).await.unwrap_or_else(|failure| Some(failure.problem()));
        let Recording { description, journal, reel, .. } = recording;
        let mut playback =
            Playback::idle(launcher, Setup { launch: journal.origin.clone(), compared: Vec::new() });
        (playback.clock.speed, playback.starts) = (description.view.speed, 1);
        let mut single = Single::new(Run::of_reel(description, reel), None, journal);
        single.is_foreign = doubt.is_some();
        (playback.runs, playback.notices) = (Runs::Single(single), Vec::from_iter(doubt));
        playback.seek(f64::NEG_INFINITY);
        playback.clock.is_running = true;
        playback
    }

    /// Records the whole run so far.
    pub fn recording(&self) -> impl Future<Output = Result<Recording, Failure>> + use<> {
        let parts = match &self.runs {
            Runs::Single(single) if !single.is_foreign => {
                Some((single.run.description.clone(), single.journal.clone(), single.run.reel.clone()))
            }
            _ => None,
        };
        let launcher = self.launcher.clone();
        async move {
            let (lab, journal, reel) = parts.ok_or(problem!(cannot_record))?;
            if lab.has_mystery() {
                return Err(problem!(off_for_mystery).into());
            }
            // The step in which an event ended the run was a whole one.
            let until = reel.last().time + if reel.last().is_over { lab.dt } else { 0.0 };
            Recording::new(&launcher, lab, journal, reel, until).await
        }
    }

    /// The first and the last time that can be shown.
    pub fn span(&self) -> [f64; 2] {
        let first = self.run().map_or(0.0, |run| run.reel.frames()[0].time);
        [first, self.latest().max(first)]
    }

    /// Pauses, and shows the frame that is nearest to a time.
    pub fn seek(&mut self, time: f64) {
        let Some(run) = self.run().filter(|_| !self.is_starting()) else { return };
        let time = if time >= self.latest() { time } else { run.reel.nearest(time).time };
        (self.clock.is_running, self.clock.due) = (false, self.latest());
        self.look_at(time);
    }

    /// Pauses, and goes this many stored frames forward or back.
    pub fn step_through_frames(&mut self, count: isize) {
        let Some(run) = self.run() else { return };
        let (frames, index) = (run.reel.frames(), run.reel.index_at(self.time()));
        self.seek(frames[index.saturating_add_signed(count).min(frames.len() - 1)].time);
    }

    fn look_at(&mut self, time: f64) {
        let past = (time < self.latest()).then_some(time);
        self.runs_mut().for_each(|run| run.show(past));
        self.comparison_mut().into_iter().flat_map(|all| &mut all.reference).for_each(|run| run.show(past));
        self.clock.past = past;
    }

    /// Plays on through the stored frames. Returns whether there is anything new to show.
    pub(super) fn play_stored(&mut self, seconds: f64) -> bool {
        let Some((time, run)) = self.clock.past.zip(self.run()).filter(|_| self.clock.is_running) else {
            return std::mem::take(&mut self.clock.is_running);
        };
        let lab = &run.description;
        let has_ended =
            self.runs.is_over() || (lab.view.pause && (self.latest() - lab.duration).abs() <= lab.dt);
        self.look_at(time + seconds * self.clock.speed * lab.pace());
        (self.clock.due, self.clock.is_running) = (self.latest(), self.clock.past.is_some() || !has_ended);
        true
    }

    /// Lets the run go on from the frame that is shown, and forgets what came after it. If the run cannot
    /// go on, this says why and returns false.
    pub(super) fn resume(&mut self) -> bool {
        let refusal = match &self.runs {
            _ if self.is_starting() => return true,
            Runs::Single(single) if single.is_foreign => problem!(foreign_recording),
            Runs::Single(single) => {
                let task = Box::new(single.rewind(&self.launcher, self.time()));
                let before = Box::new(std::mem::replace(&mut self.state, State::Live));
                self.state = State::Rewinding { task, before };
                return true;
            }
            _ => problem!(comparison_cannot_resume),
        };
        self.notices.push(refusal);
        false
    }

    /// Goes on from the frame that is shown, and plays.
    pub fn resume_playing(&mut self) {
        self.clock.is_running |= !self.is_refused() && self.resume();
    }

    /// Returns whether the new worker has arrived or has failed.
    pub(super) fn await_rewinding(
        &mut self,
        mut task: Box<Task<Result<Rewound, Failure>>>,
        before: Box<State>,
    ) -> bool {
        match task.take() {
            Some(Ok(rewound)) => self.go_on_from(rewound),
            Some(Err(failure)) => {
                (self.state, self.actions, self.next_solvers) = (*before, Vec::new(), Vec::new());
                self.notices.push(failure.problem());
            }
            None => {
                self.state = State::Rewinding { task, before };
                return false;
            }
        }
        true
    }

    /// The settings become those of the earlier time, and what was held down then is let go.
    fn go_on_from(&mut self, rewound: Rewound) {
        let Runs::Single(single) = &mut self.runs else { return };
        let solver = single.run.progress.frame.solver.clone();
        let mut lab = single.adopt(rewound);
        let has_other_solver = solver != single.run.progress.frame.solver;
        self.actions.iter().for_each(|action| lab.note(action));
        self.actions.splice(..0, single.releases());
        lab.parameters.retain(|parameter| !single.run.description.parameters.contains(parameter));
        lab.parameters.iter().for_each(|parameter| self.note_setting(parameter));
        if has_other_solver {
            self.note_solver();
        }
        (self.state, self.clock.due, self.runs_begun) = (State::Live, self.runs.time(), self.runs_begun + 1);
        self.look_at(f64::INFINITY);
    }
}
