//! The table of moments, curved arrows, and the quantities of things that turn.

use forcelab_presenter::marks::{Bars, Mark, Sheet};
use forcelab_presenter::plots::quantities;

use crate::shell::*;

/// A level rod of 3 kg and 2 m, hinged at its left end.
const ROD: &str = r#"(gravity: (0, -10, 0), view: (flat: Side, select: "rod", torques: true), bodies: [
    (name: "wall", shape: Point, fixed: true),
    (name: "rod", shape: Box(size: (2, 0.001, 0.001)), position: (1, 0, 0), mass: 3)],
    joints: [Hinge(name: "pin", between: ("wall", "rod"), at: (0, 0, 0))])"#;

#[test]
fn moments_on_a_hinged_rod_are_about_its_pivot() {
    let mut screen = open(ROD);
    let moments = free_body(&screen).moments().unwrap();
    assert!(
        moments.title.contains("pivot on wall") && moments.title.contains("I = 4.00"),
        "{}",
        moments.title
    );
    // At first the hinge bears a quarter of the weight.
    assert_eq!(
        lines(&moments.table),
        ["gravity: 30.00 1.000 −30.00", "support from wall: 7.50 0 0", "net torque: −30.00"]
    );
    assert!(texts(&mut screen).iter().any(|(text, _)| text == "τ = 30.0 N·m"));

    wait(&mut screen, 0.5);
    let (table, rod) = (free_body(&screen).moments().unwrap().table, body(&screen, "rod"));
    let wanted = -30.0 * rod.position.x;
    near(numbers(&table, "net torque")[0], wanted, 0.02);
    near(numbers(&table, "I·α")[0], wanted, 0.02);
    assert_eq!(numbers(&table, "support")[1..], [0.0, 0.0]);
}

#[test]
fn friction_alone_turns_a_rolling_cylinder() {
    let mut screen = open(
        r#"(gravity: (0, -10, 0), view: (select: "drum"), bodies: [(name: "ramp", shape: Plane(normal: (0.6, 0.8, 0))),
            (name: "drum", shape: Cylinder(radius: 0.5, length: 1), on: "ramp", mass: 2, friction: 1)])"#,
    );
    wait(&mut screen, 0.5);
    // Friction is a third of m·g·sin θ.
    let wanted = [
        "gravity: 20.00 0 0",
        "normal from ramp: 16.00 0 0",
        "friction from ramp: 4.00 0.500 −2.000",
        "net torque: −2.000",
        "I·α: −2.000",
    ];
    assert_eq!(lines(&free_body(&screen).moments().unwrap().table), wanted);
}

#[test]
fn moments_on_a_sliding_ladder_add_up_and_a_gliding_puck_has_none() {
    let mut screen = open(
        r#"(planar: true, view: (select: "ladder"), bodies: [
            (name: "floor", shape: Plane(normal: (0, 1, 0)), friction: 0.1), (name: "wall", shape: Plane(normal: (1, 0, 0)), friction: 0.1),
            (name: "ladder", shape: Box(size: (0.1, 4, 0.4)), mass: 10, friction: 0.1, rotation: (axis: (0, 0, 1), degrees: 30),
             position: ("1 + 0.05*cos(30*deg)", "2*cos(30*deg) + 0.025", 0))])"#,
    );
    wait(&mut screen, 0.5);
    let table = free_body(&screen).moments().unwrap().table;
    assert!(table.forces.len() == 5 && numbers(&table, "I·α")[0] > 10.0, "{:?}", lines(&table));
    near(numbers(&table, "net torque")[0], numbers(&table, "I·α")[0], 0.11);

    let mut screen = open(
        r#"(view: (select: "puck"), bodies: [(name: "ice", shape: Plane(normal: (0, 1, 0))),
            (name: "puck", shape: Sphere(radius: 0.1), on: "ice", velocity: (3, 0, 1))])"#,
    );
    for _ in 0..2 {
        assert!(free_body(&screen).moments().is_none());
        wait(&mut screen, 0.5);
    }
}

#[test]
fn couple_across_the_spin_has_three_components_and_a_falling_ball_has_no_moments() {
    let mut screen = open(
        r#"(gravity: (0, 0, 0), view: (select: "top"), forces: [Torque(torque: (2, 0, 0))],
            bodies: [(name: "top", shape: Sphere(radius: 1), spin: (0, 0, 5))])"#,
    );
    wait(&mut screen, 0.25);
    assert_eq!(
        lines(&free_body(&screen).moments().unwrap().table),
        ["torque: 2.000 0 0", "net torque: 2.000 0 0", "dL/dt: 2.000 0 0"]
    );
    let mut falling = open(FALL);
    press(&mut falling, "O");
    assert!(free_body(&falling).moments().is_none());
}

#[test]
fn energy_bars_add_up_while_a_motor_does_work() {
    let mut screen = open(&ROD.replace("at: (0, 0, 0)", r#"at: (0, 0, 0), motor: "2*t""#));
    wait(&mut screen, 1.0);
    let mut sheet = Sheet::new(AREA, &|_, _, _| emath::Vec2::ZERO);
    Bars::of(screen.playback.run().unwrap()).unwrap().draw(&mut sheet, AREA);
    let joules = |mark: &Mark| match mark {
        Mark::Text { text, .. } => text.strip_suffix(" J")?.parse::<f64>().ok(),
        _ => None,
    };
    let [.., work, total] = Vec::from_iter(sheet.marks.iter().filter_map(joules))[..] else { panic!() };
    // The rod has turned by 1 rad, and turns at 2 rad/s.
    near(work, -(30.0 * 1_f64.sin() + 8.0), 0.02);
    near(total, 0.0, 0.02);
}

#[test]
fn menu_offers_work_angles_torques_and_named_joints() {
    let groups = quantities(open(ROD).playback.run().unwrap(), None);
    let names = groups.iter().flat_map(|group| &group.quantities).map(|[name, _]| name.clone());
    let names: Vec<_> = names.collect();
    for wanted in ["work", "rod.angle", "rod.tz", "rod.torque", "pin.angle", "pin.force", "pin.torque"] {
        assert!(names.iter().any(|name| name == wanted), "{wanted}");
    }
}
