//! The pointer that the keys move does what a mouse does.

use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::screen::{Page, Screen};
use forcelab_presenter::tools::new_ruler;
use forcelab_sdk::vec3;
use forcelab_session::LabSource;
use forcelab_sim::Drawing;

use crate::shell::*;

/// A ball of 2 kg at rest, in a view where one step of the pointer is 0.2 m.
const STILL: &str = r#"(gravity: (0, 0, 0), dt: "1/256", view: (flat: Side, center: (0, 0, 0), size: (4, 4, 1), wait: true),
    bodies: [(name: "ball", shape: Sphere(radius: 0.2), mass: 2)])"#;

/// Presses keys, and draws a frame after each.
fn keys(screen: &mut Screen, keys: &str) {
    for key in keys.split(' ') {
        attend(screen);
        press(screen, key);
    }
    attend(screen);
}

fn game(name: &str) -> Screen {
    let mut screen = screen_of(Playback::new(&launcher(), Setup::of(LabSource::Named(name.into()))));
    settle(&mut screen);
    screen
}

#[test]
fn paused_body_is_placed_in_round_steps_and_its_place_is_told() {
    let mut screen = open(STILL);
    keys(&mut screen, "E");
    assert_eq!(
        screen.narrator.announcement().1,
        "Ball, at x = 0 m, y = 0 m. It is at rest. No force acts on it."
    );
    keys(&mut screen, "Enter Right Right Right Up");
    wait(&mut screen, 0.5);
    assert_eq!(screen.narrator.announcement().1, "Ball, at x = 0.6 m, y = 0.2 m.");
    keys(&mut screen, "Enter Left Left");
    near((body(&screen, "ball").position - vec3(0.6, 0.2, 0.0)).norm(), 0.0, 1e-5);
}

#[test]
fn running_body_is_pulled_by_the_hand_until_it_is_let_go() {
    let mut screen = open(STILL);
    keys(&mut screen, "P E Enter Up Up Up Up Up");
    wait(&mut screen, 0.0625);
    assert!(numbers(&free_body(&screen).table(), "hand")[2] > 0.0);
    keys(&mut screen, "Escape");
    wait(&mut screen, 0.0625);
    let velocity = body(&screen, "ball").velocity;
    wait(&mut screen, 0.5);
    assert!(velocity.y > 0.0 && velocity == body(&screen, "ball").velocity);
}

#[test]
fn velocity_and_ruler_have_their_turns_after_the_body() {
    let mut screen = open(STILL);
    let view = screen.view.as_mut().unwrap();
    let [from, _] = *view.tools.ruler.insert(new_ruler(view));
    keys(&mut screen, "E E Enter Up Up Enter");
    assert!(body(&screen, "ball").velocity.y > 0.0);
    keys(&mut screen, "E Enter Down Down Down Down Down Enter");
    near(screen.view.as_ref().unwrap().tools.ruler.unwrap()[0][1], from[1] - 1.0, 1e-5);
}

#[test]
fn body_is_moved_in_the_editor() {
    let mut screen = open(STILL);
    screen.open_page(Page::Edit);
    keys(&mut screen, "E Enter Left Left Left Left Left Enter");
    assert!(screen.lab_file().unwrap().contains("position: (-1, 0, 0)"), "{}", screen.lab_file().unwrap());
}

#[test]
fn ring_of_the_magnet_maze_is_switched() {
    let after = |presses: &str| {
        let mut screen = game("magnets");
        keys(&mut screen, presses);
        wait(&mut screen, 0.25);
        screen.playback.run().unwrap().frame().hash()
    };
    // A click sets the ring to north, as the game's own key does, and the third switches it off again.
    assert_ne!(after("E Enter"), after("E"));
    assert_eq!(after("E Enter"), after("E +"));
    assert_eq!(after("E Enter Enter Enter"), after("E"));
}

#[test]
fn jet_is_aimed_as_a_mouse_would_aim_it() {
    let water = |point: &dyn Fn(&mut Screen)| {
        let mut screen = game("spray");
        point(&mut screen);
        wait(&mut screen, 0.25);
        let mut drawings = screen.playback.run().unwrap().frame().drawings.clone();
        drawings.retain(|drawing| matches!(drawing, Drawing::Dots(_)));
        drawings
    };
    let by_mouse = |screen: &mut Screen| {
        let place = panes(screen)[0].point(body(screen, "target 1").position).unwrap();
        screen.gestures.move_to(0, place);
        attend(screen);
    };
    let by_keys = water(&|screen| keys(screen, "E"));
    assert!(by_keys == water(&by_mouse) && by_keys != water(&attend));
}
