//! Selection, arrows, the free-body table and the gallery.

use emath::{Pos2, Vec2};
use forcelab_presenter::Gallery;
use forcelab_presenter::marks::Mark;
use forcelab_presenter::screen::{Page, Pointer, Screen};
use forcelab_sdk::Vec3;

use crate::shell::*;

/// A block of 2 kg that slides down a slope of 3 in 5, with μ = 1/2.
const SLOPE: &str = r#"(gravity: (0, -10, 0), view: (flat: Side), tools: (components: Surface), bodies: [
    (name: "ramp", shape: Plane(normal: (0.6, 0.8, 0)), friction: 0.5),
    (name: "block", shape: Box(size: (1, 0.5, 1)), on: "ramp", mass: 2, friction: 0.5)])"#;

fn click(screen: &mut Screen, place: Pos2) {
    screen.steer(AREA, &Pointer { presses: vec![(place, false)], ..Pointer::default() }, None, 0.0);
}

#[test]
fn click_selects_a_body_and_opens_its_forces_and_a_miss_selects_none() {
    let mut screen = open(FALL);
    let ball = body(&screen, "ball");
    let place = panes(&mut screen)[0].point(ball.position).unwrap();
    click(&mut screen, place);
    assert_eq!((screen.selected(), screen.layout.page), (Some(ball.id), Page::FreeBody));
    click(&mut screen, AREA.min);
    assert_eq!(screen.selected(), None);
}

#[test]
fn finger_in_a_game_selects_no_scenery_and_opens_no_page() {
    let mut screen = open(SLOPE);
    let block = body(&screen, "block");
    for (point, selected) in [(block.position, Some(block.id)), (Vec3::new(0.0, -0.4, 0.0), None)] {
        let presses = vec![(panes(&mut screen)[0].point(point).unwrap(), false)];
        screen.steer(AREA, &Pointer { presses, is_playing_finger: true, ..Pointer::default() }, None, 0.0);
        assert_eq!((screen.selected(), screen.layout.page), (selected, Page::Notes));
    }
}

#[test]
fn free_body_table_has_both_sides_of_the_second_law() {
    let mut screen = open(SLOPE);
    press(&mut screen, "O");
    wait(&mut screen, 0.5);
    let table = free_body(&screen).table();
    assert_eq!(table.headings, ["size", "along", "across", "aside"]);
    assert_eq!(
        lines(&table),
        [
            "gravity: 20.00 12.00 −16.00 0",
            "normal from ramp: 16.00 0 16.00 0",
            "friction from ramp: 8.00 −8.00 0 0",
            "net force: 4.00 4.00 0 0",
            "m·a: 4.00 4.00 0 0"
        ]
    );
}

#[test]
fn arrows_are_to_one_scale_and_the_legend_hides_them() {
    let mut screen = open(
        r#"(gravity: (0, -10, 0), view: (flat: Side, forces: true), forces: [Push(on: "ball", force: (5, 0, 0))],
            bodies: [(name: "ball", shape: Point, mass: 2)])"#,
    );
    // How far the arrows reach down and to the right. The first corner of an arrow's head is its tip.
    let reach = |screen: &mut Screen| {
        let center = panes(screen)[0].point(Vec3::zeros()).unwrap();
        let tip =
            |mark| if let Mark::Polygon { corners, .. } = mark { Some(corners[0] - center) } else { None };
        marks(screen).into_iter().filter_map(tip).fold(Vec2::ZERO, Vec2::max)
    };
    let both = reach(&mut screen);
    near((both.y / both.x).into(), 20.0 / 5.0, 1e-5);
    assert!(marks(&mut screen).iter().any(|mark| matches!(mark, Mark::Text { text, .. } if text == "push")));

    screen.view.as_mut().unwrap().toggle_force("gravity");
    settle(&mut screen);
    let alone = reach(&mut screen);
    assert!(alone.y == 0.0 && alone.x > 2.0 * both.x);
}

#[test]
fn camera_that_the_user_has_moved_stays_through_a_reset() {
    let mut screen = open(FALL);
    screen.steer(AREA, &Pointer { scroll: 100.0, ..Pointer::default() }, None, 0.0);
    let moved = screen.view.as_ref().unwrap().camera;
    press(&mut screen, "R");
    assert_eq!(screen.view.as_ref().unwrap().camera, moved);
    press(&mut screen, "Home");
    assert!(screen.view.as_ref().unwrap().camera.distance > moved.distance);
}

#[test]
fn gallery_lists_the_labs_and_then_previews_them_in_order() {
    let mut gallery = Gallery::new(&launcher(), None);
    while gallery.previews.len() < 2 {
        gallery.work();
        gallery.tick();
    }
    assert!(gallery.labs.iter().any(|lab| lab.name == "pendulum") && gallery.problems.is_empty());
    for (&index, preview) in gallery.found("")[0].1.iter().zip(&gallery.previews) {
        let (cast, _) = preview.picture(1.5).unwrap();
        assert!(cast.lead.description.title == gallery.labs[index].title && cast.lead.frame().time > 0.0);
    }
}

#[test]
fn gallery_previews_the_labs_in_sight_next() {
    let mut gallery = Gallery::new(&launcher(), None);
    let mut until = |is_done: fn(&Gallery) -> bool, first_in_sight| {
        gallery.first_in_sight = first_in_sight;
        while !is_done(&gallery) {
            gallery.work();
            gallery.tick();
        }
        (
            gallery.labs.iter().position(|lab| lab.name == "pendulum"),
            gallery.previews.last().map(|last| last.index),
        )
    };
    let (pendulum, _) = until(|gallery| !gallery.labs.is_empty(), None);
    // The first preview is under way by then.
    assert_eq!(until(|gallery| gallery.previews.len() == 2, pendulum).1, pendulum);
}

#[test]
fn friction_sets_the_scale_of_arrows_when_no_other_force_is_shown() {
    // The friction is 0.2 · 0.01 kg · 10 m/s² = 0.02 N, and the key's bar is a little shorter than its arrow.
    let mut screen = open(
        r#"(gravity: (0, -10, 0), view: (flat: Side, hide: ["gravity", "normal"]), bodies: [
            (name: "floor", shape: Plane(normal: (0, 1, 0))),
            (name: "coin", shape: Box(size: (1, 0.1, 1)), position: (0, 0.05, 0), velocity: (5, 0, 0), mass: 0.01, friction: 0.2)])"#,
    );
    wait(&mut screen, 0.5);
    let texts = texts(&mut screen);
    assert!(texts.iter().any(|(text, _)| text == "0.01 N"), "{texts:?}");
}

#[test]
fn rounding_in_a_body_at_rest_is_not_shown_as_its_speed() {
    let mut screen = open(
        r#"(view: (flat: Side, select: "crate", wait: true), bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))),
            (name: "crate", shape: Box(size: (1, 1, 1)), position: (0, 0.5, 0), velocity: (1e-20, 0, 0))])"#,
    );
    wait(&mut screen, 0.1);
    let texts = texts(&mut screen);
    assert!(texts.iter().any(|(text, _)| text == "v = 0 m/s"), "{texts:?}");
}

#[test]
fn gallery_has_the_lessons_first_and_in_order_and_can_be_searched() {
    let mut gallery = Gallery::new(&launcher(), None);
    while gallery.labs.is_empty() {
        gallery.work();
        gallery.tick();
    }
    let titles = |search: &str| -> Vec<_> {
        let found = gallery.found(search).into_iter().flat_map(|(_, labs)| labs);
        found.map(|index| gallery.labs[index].title.clone()).collect()
    };
    for (title, number) in titles("").iter().zip(1..=12) {
        assert!(title.starts_with(&format!("{number}. ")), "{title}");
    }
    assert_eq!(titles("DOUBLE  pendulum").len(), 1);
    assert!(titles("no such lab anywhere").is_empty());
}
