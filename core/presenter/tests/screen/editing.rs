//! Changing a scene, and undoing that.

use forcelab_labfile::Plot;
use forcelab_labfile::edit::{Part, Source};
use forcelab_presenter::editor::Piece;
use forcelab_presenter::screen::Screen;
use forcelab_sdk::vec3;
use forcelab_session::Task;
use forcelab_study::timeline::{Journal, MemoryLimit, Recording};

use crate::shell::*;

/// Opens the editor on the ball.
fn editing() -> Screen {
    let mut screen = open(FALL);
    press(&mut screen, "F5 O");
    screen
}

fn fill(screen: &mut Screen, title: &str, column: usize, new: &str) {
    screen.editor.refresh(&screen.playback);
    let row = screen.editor.form().into_iter().find(|row| row.title == title).unwrap();
    screen.fill(&row.fields[column], new);
    settle(screen);
}

#[test]
fn edits_are_undone_and_redone_in_order_and_a_refused_edit_is_not_made() {
    let mut screen = editing();
    let state = |screen: &Screen| (body(screen, "ball").mass, body(screen, "ball").velocity.x);
    fill(&mut screen, "Mass (kg)", 0, "g/2");
    fill(&mut screen, "Velocity (m/s)", 0, "3");
    fill(&mut screen, "Mass (kg)", 0, "-1");
    assert_eq!(
        (state(&screen), notice(&screen)),
        ((4.0, 3.0), "\"mass\" cannot be -1. It must be more than zero.")
    );
    for (key, wanted) in [("Ctrl+Z", (4.0, 0.0)), ("Ctrl+Z", (2.0, 0.0)), ("Ctrl+Y", (4.0, 0.0))] {
        assert!(screen.has_unsaved_work(false) || state(&screen) == (2.0, 0.0));
        press(&mut screen, key);
        assert_eq!(state(&screen), wanted);
    }
}

#[test]
fn body_that_is_fixed_loses_its_motion() {
    let mut screen = editing();
    fill(&mut screen, "Velocity (m/s)", 1, "3");
    fill(&mut screen, "Fixed", 0, "true");
    assert!(body(&screen, "ball").fixed && notice(&screen).is_empty());
}

#[test]
fn new_name_goes_into_formulas_and_plots_unless_it_is_taken() {
    let mut screen = editing();
    screen.add_plot(Plot { y: vec!["ball.y".into()], ..Plot::default() });
    fill(&mut screen, "Name", 0, "stone");
    assert!(screen.plots.list[0].y == ["stone.y"] && screen.lab_file().unwrap().contains("10 - stone.y"));

    screen.editor.add_piece(&mut screen.playback, screen.view.as_ref().unwrap(), Piece::Block);
    settle(&mut screen);
    assert_eq!(screen.selected(), Some(body(&screen, "block").id));
    fill(&mut screen, "Name", 0, "stone");
    assert!(notice(&screen).contains("no other has") && screen.editor.bodies() == ["stone", "block"]);
}

#[test]
fn dragged_body_is_written_into_the_file_when_it_is_let_go() {
    let mut screen = editing();
    hold(&mut screen, vec3(0.0, 10.0, 0.0), vec3(1.5, 10.0, 0.0));
    assert!(body(&screen, "ball").position.x == 1.5 && !screen.has_unsaved_work(false));
    let_go(&mut screen);
    assert_eq!(body(&open(&screen.lab_file().unwrap()), "ball").position, vec3(1.5, 10.0, 0.0));
}

/// A car on a track, a bob on a string that is cut, a chain, and a view that names two of the bodies.
const MACHINE: &str = r#"(topic: "car", sliders: [(name: "k", value: 2, range: (1, 5))],
    view: (frame: "car", riding: false, swept: (body: "bob", around: "car", every: "k"), from: ("k", 0, 1)),
    bodies: [(name: "car", shape: Point), (name: "bob", shape: Point, position: (0, -1, 0)),
        (name: "post", shape: Point, fixed: true, position: (0, 3, 0))],
    chains: [(count: 2, from: "car", to: ("k", 1, 0), body: (shape: Point), link: Spring(stiffness: "k"))],
    joints: [Track(on: "car", x: "s", y: "k*s^2", range: (-1, 1)), Rope(name: "string", between: ("car", "bob"))],
    forces: [Push(on: "bob", force: ("car.x - speed", 0, 0))],
    readouts: [(name: "speed", value: "2*bob.tension.car"), (name: "pull", value: "string.force")],
    events: [(name: "go", when: Zero("t - 1"), then: [Cut("string"), Kick(on: "bob", impulse: ("k", 0, 0)), Join("post", "car")])])"#;

fn editing_machine(list: &'static str, index: usize) -> Screen {
    let mut screen = open(MACHINE);
    press(&mut screen, "F5");
    screen.editor.choose(
        Some(Part { list, index }),
        screen.playback.run().unwrap(),
        screen.view.as_mut().unwrap(),
    );
    screen
}

#[test]
fn new_name_reaches_tracks_chains_acts_formulas_and_the_view() {
    let mut screen = editing_machine("bodies", 0);
    fill(&mut screen, "Name", 0, "cart");
    assert_eq!(notice(&screen), "");
    assert_eq!(screen.editor.text(), MACHINE.replace("car", "cart").replacen("cart", "car", 1));

    // In a force, `speed` is the body's own and not the readout.
    let mut screen = editing_machine("readouts", 0);
    fill(&mut screen, "Name", 0, "twice");
    assert_eq!(screen.editor.text(), MACHINE.replace(r#"name: "speed""#, r#"name: "twice""#));
}

#[test]
fn any_part_of_a_machine_can_be_deleted_and_takes_only_what_needs_it() {
    // How many joints, forces, readouts and things for the event to do are left.
    let cases = [
        ("bodies", 0, [0, 0, 0, 1]),
        ("bodies", 1, [1, 0, 0, 1]),
        ("bodies", 2, [2, 1, 2, 2]),
        ("joints", 0, [1, 1, 2, 3]),
        ("readouts", 0, [2, 1, 1, 3]),
        ("sliders", 0, [2, 1, 2, 3]),
    ];
    for (list, index, wanted) in cases {
        let mut screen = editing_machine(list, index);
        screen.delete_part();
        settle(&mut screen);
        let saved = Source(screen.lab_file().unwrap());
        let left = ["joints", "forces", "readouts", "events/0/then"].map(|list| saved.items(list).len());
        assert_eq!(left, wanted, "{list} {index}: {}", notice(&screen));
        assert_eq!(saved.items(list).len() + 1, Source(MACHINE.into()).items(list).len());
        assert!(open(&saved.0).playback.run().is_some());
    }
}

#[test]
fn saved_file_has_the_lowest_format_that_holds_it() {
    let format = |screen: &Screen| Source(screen.lab_file().unwrap()).shown("format").unwrap();
    let mut screen = open(FALL);
    assert_eq!([format(&screen), format(&open(MACHINE))], ["1", "2"]);
    screen.view.as_mut().unwrap().shows_torques = true;
    let mut again = open(&screen.lab_file().unwrap());
    assert_eq!(format(&again), "2");
    again.view.as_mut().unwrap().shows_torques = false;
    assert_eq!(format(&again), "1");
}

#[test]
fn formula_needs_format_2_however_it_spells_a_new_operator() {
    let format =
        |formula: &str| Source(format!(r#"(readouts: [(name: "a", value: "{formula}")])"#)).lowest_format();
    assert_eq!(["t <= 1", "t ≤ 1", "t ≥ 1", "if (t, 1, 2)", "mean (t, 1)"].map(format), [2; 5]);
    assert_eq!(format("abs (t)"), 1);
}

#[test]
fn recording_has_the_format_of_its_lab_and_opens_again() {
    for (lab, format) in [(FALL, 1), (MACHINE, 2)] {
        let mut screen = open(lab);
        wait(&mut screen, 0.25);
        let (run, journal) = (screen.playback.run().unwrap(), Journal::new(setup(lab).launch, None));
        let (description, reel) = (run.description.clone(), run.reel.clone());
        let mut task =
            Task::new(async move { Recording::new(&launcher(), description, journal, reel, 0.25).await });
        while task.advance() {}
        let bytes = task.take().unwrap().unwrap().to_bytes();
        assert!(bytes.starts_with(format!("Forcelab recording, format {format}\n").as_bytes()));
        let read = Recording::read(
            "run.rec".as_ref(),
            std::io::Cursor::new(bytes),
            MemoryLimit { megabytes: 100, in_use: || 0 },
        )
        .unwrap();
        assert_eq!(read.reel.last().hash(), run.reel.last().hash());
    }
}
