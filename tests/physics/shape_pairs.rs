//! Every shape against every other, in random poses.

use forcelab_engine::geometry::{Solid, touches};
use forcelab_sdk::{Body, Rotation, Shape, Vec3};

use crate::rig::*;

/// The shapes as a lab file writes them. Each is about 0.2 m in radius.
fn shapes() -> Vec<String> {
    let hull = |points: Vec<Vec3>| {
        format!("Hull(points: [{}])", points.into_iter().map(|point| text(point) + ",").collect::<String>())
    };
    let mut dice = Dice(7);
    let prism = |n: i32| {
        Vec3::new(f64::from(n / 2).cos() * 0.2, f64::from(n / 2).sin() * 0.2, f64::from(n % 2) * 0.2)
    };
    let plain = [
        "Cylinder(radius: 0.1, length: 0.4)",
        "Cylinder(radius: 0.2, length: 0.06)",
        "Wedge(size: (0.4, 0.25, 0.3))",
        "Box(size: (0.3, 0.2, 0.35))",
        "Sphere(radius: 0.15)",
    ];
    let hulls = [
        hull((0..14).map(|_| dice.vector().normalize() * 0.2).collect()),
        hull((0..24).map(prism).collect()),
    ];
    plain.map(String::from).into_iter().chain(hulls).collect()
}

const ENDLESS: [&str; 3] = ["Plane(normal: (0, 1, 0))", "Ground(hole: 0.15)", "Ground(hole: 0.35)"];

fn text(vector: Vec3) -> String {
    format!("({:?}, {:?}, {:?})", vector.x, vector.y, vector.z)
}

struct Dice(u64);

impl Dice {
    /// Each component is between −1 and 1.
    fn vector(&mut self) -> Vec3 {
        Vec3::from_fn(|_, _| {
            self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (self.0 >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
        })
    }

    fn pose(&mut self) -> String {
        format!("rotation: (axis: {}, degrees: {})", text(self.vector()), 180.0 * self.vector().x)
    }

    /// Half of the rotations are quarter turns, or very nearly, so that faces and edges are often parallel.
    fn rotation(&mut self) -> Rotation {
        let (choice, any) = (self.vector(), self.vector());
        if choice.x > 0.0 {
            return Rotation::from_scaled_axis(any * 3.0);
        }
        let quarter = Vec3::ith(any.iamax(), (choice.y * 2.0).round() * std::f64::consts::FRAC_PI_2);
        Rotation::from_scaled_axis(quarter + any * 10.0_f64.powf(9.0 * choice.z - 10.0))
    }
}

fn solid(shape: &str) -> Solid {
    run(&format!(r#"(bodies: [(name: "it", shape: {shape})])"#), "verlet", 0.0, DT).body("it").into()
}

/// A solid is lowered until `touches` says that it touches. Then the point must be on both surfaces, and
/// no point of either surface may be inside the other solid.
#[test]
fn solids_touch_exactly_when_their_surfaces_meet() {
    let (mut dice, finite) = (Dice(1), Vec::from_iter(shapes().iter().map(|shape| solid(shape))));
    let all = [&finite[..], &ENDLESS.map(solid)].concat();
    let deepest =
        |a: &Solid, b: &Solid| touches(a, b, 1.0).into_iter().min_by(|a, b| a.gap.total_cmp(&b.gap));
    let mut met = 0;
    for case in 0..100 * finite.len() * all.len() {
        let (mut a, mut b) = (finite[case % finite.len()], all[case / finite.len() % all.len()]);
        (a.rotation, a.position) = (dice.rotation(), dice.vector() * 0.3);
        let mut way = -Vec3::y();
        if !b.shape.is_endless() {
            (b.rotation, way) = (dice.rotation(), dice.vector().normalize());
        }
        let at = |distance: f64| Solid { position: a.position + way * (distance - 1.0), ..a };
        let overlaps = |distance: f64| deepest(&at(distance), &b).is_some_and(|touch| touch.gap < 0.0);
        let Some(late) = (0..150).map(|step| f64::from(step) * 0.01).find(|&far| overlaps(far)) else {
            continue;
        };
        let halve = |(early, late): (f64, f64), _| match overlaps((early + late) / 2.0) {
            true => (early, (early + late) / 2.0),
            false => ((early + late) / 2.0, late),
        };
        let a = at((0..40).fold((late - 0.01, late), halve).1);
        let touch = deepest(&a, &b).unwrap();
        let story = format!("case {case}: {a:?}\n{b:?}\n{touch:?}");
        assert!(touch.gap > -1e-5, "{story}");
        for (one, other) in [(a, b), (b, a)] {
            // What lies flat on a cylinder's end may overhang it by 0.5% of its radius.
            let is_on_end = (one.rotation * Vec3::z()).dot(&touch.normal).abs() > 1.0 - 1e-12;
            let allowed = if is_on_end && one.shape.name() == "cylinder" { 1e-3 } else { 1e-5 };
            assert!(one.distance_to(touch.point).0.abs() < allowed, "{story}");
            for sample in 0..300 {
                let anywhere = touch.point + dice.vector() * 0.5_f64.powi(sample % 10);
                let (distance, normal) = one.distance_to(anywhere);
                assert!(other.distance_to(anywhere - normal * distance).0 > -1e-5, "{story}");
            }
        }
        met += 1;
    }
    assert!(met > 4000, "{met}");
}

/// The momentum, and the angular momentum about the origin.
fn momenta(rig: &Rig) -> [Vec3; 2] {
    let sum = |of: fn(&Body) -> Vec3| rig.frame.moving.iter().map(|view| of(&view.body)).sum();
    [
        sum(|body| body.velocity * body.mass),
        sum(|body| body.position.cross(&body.velocity) * body.mass + body.spin_momentum()),
    ]
}

/// Runs on to `time`, and returns the deepest overlap at the end of any step.
fn watch(mut rig: Rig, time: f64) -> (Rig, f64) {
    let mut deepest = 0.0_f64;
    while rig.frame.time < time {
        let next = rig.frame.time + DT;
        rig = rig.until(next);
        deepest = deepest.max(deepest_overlap(&rig));
    }
    (rig, deepest)
}

#[test]
fn elastic_impacts_keep_energy_and_both_momenta() {
    let (mut dice, shapes) = (Dice(2), shapes());
    for case in 0..8 * shapes.len().pow(2) {
        let (first, second) = (&shapes[case % shapes.len()], &shapes[case / shapes.len() % shapes.len()]);
        let speed = if case % 5 == 0 { 200.0 } else { 3.0 };
        let lab = format!(
            r#"(gravity: (0, 0, 0), bodies: [(name: "a", shape: {first}, position: (-0.8, 0.02, 0.01), velocity: ({speed}, 0, 0), spin: {}, {}),
            (name: "b", shape: {second}, mass: 2, spin: {}, {})])"#,
            text(dice.vector() * 5.0),
            dice.pose(),
            text(dice.vector() * 5.0),
            dice.pose()
        );
        let start = run(&lab, "verlet", 0.0, DT);
        let before = momenta(&start);
        let (rig, deepest) = watch(start, 0.5);
        let after = momenta(&rig);
        assert!(rig.body("b").velocity.x > 0.0 && deepest < 1e-4, "{deepest} in {lab}");
        assert!(rig.drift() < 1e-9, "{} in {lab}", rig.drift());
        assert!((0..2).all(|kind| (after[kind] - before[kind]).norm() < 1e-9 * speed), "{lab}");
    }
}

#[test]
fn elastic_body_keeps_its_energy_on_a_plane_or_round_a_hole() {
    let (mut dice, shapes) = (Dice(3), shapes());
    for case in 0..6 * shapes.len() * ENDLESS.len() {
        let (shape, floor) = (&shapes[case % shapes.len()], ENDLESS[case / shapes.len() % ENDLESS.len()]);
        let (place, spin) = (text(dice.vector() * 0.3 + Vec3::y()), text(dice.vector() * 5.0));
        let lab = format!(
            "(bodies: [(shape: {floor}), (shape: {shape}, position: {place}, spin: {spin}, {})])",
            dice.pose()
        );
        let (rig, deepest) = watch(run(&lab, "verlet", 0.0, DT), 2.0);
        assert!(rig.drift() < 1e-6 && deepest < 1e-3, "{} and {deepest} in {lab}", rig.drift());
    }
}

/// All the energy that is gone must have been booked as lost. In a second run drag stops what would roll
/// for ever. It cannot stop a disc from wobbling on its rim, because that hardly moves the disc's centre.
#[test]
fn every_shape_dropped_on_every_other_comes_to_rest_with_balanced_books() {
    let (mut dice, shapes) = (Dice(4), shapes());
    for case in 0..2 * shapes.len().pow(2) {
        let (first, second) = (&shapes[case % shapes.len()], &shapes[case / shapes.len() % shapes.len()]);
        let (rough, fixed) = ("friction: 0.5, restitution: 0.3", case % 2 == 0);
        let (place, pose) = (text(dice.vector() * 0.05 + Vec3::y()), dice.pose());
        let with = |forces: &str| {
            format!(
                r#"(forces: [{forces}], readouts: [(name: "books", value: "energy + lost")],
                bodies: [(name: "floor", shape: Plane(normal: (0, 1, 0))), (shape: {first}, on: "floor", fixed: {fixed}, {rough}),
                (shape: {second}, position: {place}, {pose}, {rough})])"#
            )
        };
        let (lab, start) = (with(""), run(&with(""), "verlet", 0.0, DT));
        let books = start.readout("books");
        let (rig, deepest) = watch(start, 4.0);
        let error = (rig.readout("books") / books - 1.0).abs();
        let rig = run(&with("Drag(linear: 4)"), "verlet", 20.0, DT);
        let is_disc =
            |body: &Body| matches!(body.shape(), Shape::Cylinder { radius, length } if radius > length);
        let others = rig.frame.moving.iter().filter(|view| !is_disc(&view.body));
        let speed = others.map(|view| view.body.velocity.norm()).fold(0.0, f64::max);
        assert!(speed < 0.01 && deepest < 2e-3, "{speed} and {deepest} in {lab}");
        // A disc that wobbles on its rim needs a shorter step.
        let error = match rig.frame.moving.iter().any(|view| is_disc(&view.body)) {
            true => (run(&lab, "verlet", 4.0, DT / 16.0).readout("books") / books - 1.0).abs(),
            false => error,
        };
        assert!(error < 2e-3, "{error} in {lab}");
    }
}

#[test]
fn mixed_heap_settles_in_its_bin() {
    let (mut dice, shapes) = (Dice(5), shapes());
    let walls = [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()].map(|normal| {
        format!("(shape: Plane(normal: {}), position: {}),", text(normal), text(normal * -0.95))
    });
    let body = |n: usize| {
        let place = Vec3::new((n % 3) as f64 - 1.0, (n / 9) as f64 + 0.6, (n / 3 % 3) as f64 - 1.0) * 0.62;
        let shape = &shapes[n % shapes.len()];
        format!(
            "(shape: {shape}, position: {}, {}, friction: 0.5, restitution: 0.2),",
            text(place),
            dice.pose()
        )
    };
    let bodies: String = walls.into_iter().chain((0..60).map(body)).collect();
    let lab = format!("(bodies: [(shape: Plane(normal: (0, 1, 0))), {bodies}])");
    let rig = run(&lab, "verlet", 8.0, DT);
    let kinetic: f64 = rig.frame.moving.iter().map(|view| view.body.velocity.norm_squared() / 2.0).sum();
    assert!(kinetic < 1e-3 && deepest_overlap(&rig) < 1e-3, "{kinetic} and {}", deepest_overlap(&rig));
}
