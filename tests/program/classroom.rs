//! A teacher's work in the real window, by mouse and keyboard alone.

use forcelab_labfile::Model;
use forcelab_study::fit::Fit;
use serde_json::Value;

use crate::desktop::Desktop;
use crate::launch::*;

#[test]
fn ramp_is_built_measured_saved_and_opened_again() {
    let Some(desktop) = Desktop::open("open empty --json") else { return };
    desktop.wait_for("^New.scene.*paused");
    // Ramp and its angle; Block and its friction.
    for (button, field, value) in [(700, 371, "25"), (868, 467, "0.2")] {
        desktop.click(button, 105);
        desktop.click(830, field);
        desktop.xdotool(&format!("type {value}"));
    }
    // Play. No Enter is needed after typing.
    desktop.click(55, 645);
    desktop.keys("F6");
    // New plot of, block, speed; Line; Export CSV.
    for [x, y] in [[815, 105], [800, 174], [960, 276], [690, 303]] {
        desktop.click(x, y);
    }
    desktop.wait_for("^[*]New.scene.*paused");
    desktop.click(672, 371);
    desktop.enter("speeds");

    let table = desktop.file("speeds.csv");
    let cells =
        |line: &str| line.split_once(',').map(|(t, v)| [t, v].map(|cell| cell.parse().unwrap())).unwrap();
    let points: Vec<[f64; 2]> = table.lines().skip(1).map(cells).collect();
    let (sine, cosine) = 25_f64.to_radians().sin_cos();
    let acceleration = 9.81 * (sine - 0.2 * cosine);
    assert_eq!(table.lines().next(), Some("\u{feff}t (s),block.speed (m/s)"));
    near(Fit::new(Model::Line, &points).unwrap().constants()[0].value, acceleration, 1e-6);

    // Leaving asks first. Escape stays, and Enter saves.
    desktop.keys("ctrl+n Escape ctrl+n Return");
    desktop.enter("ramp");
    assert!(desktop.file("ramp.ron").contains(r#"(y: ["block.speed"], fit: Line)"#));
    desktop.wait_for("^New.scene.*paused");
    desktop.keys("ctrl+o");
    desktop.enter("ramp");
    desktop.xdotool("sleep 2 key p sleep 3");
    desktop.wait_for("paused");
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();
    near(
        vector(&summary["bodies"][1]["velocity"]).norm(),
        acceleration * summary["time"].as_f64().unwrap(),
        1e-6,
    );
    assert!(summary["time"].as_f64().unwrap() > 0.0);
}

#[test]
fn run_that_is_resumed_with_another_solver_replays_bit_for_bit() {
    let folder = Folder::new();
    let Some(desktop) =
        Desktop::open(&format!("open pendulum --json --record {}", folder.path("run.rec").display()))
    else {
        return;
    };
    desktop.wait_for("verlet,.running");
    desktop.keys("f f f f p");
    desktop.wait_for("paused");
    desktop.repeat_until("looking.back", || desktop.keys("comma comma comma"));
    desktop.keys("b");
    desktop.repeat_until("running", || desktop.keys("p f f"));
    desktop.keys("f f p");
    desktop.wait_for("paused");
    let played: Value = serde_json::from_str(&desktop.quit()).unwrap();
    let replayed = folder.run("replay run.rec --json");
    assert_ne!(played["solver"], "verlet");
    assert_eq!((&replayed.json()["hash"], replayed.err.as_str()), (&played["hash"], ""));
}

#[test]
fn what_is_being_typed_is_saved() {
    let folder = Folder::new().with("lab.ron", "(view: (wait: true))");
    let Some(desktop) = Desktop::open(&format!("open {}", folder.path("lab.ron").display())) else { return };
    desktop.wait_for("paused");
    for (word, keys) in [("first", "ctrl+s"), ("second", "Escape ctrl+s"), ("third", "F1 q Return")] {
        desktop.click(770, 527);
        desktop.xdotool(&format!("type {word}"));
        desktop.keys(keys);
        assert!(
            (0..300)
                .any(|_| desktop.xdotool("sleep 0.1").is_empty() && folder.read("lab.ron").contains(word)),
            "{word}"
        );
    }
    assert!(folder.read("lab.ron").contains("firstsecondthird"));
}

#[test]
fn saving_asks_before_it_replaces_another_programs_changes() {
    let folder = Folder::new().with("lab.ron", r#"(title: "Mine", view: (wait: true))"#);
    let Some(desktop) = Desktop::open(&format!("open {}", folder.path("lab.ron").display())) else { return };
    desktop.wait_for("paused");
    let folder = folder.with("lab.ron", r#"(title: "Theirs")"#);
    desktop.keys("ctrl+s Escape");
    assert!(folder.read("lab.ron").contains("Theirs"));
    desktop.keys("ctrl+s Tab Return");
    assert!(
        (0..300).any(|_| desktop.xdotool("sleep 0.1").is_empty() && folder.read("lab.ron").contains("Mine"))
    );
}

#[test]
fn broken_file_that_is_dropped_on_the_icon_gets_a_window() {
    let folder = Folder::new().with("lab.ron", "(gravty: 0)");
    folder.run("lab.ron").fails(2, &["lab.ron:1:"]);
    let Some(desktop) = Desktop::open(&folder.path("lab.ron").display().to_string()) else { return };
    desktop.repeat_until("paused", || desktop.keys("ctrl+n"));
    assert!(desktop.file("stderr").contains("`gravity`"));
}

#[test]
fn pupil_does_a_lesson_and_the_hand_in_is_marked() {
    let folder = Folder::new().with("lesson.ron", include_str!("../frozen/hand-in-1/lesson.ron"));
    let Some(desktop) = Desktop::open(&format!("open {}", folder.path("lesson.ron").display())) else {
        return;
    };
    desktop.wait_for("paused");
    // The name, and the prediction.
    desktop.click(1150, 59);
    desktop.xdotool("type Pupil");
    desktop.keys("space");
    desktop.enter("A");
    desktop.click(1000, 138);
    desktop.xdotool("key p sleep 3");
    desktop.wait_for("paused");
    // The mass, the words, and Hand in.
    desktop.click(1025, 250);
    desktop.xdotool("type 4500g");
    desktop.keys("Tab F Tab Return");
    desktop.enter("work");
    assert!((0..300).any(|_| desktop.xdotool("sleep 0.1").is_empty() && folder.path("work.html").exists()));
    assert_eq!(folder.run("grade lesson.ron work.html --json").json()["submissions"][0]["score"], 2.0);
}
