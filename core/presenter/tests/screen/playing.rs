//! The playback's states, and the ways between them.

use std::time::Duration;

use forcelab_presenter::playback::{Playback, State};
use forcelab_presenter::screen::Screen;
use forcelab_session::{Death, Launcher, Link, Worker};
use forcelab_sim::{Control, SolverChoice};
use forcelab_study::timeline::{MemoryLimit, Recording};
use forcelab_wording::{Place, Problem};
use pollster::FutureExt;

use crate::shell::*;

fn set(screen: &mut Screen, name: &str, to: f64) {
    let parameters = &screen.playback.run().unwrap().description.parameters;
    let mut parameter = parameters.iter().find(|parameter| parameter.name == name).unwrap().clone();
    let Control::Number { value, .. } = &mut parameter.control else { panic!() };
    *value = to;
    screen.playback.set(parameter);
    settle(screen);
}

fn play(recording: Recording) -> Screen {
    let mut screen = screen_of(Playback::of_recording(&launcher(), recording).block_on());
    settle(&mut screen);
    screen
}

fn read(bytes: &[u8]) -> Recording {
    Recording::read("a.rec".as_ref(), std::io::Cursor::new(bytes), MemoryLimit { megabytes: 1, in_use: || 0 })
        .unwrap()
}

#[test]
fn run_follows_the_wall_clock_at_its_speed_and_pauses_and_steps() {
    let mut screen = screen_of(Playback::new(&launcher(), setup(FALL)));
    assert!(matches!(screen.playback.state(), State::Starting(_)) && screen.title().is_none());
    settle(&mut screen);
    assert!(matches!(screen.playback.state(), State::Live));
    wait(&mut screen, 1.0);
    screen.playback.set_speed(0.5);
    wait(&mut screen, 1.0);
    near(body(&screen, "ball").position.y, 10.0 - 0.5 * 8.0 * 1.5 * 1.5, 1e-9);

    press(&mut screen, "P");
    wait(&mut screen, 1.0);
    press(&mut screen, ". .");
    assert_eq!(screen.playback.time(), 1.5 + 2.0 / 256.0);
    assert!(screen.title().unwrap().ends_with("(verlet, paused)"));
}

#[test]
fn setting_and_solver_outlast_a_reset() {
    let mut screen = open(FALL);
    set(&mut screen, "g", 2.0);
    screen.playback.choose_solver("rk4".into());
    wait(&mut screen, 0.5);
    press(&mut screen, "R");
    wait(&mut screen, 1.0);
    near(body(&screen, "ball").velocity.y, -2.0, 1e-9);
    assert_eq!(screen.playback.solvers()[0].name, "rk4");
}

#[test]
fn refused_start_leaves_the_old_run_going() {
    let mut screen = open(FALL);
    wait(&mut screen, 0.5);
    screen.playback.start_with(vec![SolverChoice::named("rk5")]);
    wait(&mut screen, 0.5);
    assert!(matches!(screen.playback.state(), State::Live) && notice(&screen).contains("\"rk4\""));
    assert!(screen.playback.time() > 0.95 && screen.playback.solvers()[0].name == "verlet");
}

#[test]
fn run_that_has_failed_can_be_looked_at_and_resumed_from_before_that() {
    // The charges meet after π/4 s.
    let mut screen = open(
        "(gravity: (0, 0, 0), forces: [Coulomb(k: 1)],
          bodies: [(shape: Point, charge: 1), (shape: Point, charge: -1, position: (1, 0, 0))])",
    );
    wait(&mut screen, 2.0);
    let Some(Problem { place: Some(Place::Time(time)), remedy: Some(_), .. }) = screen.playback.failure()
    else {
        panic!()
    };
    near(*time, std::f64::consts::FRAC_PI_4, 0.01);

    screen.playback.seek(0.5);
    assert!(screen.playback.failure().is_none() && screen.playback.is_looking_back());
    screen.playback.resume_playing();
    assert!(matches!(screen.playback.state(), State::Rewinding { .. }));
    settle(&mut screen);
    assert!(matches!(screen.playback.state(), State::Live) && screen.playback.is_playing());
    near(screen.playback.span()[1], 0.5, 0.01);
}

#[test]
fn run_waits_for_a_solver_that_has_what_the_lab_has_come_to_need() {
    let mut screen = open(
        r#"(plugin: "hole", solver: "simple", scenes: {
            "ball": (bodies: [(shape: Sphere(radius: 0.2), position: (0, 0.2, 0))]),
            "box": (bodies: [(shape: Box(size: (1, 1, 1)), position: (3, 0.5, 0))]) })"#,
    );
    wait(&mut screen, 8.0);
    let State::Waiting(offer) = screen.playback.state() else { panic!() };
    assert!(offer.able.iter().any(|solver| solver.name == "rapier") && !screen.playback.is_playing());
    let time = screen.playback.time();
    screen.playback.choose_solver("rapier".into());
    settle(&mut screen);
    wait(&mut screen, 1.0);
    assert!(matches!(screen.playback.state(), State::Live));
    near(screen.playback.time(), time + 1.0, 0.02);
}

#[test]
fn split_gives_a_pane_to_each_solver_and_its_end_keeps_the_moment() {
    let mut screen = open(FALL);
    wait(&mut screen, 0.5);
    press(&mut screen, "K");
    assert_eq!((panes(&mut screen).len(), screen.playback.time()), (2, 0.5));
    wait(&mut screen, 0.5);
    let time = screen.playback.time();
    screen.playback.end_comparison();
    settle(&mut screen);
    assert!(time > 0.9 && screen.playback.comparison().is_none());
    near(body(&screen, "ball").velocity.y, -8.0 * time, 1e-9);
}

#[test]
fn recording_from_these_sources_goes_on_from_any_frame() {
    let mut screen = open(FALL);
    wait(&mut screen, 1.0);
    let mut screen = play(read(&screen.playback.recording().block_on().unwrap().to_bytes()));
    assert!(matches!(screen.playback.state(), State::Recorded) && notice(&screen).is_empty());
    wait(&mut screen, 0.5);
    screen.playback.resume_playing();
    settle(&mut screen);
    wait(&mut screen, 1.0);
    near(body(&screen, "ball").velocity.y, -8.0 * 1.5, 1e-9);
}

#[test]
fn recording_of_the_first_release_plays_its_frames_and_reset_runs_it_anew() {
    let bytes = include_bytes!("../../../../tests/frozen/format-1/recording-scene.rec");
    let (last, mut screen) = (read(bytes).reel.last().clone(), play(read(bytes)));
    assert!(notice(&screen).contains("another build"));
    screen.playback.set_speed(10.0);
    wait(&mut screen, 5.0);
    assert_eq!(screen.playback.run().unwrap().frame().hash(), last.hash());
    screen.playback.resume_playing();
    settle(&mut screen);
    assert!(matches!(screen.playback.state(), State::Recorded) && notice(&screen).contains("Reset"));

    press(&mut screen, "R .");
    assert!(matches!(screen.playback.state(), State::Live), "{:?}", screen.playback.failure());
    assert_eq!(screen.playback.run().unwrap().frame().steps, 1);
}

#[test]
fn reload_forgets_only_the_setting_that_the_new_build_refuses() {
    let lab = |most: u32| {
        format!(
            r#"(sliders: [(name: "a", value: 1, range: (0, {most})), (name: "b", value: 1, range: (0, 9))])"#
        )
    };
    let mut screen = open(&lab(9));
    set(&mut screen, "a", 8.0);
    set(&mut screen, "b", 7.0);
    screen.reload(screen.playback.launcher().clone(), file(&lab(2)), None);
    settle(&mut screen);
    let values = screen
        .playback
        .run()
        .unwrap()
        .description
        .parameters
        .iter()
        .map(|parameter| parameter.control.text());
    assert_eq!(values.collect::<Vec<_>>(), ["1", "7"]);
}

struct Silent;

impl Link for Silent {
    fn send(&mut self, _: Vec<u8>) {}

    fn poll(&mut self, _: Duration) -> Result<Option<Vec<u8>>, (Death, Problem)> {
        Ok(None)
    }
}

#[test]
fn silent_worker_blocks_nothing_and_is_reported_but_a_slow_frame_is_not() {
    let silent = Launcher::new(Default::default(), |_| Ok(Worker::new(Silent)));
    let mut screen = screen_of(Playback::new(&silent, setup(FALL)));
    screen.tick(60.0);
    wait(&mut screen, 1.5);
    assert_eq!(notice(&screen), "");
    wait(&mut screen, 1.0);
    assert!(notice(&screen).contains("not answering"));
}
