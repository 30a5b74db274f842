//! What makes a scene look like a textbook's figure: outlines, masses and swept areas.

use std::f64::consts::PI;

use emath::{Pos2, Rect};
use forcelab_presenter::marks::{Mark, Sheet};
use forcelab_sdk::vec3;

use crate::shell::*;

#[test]
fn free_body_diagram_has_the_outline_of_a_wedge_and_the_bore_of_a_tube() {
    let outlines = |shape: &str| {
        let screen = open(&format!(
            r#"(gravity: (0, 0, 0), view: (flat: Side, select: "it"), bodies: [(name: "it", {shape})])"#
        ));
        let mut sheet = Sheet::new(AREA, &|_, _, _| emath::Vec2::ZERO);
        free_body(&screen).draw(&mut sheet);
        let outline = |mark| match mark {
            Mark::Polygon { corners, .. } if Rect::from_points(&corners).contains(AREA.center()) => {
                Some(corners)
            }
            _ => None,
        };
        sheet.marks.into_iter().filter_map(outline).collect::<Vec<Vec<Pos2>>>()
    };
    let [wedge] = &outlines("shape: Wedge(size: (2, 1, 1))")[..] else { panic!() };
    assert_eq!(wedge.len(), 3);
    near(Rect::from_points(wedge).aspect_ratio().into(), 2.0, 1e-4);
    // (1 + 0.6²)/2 = 0.68.
    let [.., rim, bore] = &outlines("shape: Cylinder(radius: 1, length: 1), inertia_factor: 0.68")[..] else {
        panic!()
    };
    near((Rect::from_points(bore).width() / Rect::from_points(rim).width()).into(), 0.6, 1e-4);
}

#[test]
fn masses_stand_beside_their_bodies_and_cover_nothing() {
    let mut screen = open(
        r#"(view: (flat: Side, masses: true), bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))),
            (name: "low", shape: Box(size: (1, 1, 1)), position: (0, 0.5, 0), mass: 2),
            (name: "high", shape: Box(size: (1, 1, 1)), position: (0, 1.5, 0), mass: 0.25)])"#,
    );
    let (pane, texts) = (panes(&mut screen)[0], texts(&mut screen));
    let stack = Rect::from_points(
        &[vec3(-0.5, 0.0, 0.0), vec3(0.5, 2.0, 0.0)].map(|corner| pane.point(corner).unwrap()),
    );
    let masses: Vec<_> = texts.iter().filter(|(text, _)| text.ends_with(" kg")).collect();
    assert!(masses.iter().map(|(text, _)| text).eq(["2 kg", "0.25 kg"]));
    for (_, area) in masses {
        assert!(!area.intersects(stack) && area.intersects(stack.expand(10.0)));
        assert_eq!(texts.iter().filter(|(_, other)| other.intersects(*area)).count(), 1);
    }
}

#[test]
fn planet_sweeps_out_equal_areas_that_share_its_ellipse() {
    let mut screen = open(
        r#"(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [(name: "sun", shape: Point, fixed: true),
            (name: "planet", shape: Point, position: (0.5, 0, 0), velocity: (0, "sqrt(3)", 0))],
            view: (flat: Side, center: (-0.5, 0, 0), size: (2.2, 2, 1), swept: (body: "planet", around: "sun", every: "2*pi/8")))"#,
    );
    wait(&mut screen, 7.5);
    // The half-axes are 1 and √3/2. The last full turn has seven whole eighths of the year.
    let areas: Vec<_> = texts(&mut screen).into_iter().filter(|(text, _)| text.ends_with("m²")).collect();
    assert_eq!(areas.len(), 7);
    assert!(
        areas.iter().all(|(text, _)| *text == format!("{:.3} m²", PI * 0.75_f64.sqrt() / 8.0)),
        "{areas:?}"
    );
}

#[test]
fn arrows_name_keeps_clear_of_the_legend() {
    // The ball is by the top left corner, and is pushed towards it.
    for height in [1.0, 1.3, 1.6] {
        let mut screen = open(&format!(
            r#"(gravity: (0, 0, 0), view: (flat: Side, forces: true, center: (0, 0, 0), size: (6, 4, 1)),
            bodies: [(name: "ball", shape: Point, position: (-1.7, {height}, 0))],
            forces: [Push(on: "ball", force: (-1, 0.3, 0))])"#
        ));
        let texts = texts(&mut screen);
        assert_eq!(texts.iter().filter(|(text, _)| text.starts_with("push")).count(), 2, "{texts:?}");
        for (text, area) in &texts {
            assert_eq!(texts.iter().filter(|(_, other)| other.intersects(*area)).count(), 1, "{text}");
        }
    }
}
