//! The screen of one lab: the scene, with its panels around it.

mod dialogs;
mod free_body;
mod keys;
mod plots;
mod readouts;
mod settings;
mod steering;
mod toolbars;

use egui::{Align2, CentralPanel, Frame, Panel, RichText, Ui, vec2};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};
use forcelab_host::{Launch, Launcher, Progress};
use forcelab_sim::Description;
use kiss3d::window::Window;

use self::steering::Steering;
use crate::camera::Projection;
use crate::events::Events;
use crate::pane::Pane;
use crate::playback::Playback;
use crate::view::{self, Layers, View};
use crate::{overlay, theme};

/// How long a notice stays, in seconds.
const NOTICE_SECONDS: f64 = 8.0;

/// The user's wish to leave.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Gallery,
}

/// What the side panel shows.
#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Notes,
    Settings,
    FreeBody,
}

pub struct LabScreen {
    playback: Playback,
    /// None until the run has started.
    view: Option<View>,
    steering: Steering,
    /// Which of the playback's starts the view was fitted to.
    start_seen: u64,
    /// The scene's width over its height.
    aspect: f64,
    tab: Tab,
    shows_side: bool,
    shows_plots: bool,
    shows_help: bool,
    was_typing: bool,
    /// The latest message for the user, and the seconds that it has left.
    notice: Option<(String, f64)>,
    exit: Option<Exit>,
    settings: settings::Settings,
    markdown: CommonMarkCache,
}

impl LabScreen {
    pub fn new(launcher: &Launcher, launch: Launch) -> LabScreen {
        LabScreen {
            playback: Playback::new(launcher, launch),
            view: None,
            steering: Steering::default(),
            start_seen: 0,
            aspect: 1.45,
            tab: Tab::Notes,
            shows_side: true,
            shows_plots: false,
            shows_help: false,
            was_typing: false,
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
        let run = self.playback.run.as_ref()?;
        Some(format!("{} ({}, {state})", run.description.title, run.frame().solver))
    }

    pub fn into_result(self) -> Option<(Description, Progress)> {
        self.playback.run.map(|run| (run.description, run.progress))
    }

    pub fn release_pointer(&mut self, window: &Window) {
        self.steering.capture_pointer(window, false);
    }

    /// Lets `seconds` pass. Returns whether there is anything new to show.
    pub fn tick(&mut self, seconds: f64) -> bool {
        let mut changed = self.playback.tick(seconds);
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
        let Some(run) = &self.playback.run else { return changed };

        let first_view = || {
            self.shows_plots = run.description.view.plots;
            View::new(run, Layers::wanted_by(run), self.aspect)
        };
        let view = self.view.get_or_insert_with(first_view);
        if is_new {
            // After a reset the camera stays where the user put it, unless the scene has changed.
            let (stage, was_framed) = (view::stage_of(run), view.is_framed(self.aspect));
            let moved = (stage.low - view.stage.low).norm() + (stage.high - view.stage.high).norm();
            let has_changed = moved > 0.1 * view.size();
            view.stage = stage;
            if was_framed || has_changed {
                view.frame(self.aspect);
            }
            self.steering.forget_what_was_sent();
        }
        view.keep_up(run, self.aspect);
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
        pane: &mut Pane,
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
            // In a small window the panels give way to the scene.
            if self.shows_side && ui.available_width() > 900.0 {
                Panel::right("side")
                    .frame(theme::panel())
                    .resizable(false)
                    .exact_size(372.0)
                    .show(ui, |ui| self.side_panel(ui));
            }
        }
        if let Some(run) =
            self.playback.run.as_ref().filter(|_| self.shows_plots && ui.available_height() > 400.0)
        {
            Panel::bottom("plots")
                .frame(theme::panel())
                .resizable(false)
                .exact_size(200.0)
                .show(ui, |ui| plots::show(ui, &run.recent));
        }
        CentralPanel::default()
            .frame(Frame::new())
            .show(ui, |ui| self.scene(ui, window, pane, (!is_typing).then_some(events), seconds));
        self.dialogs(ui);
        self.was_typing = ui.ctx().text_edit_focused();
        self.exit.take()
    }

    fn scene(
        &mut self,
        ui: &mut Ui,
        window: &mut Window,
        pane: &mut Pane,
        events: Option<&Events>,
        seconds: f64,
    ) {
        let rect = ui.max_rect();
        let Some(view) = self.view.as_mut().filter(|_| rect.width() > 16.0 && rect.height() > 16.0) else {
            ui.painter().rect_filled(rect, 0.0, theme::SKY);
            return;
        };
        // A camera that the user has not moved goes on framing the scene as the panels change.
        let old_aspect = std::mem::replace(&mut self.aspect, rect.aspect_ratio().into());
        if view.is_framed(old_aspect) {
            view.frame(self.aspect);
        }

        let may_capture = !self.shows_help && self.playback.stopped.is_none();
        self.steering.capture_pointer(window, may_capture && view.camera.is_flying && window.is_fullscreen());
        let was_selected = view.selected;
        self.steering.steer(ui, window, view, &mut self.playback, events, seconds);
        if view.selected != was_selected && view.selected.is_some() {
            (self.tab, self.shows_side) = (Tab::FreeBody, true);
        }

        let Some(run) = &self.playback.run else { return };
        let projection = Projection::new(&view.camera, rect);
        pane.show(ui, window, run, view, &projection);
        overlay::arrows(ui.painter(), run, view, &projection);
        overlay::captions(ui, run, view, &projection);
        self.steering.paint(ui.painter(), view, rect);
        if let Some((text, _)) = &self.notice {
            let clear_of_legend = ui.painter().with_clip_rect(rect.with_min_x(rect.left() + 170.0));
            overlay::card(
                &clear_of_legend,
                rect.right_top() + vec2(-10.0, 56.0),
                Align2::RIGHT_TOP,
                text,
                16.0,
                theme::ALARM,
            );
        }
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        let (Some(run), Some(view)) = (&self.playback.run, &self.view) else { return };
        ui.horizontal(|ui| {
            for (tab, name) in
                [(Tab::Notes, "Notes"), (Tab::Settings, "Settings"), (Tab::FreeBody, "Free body")]
            {
                ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(17.0));
            }
        });
        ui.separator();
        if !run.description.readouts.is_empty() {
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
                Tab::FreeBody => free_body::show(ui, run, view),
            }
        });
        for parameter in changes {
            self.playback.set(parameter);
        }
    }
}
