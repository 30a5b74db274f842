//! A gas, a pile, toppling boxes and a pyramid: our whole step loop beside Rapier's bare step.

use forcelab_engine::geometry::overlaps;
use forcelab_rapier::Native;
use forcelab_sdk::Body;
use forcelab_sim::Simulation;

use crate::scenes::{DT, Scene, WIDTH, bodies_of, run_until};
use crate::timing::{Sheet, Times, in_turn, seconds};

/// The bodies are looked at, off the clock, after every so many steps.
const STRIDE: usize = 10;

/// What one engine made of a scene.
#[derive(Default)]
struct Outcome {
    /// The deepest overlap that was seen, and the deepest at the end, in m.
    deepest: f64,
    last_depth: f64,
    /// The last kinetic energy over the first.
    kinetic_kept: f64,
    /// The mean height of the moving bodies at the end, in m.
    height: f64,
    /// The height of the highest moving body at the end, in m.
    top: f64,
}

impl Outcome {
    /// Takes `steps` steps with `advance`, and returns the time of one.
    fn watch<T>(
        &mut self,
        mut engine: T,
        steps: usize,
        advance: impl Fn(&mut T),
        bodies: impl Fn(&mut T) -> Vec<Body>,
    ) -> f64 {
        let kinetic = |bodies: &[Body]| bodies.iter().map(Body::kinetic_energy).sum::<f64>();
        let (at_first, mut time) = (kinetic(&bodies(&mut engine)), 0.0);
        for _ in 0..steps / STRIDE {
            time += seconds(|| (0..STRIDE).for_each(|_| advance(&mut engine)));
            let bodies = bodies(&mut engine);
            let moving = &bodies[..bodies.partition_point(|body| !body.fixed)];
            self.last_depth = overlaps(&bodies, moving.len()).map(|(_, depth)| depth).fold(0.0, f64::max);
            self.deepest = self.deepest.max(self.last_depth);
            self.kinetic_kept = kinetic(moving) / at_first;
            self.top = moving.iter().map(|body| body.position.y).fold(f64::MIN, f64::max);
            self.height = moving.iter().map(|body| body.position.y).sum::<f64>() / moving.len() as f64;
        }
        time / steps as f64
    }
}

/// The time of a step, and the outcome of the run. Each pair has our engine first, and then Rapier.
fn race(scene: &Scene, steps: usize) -> ([Times; 2], [Outcome; 2]) {
    let bodies = bodies_of(&mut scene.start());
    let rapier = |outcome: &mut Outcome, unit: f64| {
        let native = Native::new(bodies.iter().copied(), scene.gravity, DT).with_length_unit(unit);
        outcome.watch(native, steps, Native::step, |native| native.bodies())
    };
    // Rapier gets its margins as they come, or scaled to the bodies, whichever is faster here.
    let [stock, scaled] = [1.0, WIDTH].map(|unit| rapier(&mut Outcome::default(), unit));
    let unit = if stock < scaled { 1.0 } else { WIDTH };
    let (mut ours, mut theirs) = <(Outcome, Outcome)>::default();
    let step = |run: &mut Simulation| run_until(run, (run.steps() + 1) as f64 * DT);
    let times = in_turn([&mut || ours.watch(scene.start(), steps, step, bodies_of), &mut || {
        rapier(&mut theirs, unit)
    }]);
    (times, [ours, theirs])
}

fn speed(sheet: &mut Sheet, [ours, theirs]: [Times; 2], least: f64) {
    let ratio = theirs.over(ours);
    let finding = format!("{ours} a step, Rapier {theirs}: {ratio} its speed");
    sheet.target(ratio.best >= least, finding, &format!("{least}×"));
}

/// Our overlap may be at most this `share` of Rapier's.
fn overlap(sheet: &mut Sheet, [ours, theirs]: &[Outcome; 2], share: f64) {
    for (when, [ours, theirs]) in [
        ("at its deepest", [ours.deepest, theirs.deepest]),
        ("at the end", [ours.last_depth, theirs.last_depth]),
    ] {
        let finding = format!("overlap {when} {:.2} mm, Rapier {:.2} mm", 1e3 * ours, 1e3 * theirs);
        sheet.target(ours <= share * theirs, finding, &format!("{share}× as deep"));
    }
    sheet.note(format!("mean height at the end {:.3} m, Rapier {:.3} m", ours.height, theirs.height));
}

pub fn gas(sheet: &mut Sheet) {
    let [small, large] = [10_usize, 20].map(|side| {
        sheet.heading(format!("Elastic gas of {} balls, for 3 s", side.pow(3)));
        let (times, [ours, theirs]) = race(&Scene::gas(side), 180);
        speed(sheet, times, 5.0);
        let [error, their_error] = [ours, theirs].map(|outcome| (outcome.kinetic_kept - 1.0).abs());
        sheet.target(error <= 1e-10, format!("energy off by {error:.1e}, Rapier {their_error:.1e}"), "1e-10");
        times[0]
    });
    let growth = large.over(small);
    sheet.target(growth.best <= 13.0, format!("8 times the balls cost {growth}"), "13×");
}

pub fn pile(sheet: &mut Sheet) {
    for (side, seconds) in [(10_usize, 4), (22, 2)] {
        sheet.heading(format!("Pile of {} balls, falling and settling for {seconds} s", side.pow(3)));
        let (times, outcomes) = race(&Scene::pile(side), 60 * seconds);
        speed(sheet, times, 3.0);
        overlap(sheet, &outcomes, 1.0);
    }
}

pub fn boxes(sheet: &mut Sheet) {
    for (how, scene) in
        [("toppling from towers of ten", Scene::towers()), ("tumbling into a heap", Scene::tumble())]
    {
        sheet.heading(format!("500 boxes {how}, for 4 s"));
        let (times, outcomes) = race(&scene, 240);
        speed(sheet, times, 1.0);
        overlap(sheet, &outcomes, 0.5);
    }
}

pub fn pyramid(sheet: &mut Sheet) {
    sheet.heading("Pyramid of 210 cubes at rest, for 10 s");
    let (times, outcomes) = race(&Scene::pyramid(20, "restitution: 0, friction: 0.5"), 600);
    speed(sheet, times, 1.0);
    let [ours, theirs] = outcomes.map(|outcome| 1e3 * (19.5 * WIDTH - outcome.top));
    sheet.target(ours.abs() < 1.0, format!("its top sinks {ours:.4} mm, Rapier {theirs:.1} mm"), "1 mm");
}
