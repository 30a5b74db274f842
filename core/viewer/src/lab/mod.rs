//! The window of one lab: the scene, with its panels around it. Each panel keeps only what egui needs. All
//! else is in the presenter's [`Screen`].

mod controls;
mod dialogs;
mod filing;
mod guide;
mod keyboard;
mod pages;
mod plots;
mod pointer;
mod questions;
mod scene;
mod scores;
mod scrolling;
mod side;
mod toolbars;
mod writing;

use std::rc::Rc;

use egui::{CentralPanel, Frame, Panel, Ui};
use forcelab_presenter::playback::{Playback, Run, Setup};
use forcelab_presenter::screen::Screen;
use forcelab_session::{Launcher, Progress};
use forcelab_sim::{Description, Failure};
use forcelab_study::Scoreboard;
use forcelab_study::timeline::Recording;
use kiss3d::window::Window;
use pollster::FutureExt;

use self::filing::Filing;
use self::keyboard::Keyboard;
use self::plots::PlotPanel;
use self::pointer::Mouse;
use self::side::SidePanel;
use crate::events::Events;
use crate::files::DataFolder;
use crate::pane::Pane;
use crate::start::Exit;
use crate::style;

/// The last state of a lab that has been left.
pub struct Parting {
    /// The state of each solver's run, unless that run could not start.
    pub runs: Vec<Option<(Description, Progress)>>,
    /// The scores, if it was a comparison.
    pub board: Option<Scoreboard>,
    /// The whole run, if that was asked for.
    pub recording: Option<Result<Recording, Failure>>,
}

pub struct Lab {
    pub screen: Screen,
    pub filing: Filing,
    pub mouse: Mouse,
    keyboard: Keyboard,
    side: SidePanel,
    plots: PlotPanel,
}

impl Lab {
    pub fn new(launcher: &Launcher, setup: Setup) -> Lab {
        Lab::around(Filing::of(&setup.launch.lab), Playback::new(launcher, setup))
    }

    pub fn of_recording(launcher: &Launcher, recording: Recording) -> Lab {
        Lab::of_playback(Playback::of_recording(launcher, recording).block_on())
    }

    /// A lab that has no file of its own.
    pub fn of_playback(playback: Playback) -> Lab {
        Lab::around(Filing::default(), playback)
    }

    fn around(filing: Filing, playback: Playback) -> Lab {
        let (mouse, keyboard, side, plots) = Default::default();
        Lab { screen: Screen::new(playback, Rc::new(DataFolder)), filing, mouse, keyboard, side, plots }
    }

    /// The lab's part of the window's title. A star marks unsaved work.
    pub fn title(&self) -> Option<String> {
        Some(format!(
            "{}{}",
            if self.filing.has_unsaved_work(&self.screen) { "*" } else { "" },
            self.screen.title()?
        ))
    }

    pub fn parting(&self, records: bool) -> Option<Parting> {
        let (playback, comparison) = (&self.screen.playback, self.screen.playback.comparison());
        let state = |run: &Run| {
            let mut progress = run.progress.clone();
            progress.frame.events = run.reel.events.clone();
            (run.description.clone(), progress)
        };
        let runs = match comparison {
            Some(comparison) => comparison.runs.iter().map(|run| run.as_ref().map(state)).collect(),
            None => vec![Some(state(playback.run()?))],
        };
        let board = comparison.map(|comparison| comparison.board().clone());
        Some(Parting { runs, board, recording: records.then(|| playback.recording().block_on()) })
    }

    /// Whether keys are being used to type, or to answer a dialog.
    pub fn is_typing(&self, ui: &Ui) -> bool {
        self.keyboard.is_typing(ui) || self.filing.is_asking() || self.side.is_asking()
    }

    /// Draws a frame. Returns where to go, once the user is leaving.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        window: &mut Window,
        panes: &mut Vec<Pane>,
        events: &Events,
        seconds: f64,
    ) -> Option<Exit> {
        let is_typing = self.is_typing(ui);
        let Lab { screen, filing, mouse, keyboard, side, plots } = self;
        let late_keys = keyboard.end_typing(ui, events, filing);
        keyboard::answer(ui, screen, &events.keystrokes, is_typing);
        if !filing.is_asking() {
            side.steer_focus(ui, screen);
        }
        let slim = style::panel().inner_margin(egui::Margin::symmetric(12, 4));
        Panel::top("heading")
            .frame(slim)
            .resizable(false)
            .show(ui, |ui| toolbars::heading(ui, window, screen));
        if screen.view.is_some() {
            side.show(ui, screen);
            scores::show(ui, screen);
            if screen.shows_plots() && ui.available_height() > 360.0 {
                plots.show(ui, screen);
            }
            Panel::bottom("transport").frame(slim).resizable(false).show(ui, |ui| {
                toolbars::transport(ui, &mut screen.playback);
                toolbars::layers(ui, screen);
            });
        }
        CentralPanel::default().frame(Frame::new()).show(ui, |ui| {
            scene::show(ui, window, screen, mouse, panes, (!is_typing).then_some(events), seconds)
        });
        keyboard::answer(ui, screen, &late_keys, false);
        dialogs::show(ui, screen);
        let exit = filing.show(ui, screen);
        keyboard.end_frame(ui);
        exit
    }
}
