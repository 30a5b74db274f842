//! The screen of one lab: the scene, with its panels around it.

mod comparing;
mod controls;
mod data;
mod dialogs;
mod editor;
mod filing;
mod free_body;
mod keys;
mod log;
mod plots;
mod readouts;
mod scene;
mod settings;
mod side;
mod steering;
mod stopwatch;
mod table;
mod toolbars;
mod tools;
mod trials;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Panel, Ui};
use egui_commonmark::CommonMarkCache;
use forcelab_host::{LabSource, Launch, Launcher, Log, Progress};
use forcelab_labfile::{Desk, Trials};
use forcelab_sim::{Description, Failure, SolverChoice};
use forcelab_study::Scoreboard;
use forcelab_study::timeline::Recording;
use kiss3d::window::Window;

pub use self::comparing::MOST_SOLVERS;
use self::filing::Filing;
use self::side::Tab;
use self::steering::Steering;
use crate::app::Start;
use crate::events::{Events, Keystroke};
use crate::pane::Pane;
use crate::playback::{Playback, Run};
use crate::theme;
use crate::view::{self, Layers, View};
use crate::wording::brief;

/// How long a notice stays, in seconds.
const NOTICE_SECONDS: f64 = 8.0;

/// Where the user wants to go.
pub enum Exit {
    Gallery,
    /// To another lab.
    To(Box<Start>),
    /// Out of the program.
    Close,
}

/// The last state of a lab that has been left.
pub struct Parting {
    /// That of each solver, unless it could not start.
    pub runs: Vec<Option<(Description, Progress)>>,
    /// The scores, if it was a comparison.
    pub board: Option<Scoreboard>,
    /// The whole run, if that was asked for.
    pub recording: Option<Result<Recording, Failure>>,
}

/// A message for the user.
struct Notice {
    text: String,
    is_bad: bool,
    seconds_left: f64,
}

pub struct LabScreen {
    playback: Playback,
    /// None until the run has started.
    view: Option<View>,
    steering: Steering,
    /// Which of the playback's starts the view was fitted to, and which of its runs has been told of it.
    start_seen: u64,
    run_seen: u64,
    /// A pane's width over its height.
    aspect: f64,
    tab: Tab,
    shows_side: bool,
    shows_plots: bool,
    shows_help: bool,
    /// Whether solvers that are compared share one pane.
    shows_ghosts: bool,
    lineup: comparing::Lineup,
    was_typing: bool,
    /// Keys that wait for the typing to end.
    held_back: Vec<Keystroke>,
    /// Whether the next start is of a new build, for which the user's camera is kept.
    is_reloading: bool,
    log: Log,
    /// Its count when this lab was opened, and when it was last shown.
    log_counts: [usize; 2],
    notice: Option<Notice>,
    exit: Option<Exit>,
    settings: settings::Settings,
    markdown: CommonMarkCache,
    /// The plots, trials and measured data. Its tools are the view's.
    desk: Desk,
    plots: plots::Plots,
    data: data::Data,
    editor: editor::Editor,
    filing: Filing,
    /// The table as it was before each trial was deleted, since the last was recorded.
    earlier_trials: Vec<Trials>,
    stopwatch: stopwatch::Stopwatch,
    /// The component that the table of bodies shows, or none for sizes.
    table_axis: Option<usize>,
    /// The last of the side panel's tabs, and the control that was last scrolled to.
    last_tab: Option<egui::Id>,
    focus_seen: Option<egui::Id>,
}

impl LabScreen {
    pub fn new(launcher: &Launcher, launch: Launch, solvers: Vec<SolverChoice>) -> LabScreen {
        launcher.log.clear();
        LabScreen::around(Filing::of(&launch.lab), Playback::new(launcher, launch, solvers))
    }

    pub fn of_recording(launcher: &Launcher, recording: Recording) -> LabScreen {
        LabScreen::around(Filing::default(), Playback::of_recording(launcher, recording))
    }

    fn around(filing: Filing, playback: Playback) -> LabScreen {
        let log = playback.launcher().log.clone();
        LabScreen {
            playback,
            filing,
            desk: Desk::default(),
            plots: plots::Plots::default(),
            data: data::Data::default(),
            editor: editor::Editor::default(),
            stopwatch: stopwatch::Stopwatch::default(),
            earlier_trials: Vec::new(),
            table_axis: None,
            last_tab: None,
            focus_seen: None,
            run_seen: 0,
            view: None,
            steering: Steering::default(),
            start_seen: 0,
            aspect: 1.45,
            tab: Tab::Notes,
            shows_side: true,
            shows_plots: false,
            shows_help: false,
            shows_ghosts: false,
            lineup: comparing::Lineup::default(),
            was_typing: false,
            held_back: Vec::new(),
            is_reloading: false,
            log_counts: [log.count(); 2],
            log,
            notice: None,
            exit: None,
            settings: settings::Settings::default(),
            markdown: CommonMarkCache::default(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playback.is_playing()
    }

    /// For the window's title bar.
    pub fn title(&self) -> Option<String> {
        let state = match self.playback.stopped {
            Some(_) => "stopped",
            None if self.playback.offer.is_some() => "waiting",
            None if self.playback.is_playing() => "running",
            None if self.playback.is_looking_back() => "looking back",
            None => "paused",
        };
        let run = self.playback.run()?;
        let solvers: Vec<_> = self.playback.solvers().into_iter().map(|solver| solver.name).collect();
        let mark = if self.has_unsaved_work() { "*" } else { "" };
        Some(format!("{mark}{} ({}, {state})", run.description.title, solvers.join(" | ")))
    }

    pub fn parting(&self, records: bool) -> Option<Parting> {
        let state = |run: &Run| {
            let mut progress = run.progress.clone();
            progress.frame.events = run.reel.events.clone();
            (run.description.clone(), progress)
        };
        let runs = match &self.playback.contest {
            Some(contest) => contest.runs.iter().map(|run| run.as_ref().map(state)).collect(),
            None => vec![Some(state(self.playback.run()?))],
        };
        let board = self.playback.contest.as_ref().map(|contest| contest.board().clone());
        Some(Parting { runs, board, recording: records.then(|| self.playback.recording()) })
    }

    /// Whether keys are being used to type, or to answer a dialog.
    pub fn is_typing(&self, ui: &Ui) -> bool {
        // Escape has ended the typing by now, but still belongs to it.
        ui.ctx().text_edit_focused() || self.was_typing || self.filing.is_asking()
    }

    fn tell(&mut self, text: String, is_bad: bool) {
        self.notice = Some(Notice { text, is_bad, seconds_left: NOTICE_SECONDS });
    }

    /// Starts again with a new build, keeping the camera and the settings.
    pub fn reload(&mut self, plugins: Vec<PathBuf>, lab: LabSource, solvers: Option<Vec<SolverChoice>>) {
        self.filing.reread(&lab);
        self.playback.reload(plugins, lab, solvers);
        self.is_reloading = true;
    }

    pub fn release_pointer(&mut self, window: &Window) {
        self.steering.capture_pointer(window, false);
    }

    /// Lets `seconds` pass. Returns whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        let mut changed = self.playback.tick(seconds);
        changed |= std::mem::replace(&mut self.log_counts[1], self.log.count()) != self.log_counts[1];
        changed |= self.hold_against_data();
        let is_new = std::mem::replace(&mut self.start_seen, self.playback.starts) != self.playback.starts;
        self.notice.take_if(|notice| {
            notice.is_bad && (is_new || (self.playback.stopped.is_some() && !self.playback.is_looking_back()))
        });
        if !self.playback.notices.is_empty() {
            let notices: Vec<_> = self.playback.notices.drain(..).map(|notice| brief(&notice)).collect();
            self.tell(notices.join("\n"), true);
        }
        if self.playback.is_stuck() && self.notice.is_none() {
            self.tell("The simulation is not answering. Reset (R) ends it and starts again.".into(), true);
            changed = true;
        }
        let is_spent = |notice: &mut Notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left < 0.0
        };
        changed |= self.notice.take_if(is_spent).is_some();
        if std::mem::replace(&mut self.run_seen, self.playback.runs_begun) != self.playback.runs_begun {
            self.steering.forget_what_was_sent();
        }
        if self.view.is_none() {
            self.set_up();
        } else if is_new {
            self.follow_restart();
        }
        if !self.editor.is_dragging() && !self.playback.is_starting() {
            self.playback.runs_mut().for_each(|run| run.preview = None);
            self.keep_up(seconds);
        }
        changed
    }

    /// Lays everything out as the lab file wants it, once it has started.
    fn set_up(&mut self) {
        let Some(run) = self.playback.run() else { return };
        let (lab, is_empty) = (&run.description, run.frame().bodies().next().is_none());
        (self.shows_plots, self.shows_ghosts, self.desk) =
            (lab.view.plots, lab.view.ghosts, lab.desk.clone());
        if self.desk.plots.is_empty() {
            self.desk.plots = plots::usual();
        }
        self.view = Some(View::new(run, Layers::wanted_by(run), self.aspect));
        if is_empty && lab.plugins.is_empty() {
            self.open_tab(Tab::Edit);
        } else if !self.desk.measured.is_empty() && lab.notes.is_empty() {
            self.open_tab(Tab::Data);
        }
        self.mark_saved();
    }

    /// The camera stays where the user put it, unless the scene has changed.
    fn follow_restart(&mut self) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        let (stage, was_framed) = (view::stage_of(run), view.is_framed(self.aspect));
        let moved = (stage.low - view.stage.low).norm() + (stage.high - view.stage.high).norm();
        let (is_reload, is_edit) =
            (std::mem::take(&mut self.is_reloading), std::mem::take(&mut self.editor.is_pending));
        let has_changed = !is_reload && !is_edit && view.follow.is_none() && moved > 0.1 * view.size();
        view.stage = stage;
        if was_framed || has_changed {
            view.frame(self.aspect);
        }
        self.stopwatch.restart();
        if is_reload {
            self.mark_saved();
        } else if is_edit {
            self.select_edited();
        }
    }

    fn keep_up(&mut self, seconds: f64) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        // A solver that flings a body away must not take the camera with it.
        let contest = self.playback.contest.as_ref().filter(|_| view.follow.is_none());
        contest
            .map_or(Some(run), |contest| contest.reference.as_ref())
            .into_iter()
            .for_each(|run| view.keep_up(run, self.aspect));
        view.rescale(
            run.frame(),
            &run.description.labels,
            if self.playback.is_playing() { seconds } else { 0.0 },
        );
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        window: &mut Window,
        panes: &mut Vec<Pane>,
        events: &Events,
        seconds: f64,
    ) -> Option<Exit> {
        let is_typing = self.is_typing(ui);
        let late_keys = self.end_typing(ui, events);
        self.answer_keys(ui, &events.keystrokes, is_typing);
        self.steer_focus(ui);
        Panel::top("run").frame(theme::panel()).resizable(false).show(ui, |ui| self.run_bar(ui));
        if self.view.is_some() {
            let slim = theme::panel().inner_margin(egui::Margin::symmetric(12, 4));
            Panel::bottom("view").frame(slim).resizable(false).show(ui, |ui| self.view_bar(ui, window));
            self.scores(ui);
            // In a small window the panels give way to the scene.
            if self.shows_side && ui.available_width() > 900.0 {
                let panel = Panel::right("side").frame(theme::panel()).resizable(false);
                panel.exact_size(theme::scaled(372.0)).show(ui, |ui| self.side_panel(ui));
            }
            if self.shows_own_plots() && ui.available_height() > 360.0 {
                self.plot_panel(ui);
            }
            Panel::bottom("timeline").frame(slim).resizable(false).show(ui, |ui| self.timeline(ui));
        }
        CentralPanel::default()
            .frame(Frame::new())
            .show(ui, |ui| self.scene(ui, window, panes, (!is_typing).then_some(events), seconds));
        self.answer_keys(ui, &late_keys, false);
        self.dialogs(ui);
        self.was_typing = ui.ctx().text_edit_focused();
        self.exit.take()
    }
}
