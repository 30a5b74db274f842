//! Runs a lab file's text in this process.

use std::rc::Rc;

use forcelab_boids::Boids;
use forcelab_engine::geometry::{Solid, touches};
use forcelab_hole::Hole;
use forcelab_labfile::Document;
use forcelab_magnet_grid::MagnetGrid;
use forcelab_magnets::Magnets;
use forcelab_sdk::{Body, Lab, Vec3};
use forcelab_sim::{Action, Catalog, Command, Drawing, Failure, Frame, Maker, Options, Probe, Simulation};
use forcelab_simple::Simple;
use forcelab_spray::Spray;

pub const G: f64 = 9.81;
pub const DT: f64 = 1.0 / 240.0;

/// One solver of our own engine, and Rapier.
pub const BACKENDS: [&str; 2] = ["verlet", "rapier"];

/// The general-purpose solvers that take a fixed step, each with its order of accuracy.
pub const ORDERS: [(&str, f64); 11] = [
    ("euler", 1.0),
    ("symplectic-euler", 1.0),
    ("backward-euler", 1.0),
    ("midpoint", 2.0),
    ("verlet", 2.0),
    ("implicit-midpoint", 2.0),
    ("boris", 2.0),
    ("rk4", 4.0),
    ("yoshida4", 4.0),
    ("gauss4", 4.0),
    ("rapier", 1.0),
];

pub struct Rig {
    pub simulation: Simulation,
    pub frame: Frame,
}

pub fn options(solver: &str, dt: f64) -> Options {
    Options { solver: Some(solver.into()), dt: Some(dt), ..Options::default() }
}

/// Runs a lab file until `time`.
pub fn run(text: &str, solver: &str, time: f64, dt: f64) -> Rig {
    Rig::new(text, &options(solver, dt)).until(time)
}

pub fn key(name: &str) -> Action {
    Action::Key { name: name.into(), down: true }
}

pub fn set(name: &str, value: impl ToString) -> Action {
    Action::Set { name: name.into(), value: value.to_string() }
}

/// Why a lab file does not start.
pub fn refusal(text: &str) -> String {
    Rig::try_new(text, &Options::default()).err().expect("it was not refused").to_string()
}

/// Why a run stops before `time`.
pub fn stop_of(text: &str, solver: &str, time: f64) -> String {
    let outcome = Rig::new(text, &options(solver, DT)).simulation.run_until(time);
    outcome.err().unwrap_or_else(|| panic!("{solver} did not stop in {text}")).to_string()
}

/// The text of a lab file of `labs/`.
pub fn text_of(lab: &str) -> String {
    std::fs::read_to_string(format!("{}/../../labs/{lab}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A lab file of `labs/`, with `--set` for each of `values`.
pub fn bundled(lab: &str, solver: &str, seed: u64, values: &[(&str, &str)]) -> Rig {
    let set = values.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Rig::new(
        &text_of(lab),
        &Options { solver: Some(solver.into()), dt: None, seed: Some(seed), set, ..Options::default() },
    )
}

impl Rig {
    /// No file is read here. When a parameter names a file, that name stands in for the file's text.
    pub fn try_new(text: &str, options: &Options) -> Result<Rig, Failure> {
        let mut catalog = Catalog::default();
        fn lab<T: Lab + Default + 'static>() -> Maker {
            Maker::Lab(Rc::new(|| Ok(Box::new(T::default()))))
        }
        let labs = [lab::<Magnets>(), lab::<Hole>(), lab::<Boids>(), lab::<Spray>(), lab::<MagnetGrid>()];
        for maker in labs.into_iter().chain([Maker::Backend(Rc::new(|| Ok(Box::new(Simple))))]) {
            catalog.add(maker)?;
        }
        let mut simulation =
            Simulation::new(&Document::read("lab.ron", text)?, options, &catalog, &|name| Ok(name.into()))?;
        Ok(Rig { frame: simulation.frame()?, simulation })
    }

    pub fn new(text: &str, options: &Options) -> Rig {
        Rig::try_new(text, options).unwrap_or_else(|failure| panic!("{failure}"))
    }

    pub fn until(mut self, time: f64) -> Rig {
        self.simulation.run_until(time).unwrap_or_else(|failure| panic!("{failure}"));
        self.look()
    }

    /// Runs a game until it shows that it is won, which must be within 300 s.
    #[track_caller]
    pub fn until_won(mut self) -> Rig {
        while self.readout("won") == 0.0 {
            let time = self.frame.time;
            assert!(time < 300.0, "{} has not won: {}", self.frame.solver, self.status());
            self = self.until(time + 1.0);
        }
        assert!(self.frame.drawings.iter().any(|drawing| matches!(drawing, Drawing::Banner(_))));
        self
    }

    /// Runs on to `time`, and checks that `fresh` does the same from a checkpoint taken now.
    pub fn check_resumes_in(self, mut fresh: Rig, time: f64) {
        fresh.simulation = fresh.simulation.restore(self.simulation.checkpoint().unwrap()).unwrap();
        // Restoring rebuilds the backend, as a swap does.
        let swap = Action::Solver(self.frame.solver.clone());
        let [first, second] = [self.after(swap), fresh].map(|rig| rig.until(time).frame);
        assert_eq!((first.hash(), first.readouts), (second.hash(), second.readouts));
        assert!(first.drawings == second.drawings);
    }

    pub fn status(&self) -> &str {
        let mut lines = self.frame.drawings.iter().filter_map(|drawing| match drawing {
            Drawing::Status(text) => Some(text.as_str()),
            _ => None,
        });
        lines.next().unwrap_or_default()
    }

    /// Sends a command at the present time.
    pub fn after(self, action: Action) -> Rig {
        let time = self.simulation.time();
        self.at(time, action)
    }

    pub fn at(mut self, time: f64, action: Action) -> Rig {
        self.simulation.send(Command { time, action }).unwrap();
        self.look()
    }

    pub fn look(mut self) -> Rig {
        self.frame = self.simulation.frame().unwrap();
        self
    }

    pub fn body(&self, name: &str) -> &Body {
        &self.frame.body(name).unwrap().body
    }

    /// The total force with this label on a body, as its arrow shows it.
    pub fn force(&self, name: &str, label: &str) -> Vec3 {
        let column = self.simulation.description().labels.iter().position(|known| known == label).unwrap();
        self.frame.body(name).unwrap().forces[column]
    }

    pub fn readout(&self, name: &str) -> f64 {
        self.frame.readouts
            [self.simulation.description().readouts.iter().position(|known| known.name == name).unwrap()]
    }

    /// Any quantity, as a readout would give it.
    pub fn quantity(&self, name: &str) -> f64 {
        Probe::new(name, self.simulation.description(), Some(&self.frame)).unwrap().value(&self.frame)
    }

    /// The energy that has come from nowhere, in J.
    pub fn imbalance(&self) -> f64 {
        let books = self.frame.statistics;
        self.frame.totals.energy() + books.lost.total() - books.work - books.start.energy()
    }

    /// The energy's largest drift, as a fraction of its starting value.
    pub fn drift(&self) -> f64 {
        self.frame.statistics.max_drift / self.frame.statistics.start.energy().abs()
    }
}

/// The power of dt with which an error shrinks.
pub fn order(dt: f64, error: impl Fn(f64) -> f64) -> f64 {
    (error(dt) / error(dt / 2.0)).log2()
}

/// The deepest overlap of any two bodies, in m, found by trying every pair.
pub fn deepest_overlap(rig: &Rig) -> f64 {
    let solids: Vec<Solid> = rig.frame.bodies().map(|view| (&view.body).into()).collect();
    let pairs = (0..rig.frame.moving.len()).flat_map(|a| (a + 1..solids.len()).map(move |b| (a, b)));
    pairs.flat_map(|(a, b)| touches(&solids[a], &solids[b], 0.0)).map(|touch| -touch.gap).fold(0.0, f64::max)
}

#[track_caller]
pub fn near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want} within {tolerance}");
}

#[track_caller]
pub fn near_vector(got: Vec3, want: impl Into<Vec3>, tolerance: f64) {
    let want = want.into();
    assert!((got - want).norm() <= tolerance, "got {got:?}, want {want:?} within {tolerance}");
}
