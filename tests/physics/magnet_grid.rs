//! Playing the magnet grid. The nine phases have their tests in the plugin's crate.

use forcelab_sdk::Vec3;
use forcelab_sim::{Drawing, Options};

use crate::rig::*;

fn levels(texts: &str) -> Rig {
    Rig::new(&format!(r#"(plugin: "magnet-grid", texts: {{ {texts} }})"#), &Options::default())
}

fn press(rig: Rig, keys: &str) -> Rig {
    keys.split(' ').fold(rig, |rig, name| rig.after(key(name)))
}

fn score(rig: &Rig) -> [f64; 3] {
    ["level", "moves", "won"].map(|name| rig.readout(name))
}

fn arrows(rig: &Rig) -> Vec<(&str, &str, f64)> {
    let arrows = rig.frame.drawings.iter().filter_map(|drawing| match drawing {
        Drawing::Force { label, note, force, .. } => Some((label.as_str(), note.as_str(), force.x)),
        _ => None,
    });
    arrows.collect()
}

#[test]
fn level_is_won_when_its_marked_piece_reaches_the_goal() {
    let rig = press(levels(r#""a": "@ * O .", "b": "@ O . *""#), "right");
    assert_eq!(score(&rig.until(3.0)), [1.0, 1.0, 0.0]);

    let rig = press(levels(r#""a": "@ *", "b": "@ O . *""#), "right").until(3.0);
    assert_eq!(score(&rig), [2.0, 1.0, 0.0]);
    assert_eq!(score(&press(rig, "right right left")), [2.0, 3.0, 1.0]);
}

#[test]
fn undo_takes_back_moves_and_restarts_but_a_blocked_move_is_none() {
    let start = || levels(r#""a": "@ O . . *""#);
    let rig = press(start(), "left up right right");
    assert_eq!(rig.readout("moves"), 2.0);
    let rig = press(rig, "again");
    assert!(rig.frame.drawings == start().frame.drawings);
    let rig = press(rig, "undo");
    assert_eq!(rig.readout("moves"), 2.0);
    let rig = press(rig, "undo undo undo");
    assert!(rig.frame.drawings == start().frame.drawings && rig.readout("moves") == 0.0);
}

#[test]
fn stepping_shows_each_phases_forces_by_kind_and_source() {
    let mut rig = press(levels(r#""a": "b @ O # *""#).after(set("step_phases", true)), "right");
    // How many arrows there are after each phase: the input, the join, the push, and three normal
    // forces (the wall's, the rock's, and that passed along the join).
    for (phase, count) in (1..).zip([0, 0, 1, 1, 2, 3, 3, 6]) {
        assert!(rig.status().starts_with(&format!("Phase {phase} of 9")), "{}", rig.status());
        assert_eq!(arrows(&rig).len(), count, "{:?}", arrows(&rig));
        rig = press(rig, "next");
    }
    let some = [
        ("external", "you: 8.00", 8.0),
        ("internal", "from 2: 5.40", 5.4),
        ("external", "from 2: 8.00", 8.0),
        ("normal", "wall: 8.00", -8.0),
    ];
    assert!(some.iter().all(|arrow| arrows(&rig).contains(arrow)), "{:?}", arrows(&rig));
    assert!(press(rig, "next").status().contains("Make a move"));
}

#[test]
fn blocked_piece_nudges_towards_its_wish_and_springs_back() {
    let player = |rig: &Rig| -> Vec3 {
        let tile = rig.frame.drawings.iter().find_map(|drawing| match drawing {
            Drawing::Tile { center, letter: 'N', .. } => Some(*center),
            _ => None,
        });
        tile.unwrap()
    };
    let rig = levels(r#""a": "@ # *""#);
    let (start, rig) = (player(&rig), press(rig, "right").until(0.1));
    assert!(player(&rig).x > start.x + 0.1);
    near_vector(player(&rig.until(0.3)), start, 1e-12);
}

#[test]
fn pilot_wins_all_the_levels_and_waiting_wins_none() {
    let rig = bundled("magnet-grid", "verlet", 1, &[("autoplay", "true")]).until_won();
    assert!(rig.readout("level") >= 5.0);
    for level in 1..=rig.readout("level") as u32 {
        let rig = bundled("magnet-grid", "verlet", 1, &[("first_level", &level.to_string())]);
        let rig = press(rig, &["wait"; 30].join(" ")).until(5.0);
        assert_eq!([rig.readout("level"), rig.readout("won")], [f64::from(level), 0.0]);
    }
}

#[test]
fn pilot_wins_in_a_wide_room_with_spare_rocks() {
    let floor = ".".repeat(16);
    let rows = format!(
        "@.o.....o.......\n{floor}\n..o..O....o.....\n{}...............*",
        format!("{floor}\n").repeat(12)
    );
    levels(&format!(r#""a": "{rows}""#)).after(set("autoplay", true)).until_won();
}

#[test]
fn pilot_says_when_a_level_cannot_be_won() {
    let rig = levels(r#""a": "O @ . *""#).after(set("autoplay", true)).until(5.0);
    assert!(rig.status().contains("given up"));
}

#[test]
fn game_goes_on_from_a_checkpoint() {
    let game = || bundled("magnet-grid", "verlet", 1, &[("autoplay", "true")]);
    game().until(3.0).check_resumes_in(game(), 12.0);
}

#[test]
fn malformed_level_is_refused_with_its_place() {
    let cases = [
        ("@ . *\n. x .", "lab.ron:4:3", "unknown sign `x` in row 2, column 2"),
        ("@ . *\n. .", "lab.ron:4:1", "2 cells in row 2, but 3 in row 1"),
        ("@ . *\n. . &", "lab.ron:4:5", "a second player"),
        ("@ * *", "lab.ron:3:5", "a second goal"),
        ("@ * O +", "lab.ron:3:7", "a second marked piece"),
        ("@ . .", "lab.ron:2:", "no goal"),
        ("", "lab.ron:2:", "no player"),
    ];
    for (level, place, cause) in cases {
        let message =
            refusal(&format!("(plugin: \"magnet-grid\", texts: {{ \"a\": \"@*\",\n\"b\": \"\n{level}\" }})"));
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
}
