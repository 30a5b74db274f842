//! What must hold in any scene: the conservation laws, and the symmetries behind them.

use forcelab_sdk::{Body, Rotation, Shape, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::rig::*;

const INTEGRATORS: [&str; 9] = [
    "euler",
    "symplectic-euler",
    "backward-euler",
    "midpoint",
    "verlet",
    "rk4",
    "yoshida4",
    "dopri5",
    "reference",
];

/// A closed scene. Every pair attracts with the constant `g`.
#[derive(Clone)]
struct Scene {
    bodies: Vec<(String, Body)>,
    g: f64,
}

pub fn any_vector(random: &mut Pcg64) -> Vec3 {
    Vec3::from_fn(|_, _| random.random_range(-1.0..1.0))
}

impl Scene {
    /// Bodies round a ring of radius 2, which head for its middle at about `inwards`.
    fn random(seed: u64, count: u32, inwards: f64, g: f64, make: impl Fn(&mut Pcg64) -> Body) -> Scene {
        let random = &mut Pcg64::seed_from_u64(seed);
        let body = |index: u32| {
            let place = Rotation::from_scaled_axis(
                Vec3::z() * std::f64::consts::TAU * f64::from(index) / f64::from(count),
            ) * Vec3::x();
            let body = make(random)
                .with_mass(random.random_range(0.5..3.0))
                .at(2.0 * place + 0.2 * any_vector(random));
            let body = body
                .with_velocity(0.2 * any_vector(random) - inwards * place)
                .with_rotation(Rotation::from_scaled_axis(3.0 * any_vector(random)));
            (
                format!("b{index}"),
                body.with_spin(any_vector(random) * if body.shape() == Shape::Point { 0.0 } else { 2.0 }),
            )
        };
        Scene { bodies: (0..count).map(body).collect(), g }
    }

    fn run(&self, solver: &str, time: f64, dt: f64) -> Rig {
        let triple = |v: Vec3| format!("({:e}, {:e}, {:e})", v.x, v.y, v.z);
        let row = |(name, body): &(String, Body)| {
            let shape = match body.shape() {
                Shape::Sphere { radius } => format!("Sphere(radius: {radius:e})"),
                Shape::Box { size } => format!("Box(size: {})", triple(size)),
                _ => "Point".into(),
            };
            let [position, velocity, spin, axis] =
                [body.position, body.velocity, body.spin, body.rotation.scaled_axis()].map(triple);
            let (pair, degrees, mass) =
                (body.material.against(&body.material), body.rotation.angle().to_degrees(), body.mass);
            format!(
                r#"(name: "{name}", shape: {shape}, mass: {mass:e}, position: {position}, velocity: {velocity}, spin: {spin},
                    rotation: (axis: {axis}, degrees: {degrees:e}), restitution: {}, friction: {}),"#,
                pair.restitution, pair.friction
            )
        };
        let forces = if self.g == 0.0 { String::new() } else { format!("Gravitation(g: {:e})", self.g) };
        run(
            &format!(
                "(gravity: (0, 0, 0), forces: [{forces}], bodies: [{}])",
                self.bodies.iter().map(row).collect::<String>()
            ),
            solver,
            time,
            dt,
        )
    }

    fn map(&self, change: impl Fn(Body) -> Body) -> Scene {
        Scene {
            bodies: self.bodies.iter().map(|(name, body)| (name.clone(), change(*body))).collect(),
            g: self.g,
        }
    }
}

fn any_solid(random: &mut Pcg64) -> Body {
    if random.random() {
        Body::sphere(random.random_range(0.3..0.6))
    } else {
        Body::cuboid(any_vector(random).add_scalar(2.5) * 0.3)
    }
}

/// How far the momentum and the angular momentum have moved.
fn changes(rig: &Rig) -> (f64, f64) {
    let (start, end) = (rig.frame.statistics.start, rig.frame.totals);
    ((end.momentum - start.momentum).norm(), (end.angular_momentum - start.angular_momentum).norm())
}

#[test]
fn free_flight_conserves_what_each_integrator_promises() {
    for (seed, solver) in (0..6).flat_map(|seed| INTEGRATORS.map(|solver| (seed, solver))) {
        let scene = Scene::random(seed, 5, 0.0, 0.5, |_| Body::point());
        let [coarse, fine] = [0.05, 0.025].map(|dt| scene.run(solver, 1.0, dt));
        let order = ORDERS.iter().find(|(name, _)| *name == solver).map_or(5.0, |(_, order)| *order);
        let shrinks = |coarse: f64, fine: f64| fine < 1e-11 || (coarse / fine).log2() > order - 0.3;
        assert!(changes(&fine).0 < 1e-13, "{solver}, seed {seed}");
        assert!(
            shrinks(coarse.frame.statistics.max_drift, fine.frame.statistics.max_drift),
            "{solver}, seed {seed}"
        );
        match solver {
            "symplectic-euler" | "verlet" | "yoshida4" => {
                assert!(changes(&fine).1 < 1e-12, "{solver}, seed {seed}")
            }
            _ => assert!(shrinks(changes(&coarse).1, changes(&fine).1), "{solver}, seed {seed}"),
        }
    }
}

#[test]
fn elastic_impacts_of_any_shapes_keep_energy_and_both_momenta() {
    let mut impacts = 0;
    for seed in 0..100 {
        let rig = Scene::random(seed, 4, 2.0, 0.0, any_solid).run("verlet", 2.0, DT);
        let (momentum, angular) = changes(&rig);
        assert!(
            momentum < 1e-12 && angular < 1e-10 && rig.drift() < 1e-10,
            "seed {seed}: {momentum}, {angular}, {}",
            rig.drift()
        );
        impacts += rig.frame.statistics.impacts;
    }
    assert!(impacts > 300);
}

#[test]
fn rough_impacts_keep_momentum_and_never_raise_the_energy() {
    for seed in 0..100 {
        let rough = |random: &mut Pcg64| {
            any_solid(random)
                .with_friction(random.random_range(0.1..1.5))
                .with_restitution(random.random_range(0.5..1.5_f64).min(1.0))
        };
        let mut rig = Scene::random(seed, 3, 2.0, 0.0, rough).run("verlet", 0.0, DT);
        for step in 1..=400 {
            let before = rig.frame.totals.energy();
            rig = rig.until(f64::from(step) * DT);
            // A resting contact may raise the energy a little, because its force is right only to the step's
            // order.
            let is_lasting = rig.frame.contacts.len() > rig.frame.impacts.len();
            assert!(
                is_lasting || rig.frame.totals.energy() <= before * (1.0 + 1e-10),
                "seed {seed}, step {step}: {before} to {}",
                rig.frame.totals.energy()
            );
        }
        assert!(changes(&rig).0 < 1e-12, "seed {seed}");
    }
}

#[test]
fn bodies_that_clump_together_keep_their_momentum() {
    for seed in 0..10 {
        let rig = Scene::random(seed, 5, 0.0, 3.0, |random| {
            any_solid(random).with_restitution(0.2).with_friction(0.5)
        })
        .run("verlet", 5.0, DT);
        assert!(!rig.frame.contacts.is_empty() && changes(&rig).0 < 1e-10, "seed {seed}");
    }
}

#[test]
fn a_scene_moved_turned_scaled_or_relabelled_gives_the_same_physics() {
    for (seed, solver) in (0..36).zip(INTEGRATORS.into_iter().cycle()) {
        let scene = Scene::random(seed, 3, 2.0, 0.1, |random| {
            any_solid(random).with_restitution(0.9).with_friction(0.2)
        });
        let original = scene.run(solver, 1.2, DT);
        let same = |what: &str, other: Rig, back: &dyn Fn(Vec3) -> Vec3| {
            for (name, _) in &scene.bodies {
                let miss = (back(other.body(name).position) - original.body(name).position).norm();
                assert!(miss < 1e-6, "{solver}, seed {seed}, {what}: {miss}");
            }
        };

        let (shift, turn) =
            (Vec3::new(30.0, -50.0, 20.0), Rotation::from_scaled_axis(Vec3::new(0.4, 1.1, -0.7)));
        same("moved", scene.map(|body| body.at(body.position + shift)).run(solver, 1.2, DT), &|place| {
            place - shift
        });
        let turned = scene.map(|body| {
            body.at(turn * body.position)
                .with_velocity(turn * body.velocity)
                .with_spin(turn * body.spin)
                .with_rotation(turn * body.rotation)
        });
        same("turned", turned.run(solver, 1.2, DT), &|place| turn.inverse() * place);
        let reversed = Scene { bodies: scene.bodies.iter().rev().cloned().collect(), g: scene.g };
        same("relabelled", reversed.run(solver, 1.2, DT), &|place| place);

        for [length, time, mass] in [[1e-15, 1e-22, 1e-27], [1e9, 1e5, 1e25]] {
            let mut scaled = scene.map(|mut body| {
                body.set_shape(match body.shape() {
                    Shape::Box { size } => Shape::Box { size: size * length },
                    ball => Shape::Sphere { radius: ball.outer_radius() * length },
                });
                body.at(body.position * length)
                    .with_velocity(body.velocity * length / time)
                    .with_spin(body.spin / time)
                    .with_mass(body.mass * mass)
            });
            scaled.g *= length * length * length / (time * time * mass);
            same("scaled", scaled.run(solver, 1.2 * time, DT * time), &|place| place / length);
        }
    }
}
