//! The timeline: looking back at stored frames, and going on from one of them.

use std::collections::BTreeSet;

use forcelab_host::{Launcher, Progress, Worker};
use forcelab_sim::{Action, Description, Failure};
use forcelab_study::timeline::{Journal, Recording};

use super::{Playback, Run, Setup, Solo};
use crate::errand::Errand;

/// A new worker on its way to an earlier time. The old run is kept until it is there.
pub type Resumption = Errand<Result<(Worker, Journal, Description, Progress), Failure>>;

impl Playback {
    /// Plays a recording's frames.
    pub fn of_recording(launcher: &Launcher, recording: Recording) -> Playback {
        let foreign = recording.other_build(launcher).unwrap_or_else(|failure| Some(failure.to_string()));
        let Recording { description, journal, reel, .. } = recording;
        let mut playback =
            Playback::idle(launcher, Setup { launch: journal.origin.clone(), contenders: Vec::new() });
        (playback.speed, playback.starts) = (description.view.speed, 1);
        (playback.notices, playback.foreign) = (Vec::from_iter(foreign.clone()), foreign);
        playback.solo = Some(Solo::new(Run::of_reel(description, reel), None, journal));
        playback.seek(f64::NEG_INFINITY);
        playback.playing = true;
        playback
    }

    /// The whole run so far.
    pub fn recording(&self) -> Result<Recording, Failure> {
        let Some(Solo { run, journal, .. }) = self.solo.as_ref().filter(|_| self.foreign.is_none()) else {
            return Err(Failure::Input(
                "a comparison, or a recording from another build, cannot be recorded.".into(),
            ));
        };
        let last = run.reel.last();
        // The step in which an event stopped it was a whole one.
        let until = last.time + if last.is_over { run.description.dt } else { 0.0 };
        Recording::new(&self.launcher, run.description.clone(), journal.clone(), run.reel.clone(), until)
    }

    /// The first and the last time that can be shown.
    pub fn span(&self) -> [f64; 2] {
        let first = self.run().map_or(0.0, |run| run.reel.frames()[0].time);
        [first, self.latest().max(first)]
    }

    /// Whether what is shown is a stored frame, and not where a worker is.
    pub fn is_looking_back(&self) -> bool {
        self.past.is_some()
            || (self.stopped.is_none() && self.solo.as_ref().is_some_and(|solo| solo.worker.is_none()))
    }

    /// Pauses, and shows the frame that is nearest to a time.
    pub fn seek(&mut self, time: f64) {
        let Some(run) = self.run().filter(|_| !self.is_starting()) else { return };
        let time = if time >= self.latest() { time } else { run.reel.nearest(time).time };
        (self.playing, self.due) = (false, self.latest());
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
        self.contest.iter_mut().flat_map(|contest| &mut contest.reference).for_each(|run| run.show(past));
        self.past = past;
    }

    /// Plays on through the stored frames. Returns whether it did.
    pub(super) fn play_stored(&mut self, seconds: f64) -> bool {
        let Some((time, run)) = self.past.zip(self.run()).filter(|_| self.playing) else {
            return std::mem::take(&mut self.playing);
        };
        let lab = &run.description;
        let has_ended = self.is_over() || (lab.view.pause && (self.latest() - lab.duration).abs() <= lab.dt);
        self.look_at(time + seconds * self.speed * lab.pace());
        (self.due, self.playing) = (self.latest(), self.past.is_some() || !has_ended);
        true
    }

    /// Lets the run go on from the frame that is shown, and forgets what came after. Returns false,
    /// and says why, if it cannot.
    pub fn resume(&mut self) -> bool {
        let refusal = match (&self.solo, &self.foreign) {
            _ if self.resumption.is_some() => return true,
            (Some(solo), None) => {
                let (launcher, mut journal, time) =
                    (self.launcher.clone(), solo.journal.clone(), self.time());
                self.resumption = Some(Errand::start(move |is_wanted| {
                    let mut worker = launcher.start()?;
                    let (description, progress) = journal.go_back_to(time, &mut worker, is_wanted)?;
                    Ok((worker, journal, description, progress))
                }));
                return true;
            }
            (None, _) => "A comparison goes on only from its latest moment. Drag the timeline to its end.",
            (_, Some(_)) => {
                "This recording is from another build, so it can only be played. Reset (R) runs its lab anew."
            }
        };
        self.notices.push(refusal.into());
        false
    }

    /// Goes on from the frame that is shown, at once.
    pub fn resume_playing(&mut self) {
        self.playing |= self.resume();
    }

    /// Returns whether there is anything new to show.
    pub(super) fn await_resumption(&mut self) -> bool {
        let Some(outcome) = self.resumption.as_ref().and_then(Errand::outcome) else { return false };
        self.resumption = None;
        let (Some(solo), Ok((worker, journal, mut lab, mut progress))) =
            (&mut self.solo, outcome.map_err(|failure| self.notices.push(failure.to_string())))
        else {
            (self.actions, self.heirs) = Default::default();
            return true;
        };
        let has_other_solver = progress.frame.solver != solo.run.progress.frame.solver;
        progress.frame.events.clear();
        solo.run.reel.cut_after(progress.frame.time);
        solo.run.advance(progress);
        (solo.worker, solo.journal, solo.unanswered) = (Some(worker), journal, Vec::new());

        // The settings are those of that time. What was held down then is not any more.
        let mut held = BTreeSet::new();
        let mut is_clicking = false;
        for action in solo.journal.commands.iter().map(|command| &command.action) {
            match action {
                Action::Key { name, down: true } => drop(held.insert(name.clone())),
                Action::Key { name, down: false } => drop(held.remove(name)),
                Action::Click { .. } | Action::Release => is_clicking = *action != Action::Release,
                _ => {}
            }
        }
        solo.journal
            .commands
            .iter()
            .map(|command| &command.action)
            .chain(&self.actions)
            .for_each(|action| lab.note(action));
        lab.parameters.retain(|parameter| !solo.run.description.parameters.contains(parameter));
        lab.parameters.iter().for_each(|parameter| self.note_setting(parameter));
        let releases = held
            .into_iter()
            .map(|name| Action::Key { name, down: false })
            .chain(is_clicking.then_some(Action::Release));
        self.actions.splice(..0, releases);
        if has_other_solver {
            self.note_solver();
        }
        (self.stopped, self.offer, self.due, self.runs_begun) =
            (None, None, self.latest(), self.runs_begun + 1);
        self.look_at(f64::INFINITY);
        true
    }
}
