//! The lab files that are timed.

use forcelab_labfile::Document;
use forcelab_sdk::{Body, Vec3};
use forcelab_sim::{Catalog, Options, Simulation};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub const DT: f64 = 1.0 / 60.0;

/// The width of each ball, and the least width of each box, in m.
pub const WIDTH: f64 = 0.2;

const BOX: &str = "shape: Box(size: (0.3, 0.2, 0.25)), restitution: 0.1, friction: 0.5";
const FLOOR: &str = "(shape: Plane(normal: (0, 1, 0)))";

/// A lab file, and its gravity.
pub struct Scene {
    pub text: String,
    pub gravity: Vec3,
}

fn triple(vector: Vec3) -> String {
    format!("({}, {}, {})", vector.x, vector.y, vector.z)
}

impl Scene {
    fn new(gravity: f64, bodies: impl Iterator<Item = String>) -> Scene {
        let (gravity, bodies) = (-Vec3::y() * gravity, bodies.collect::<Vec<_>>().join(",\n"));
        Scene { text: format!("(gravity: {}, dt: {DT}, bodies: [{bodies}])", triple(gravity)), gravity }
    }

    /// `side`³ elastic balls with no weight.
    pub fn gas(side: usize) -> Scene {
        Scene::room_of_balls(side, 0.4, 2.0, "restitution: 1", 0.0)
    }

    /// `side`³ inelastic, rough balls that fall into a pile.
    pub fn pile(side: usize) -> Scene {
        Scene::room_of_balls(side, 0.25, 0.0, "restitution: 0, friction: 0.5", 9.81)
    }

    /// `side`³ bouncy, rough balls that fall into a heap.
    pub fn lively_heap(side: usize) -> Scene {
        Scene::room_of_balls(side, 0.25, 0.0, "restitution: 0.8, friction: 0.5", 9.81)
    }

    /// Balls on a jittered lattice, in a cube of six planes.
    fn room_of_balls(side: usize, spacing: f64, speed: f64, material: &str, gravity: f64) -> Scene {
        let (mut random, half) = (Pcg64::seed_from_u64(1), side as f64 * spacing / 2.0);
        let mut any = |limit: f64| Vec3::from_fn(|_, _| random.random_range(-1.0..1.0) * limit);
        let walls = (0..6).map(|wall| {
            let normal = Vec3::ith(wall / 2, [-1.0, 1.0][wall % 2]);
            format!("(shape: Plane(normal: {}), position: {})", triple(normal), triple(-half * normal))
        });
        let balls = (0..side.pow(3)).map(|ball| {
            let cell =
                Vec3::new((ball % side) as f64, (ball / side % side) as f64, (ball / side / side) as f64);
            let place = (cell.add_scalar(0.5) * spacing).add_scalar(-half) + any(0.015);
            let (radius, place, velocity) = (WIDTH / 2.0, triple(place), triple(any(speed)));
            format!("(shape: Sphere(radius: {radius}), position: {place}, velocity: {velocity}, {material})")
        });
        Scene::new(gravity, walls.chain(balls))
    }

    /// 50 towers of 10 boxes. Each leans its own way, too far to stand, and falls among the others.
    pub fn towers() -> Scene {
        let mut random = Pcg64::seed_from_u64(1);
        let leans: Vec<f64> = (0..50).map(|_| random.random_range(0.0..std::f64::consts::TAU)).collect();
        let boxes = (0..500).map(|index| {
            let (tower, level) = (index / 10, (index % 10) as f64);
            let foot = Vec3::new((tower % 10) as f64 * 1.2, WIDTH / 2.0, (tower / 10) as f64 * 1.2);
            let rise = Vec3::new(0.045 * leans[tower].cos(), WIDTH, 0.045 * leans[tower].sin());
            let place = triple(foot + rise * level);
            format!("({BOX}, position: {place})")
        });
        Scene::new(9.81, boxes.chain([FLOOR.into()]))
    }

    /// A wall of cubes with `base` in its lowest row, and one fewer in each row above.
    pub fn pyramid(base: u32, material: &str) -> Scene {
        let cube = move |(row, place): (u32, u32)| {
            let centre =
                Vec3::new(f64::from(place) - f64::from(base - row - 1) / 2.0, f64::from(row) + 0.5, 0.0);
            format!(
                "(shape: Box(size: {}), position: {}, {material})",
                triple(Vec3::repeat(WIDTH)),
                triple(centre * WIDTH)
            )
        };
        let places = (0..base).flat_map(|row| (0..base - row).map(move |place| (row, place)));
        Scene::new(9.81, places.map(cube).chain([FLOOR.into()]))
    }

    /// This scene with one more body.
    pub fn with(self, body: &str) -> Scene {
        Scene { text: self.text.replacen("bodies: [", &format!("bodies: [{body},"), 1), ..self }
    }

    /// 500 boxes that are dropped, turned every way, into one heap.
    pub fn tumble() -> Scene {
        let mut random = Pcg64::seed_from_u64(1);
        let boxes = (0..500).map(|index| {
            let place =
                Vec3::new(f64::from(index % 10), f64::from(index / 100) + 0.65, f64::from(index / 10 % 10));
            let (place, axis) =
                (triple(place * 0.46), triple(Vec3::from_fn(|_, _| random.random_range(-1.0..1.0))));
            format!(
                "({BOX}, position: {place}, rotation: (axis: {axis}, degrees: {}))",
                random.random_range(0..180)
            )
        });
        Scene::new(9.81, boxes.chain([FLOOR.into()]))
    }

    /// Balls that fill the picture, each with its weight, and no walls.
    #[cfg(feature = "viewer")]
    pub fn cloud(count: usize) -> Scene {
        let size = triple(Vec3::new(1.6, 0.8, 0.8) * 0.5 * (count as f64).cbrt());
        let region =
            format!("(count: {count}, size: {size}, body: (shape: Sphere(radius: {})))", WIDTH / 2.0);
        let text = format!("(regions: [{region}], view: (center: (0, 0, 0), size: {size}))");
        Scene { text, gravity: Vec3::y() * -9.81 }
    }

    /// Starts the scene on Verlet, in this process.
    pub fn start(&self) -> Simulation {
        start(
            &self.text,
            &Options { solver: Some("verlet".into()), ..Options::default() },
            &Catalog::default(),
        )
    }
}

pub fn start(text: &str, options: &Options, catalog: &Catalog) -> Simulation {
    let document = Document::read("benchmark.ron", text).expect("the lab file is sound");
    Simulation::new(&document, options, catalog, &|name| Ok(name.into())).expect("the lab starts")
}

pub fn run_until(simulation: &mut Simulation, time: f64) {
    simulation.run_until(time).expect("the run goes on");
}

/// The moving bodies, and then the fixed ones.
pub fn bodies_of(simulation: &mut Simulation) -> Vec<Body> {
    simulation.frame().expect("the run goes on").bodies().map(|view| view.body).collect()
}
