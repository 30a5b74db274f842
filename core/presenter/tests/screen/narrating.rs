//! The scene in words: the numbers are the textbook's, a mystery is kept, and little is announced.

use forcelab_presenter::narration::{of_chosen_body, of_scene};
use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::screen::Screen;
use forcelab_session::{LabSource, bundled_names};

use crate::shell::*;

/// A block of 2 kg on a slope of 30°, under a gravity of 10 m/s².
fn slope(friction: f64) -> String {
    format!(
        r#"(gravity: (0, -10, 0), dt: "1/256", view: (flat: Side), bodies: [
        (name: "slope", shape: Plane(normal: (0.5, "sqrt(0.75)", 0)), friction: {friction}),
        (name: "block", shape: Box(size: (1, 0.4, 1)), on: "slope", mass: 2, friction: {friction})])"#
    )
}

fn words(screen: &Screen) -> [Vec<String>; 2] {
    let (run, view) = (screen.playback.run().unwrap(), screen.view.as_ref().unwrap());
    [of_scene(run, view), of_chosen_body(run, view)]
}

/// Each announcement that is made in so many seconds.
fn announcements(screen: &mut Screen, seconds: f64) -> Vec<String> {
    let (mut all, mut last) = (Vec::new(), screen.narrator.announcement().0);
    for _ in 0..(seconds / FRAME) as u32 {
        screen.tick(FRAME);
        let (number, words) = screen.narrator.announcement();
        all.extend((std::mem::replace(&mut last, number) != number).then(|| words.to_string()));
    }
    all
}

#[test]
fn sliding_block_is_told_with_each_force_and_what_exerts_it() {
    let mut screen = open(&slope(0.0));
    wait(&mut screen, 1.0);
    let [scene, block] = words(&screen);
    assert!(scene[1].starts_with("Block: a box, size 1 × 0.4 × 1 m, mass 2 kg, at x = "), "{scene:?}");
    assert!(scene[2].starts_with("Slope: a slope, fixed, 30° to the horizontal"), "{scene:?}");
    assert_eq!(scene[3..], ["Block touches slope."]);
    // a = g·sin 30°, and the normal force is m·g·cos 30°.
    let wanted = [
        "Its velocity is 5 m/s, to the right, 30° below the horizontal.",
        "Its acceleration is 5 m/s², to the right, 30° below the horizontal.",
        "It is speeding up.",
        "Gravity from the Earth: 20 N, down.",
        "Normal from slope: 17.3 N, to the right, 60° above the horizontal.",
        "Net force: 10 N, to the right, 30° below the horizontal.",
    ];
    assert_eq!(block[1..], wanted);
}

#[test]
fn block_that_friction_holds_is_at_rest_and_its_forces_balance() {
    let mut screen = open(&slope(0.8));
    wait(&mut screen, 1.0);
    let [_, block] = words(&screen);
    assert_eq!(block[1], "It is at rest.");
    assert_eq!(
        block[4..],
        ["Friction from slope: 10 N, to the left, 30° above the horizontal.", "The forces on it balance."]
    );
}

#[test]
fn body_on_a_circle_keeps_its_speed_and_curves() {
    let mut screen = open(
        r#"(gravity: (0, 0, 0), dt: "1/256", joints: [Rod(between: ("pivot", "bob"))], bodies: [
        (name: "pivot", shape: Point, fixed: true), (name: "bob", shape: Point, position: (2, 0, 0), velocity: (0, 4, 0))])"#,
    );
    wait(&mut screen, 0.25);
    let [scene, bob] = words(&screen);
    assert_eq!(scene.last().unwrap(), "A rod between pivot and bob.");
    // a = v²/r.
    assert!(bob[2].starts_with("Its acceleration is 8 m/s²"), "{bob:?}");
    assert_eq!(bob[3..5], ["Its speed is steady.", "Its path is curving."]);
}

#[test]
fn mystery_is_not_spoken() {
    let mut screen = open(
        r#"(id: "a", gravity: (0, -10, 0), dt: "1/256", reveal: ["ball.y", "ball.vy"], questions: [(ask: "Why?")],
        sliders: [(name: "m", value: 2, range: (1, 5), mystery: true)],
        bodies: [(name: "ball", shape: Sphere(radius: "m/10"), mass: "m", charge: "m", velocity: (3, 0, 0))])"#,
    );
    screen.sign_in("A pupil");
    settle(&mut screen);
    press(&mut screen, "P");
    wait(&mut screen, 1.0);
    let [scene, ball] = words(&screen);
    assert_eq!(scene[1..], ["Ball: a ball, at y = -5 m."]);
    assert_eq!(ball[..2], ["Ball, at y = -5 m.", "Velocity of ball, vy: -10 m/s."]);
    assert!(ball.len() == 3 && !ball[2].contains(char::is_numeric), "{ball:?}");
}

#[test]
fn bouncing_ball_is_announced_sparingly() {
    let mut screen = open(
        r#"(gravity: (0, -10, 0), dt: "1/256", events: [(name: "half", when: Zero("t - 0.25"))], bodies: [
        (name: "floor", shape: Plane(normal: (0, 1, 0)), restitution: 0.8),
        (name: "ball", shape: Sphere(radius: 0.1), position: (0, 1.35, 0), restitution: 0.8)])"#,
    );
    // It first lands after 0.5 s, and its bounces add up to 0.5·(1 + e)/(1 − e) = 4.5 s.
    let said = announcements(&mut screen, 12.0);
    assert_eq!(said, ["At 0.250 s: the event \"half\". Ball hits floor.", "Ball comes to rest."]);
    press(&mut screen, "P");
    assert_eq!(screen.narrator.announcement().1, "The lab is paused at t = 12.000 s.");
    assert_eq!(screen.narrator.happenings().next(), Some("Ball comes to rest."));
}

#[test]
fn every_bundled_lab_describes_itself_in_a_few_sound_sentences() {
    // The others take long to set up, and differ only in their count of bodies.
    for name in bundled_names().filter(|name| !["empty", "galaxies"].contains(&name.as_str())) {
        let mut screen = screen_of(Playback::new(&launcher(), Setup::of(LabSource::Named(name.clone()))));
        settle(&mut screen);
        press(&mut screen, ".");
        let lines = words(&screen).concat();
        let is_sound =
            |line: &String| !line.contains(['{', '$']) && !line.contains("NaN") && line.len() < 400;
        assert!((3..90).contains(&lines.len()) && lines.iter().all(is_sound), "{name}: {lines:#?}");
    }
}
