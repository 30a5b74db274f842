//! The main loop.

use std::time::{Duration, Instant};

use forcelab_host::{LabSource, Launch, Launcher, Watch};
use forcelab_sim::{Options, SolverChoice};
use kiss3d::window::Window;

use crate::events::Events;
use crate::gallery::Gallery;
use crate::graphics::{self, Unavailable};
use crate::lab::{Exit, LabScreen, Parting};
use crate::pane::Pane;
use crate::theme;
use crate::workbench::Workbench;

/// How often an idle window looks for input, and how often it is drawn all the same.
const NAP: Duration = Duration::from_millis(10);
const REFRESH: Duration = Duration::from_secs(4);

/// What the window shows first.
pub enum Start {
    /// The gallery of labs.
    Gallery,
    /// One lab, with the solvers to compare if there are any. Leaving it closes the window.
    Lab(Launch, Vec<SolverChoice>),
    /// A plugin that is being written.
    Watch(Watch),
}

/// Runs the window until it is closed. Returns the last state of the lab that was then open.
pub fn show(launcher: &Launcher, start: Start, fullscreen: bool) -> Result<Option<Parting>, Unavailable> {
    let mut window = graphics::open_window()?;
    window.set_fullscreen(fullscreen);
    theme::apply(window.egui_context());
    let (lab, workbench) = match start {
        Start::Gallery => (None, None),
        Start::Lab(launch, solvers) => (Some(LabScreen::new(launcher, launch, solvers)), None),
        Start::Watch(watch) => (None, Some(Workbench::new(watch))),
    };
    let mut app = App {
        launcher,
        lab,
        workbench,
        gallery: None,
        panes: vec![Pane::new([1, 1], false)?],
        events: Events::default(),
        title: String::new(),
    };

    let (mut last_tick, mut last_drawn) = (Instant::now(), None::<Instant>);
    // egui shows the effect of some input only in the frame after it.
    let mut frames_owed = 0;
    while !window.should_close() {
        let seconds = std::mem::replace(&mut last_tick, Instant::now()).elapsed().as_secs_f64();
        let had_input = app.events.poll(&mut window);
        if app.tick(seconds) || had_input {
            frames_owed = 2;
        }
        let wants_repaint = window.egui_context().has_requested_repaint();
        if frames_owed == 0 && !wants_repaint && last_drawn.is_some_and(|drawn| drawn.elapsed() < REFRESH) {
            std::thread::sleep(NAP);
            continue;
        }
        app.draw(&mut window, seconds);
        pollster::block_on(window.render(None, None, None, None, None, None));
        (frames_owed, last_drawn) = (frames_owed.max(1) - 1, Some(Instant::now()));
    }
    Ok(app.lab.as_ref().and_then(LabScreen::parting))
}

struct App<'a> {
    launcher: &'a Launcher,
    /// The lab that is open. With none, the gallery shows.
    lab: Option<LabScreen>,
    workbench: Option<Workbench>,
    /// It is made when it is first shown.
    gallery: Option<Gallery>,
    /// As many as have been needed at once.
    panes: Vec<Pane>,
    events: Events,
    title: String,
}

impl App<'_> {
    /// Returns whether there is anything new to show.
    fn tick(&mut self, seconds: f64) -> bool {
        let was_built = self.workbench.as_mut().map(|workbench| workbench.tick(self.launcher, &mut self.lab));
        match &mut self.lab {
            Some(lab) => lab.tick(seconds) || self.events.any_held() || was_built == Some(true),
            None if self.workbench.is_some() => was_built == Some(true),
            None => self.gallery.get_or_insert_with(|| Gallery::new(self.launcher)).tick(),
        }
    }

    fn draw(&mut self, window: &mut Window, seconds: f64) {
        let mut ui = theme::root(window);
        let pressed = |name: &str| {
            !ui.ctx().text_edit_focused()
                && self.events.keystrokes.iter().any(|stroke| stroke.down && stroke.name == name)
        };
        if pressed("V") {
            window.set_fullscreen(!window.is_fullscreen());
        }
        let quit = pressed("Q");

        match (&mut self.lab, &mut self.gallery) {
            (Some(lab), gallery) => {
                let exit = lab.show(&mut ui, window, &mut self.panes, &self.events, seconds);
                if exit == Some(Exit::Gallery) || quit {
                    lab.release_pointer(window);
                    if quit && gallery.is_none() {
                        window.close()
                    } else {
                        (self.lab, self.workbench) = (None, None)
                    }
                }
            }
            (None, _) if quit => window.close(),
            (None, Some(gallery)) => {
                let launch = |name| Launch { lab: LabSource::Named(name), options: Options::default() };
                self.lab =
                    gallery.show(&mut ui).map(|name| LabScreen::new(self.launcher, launch(name), Vec::new()));
            }
            (None, None) => {}
        }

        self.workbench.iter().for_each(|workbench| workbench.show(&mut ui, self.lab.is_none()));

        let parts =
            [self.lab.as_ref().and_then(LabScreen::title), self.workbench.as_ref().map(Workbench::state)];
        let title = parts.into_iter().flatten().chain(["Forcelab".into()]).collect::<Vec<_>>().join(" - ");
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
    }
}
