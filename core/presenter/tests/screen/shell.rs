//! A shell whose workers run in this process, and whose frames take exactly 1/64 s.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use emath::{Pos2, Rect, pos2, vec2};
use forcelab_presenter::classroom::Locker;
use forcelab_presenter::marks::{Mark, Sheet};
use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::scene::Projection;
use forcelab_presenter::screen::{Button, Keystroke, Pointer, Screen};
use forcelab_presenter::tables::{ForceRow, ForceTable, FreeBody};
use forcelab_sdk::{Body, Vec3};
use forcelab_session::{BUNDLED, Environment, LabSource, Launch, Launcher, Plugins, Server, Session, Worker};
use forcelab_sim::Options;
use forcelab_wording::Problem;

pub const FRAME: f64 = 1.0 / 64.0;
pub const AREA: Rect = Rect { min: Pos2::ZERO, max: pos2(900.0, 600.0) };

/// A ball of 2 kg that falls from rest.
pub const FALL: &str = r#"(gravity: (0, "-g", 0), dt: "1/256", view: (flat: Side, forces: true),
    sliders: [(name: "g", value: 8, range: (1, 20))], readouts: [(name: "drop", value: "10 - ball.y", unit: "m")],
    bodies: [(name: "ball", shape: Sphere(radius: 0.5), position: (0, 10, 0), mass: 2)])"#;

pub fn launcher() -> Launcher {
    Launcher::new(Default::default(), |_| {
        let mut plugins = Plugins::default();
        BUNDLED.iter().try_for_each(|plugin| plugins.add(plugin.entry, None, true))?;
        let environment = Environment {
            clock: || Duration::ZERO,
            read_file: |_, path| Err(Problem::verbatim(path)),
            fingerprint: |_| 0,
        };
        Ok(Worker::new(Server::new(Ok(Session::new(plugins, environment)))))
    })
}

pub fn file(text: &str) -> LabSource {
    LabSource::File { name: "lab.ron".into(), folder: Default::default(), text: text.into() }
}

pub fn setup(text: &str) -> Setup {
    Setup { launch: Launch { lab: file(text), options: Options::default() }, compared: Vec::new() }
}

/// A device's storage, which can fill up.
#[derive(Default)]
pub struct Storage {
    pub texts: RefCell<BTreeMap<String, String>>,
    pub is_full: Cell<bool>,
}

impl Locker for Storage {
    fn read(&self, key: &str) -> Result<Option<String>, String> {
        Ok(self.texts.borrow().get(key).cloned())
    }

    fn write(&self, key: &str, text: Option<&str>) -> Result<(), String> {
        match text {
            Some(_) if self.is_full.get() => return Err("it is full".into()),
            Some(text) => self.texts.borrow_mut().insert(key.into(), text.into()),
            None => self.texts.borrow_mut().remove(key),
        };
        Ok(())
    }
}

/// A screen on a device that has nothing stored.
pub fn screen_of(playback: Playback) -> Screen {
    Screen::new(playback, Rc::new(Storage::default()))
}

/// Opens a lab, which is then playing at time zero.
pub fn open(text: &str) -> Screen {
    let mut screen = screen_of(Playback::new(&launcher(), setup(text)));
    settle(&mut screen);
    screen
}

/// Finishes all the work, while no time passes.
pub fn settle(screen: &mut Screen) {
    for _ in 0..8 {
        while screen.work() {}
        screen.tick(0.0);
    }
}

pub fn wait(screen: &mut Screen, seconds: f64) {
    (0..(seconds / FRAME).round() as u32).for_each(|_| _ = screen.tick(FRAME));
    settle(screen);
}

/// Presses keys, such as `P` or `Ctrl+Z`, with spaces between them.
pub fn press(screen: &mut Screen, keys: &str) {
    for key in keys.split(' ') {
        let (name, command) = (key.trim_start_matches("Ctrl+").into(), key.starts_with("Ctrl+"));
        screen.answer_key(&Keystroke { name, down: true, command, shift: false });
        settle(screen);
    }
}

pub fn panes(screen: &mut Screen) -> Vec<Projection> {
    screen.steer(AREA, &Pointer::default(), None, 0.0)
}

/// Lets the screen answer what the pointer has done.
pub fn attend(screen: &mut Screen) {
    let pointer = screen.gestures.take();
    screen.steer(AREA, &pointer, None, 0.0);
    settle(screen);
}

/// Presses on one point of the scene, and moves to another. The button stays down.
pub fn hold(screen: &mut Screen, from: Vec3, to: Vec3) {
    let pane = panes(screen)[0];
    screen.press_scene(0, pane.point(from).unwrap(), Button::Main, false);
    screen.gestures.move_to(0, pane.point(to).unwrap());
    attend(screen);
}

pub fn let_go(screen: &mut Screen) {
    screen.gestures.release(0, false);
    attend(screen);
}

pub fn drag(screen: &mut Screen, from: Vec3, to: Vec3) {
    hold(screen, from, to);
    let_go(screen);
}

/// The marks of the first pane. Every letter is taken to be half as wide as it is high.
pub fn marks(screen: &mut Screen) -> Vec<Mark> {
    let measure = |text: &str, size: f32, _| vec2(0.5 * size * text.len() as f32, size);
    let (panes, mut sheet) = (panes(screen), Sheet::new(AREA, &measure));
    screen.mark_pane(&mut sheet, &panes, 0);
    sheet.marks
}

/// Each text in the first pane, with its area.
pub fn texts(screen: &mut Screen) -> Vec<(String, Rect)> {
    let text = |mark| match mark {
        Mark::Text { corner, text, size, .. } => {
            let area = Rect::from_min_size(corner, vec2(0.5 * size * text.len() as f32, size));
            Some((text, area))
        }
        _ => None,
    };
    marks(screen).into_iter().filter_map(text).collect()
}

pub fn free_body(screen: &Screen) -> FreeBody<'_> {
    FreeBody::of(screen.playback.run().unwrap(), screen.view.as_ref().unwrap()).unwrap()
}

/// Each row of a table as one line, without its empty cells.
pub fn lines(table: &ForceTable) -> Vec<String> {
    let line = |ForceRow { name, cells, .. }: &ForceRow| format!("{name}: {}", cells.join(" ").trim());
    table.forces.iter().chain(&table.sums).map(line).collect()
}

/// The numbers in the row of a table whose name starts so.
#[track_caller]
pub fn numbers(table: &ForceTable, name: &str) -> Vec<f64> {
    let row = table.forces.iter().chain(&table.sums).find(|row| row.name.starts_with(name));
    let cells = &row.unwrap_or_else(|| panic!("no {name} in {:?}", lines(table))).cells;
    cells.iter().filter_map(|cell| cell.replace('−', "-").parse().ok()).collect()
}

pub fn body(screen: &Screen, name: &str) -> Body {
    screen.playback.run().unwrap().frame().body(name).unwrap().body
}

pub fn notice(screen: &Screen) -> &str {
    screen.notices.current().map_or("", |notice| &notice.text)
}

#[track_caller]
pub fn near(got: f64, wanted: f64, tolerance: f64) {
    assert!((got - wanted).abs() <= tolerance, "{got} is not within {tolerance} of {wanted}");
}

/// The headings of the table of trials, and then its rows.
pub fn trials(screen: &Screen) -> Vec<Vec<String>> {
    screen.trials.cells(&screen.playback.run().unwrap().description)
}
