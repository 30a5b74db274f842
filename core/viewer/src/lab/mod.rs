//! The screen of one lab: the scene, with its panels around it.

mod comparing;
mod dialogs;
mod free_body;
mod keys;
mod log;
mod plots;
mod readouts;
mod scene;
mod settings;
mod steering;
mod toolbars;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Panel, RichText, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};
use forcelab_host::{LabSource, Launch, Launcher, Log, Progress};
use forcelab_sim::{Description, SolverChoice};
use forcelab_study::Scoreboard;
use kiss3d::window::Window;

pub use self::comparing::MOST_SOLVERS;
use self::steering::Steering;
use crate::events::Events;
use crate::pane::Pane;
use crate::playback::{Playback, Run};
use crate::theme;
use crate::view::{self, Layers, View};

/// How long a notice stays, in seconds.
const NOTICE_SECONDS: f64 = 8.0;

/// The user's wish to leave.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Gallery,
}

/// The last state of a lab that has been left.
pub struct Parting {
    /// That of each solver, unless it could not start.
    pub runs: Vec<Option<(Description, Progress)>>,
    /// The scores, if it was a comparison.
    pub board: Option<Scoreboard>,
}

/// What the side panel shows.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Notes,
    Settings,
    FreeBody,
    Compare,
}

pub struct LabScreen {
    playback: Playback,
    /// None until the run has started.
    view: Option<View>,
    steering: Steering,
    /// Which of the playback's starts the view was fitted to.
    start_seen: u64,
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
    /// Whether the next start is of a new build, for which the user's camera is kept.
    is_reloading: bool,
    log: Log,
    /// Its count when this lab was opened, and when it was last shown.
    log_counts: [usize; 2],
    /// The latest message for the user, and the seconds that it has left.
    notice: Option<(String, f64)>,
    exit: Option<Exit>,
    settings: settings::Settings,
    markdown: CommonMarkCache,
}

impl LabScreen {
    pub fn new(launcher: &Launcher, launch: Launch, solvers: Vec<SolverChoice>) -> LabScreen {
        launcher.log.clear();
        LabScreen {
            playback: Playback::new(launcher, launch, solvers),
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
            is_reloading: false,
            log: launcher.log.clone(),
            log_counts: [launcher.log.count(); 2],
            notice: None,
            exit: None,
            settings: settings::Settings::default(),
            markdown: CommonMarkCache::default(),
        }
    }

    /// For the window's title bar.
    pub fn title(&self) -> Option<String> {
        let state = match self.playback.stopped {
            Some(_) => "stopped",
            None if self.playback.offer.is_some() => "waiting",
            None if self.playback.is_playing() => "running",
            None => "paused",
        };
        let run = self.playback.run()?;
        let solvers: Vec<_> = self.playback.solvers().into_iter().map(|solver| solver.name).collect();
        Some(format!("{} ({}, {state})", run.description.title, solvers.join(" | ")))
    }

    pub fn parting(&self) -> Option<Parting> {
        let state = |run: &Run| (run.description.clone(), run.progress.clone());
        Some(match &self.playback.contest {
            Some(contest) => Parting {
                runs: contest.runs.iter().map(|run| run.as_ref().map(state)).collect(),
                board: Some(contest.board().clone()),
            },
            None => Parting { runs: vec![Some(state(self.playback.run()?))], board: None },
        })
    }

    /// Starts again with a new build, keeping the camera and the settings.
    pub fn reload(&mut self, plugins: Vec<PathBuf>, lab: LabSource, solvers: Option<Vec<SolverChoice>>) {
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
        let is_new = std::mem::replace(&mut self.start_seen, self.playback.starts) != self.playback.starts;
        if is_new || self.playback.stopped.is_some() {
            self.notice = None;
        }
        if !self.playback.notices.is_empty() {
            self.notice = Some((
                std::mem::take(&mut self.playback.notices).join("\n").replace('`', "\""),
                NOTICE_SECONDS,
            ));
        }
        if self.playback.is_stuck() && self.notice.is_none() {
            self.notice = Some((
                "The simulation is not answering. Reset (R) ends it and starts again.".into(),
                NOTICE_SECONDS,
            ));
            changed = true;
        }
        self.notice.take_if(|(_, left)| {
            *left -= seconds;
            *left < 0.0
        });
        let Some(run) = self.playback.run() else { return changed };

        let first_view = || {
            (self.shows_plots, self.shows_ghosts) = (run.description.view.plots, run.description.view.ghosts);
            View::new(run, Layers::wanted_by(run), self.aspect)
        };
        let view = self.view.get_or_insert_with(first_view);
        if is_new {
            // After a reset the camera stays where the user put it, unless the scene has changed.
            let (stage, was_framed) = (view::stage_of(run), view.is_framed(self.aspect));
            let moved = (stage.low - view.stage.low).norm() + (stage.high - view.stage.high).norm();
            let has_changed = !std::mem::take(&mut self.is_reloading) && moved > 0.1 * view.size();
            view.stage = stage;
            if was_framed || has_changed {
                view.frame(self.aspect);
            }
            self.steering.forget_what_was_sent();
        }
        // A solver that flings a body away must not take the camera with it.
        let contest = self.playback.contest.as_ref();
        contest
            .map_or(Some(run), |contest| contest.reference.as_ref())
            .into_iter()
            .for_each(|run| view.keep_up(run, self.aspect));
        view.rescale(
            run.frame(),
            &run.description.labels,
            if self.playback.is_playing() { seconds } else { 0.0 },
        );
        changed
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        window: &mut Window,
        panes: &mut Vec<Pane>,
        events: &Events,
        seconds: f64,
    ) -> Option<Exit> {
        // Escape has ended the typing by now, but still belongs to it.
        let is_typing = ui.ctx().text_edit_focused() || self.was_typing;
        self.answer_keys(ui, events, is_typing);
        Panel::top("run").frame(theme::panel()).resizable(false).show(ui, |ui| self.run_bar(ui));
        if self.view.is_some() {
            Panel::bottom("view")
                .frame(theme::panel())
                .resizable(false)
                .show(ui, |ui| self.view_bar(ui, window));
            self.scores(ui);
            // In a small window the panels give way to the scene.
            if self.shows_side && ui.available_width() > 900.0 {
                Panel::right("side")
                    .frame(theme::panel())
                    .resizable(false)
                    .exact_size(372.0)
                    .show(ui, |ui| self.side_panel(ui));
            }
        }
        if let Some(run) = self
            .playback
            .run()
            .filter(|_| self.shows_plots && self.playback.contest.is_none() && ui.available_height() > 400.0)
        {
            Panel::bottom("plots")
                .frame(theme::panel())
                .resizable(false)
                .exact_size(200.0)
                .show(ui, |ui| plots::show(ui, &run.recent));
        }
        CentralPanel::default()
            .frame(Frame::new())
            .show(ui, |ui| self.scene(ui, window, panes, (!is_typing).then_some(events), seconds));
        self.dialogs(ui);
        self.was_typing = ui.ctx().text_edit_focused();
        self.exit.take()
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        let (Some(run), Some(view)) = (self.playback.run(), &self.view) else { return };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let tabs = [
                (Tab::Notes, "Notes"),
                (Tab::Settings, "Settings"),
                (Tab::FreeBody, "Free body"),
                (Tab::Compare, "Compare"),
            ];
            for (tab, name) in tabs
                .into_iter()
                .filter(|(tab, _)| *tab != Tab::Compare || !run.description.solvers.is_empty())
            {
                ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(16.0));
            }
        });
        ui.separator();
        if self.tab == Tab::Compare {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.lineup(ui));
            return;
        }
        if self.log_counts[1] > self.log_counts[0] {
            log::show(ui, &self.log);
        }
        // Under a comparison there is room for the readouts only beside the settings.
        if !run.description.readouts.is_empty()
            && (self.playback.contest.is_none() || ui.available_height() > 380.0 || self.tab == Tab::Settings)
        {
            Panel::bottom("readouts")
                .frame(Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() }))
                .resizable(false)
                .show(ui, |ui| {
                    readouts::show(ui, run);
                });
        }

        let mut changes = Vec::new();
        egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
            match self.tab {
                Tab::Notes if run.description.notes.is_empty() => drop(ui.weak("This lab has no notes.")),
                Tab::Notes => {
                    drop(CommonMarkViewer::new().show(ui, &mut self.markdown, &run.description.notes))
                }
                Tab::Settings => changes = self.settings.show(ui, &run.description.parameters),
                Tab::FreeBody | Tab::Compare => free_body::show(ui, run, view),
            }
        });
        for parameter in changes {
            self.playback.set(parameter);
        }
    }
}
