//! The screen of one lab. It is made of parts that each keep their own state.
//!
//! This file keeps the parts in step as time passes. `actions` has what the user does to several parts at
//! once, `keys` turns keys into such actions, and `panes` lays the scene out. `gestures` tells what the pointer
//! does, `pointing` is a pointer for the keys, and `grabbing` is what a drag moves.
//! `lesson` follows a pupil's work, and `exports` makes files.

mod actions;
mod cursor;
mod exports;
mod gestures;
mod grabbing;
mod hand;
mod help;
mod keys;
mod layout;
mod lesson;
mod lineup;
mod notices;
mod panes;
mod pointing;
mod printed;
mod request;
mod saved;
mod settings;
mod steering;
mod stops;
mod stopwatch;

use std::rc::Rc;

use forcelab_labfile::{Desk, View as Viewpoint};
use forcelab_session::{LabSource, Launcher};
use forcelab_sim::SolverChoice;
use forcelab_study::trials::cells;
use forcelab_wording::{Problem, problem, text};

use self::cursor::Cursor;
pub use self::gestures::{Button, Drag, Gestures, Pointer};
use self::hand::Hand;
pub use self::help::{HelpTable, Shell, help};
pub use self::keys::{Keystroke, key_name};
pub use self::layout::{Group, Layout, Page};
pub use self::lineup::Lineup;
pub use self::notices::{Notice, Notices};
pub use self::printed::Printed;
pub use self::request::{EMPTY_SCENE, Purpose, ShellRequest, is_hand_in, is_lab_file};
use self::saved::Saved;
pub use self::settings::Settings;
pub use self::steering::{HeldKeys, Steering};
pub use self::stops::Stops;
pub use self::stopwatch::Stopwatch;
use crate::classroom::{Classwork, Locker, Marking};
use crate::editor::Editor;
use crate::measured::Measured;
use crate::narration::Narrator;
use crate::playback::{Comparison, Playback, Setup, State};
use crate::plots::{Charts, Figure, Plots};
use crate::scene::{Layers, View};
use crate::tables::TrialTable;

/// The aspect ratio that a pane is taken to have until the shell has laid one out.
const FIRST_ASPECT: f64 = 1.45;

/// One open lab, with all that the user has done to it.
#[expect(missing_docs, reason = "each part is described by its type")]
pub struct Screen {
    pub playback: Playback,
    /// There is no view until the run has started.
    pub view: Option<View>,
    pub layout: Layout,
    pub steering: Steering,
    pub gestures: Gestures,
    pub classwork: Classwork,
    pub marking: Marking,
    pub settings: Settings,
    pub lineup: Lineup,
    pub editor: Editor,
    pub plots: Plots,
    pub trials: TrialTable,
    pub measured: Measured,
    pub stopwatch: Stopwatch,
    pub notices: Notices,
    pub narrator: Narrator,
    pub printed: Printed,
    /// The shell takes these in each frame.
    pub requests: Vec<ShellRequest>,
    saved: Saved,
    /// The view and the desk that the lab file asked for when they were last laid out.
    laid_out: Option<(Viewpoint, Desk)>,
    /// The playback's counts of starts and of runs at the last tick.
    seen: [u64; 2],
    /// Whether the next start is of a new build, for which the user's camera is kept.
    is_reloading: bool,
    /// Whether that build comes with another lab.
    is_other_lab: bool,
    hand: Hand,
    cursor: Option<Cursor>,
    /// Whether the user has opened the editor, and so is no pupil who must predict.
    is_author: bool,
    /// Whether the next start is for another pupil, who has other trials and plots.
    is_desk_due: bool,
}

impl Screen {
    /// Puts a screen around a playback. A pupil's work is kept in the `locker`.
    pub fn new(playback: Playback, locker: Rc<dyn Locker>) -> Screen {
        playback.launcher().log.clear();
        Screen {
            printed: Printed::new(&playback.launcher().log),
            playback,
            view: None,
            layout: Layout::START,
            steering: Steering::default(),
            settings: Settings::default(),
            lineup: Lineup::default(),
            editor: Editor::default(),
            plots: Plots::default(),
            trials: TrialTable::default(),
            measured: Measured::default(),
            stopwatch: Stopwatch::default(),
            notices: Notices::default(),
            requests: Vec::new(),
            saved: Saved::default(),
            laid_out: None,
            seen: [0; 2],
            is_reloading: false,
            is_other_lab: false,
            gestures: Gestures::default(),
            classwork: Classwork::new(locker),
            marking: Marking::default(),
            hand: Hand::default(),
            cursor: None,
            narrator: Narrator::default(),
            is_author: false,
            is_desk_due: false,
        }
    }

    /// Starts again with a new build of the plugins, and keeps the camera and the settings. The solvers are
    /// kept too, unless others are given.
    pub fn reload(&mut self, launcher: Launcher, lab: LabSource, solvers: Option<Vec<SolverChoice>>) {
        self.playback.reload(launcher, lab, solvers);
        self.is_reloading = true;
    }

    /// Does the same with another lab, and lays the screen out for that one.
    pub(crate) fn reload_as(&mut self, launcher: Launcher, lab: LabSource, solvers: Vec<SolverChoice>) {
        self.reload(launcher, lab, Some(solvers));
        self.is_other_lab = true;
    }

    /// Does a little of the work that takes many requests. Returns whether there is more to do.
    pub fn work(&mut self) -> bool {
        let is_testing = self.shown_charts() == Some(Charts::Structure) && self.playback.test_structure();
        self.playback.work() | self.measured.work() | self.editor.work() | self.marking.work() | is_testing
    }

    /// Lets `seconds` of wall time pass. Returns whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        self.narrator.follow_playing(&self.playback);
        let mut has_news = self.playback.tick(seconds) | self.printed.tick() | self.marking.tick();
        has_news |= self.playback.comparison_mut().is_some_and(Comparison::take_tests);
        has_news |= self.editor.tick(&mut self.playback, seconds);
        has_news |= self.measured.follow(&self.playback, self.settings.draft.as_ref());
        let [starts, runs] =
            std::mem::replace(&mut self.seen, [self.playback.starts, self.playback.runs_begun]);
        let has_restarted = starts != self.playback.starts;
        has_news |= self.notices.tick(&mut self.playback, has_restarted, seconds);
        if runs != self.playback.runs_begun {
            self.steering.forget_what_was_sent();
            self.hand.sent = None;
        }
        has_news |= self.tick_cursor(seconds);
        if let Some(view) = &self.view {
            has_news |= self.narrator.tick(&mut self.playback, view, has_restarted, seconds);
        }
        self.notices.take_new().into_iter().for_each(|notice| self.narrator.keep(notice));
        if let Some(view) = &mut self.view {
            let mut has_switched = false;
            self.playback.runs_mut().for_each(|run| has_switched |= run.ride(view.is_riding));
            self.playback.run().filter(|_| has_switched).into_iter().for_each(|run| view.change_frame(run));
            has_news |= has_switched;
        }
        if self.view.is_none() {
            self.set_up();
        } else if has_restarted {
            self.follow_restart();
        }
        if has_restarted {
            self.follow_lesson();
        }
        self.attend_lesson();
        if self.layout.page.group() == Some(Group::Build) {
            self.editor.refresh(&self.playback);
        }
        if !self.editor.is_dragging() && !self.playback.is_starting() {
            self.playback.runs_mut().for_each(|run| run.preview = None);
            self.keep_up(seconds);
        }
        has_news
    }

    /// Lays everything out as the lab file wants it, once the lab has started.
    fn set_up(&mut self) {
        self.lay_out();
        let Some(run) = self.playback.run() else { return };
        let (lab, is_empty) = (&run.description, run.frame().bodies().next().is_none());
        if is_empty && lab.plugins.is_empty() {
            self.open_page(Page::Edit);
        } else if !self.measured.series.is_empty() && lab.notes.is_empty() {
            self.open_page(Page::Data);
        }
        self.mark_saved();
    }

    /// Takes the view and the desk from the lab file. The user's own changes stay wherever the file is as it
    /// was the last time.
    fn lay_out(&mut self) {
        let Some(run) = self.playback.run() else { return };
        let (wanted, desk) = (&run.description.view, &run.description.desk);
        let (old_view, old_desk) = self.laid_out.replace((wanted.clone(), desk.clone())).unzip();
        let is_new =
            |differs: fn(&Desk, &Desk) -> bool| old_desk.as_ref().is_none_or(|old| differs(old, desk));
        if old_view.as_ref() != Some(wanted) || is_new(|old, new| old.tools != new.tools) {
            (self.layout.shows_plots, self.layout.shows_ghosts) = (wanted.plots, wanted.ghosts);
            self.view = Some(View::new(run, Layers::wanted_by(run), FIRST_ASPECT));
        }
        if is_new(|old, new| old.plots != new.plots) {
            self.plots = Plots::new(run);
        }
        if is_new(|old, new| cells(&old.trials) != cells(&new.trials)) {
            self.trials.trials = desk.trials.clone();
        }
        if is_new(|old, new| old.measured != new.measured) {
            self.measured.series = desk.measured.clone();
        }
    }

    fn follow_restart(&mut self) {
        if std::mem::take(&mut self.is_other_lab) {
            self.laid_out = None;
            self.lay_out();
        } else if self.editor.was_typed_in {
            self.lay_out();
        }
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        let (is_reload, is_edit) =
            (std::mem::take(&mut self.is_reloading), std::mem::take(&mut self.editor.is_pending));
        view.restage(run, !is_reload && !is_edit);
        if self.stopwatch.is_running() {
            self.stopwatch.zero(0.0);
        }
        if is_reload {
            self.mark_saved();
        } else if is_edit {
            self.editor.choose(self.editor.part(), run, view);
        }
    }

    fn keep_up(&mut self, seconds: f64) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        // A solver that flings a body away must not take the camera with it.
        let comparison = self.playback.comparison().filter(|_| view.follow.is_none());
        let leader = comparison.map_or(Some(run), |comparison| comparison.reference.as_ref());
        leader.into_iter().for_each(|run| view.keep_up(run));
        view.rescale(run, if self.playback.is_playing() { seconds } else { 0.0 });
    }

    /// The lab's title, its solvers and its state.
    pub fn title(&self) -> Option<String> {
        let state = match self.playback.state() {
            State::Stopped(_) => text!(state_stopped),
            State::Waiting(_) => text!(state_waiting),
            _ if self.playback.is_playing() => text!(state_running),
            _ if self.playback.is_looking_back() => text!(state_looking_back),
            _ => text!(state_paused),
        };
        let solvers: Vec<_> = self.playback.solvers().into_iter().map(|solver| solver.name).collect();
        Some(format!("{} ({}, {state})", self.playback.run()?.title(), solvers.join(" | ")))
    }

    /// Whether the user's plots are shown. A comparison's own charts give way to them only on their pages.
    pub fn shows_plots(&self) -> bool {
        let is_their_page = matches!(self.layout.page, Page::Plots | Page::Trials | Page::Data);
        self.layout.shows_plots
            && (is_their_page || self.playback.comparison().is_none())
            && !self.plots.list.is_empty()
    }

    /// Which of a comparison's own charts are shown, if any are.
    pub fn shown_charts(&self) -> Option<Charts> {
        (self.layout.shows_charts && !self.shows_plots()).then_some(self.layout.charts)
    }

    /// The plot with this index, with its numbers brought up to date.
    pub fn figure(&mut self, index: usize) -> Option<Figure<'_>> {
        self.plots.figure(index, &self.playback, &self.trials.trials, &self.measured)
    }

    /// Whether an edit has been made that the lab has not yet accepted or refused.
    pub fn has_pending_edit(&self) -> bool {
        self.editor.is_pending && self.playback.is_starting()
    }

    /// Takes the lab as it is now for the one that has been saved.
    pub fn mark_saved(&mut self) {
        self.saved = Saved::new(&self.playback, &self.trials.trials, &self.measured.series);
    }

    /// Whether the user should be asked before leaving. `has_file` says that the lab has a file of its own.
    pub fn has_unsaved_work(&self, has_file: bool) -> bool {
        let differs =
            || self.saved.differs_from(&self.playback, &self.trials.trials, &self.measured.series, has_file);
        self.view.is_some()
            && (self.classwork.would_be_lost()
                || self.has_pending_edit()
                || self.editor.has_draft()
                || differs())
    }

    /// The text of a lab file that opens as the screen is now.
    pub fn lab_file(&self) -> Result<String, Problem> {
        if self.editor.has_draft() {
            return Err(problem!(draft_is_not_saved));
        } else if self.has_mystery() {
            return Err(problem!(off_for_mystery));
        }
        let (run, view) = self.playback.run().zip(self.view.as_ref()).ok_or(problem!(nothing_to_save))?;
        let desk = Desk {
            tools: view.tools.clone(),
            plots: self.plots.to_save(),
            trials: self.trials.trials.clone(),
            measured: self.measured.series.clone(),
        };
        let (plots, ghosts, speed) =
            (self.layout.shows_plots, self.layout.shows_ghosts, self.playback.speed());
        let Setup { launch, compared } = self.playback.setup();
        Ok(launch.saved(
            &run.description,
            compared,
            &Viewpoint { plots, ghosts, speed, ..view.to_save(run) },
            &desk,
        ))
    }
}
