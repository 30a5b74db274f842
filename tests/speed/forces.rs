//! Smooth motion: the force between all pairs, and a long orbit.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::rc::Rc;

use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{Body, Depends, Force, Forces, Info, Params, Scene, Vec3};
use forcelab_sim::{Catalog, InverseSquare, Maker, Options};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::scenes::{bodies_of, run_until, start};
use crate::timing::{Sheet, in_turn, seconds};

const BODIES: usize = 2000;
const REPEATS: usize = 20;

/// Gravitation with G = 1 as anyone would write it, with each pair taken once.
fn plain_loop(masses: &[(Vec3, f64)]) -> Vec<Vec3> {
    let mut forces = vec![Vec3::zeros(); masses.len()];
    for (a, (here, mass)) in masses.iter().enumerate() {
        let mut total = Vec3::zeros();
        for ((there, other_mass), reaction) in masses[a + 1..].iter().zip(&mut forces[a + 1..]) {
            let (offset, squared) = (there - here, (there - here).norm_squared());
            let force = offset * (mass * other_mass / (squared * squared.sqrt()));
            total += force;
            *reaction -= force;
        }
        forces[a] += total;
    }
    forces
}

/// The forces from our own gravitation, called as a step calls it. The law is made anew, so it has nothing
/// cached.
fn our_law(all: &[Body]) -> Vec<Vec3> {
    let (law, mut forces) = (InverseSquare::gravitation(1.0), vec![Vec3::zeros(); all.len()]);
    let (params, bodies) = (Params::default(), Bodies { all, moving: all.len(), slots: &[] });
    law.forces(&Scene::new(0.0, &params, bodies), &mut Forces::new(&law.info().forces, &mut forces));
    forces
}

pub fn all_pairs(sheet: &mut Sheet) {
    sheet.heading(format!("Gravitation between {BODIES} bodies"));
    let mut random = Pcg64::seed_from_u64(1);
    let masses: Vec<(Vec3, f64)> =
        (0..BODIES).map(|_| (Vec3::from_fn(|_, _| random.random()), random.random_range(0.5..2.0))).collect();
    let bodies: Vec<_> =
        masses.iter().map(|&(place, mass)| Body::point().at(place).with_mass(mass)).collect();

    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    let (one, two) = (pool(1), pool(2));
    let per_pair = |work: &(dyn Fn() -> Vec<Vec3> + Sync)| {
        seconds(|| (0..REPEATS).for_each(|_| drop(black_box(work()))))
            / (REPEATS * BODIES * (BODIES - 1) / 2) as f64
    };
    let [plain, on_one, on_two] = in_turn([
        &mut || per_pair(&|| plain_loop(black_box(&masses))),
        &mut || one.install(|| per_pair(&|| our_law(&bodies))),
        &mut || two.install(|| per_pair(&|| our_law(&bodies))),
    ]);
    for (ours, threads, least) in [(on_one, "one thread", 3.0), (on_two, "two threads", 5.0)] {
        let ratio = plain.over(ours);
        let finding = format!("{ours} a pair on {threads}, the plain loop {plain}: {ratio} its speed");
        sheet.target(ratio.best >= least, finding, &format!("{least}×"));
    }

    let [first, second] = [one, two].map(|pool| pool.install(|| our_law(&bodies)));
    let misses =
        first.iter().zip(plain_loop(&masses)).map(|(ours, plain)| (ours - plain).norm() / plain.norm());
    let error = misses.fold(0.0, f64::max);
    sheet.target(error < 1e-12, format!("the forces differ from the plain loop's by {error:.1e}"), "1e-12");
    sheet.target(first == second, "one thread and two give the same bits", "the same");
}

/// U = 4·(r⁻¹² − r⁻⁶), as a careful student would write its plugin: each pair once, and no root.
struct LennardJones;

impl Force for LennardJones {
    fn info(&self) -> Info {
        Info::new("lennard-jones").force("pair", Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (atoms, forces) = (scene.moving(), forces.labelled("pair"));
        for a in 0..atoms.len() {
            for b in a + 1..atoms.len() {
                let offset = atoms[b].position - atoms[a].position;
                let inverse = 1.0 / offset.norm_squared();
                let six = inverse * inverse * inverse;
                let push = offset * (24.0 * (2.0 * six * six - six) * inverse);
                forces[a] -= push;
                forces[b] += push;
            }
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let (atoms, mut energy) = (scene.moving(), 0.0);
        for (a, atom) in atoms.iter().enumerate() {
            for other in &atoms[a + 1..] {
                let six = (1.0 / (other.position - atom.position).norm_squared()).powi(3);
                energy += 4.0 * (six * six - six);
            }
        }
        energy
    }
}

pub fn typed_pairs(sheet: &mut Sheet) {
    sheet.heading("A step of 200 Lennard-Jones atoms, with the law as a `Pair` and as a Rust plugin");
    let mut catalog = Catalog::default();
    catalog.add(Maker::Force(Rc::new(|| Ok(Box::new(LennardJones))))).expect("the name is free");
    let atom = |n: u32| {
        let [x, y, z] = [n % 5, n / 5 % 5, n / 25].map(|cell| 1.2 * f64::from(cell));
        format!("(shape: Point, position: ({x}, {y}, {z})),")
    };
    let atoms: String = (0..200).map(atom).collect();
    let laws = [r#"Pair(energy: "4*(r^-12 - r^-6)")"#, r#"Plugin(name: "lennard-jones")"#];
    // On Verlet the plugin goes over the pairs twice in a step, for the forces and for the energy. On RK4 that
    // second pass counts for less.
    for solver in ["verlet", "rk4"] {
        let options = Options { solver: Some(solver.into()), dt: Some(1e-3), ..Options::default() };
        let time_of = |law: &str| {
            let mut run = start(
                &format!("(gravity: (0, 0, 0), bodies: [{atoms}], forces: [{law}])"),
                &options,
                &catalog,
            );
            (seconds(|| run_until(&mut run, 0.2)) / 200.0, bodies_of(&mut run))
        };
        let [typed, plugin] = in_turn([&mut || time_of(laws[0]).0, &mut || time_of(laws[1]).0]);
        let ratio = typed.over(plugin);
        sheet.target(
            ratio.best <= 3.0,
            format!("on {solver} {typed}, the plugin {plugin}: {ratio} its time"),
            "3×",
        );
        let [first, second] = laws.map(|law| time_of(law).1);
        let error =
            first.iter().zip(second).map(|(a, b)| (a.position - b.position).norm()).fold(0.0, f64::max);
        sheet.target(error < 1e-12, format!("their atoms end up to {error:.1e} apart"), "1e-12");
    }
}

pub fn kepler(sheet: &mut Sheet) {
    sheet.heading("1000 Kepler orbits with eccentricity 0.5, on `reference`, with dt one period");
    // With G·M = 1 and a semi-major axis of 1, the period is 2π. Rounding decides the error, so the
    // worst of several orbits counts, each turned by another angle.
    let (mut angle, mut errors) = (0.0_f64, Vec::new());
    let [times] = in_turn([&mut || {
        let (x, y, speed) = (angle.cos(), angle.sin(), 3_f64.sqrt());
        let text = format!(
            "(gravity: (0, 0, 0), forces: [Gravitation(g: 1)], bodies: [(shape: Point, fixed: true),
              (shape: Point, position: ({}, {}, 0), velocity: ({}, {}, 0))])",
            x / 2.0,
            y / 2.0,
            -y * speed,
            x * speed
        );
        let options = Options { solver: Some("reference".into()), dt: Some(TAU), ..Options::default() };
        let mut run = start(&text, &options, &Catalog::default());
        let time = seconds(|| run_until(&mut run, 1000.0 * TAU));
        errors.push((bodies_of(&mut run)[0].position - Vec3::new(x, y, 0.0) / 2.0).norm());
        angle += 1.0;
        time
    }]);
    let (least, most) =
        (errors.iter().copied().fold(f64::INFINITY, f64::min), errors.into_iter().fold(0.0, f64::max));
    sheet.target(times.best() < 1.0, times, "1 s");
    sheet.target(most < 1e-9, format!("position off by {least:.1e} to {most:.1e}"), "1e-9");
}
