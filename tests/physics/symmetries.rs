//! Random scenes of contacts and joints, held to the symmetries of mechanics and to the books of energy.

use forcelab_sdk::{Body, Rotation, Shape, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::random_scenes::any_vector;
use crate::rig::*;

/// Bodies over a floor at y = 0, in units that can be changed.
#[derive(Clone)]
struct Scene {
    /// A body is named after its number, which stays with it.
    bodies: Vec<(usize, Body)>,
    /// `Rod` or `Rope`, the numbers of its bodies, and its length.
    joints: Vec<(&'static str, [usize; 2], f64)>,
    /// The floor is a plane, or else slabs that are cut at these values of x.
    seams: Option<Vec<f64>>,
    /// The metre, the second and the kilogram.
    units: [f64; 3],
}

fn any_body(random: &mut Pcg64, width: f64) -> Body {
    let shape = match random.random() {
        true => Body::sphere(width * random.random_range(0.3..0.5)),
        false => Body::cuboid(any_vector(random).add_scalar(4.0) * (0.11 * width)),
    };
    shape
        .with_mass(random.random_range(0.5..5.0))
        .with_rotation(Rotation::from_scaled_axis(3.0 * any_vector(random)))
        .with_restitution(random.random_range(-0.2..0.9_f64).max(0.0))
        .with_friction(random.random_range(-0.2..0.7_f64).max(0.0))
}

impl Scene {
    fn new(bodies: impl Iterator<Item = Body>) -> Scene {
        Scene { bodies: bodies.enumerate().collect(), joints: Vec::new(), seams: None, units: [1.0; 3] }
    }

    /// Five bodies that are thrown together, and fall.
    fn thrown(seed: u64) -> Scene {
        let random = &mut Pcg64::seed_from_u64(seed);
        Scene::new((0..5).map(|index| {
            let around = Rotation::from_scaled_axis(Vec3::y() * 1.25 * f64::from(index)) * Vec3::x();
            let place = 0.45 * around + Vec3::y() * random.random_range(0.25..0.5);
            any_body(random, 0.4)
                .at(place)
                .with_velocity(0.3 * any_vector(random) - 1.5 * around)
                .with_spin(any_vector(random))
        }))
    }

    /// A net of 16 bodies on 24 rods and ropes, which hangs from one corner and falls on the floor.
    fn net(seed: u64) -> Scene {
        let random = &mut Pcg64::seed_from_u64(seed);
        let mut scene = Scene::new((0..16).map(|index| {
            let place =
                vec3(f64::from(index % 4), 1.0, f64::from(index / 4)) * 0.4 + 0.05 * any_vector(random);
            if index == 0 { Body::point().at(place).fixed() } else { any_body(random, 0.2).at(place) }
        }));
        for (a, b) in (0..16)
            .flat_map(|a| [(a, a + 1), (a, a + 4)])
            .filter(|(a, b)| *b < 16 && (b - a == 4 || b % 4 > 0))
        {
            let apart = (scene.bodies[a].1.position - scene.bodies[b].1.position).norm();
            scene.joints.push(if random.random() {
                ("Rod", [a, b], apart)
            } else {
                ("Rope", [a, b], apart * random.random_range(1.0..1.05))
            });
        }
        scene
    }

    fn start(&self, solver: &str) -> Rig {
        let [metre, second, kilogram] = self.units;
        let triple = |v: Vec3| format!("({:e}, {:e}, {:e})", v.x, v.y, v.z);
        let body = |(number, body): &(usize, Body)| {
            let shape = match body.shape() {
                Shape::Sphere { radius } => format!("Sphere(radius: {:e})", radius * metre),
                Shape::Box { size } => format!("Box(size: {})", triple(size * metre)),
                _ => {
                    return format!(
                        r#"(name: "b{number}", shape: Point, fixed: true, position: {}),"#,
                        triple(body.position * metre)
                    );
                }
            };
            let [position, velocity, spin, axis] = [
                body.position * metre,
                body.velocity * metre / second,
                body.spin / second,
                body.rotation.scaled_axis(),
            ]
            .map(triple);
            let (material, degrees, mass) = (
                body.material.against(&body.material),
                body.rotation.angle().to_degrees(),
                body.mass * kilogram,
            );
            format!(
                r#"(name: "b{number}", shape: {shape}, mass: {mass:e}, position: {position}, velocity: {velocity}, spin: {spin},
                    rotation: (axis: {axis}, degrees: {degrees:e}), restitution: {}, friction: {}),"#,
                material.restitution, material.friction
            )
        };
        let slab = |ends: &[f64]| {
            let [size, position] =
                [vec3(ends[1] - ends[0], 1.0, 20.0), vec3((ends[0] + ends[1]) / 2.0, -0.5, 0.0)];
            format!(
                "(shape: Box(size: {}), position: {}, fixed: true),",
                triple(size * metre),
                triple(position * metre)
            )
        };
        let floor = match &self.seams {
            Some(seams) => [&[-10.0], &seams[..], &[10.0]].concat().windows(2).map(slab).collect(),
            None => "(shape: Plane(normal: (0, 1, 0))),".to_string(),
        };
        let joint = |(kind, [a, b], length): &(&str, [usize; 2], f64)| {
            format!(r#"{kind}(between: ("b{a}", "b{b}"), length: {:e}),"#, length * metre)
        };
        let text = format!(
            "(gravity: (0, {:e}, 0), bodies: [{floor} {}], joints: [{}])",
            -G * metre / (second * second),
            self.bodies.iter().map(body).collect::<String>(),
            self.joints.iter().map(joint).collect::<String>()
        );
        Rig::new(&text, &options(solver, DT * second))
    }

    /// Where each body is after a `time`, by its number.
    fn places(&self, solver: &str, time: f64) -> Vec<Vec3> {
        let rig = self.start(solver).until(time * self.units[1]);
        (0..self.bodies.len())
            .map(|number| rig.body(&format!("b{number}")).position / self.units[0])
            .collect()
    }

    fn with_balls_only(&self) -> Scene {
        let mut scene = self.clone();
        for (_, body) in scene.bodies.iter_mut().filter(|(_, body)| !body.fixed) {
            body.set_shape(Shape::Sphere { radius: body.shape().inner_radius() });
        }
        scene
    }

    fn reordered(&self) -> Scene {
        let joints = self.joints.iter().rev().map(|&(kind, [a, b], length)| (kind, [b, a], length)).collect();
        Scene { bodies: self.bodies.iter().rev().copied().collect(), joints, ..self.clone() }
    }

    /// In a mirror across x. An axis of rotation keeps that component, and turns the others over.
    fn mirrored(&self) -> Scene {
        let mirror = |(number, body): &(usize, Body)| {
            let turned = body
                .with_spin(-flip(body.spin))
                .with_rotation(Rotation::from_scaled_axis(-flip(body.rotation.scaled_axis())));
            (*number, turned.at(flip(body.position)).with_velocity(flip(body.velocity)))
        };
        Scene { bodies: self.bodies.iter().map(mirror).collect(), ..self.clone() }
    }
}

fn flip(vector: Vec3) -> Vec3 {
    vec3(-vector.x, vector.y, vector.z)
}

/// Each kind of scene with several seeds, on solvers in turn. They run for long enough that every body has
/// landed, and not so long that chaos blows rounding up.
fn scenes() -> impl Iterator<Item = (String, Scene, &'static str)> {
    (0..24).zip(["verlet", "rk4", "symplectic-euler"].into_iter().cycle()).flat_map(|(seed, solver)| {
        [("thrown", Scene::thrown(seed)), ("net", Scene::net(seed))]
            .map(|(kind, scene)| (format!("{kind} {seed} on {solver}"), scene, solver))
    })
}

const TIME: f64 = 0.4;

/// Checks that a `change` of every scene, once it is taken `back`, moves no body by over a ten-thousandth
/// of the scene's size. Friction is solved to a hundred-thousandth at worst.
#[track_caller]
fn same_after(change: impl Fn(&Scene) -> Scene, back: impl Fn(Vec3) -> Vec3) {
    same_for(Scene::clone, change, back);
}

/// As `same_after`, but `kind` first turns each scene into the one that is tested.
#[track_caller]
fn same_for(kind: impl Fn(&Scene) -> Scene, change: impl Fn(&Scene) -> Scene, back: impl Fn(Vec3) -> Vec3) {
    let miss = |(name, scene, solver): (String, Scene, &str)| {
        let scene = kind(&scene);
        let [first, second] = [scene.places(solver, TIME), change(&scene).places(solver, TIME)];
        (
            name,
            first.iter().zip(second).map(|(first, second)| (first - back(second)).norm()).fold(0.0, f64::max),
        )
    };
    let misses: Vec<_> = scenes().map(miss).filter(|(_, miss)| *miss > 1e-4).collect();
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
fn order_of_bodies_and_joints_changes_nothing() {
    same_after(Scene::reordered, |place| place);
}

#[test]
fn mirror_image_moves_as_a_mirror_image() {
    same_after(Scene::mirrored, flip);
}

#[test]
fn units_change_nothing_from_molecules_to_planets() {
    for units in [[1e-9, 1e-12, 1e-26], [1e7, 1e3, 1e23]] {
        same_after(|scene| Scene { units, ..scene.clone() }, |place| place);
    }
}

/// A box that lies across a seam has a patch of friction on each side, so only balls are held to this.
#[test]
fn floor_that_is_cut_into_flush_slabs_is_the_same_floor_to_balls() {
    same_for(
        Scene::with_balls_only,
        |scene| Scene { seams: Some(vec![-0.45, 0.0, 0.41, 0.85]), ..scene.clone() },
        |place| place,
    );
}

#[test]
fn energy_never_rises_and_all_that_goes_is_booked() {
    for (name, scene, solver) in scenes().filter(|(_, _, solver)| *solver != "symplectic-euler") {
        let mut rig = scene.start(solver);
        // The floor is where the potential is zero, so this is all that there is to lose.
        let start = rig.frame.totals.energy();
        let (mut lowest, mut lost) = (start, rig.frame.statistics.lost);
        for step in 1..=480 {
            rig = rig.until(f64::from(step) * DT);
            let (energy, now) = (rig.frame.totals.energy(), rig.frame.statistics.lost);
            assert!(energy < lowest + 2e-3 * start, "{name}, step {step}: {lowest} J to {energy} J");
            assert!(
                (energy + now.total() - start).abs() < 5e-3 * start,
                "{name}, step {step}: {start} J to {energy} J and {now:?}"
            );
            assert!(now.friction >= lost.friction && now.impacts >= lost.impacts, "{name}, step {step}");
            (lowest, lost) = (lowest.min(energy), now);
        }
        assert!(lost.total() > 0.1 * start, "{name}");
    }
}
