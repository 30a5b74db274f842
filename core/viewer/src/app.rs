//! The main loop.

use std::time::{Duration, Instant};

use forcelab_presenter::theme::Room;
use forcelab_presenter::{Governor, Quality, theme};
use forcelab_session::Launcher;
use forcelab_wording::Problem;
use kiss3d::window::Window;

use crate::events::Events;
use crate::gallery::GalleryPanel;
use crate::lab::Lab;
use crate::languages;
use crate::pane::Pane;
use crate::start::Exit;
use crate::workbench::Workbench;
use crate::{Parting, Start, graphics, menus, style};

/// An idle window looks for input this often. Work on the side gets at least this long between two frames.
const NAP: Duration = Duration::from_millis(10);

/// An idle window is drawn anyway after this many times as long as a frame takes, within these limits.
const IDLE_FACTOR: u32 = 200;
const REFRESH: [Duration; 2] = [Duration::from_secs(4), Duration::from_secs(40)];

/// How the window opens.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// Its text and colours.
    pub room: Room,
    /// Whether it fills the screen.
    pub fullscreen: bool,
    /// Whether a lab that is left gives its recording.
    pub records: bool,
}

/// Runs the window until it is closed. Returns the last state of the last lab that was open.
pub fn show(launcher: &Launcher, start: Start, setting: Setting) -> Result<Option<Parting>, Problem> {
    // What the command prints afterwards is in English again.
    languages::first().during(|| run(launcher, start, setting))
}

fn run(launcher: &Launcher, start: Start, setting: Setting) -> Result<Option<Parting>, Problem> {
    // A plugin is watched beside its editor.
    let mut window = graphics::open_window(!matches!(start, Start::Watch(_)))?;
    window.set_fullscreen(setting.fullscreen);
    style::set_room(window.egui_context(), setting.room);
    style::apply(window.egui_context());
    let mut app = App {
        launcher,
        lab: None,
        workbench: None,
        gallery: None,
        panes: vec![Pane::new([1, 1], Quality::Plain)?],
        governor: new_governor(),
        events: Events::default(),
        title: String::new(),
        records: setting.records,
        parting: None,
    };
    app.start(start);

    let (mut last_tick, mut next_refresh) = (Instant::now(), Instant::now());
    // egui shows the effect of some input only in the frame after it.
    let mut frames_owed = 0;
    // While the window is hidden, the lab runs on, and the frame that was refused is offered again.
    let mut is_hidden = false;
    while !window.should_close() {
        let seconds = std::mem::replace(&mut last_tick, Instant::now()).elapsed().as_secs_f64();
        let had_input = app.events.poll(&mut window);
        // A window that draws slowly gives a share of its time, so that it does not starve the work.
        let is_working = app.work(NAP.max(Duration::from_secs_f64(seconds.min(1.0) / 4.0)));
        if app.tick(seconds) || had_input {
            frames_owed = 2;
        }
        let wants_repaint = window.egui_context().has_requested_repaint();
        if frames_owed == 0 && !wants_repaint && Instant::now() < next_refresh {
            std::thread::sleep(if is_working { Duration::ZERO } else { NAP });
            continue;
        }
        let (started, is_playing) =
            (Instant::now(), app.lab.as_ref().is_some_and(|lab| lab.screen.playback.is_playing()));
        // A picture that stands still has its shadows and all its pixels.
        let quality = app.governor.quality.max(if is_playing { Quality::Coarse } else { Quality::Plain });
        app.panes.iter_mut().for_each(|pane| pane.set_quality(quality));
        if !is_hidden || app.events.wants_to_close {
            app.draw(&mut window, seconds);
            app.events.clear();
        }
        is_hidden = !graphics::present(&mut window);
        if is_hidden {
            frames_owed = 2;
            std::thread::sleep(NAP);
            continue;
        }
        if is_playing {
            app.governor.note(started.elapsed().as_secs_f64());
        }
        frames_owed = frames_owed.max(1) - 1;
        next_refresh = Instant::now() + (started.elapsed() * IDLE_FACTOR).clamp(REFRESH[0], REFRESH[1]);
    }
    Ok(app.parting)
}

fn new_governor() -> Governor {
    Governor::new(if graphics::is_software() { Quality::Plain } else { Quality::Smooth })
}

struct App<'a> {
    launcher: &'a Launcher,
    /// The lab that is open. With none, the gallery shows.
    lab: Option<Lab>,
    workbench: Option<Workbench>,
    /// The gallery is made when it is first shown.
    gallery: Option<GalleryPanel>,
    /// There are as many panes as have been needed at once.
    panes: Vec<Pane>,
    governor: Governor,
    events: Events,
    title: String,
    records: bool,
    parting: Option<Parting>,
}

impl App<'_> {
    fn start(&mut self, start: Start) {
        self.governor = new_governor();
        (self.lab, self.workbench) = match start {
            Start::Gallery => (None, None),
            Start::Refusal(why) => {
                self.gallery = Some(GalleryPanel::new(self.launcher, Some(&why)));
                (None, None)
            }
            Start::Lab(setup) => (Some(Lab::new(self.launcher, setup)), None),
            Start::Recording(recording) => (Some(Lab::of_recording(self.launcher, *recording)), None),
            Start::HandIn(playback) => (Some(Lab::of_playback(*playback)), None),
            Start::Watch(watch) => (None, Some(Workbench::new(watch))),
        };
    }

    /// Gives some time to work that takes many requests. Returns whether there is more to do.
    fn work(&mut self, budget: Duration) -> bool {
        let started = Instant::now();
        let mut work = || match &mut self.lab {
            Some(lab) => lab.screen.work(),
            None => self.gallery.as_mut().is_some_and(|gallery| gallery.model.work()),
        };
        std::iter::from_fn(|| work().then(|| started.elapsed())).any(|spent| spent >= budget)
    }

    /// Returns whether there is anything new to show.
    fn tick(&mut self, seconds: f64) -> bool {
        let was_built = self.workbench.as_mut().map(|workbench| workbench.tick(&mut self.lab));
        match &mut self.lab {
            Some(lab) => {
                lab.screen.tick(seconds)
                    || self.events.any_held()
                    || lab.screen.gestures.is_holding()
                    || was_built == Some(true)
            }
            None if self.workbench.is_some() => was_built == Some(true),
            None => self.gallery.get_or_insert_with(|| GalleryPanel::new(self.launcher, None)).model.tick(),
        }
    }

    fn draw(&mut self, window: &mut Window, seconds: f64) {
        let mut ui = style::root(window);
        menus::steer_focus(ui.ctx());
        let is_typing = match (&self.lab, &self.gallery) {
            (Some(lab), _) => lab.is_typing(&ui),
            (None, gallery) => {
                ui.ctx().text_edit_focused() || gallery.as_ref().is_some_and(GalleryPanel::is_asking)
            }
        };
        let pressed = |name: &str, command: bool| !is_typing && self.events.was_pressed(name, command);
        if pressed("V", false) {
            window.set_fullscreen(!window.is_fullscreen());
        }
        let room @ Room { projector, dark, .. } = theme::room();
        style::set_room(
            ui.ctx(),
            Room { projector: projector ^ pressed("P", true), dark: dark ^ pressed("D", true), ..room },
        );
        let (quits, closes) = (pressed("Q", false) || pressed("Q", true), self.events.wants_to_close);

        match (&mut self.lab, &mut self.gallery) {
            (Some(lab), gallery) => {
                if closes || quits {
                    lab.filing.leave(if closes || gallery.is_none() {
                        Exit::Close
                    } else {
                        Exit::to(Start::Gallery)
                    });
                }
                lab.filing.open(&mut lab.screen, &self.events.dropped);
                if let Some(exit) = lab.show(&mut ui, window, &mut self.panes, &self.events, seconds) {
                    lab.mouse.capture(window, false);
                    self.parting = lab.parting(self.records);
                    match exit {
                        Exit::To(start) => self.start(*start),
                        Exit::Close => window.close(),
                    }
                }
            }
            (None, _) if quits || closes => window.close(),
            (None, Some(gallery)) => gallery
                .show(&mut ui, self.launcher, &self.events)
                .into_iter()
                .for_each(|start| self.start(start)),
            (None, None) => {}
        }

        self.workbench.iter().for_each(|workbench| workbench.show(&mut ui, self.lab.is_none()));

        let parts = [self.lab.as_ref().and_then(Lab::title), self.workbench.as_ref().map(Workbench::state)];
        let title = parts.into_iter().flatten().chain(["Forcelab".into()]).collect::<Vec<_>>().join(" - ");
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
    }
}
