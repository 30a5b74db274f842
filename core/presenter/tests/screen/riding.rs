//! The motion as it is seen from a body that turns or accelerates.

use forcelab_presenter::screen::Screen;
use forcelab_sdk::{Vec3, vec3};

use crate::shell::*;

/// A free ball of 2 kg that is at rest in the lab, 1 m from the axis of a table that turns at 2 rad/s.
const TABLE: &str = r#"(gravity: (0, 0, 0), view: (flat: Side, frame: "table", select: "ball", trails: true), bodies: [
    (name: "table", shape: Cylinder(radius: 2, length: 0.1), fixed: true, spin: (0, 0, 2), position: (0, 0, -1)),
    (name: "ball", shape: Sphere(radius: 0.1), position: (1, 0, 0), mass: 2)])"#;

fn switch(screen: &mut Screen) {
    let switches = screen.view.as_mut().unwrap().switches(screen.playback.run().unwrap());
    *switches.into_iter().find(|(title, _)| title == "Seen from table").unwrap().1 ^= true;
    settle(screen);
}

fn trail(screen: &Screen) -> Vec<Vec3> {
    screen.playback.run().unwrap().recent.trails[&body(screen, "ball").id].clone().into()
}

#[test]
fn ball_at_rest_circles_backwards_under_the_centrifugal_and_coriolis_forces() {
    let mut screen = open(TABLE);
    wait(&mut screen, 0.5);
    let run = screen.playback.run().unwrap();
    let (seen, (sine, cosine)) = (run.seen().body("ball").unwrap().body, (2.0 * run.frame().time).sin_cos());
    near((seen.position - vec3(cosine, -sine, 0.0)).norm(), 0.0, 1e-9);
    near((seen.velocity - vec3(-sine, -cosine, 0.0) * 2.0).norm(), 0.0, 1e-9);
    assert!(trail(&screen)[0] == Vec3::x() && trail(&screen).last() == Some(&seen.position));

    // m·ω²·r outwards and twice that inwards leave the centripetal force.
    let table = free_body(&screen).table();
    assert_eq!(table.forces.len(), 2);
    assert_eq!(
        ["centrifugal", "Coriolis", "net force"].map(|name| numbers(&table, name)[0]),
        [8.0, 16.0, 8.0]
    );
    near(numbers(&table, "centrifugal")[1], 8.0 * cosine, 0.05);
    (0..4).for_each(|cell| near(numbers(&table, "m·a")[cell], numbers(&table, "net force")[cell], 0.011));
    assert!(texts(&mut screen).iter().any(|(text, _)| text == "Coriolis (fictitious)"));
}

#[test]
fn one_switch_goes_back_to_the_lab_and_is_saved() {
    let mut screen = open(TABLE);
    wait(&mut screen, 0.5);
    switch(&mut screen);
    assert!(
        trail(&screen).iter().all(|point| *point == Vec3::x())
            && free_body(&screen).table().forces.is_empty()
    );

    let mut again = open(&screen.lab_file().unwrap());
    wait(&mut again, 0.5);
    assert!(again.playback.run().unwrap().observer().is_none());
    switch(&mut again);
    assert!(trail(&again).last().unwrap().y < -0.8);
}

#[test]
fn coin_that_turns_with_the_table_has_only_the_centrifugal_force() {
    let held =
        r#"mass: 2, velocity: (0, 2, 0), spin: (0, 0, 2))], joints: [Weld(between: ("table", "ball"))]"#;
    let mut screen = open(&TABLE.replace("mass: 2)]", held));
    wait(&mut screen, 1.0);
    let table = free_body(&screen).table();
    assert_eq!(table.forces.len(), 2, "{:?}", lines(&table));
    assert_eq!(["support", "centrifugal"].map(|name| numbers(&table, name)[0]), [8.0, 8.0]);
    ["net force", "m·a"].into_iter().for_each(|name| near(numbers(&table, name)[0], 0.0, 0.0011));
}

#[test]
fn frames_that_gather_speed_have_the_inertial_force_or_the_euler_force() {
    let mut lift = open(&TABLE.replace("spin: (0, 0, 2)", r#"motion: (0, "1.5*t^2", 0)"#));
    assert!(free_body(&lift).footnote().contains("missing"));
    wait(&mut lift, 0.5);
    let wanted =
        ["inertial (fictitious)", "net force", "m·a"].map(|name| format!("{name}: 6.000 0 −6.000 0"));
    assert_eq!(lines(&free_body(&lift).table()), wanted);

    // I = 2 kg·m², so α = 3 rad/s².
    let driven = r#"mass: 2)], forces: [Torque(on: "table", torque: (0, 0, 6))]"#;
    let mut wheel = open(&TABLE.replace("fixed: true, spin: (0, 0, 2), ", "").replace("mass: 2)]", driven));
    assert_eq!(lines(&free_body(&wheel).table())[0], "Euler (fictitious): 6.000 0 −6.000 0");
    wait(&mut wheel, 0.5);
    let table = free_body(&wheel).table();
    near(numbers(&table, "Euler")[0], 6.0, 0.002);
    (0..4).for_each(|cell| near(numbers(&table, "m·a")[cell], numbers(&table, "net force")[cell], 0.002));
}

#[test]
fn view_that_names_no_body_is_refused_at_its_place() {
    for (view, wanted) in [
        (r#"frame: "tabel""#, "tabel"),
        ("riding: false", "no body to ride on"),
        (r#"swept: (body: "ball", around: "sun", every: 1)"#, "sun"),
        (r#"swept: (body: "ball", around: "ball", every: 1)"#, "round itself"),
        (r#"swept: (body: "ball", around: "table", every: 0)"#, "every"),
    ] {
        let document = forcelab_labfile::Document::read("lab.ron", &TABLE.replace(r#"frame: "table""#, view));
        let said = document.unwrap().build(&[], None).unwrap_err().located();
        assert!(said.contains(wanted) && said.contains("line 1"), "{said}");
    }
}
