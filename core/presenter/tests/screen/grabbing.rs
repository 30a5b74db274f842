//! Dragging a body: it is placed while the lab is paused, and pulled while it runs.

use forcelab_presenter::editor::Handle;
use forcelab_presenter::screen::{Button, Screen};
use forcelab_sdk::{Vec3, vec3};
use forcelab_session::Task;
use forcelab_sim::Probe;

use crate::shell::*;

const VIEW: &str = "view: (flat: Side, center: (0, 0, 0), size: (8, 6, 1), wait: true)";

fn lab(fields: &str) -> Screen {
    open(&format!(r#"(dt: "1/256", {fields}, {VIEW})"#))
}

fn puck() -> Screen {
    lab(r#"gravity: (0, 0, 0), bodies: [(name: "puck", shape: Sphere(radius: 0.4), mass: 3)]"#)
}

fn value(screen: &Screen, name: &str) -> f64 {
    let run = screen.playback.run().unwrap();
    Probe::new(name, &run.description, None).unwrap().value(run.frame())
}

#[test]
fn bob_is_placed_on_its_circle_and_swings_from_there() {
    let mut screen = lab(
        r#"bodies: [(name: "pivot", shape: Point, fixed: true), (name: "bob", shape: Sphere(radius: 0.2), position: (0, -2, 0))],
        joints: [Rod(between: ("pivot", "bob"))]"#,
    );
    drag(&mut screen, vec3(0.0, -2.0, 0.0), vec3(3.0, -2.25, 0.0));
    near((body(&screen, "bob").position - vec3(1.6, -1.2, 0.0)).norm(), 0.0, 1e-4);
    press(&mut screen, "P");
    wait(&mut screen, 0.5);
    let bob = body(&screen, "bob");
    near(bob.velocity.norm_squared() / 2.0, 9.81 * (-1.2 - bob.position.y), 2e-3);
    assert!(bob.position.x < 1.0);
}

#[test]
fn ball_cannot_be_placed_inside_the_floor() {
    let mut screen = lab(
        r#"bodies: [(shape: Plane(normal: (0, 1, 0))), (name: "ball", shape: Sphere(radius: 0.5), position: (0, 2, 0))]"#,
    );
    drag(&mut screen, vec3(0.0, 2.0, 0.0), vec3(1.0, -1.0, 0.0));
    near(body(&screen, "ball").position.y, 0.5, 1e-4);
    // It slides along the floor to within a tenth of a pixel of the pointer.
    near(body(&screen, "ball").position.x, 1.0, 1e-3);
}

#[test]
fn work_of_the_hand_is_the_energy_that_it_gives() {
    let mut screen = puck();
    press(&mut screen, "P");
    hold(&mut screen, Vec3::zeros(), vec3(3.0, 0.0, 0.0));
    wait(&mut screen, 0.125);
    assert!(value(&screen, "puck.hand_x") != 0.0);
    let_go(&mut screen);
    wait(&mut screen, 0.25);
    let velocity = body(&screen, "puck").velocity;
    assert!(velocity.x > 1.0 && value(&screen, "puck.hand_x") == 0.0);
    // Verlet's error is of the order of (ω·dt)², and the hand's spring has ω = 12 rad/s.
    near(value(&screen, "work") / (1.5 * velocity.norm_squared()), 1.0, (12.0_f64 / 256.0).powi(2));
}

#[test]
fn dragged_velocity_throws_the_body_that_way() {
    let mut screen = puck();
    press(&mut screen, "O");
    let pane = panes(&mut screen)[0];
    let (_, place) =
        screen.handles(&pane).into_iter().find(|(handle, _)| matches!(handle, Handle::Velocity(_))).unwrap();
    screen.press_scene(0, place, Button::Main, false);
    screen.gestures.move_to(0, pane.point(vec3(-2.0, 2.0, 0.0)).unwrap());
    attend(&mut screen);
    let_go(&mut screen);
    let puck = body(&screen, "puck");
    assert!(puck.position == Vec3::zeros() && puck.velocity.y > 0.0, "{puck:?}");
    near(puck.velocity.x / puck.velocity.y, -1.0, 0.02);
}

#[test]
fn pull_reaches_every_pane_of_a_comparison() {
    let mut screen = puck();
    screen.playback.start_with(["verlet", "rk4", "rapier"].map(|name| name.parse().unwrap()).into());
    settle(&mut screen);
    if !screen.playback.is_playing() {
        press(&mut screen, "P");
    }
    hold(&mut screen, Vec3::zeros(), vec3(2.0, 1.0, 0.0));
    wait(&mut screen, 3.0);
    for run in screen.playback.comparison().unwrap().runs.iter().flatten() {
        near((run.frame().body("puck").unwrap().body.position - vec3(2.0, 1.0, 0.0)).norm(), 0.0, 0.01);
    }
}

#[test]
fn placing_and_pulling_replay_bit_for_bit() {
    let mut screen = puck();
    drag(&mut screen, Vec3::zeros(), vec3(-1.0, 1.0, 0.0));
    press(&mut screen, "P");
    let place = body(&screen, "puck").position;
    hold(&mut screen, place, vec3(3.0, 0.0, 0.0));
    wait(&mut screen, 0.125);
    let_go(&mut screen);
    wait(&mut screen, 0.5);
    let played = screen.playback.run().unwrap().frame().clone();
    let mut task = Task::new(screen.playback.recording());
    while task.advance() {}
    let recording = task.take().unwrap().unwrap();
    assert!(recording.to_bytes().starts_with(b"Forcelab recording, format 2\n"));

    // Going on from an earlier moment works the run out again from its commands.
    screen.playback.seek(0.25);
    screen.playback.resume_playing();
    settle(&mut screen);
    let again = body(&screen, "puck").velocity;
    assert!(again.x > 1.0 && again == played.body("puck").unwrap().body.velocity);
}
