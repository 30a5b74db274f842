//! One step of the engine.

use forcelab_sdk::{Backend, Depends, Features, Info, Integrator, Result, Step};

use crate::contact::lasting::Lasting;
use crate::contact::ledger::Ledger;
use crate::contact::overlap;
use crate::flight::{Flight, Wrench};
use crate::geometry::{Neighbours, Solid, touches};
use crate::path::Paths;
use crate::sweep::{Event, Sweep};

/// How often impacts may end a flight early in one step. After that the forces are frozen.
const RESTARTS: usize = 16;

/// Under uniform forces a restart only refreshes lasting contact, which matters little in a
/// crowd. There the restarts may handle about this many bodies and points in all.
const RESTART_WORK: usize = 2000;

/// More impacts than this in one step earn a warning.
const MANY_IMPACTS: u64 = 100_000;

/// The hand-written backend, with one integrator for free flight.
pub struct Engine {
    flight: Flight,
    neighbours: Neighbours,
    lasting: Lasting,
    ledger: Ledger,
    /// For each moving body, whether its velocity has jumped since the last flight began.
    struck: Vec<bool>,
    /// The moving bodies between flights.
    solids: Vec<Solid>,
    layout_revision: Option<u64>,
}

impl Backend for Engine {
    fn info(&self) -> Info {
        let shapes = Features::SPHERES | Features::PLANES | Features::FIXED_BOXES;
        self.flight.integrator.info().supports(shapes | Features::FRICTION | Features::STATIC_FRICTION)
    }

    /// A step is one flight, unless an impact cuts it short; then another flies the rest.
    fn step(&mut self, step: &mut Step) -> Result {
        self.read_bodies(step);
        let (mut elapsed, mut restarts) = (0.0, 0);
        loop {
            let (t, h) = (step.time + elapsed, step.dt - elapsed);
            let paths = self.plan(step, t, h);
            let flown = self.follow(step, paths, t, restarts < self.restart_limit(step));
            self.lasting.record(&mut self.ledger, flown / h);
            if flown == h {
                break;
            }
            (elapsed, restarts) = (elapsed + flown, restarts + 1);
        }
        overlap::part(step.bodies, &self.neighbours, &mut self.solids);
        self.write_bodies(step);
        Ok(())
    }
}

impl Engine {
    /// An engine that flies its bodies with `integrator`.
    pub fn new(integrator: Box<dyn Integrator>) -> Engine {
        let (neighbours, lasting, ledger, struck, solids) = Default::default();
        Engine {
            flight: Flight::new(integrator),
            neighbours,
            lasting,
            ledger,
            struck,
            solids,
            layout_revision: None,
        }
    }

    /// The paths that the bodies take for a time `h` if nothing hits them: fly once to see what
    /// presses on what, find the forces of lasting contact, and fly again with those.
    fn plan(&mut self, step: &mut Step, t: f64, h: f64) -> Paths {
        let mut trial = self.fly(step, t, h);
        self.lasting.classify(step.bodies, &self.neighbours, &trial, &self.struck, &self.ledger, step.dt);
        if self.lasting.catch(step.bodies, &mut self.solids, h, &mut self.ledger) {
            trial = self.fly(step, t, h);
        }
        let old_support = self.flight.support.clone();
        self.lasting.solve(step.bodies, &trial, &mut self.flight.support, step.dt);
        if self.flight.support == old_support { trial } else { self.fly(step, t, h) }
    }

    /// Moves the bodies along their paths, through every impact. Returns the time flown, which
    /// is less than planned if an impact has put the forces out of date and `may_restart`.
    fn follow(&mut self, step: &mut Step, paths: Paths, t: f64, may_restart: bool) -> f64 {
        let h = paths.duration;
        let mut sweep =
            Sweep::new(step.bodies, paths, &self.lasting, &mut self.neighbours, &mut self.ledger, step.dt);
        while let Some(event) = sweep.next() {
            let mut time = event.time();
            // What is left must be long enough for a flight to tell accelerations from rounding.
            let may_cut = may_restart && sweep.horizon == h && h - time > 1e-6 * step.dt;
            if may_cut && step.depends != Depends::NOTHING {
                let landed;
                (time, landed) = fly_to_impact(&mut self.flight, step, &self.solids, t, h, event);
                sweep.land(time, &landed);
            }
            if sweep.strike(step.bodies, event.pair, time) && may_cut {
                sweep.horizon = time;
            }
        }
        if sweep.wedged {
            step.warn("an elastic body is wedged with no room to bounce, so it has been brought to rest");
        }
        (self.solids, self.struck) = (sweep.paths.all_at(sweep.horizon), sweep.struck());
        sweep.horizon
    }

    fn fly(&mut self, step: &mut Step, t: f64, h: f64) -> Paths {
        let paths = Paths::new(&self.solids, &self.flight.fly(step, &self.solids, t, h), h);
        self.neighbours.cover(step.bodies, |index| paths.moving[index].reach(h));
        paths
    }

    fn restart_limit(&self, step: &Step) -> usize {
        let work = if step.depends == Depends::NOTHING { step.moving + self.lasting.points.len() } else { 0 };
        RESTARTS.min(RESTART_WORK / work.max(1))
    }

    /// Takes in whatever the lab has done to the bodies since the last step.
    fn read_bodies(&mut self, step: &Step) {
        let solids: Vec<Solid> = step.bodies[..step.moving].iter().map(Solid::from).collect();
        if self.layout_revision != Some(step.layout_revision) {
            self.layout_revision = Some(step.layout_revision);
            self.neighbours = Neighbours::new(step.bodies, step.moving);
            self.flight.support = vec![Wrench::default(); step.moving];
            self.struck.resize(step.moving, true);
        }
        for (index, struck) in self.struck.iter_mut().enumerate() {
            *struck |= self.solids.get(index) != Some(&solids[index]);
        }
        self.solids = solids;
    }

    fn write_bodies(&mut self, step: &mut Step) {
        for (solid, body) in self.solids.iter().zip(step.moving_mut()) {
            solid.write_to(body);
        }
        let ledger = std::mem::take(&mut self.ledger);
        step.report(&ledger.contacts);
        if ledger.impacts > MANY_IMPACTS {
            step.warn("there were over 100,000 impacts in one step, so the run will be slow");
        }
    }
}

/// Where forces vary, a path is only close to the integrator's own partial step. So take that
/// step, and correct its length by Newton's method until the gap is zero.
fn fly_to_impact(
    flight: &mut Flight,
    step: &mut Step,
    start: &[Solid],
    t: f64,
    h: f64,
    event: Event,
) -> (f64, Vec<Solid>) {
    let mut time = event.time();
    if time == 0.0 {
        return (time, start.to_vec());
    }
    let mut landed = flight.fly(step, start, t, time);
    let mut last_correction = time.min(h - time) / 2.0;
    loop {
        let [a, b] = &event
            .pair
            .map(|index| landed.get(index).copied().unwrap_or_else(|| (&step.bodies[index]).into()));
        let nearest =
            touches(a, b, f64::INFINITY).into_iter().min_by(|first, second| first.gap.total_cmp(&second.gap));
        let correction = nearest.map_or(0.0, |touch| touch.gap / touch.closing_speed(a, b));
        // Stop when it has converged, or is not converging, as at a graze.
        if !(1e-12 * h..last_correction / 2.0).contains(&correction.abs()) {
            return (time, landed);
        }
        (time, last_correction) = (time + correction, correction.abs());
        landed = flight.fly(step, start, t, time);
    }
}
