//! One step of the engine.

use std::rc::Rc;

use forcelab_sdk::{Backend, Body, Depends, Features, Info, Integrator, Result, Step, Vec3};

use crate::clearance::stays_clear;
use crate::contact::lasting::Lasting;
use crate::contact::ledger::Ledger;
use crate::contact::overlap;
use crate::flight::{Flight, Wrench};
use crate::geometry::{Neighbours, Solid, pair_size, touches};
use crate::heap::{Heaps, Trial};
use crate::joints::Rigging;
use crate::path::Paths;
use crate::sweep::{Event, Sweep};

/// How often impacts may end a flight early in one step. After that the forces are frozen.
const RESTARTS: usize = 16;

/// The same for an unhurried engine: enough for any real step, and still an end to bounces that
/// never die.
const UNHURRIED_RESTARTS: usize = 2000;

/// Under uniform forces a restart only refreshes lasting contact, which matters little in a
/// crowd. There the restarts may handle about this many bodies and points in all.
const RESTART_WORK: usize = 2000;

/// A flight turns no box and swings no joint by more than this many radians. A rotation vector
/// fails at a full turn, and a rod cannot be held through a right angle.
const WIDEST_TURN: f64 = 0.5;

/// More impacts than this in one step earn a warning.
const MANY_IMPACTS: u64 = 100_000;

/// The hand-written backend, with one integrator for free flight.
pub struct Engine {
    flight: Flight,
    /// All the joints, slack or taut.
    rigging: Rigging,
    neighbours: Neighbours,
    /// The neighbours that may touch during this flight, but for those of the heaps.
    close: Vec<[usize; 2]>,
    heaps: Heaps,
    lasting: Lasting,
    ledger: Ledger,
    /// For each moving body, whether its velocity has jumped since the last flight began.
    struck: Vec<bool>,
    /// The moving bodies between flights.
    solids: Vec<Solid>,
    fixed: Rc<[Solid]>,
    /// The grounds, whose holes may move.
    grounds: Vec<usize>,
    layout_revision: Option<u64>,
    /// Whether it may save time by freezing the forces, and by solving heaps at once.
    may_hurry: bool,
}

impl Backend for Engine {
    fn info(&self) -> Info {
        let shapes = Features::SPHERES
            | Features::PLANES
            | Features::GROUND
            | Features::FIXED_BOXES
            | Features::MOVING_BOXES;
        let joints = Features::RODS | Features::ROPES | Features::PULLEYS;
        self.flight
            .integrator
            .info()
            .supports(shapes | joints | Features::FRICTION | Features::STATIC_FRICTION)
    }

    // ANCHOR: step
    /// A step is one flight, unless something cuts it short; then another flies the rest.
    fn step(&mut self, step: &mut Step) -> Result {
        self.read_bodies(step);
        let (mut left, mut restarts) = (step.dt, 0);
        while left > 0.0 {
            let t = step.time + (step.dt - left);
            let may_restart = restarts < self.restart_limit(step);

            let tensions = self.take_up_joints(step, t);
            let longest = self.longest_flight(step, &tensions, left);
            let paths = self.plan(step, t, longest, may_restart);
            let planned = paths.duration;
            let flown = self.follow(step, paths, t, may_restart && self.heaps.is_empty());

            self.move_holes(step, flown);
            self.heaps.record(&mut self.ledger.contacts);
            self.lasting.record(&mut self.ledger, flown / planned);
            self.record_tensions(step, &tensions, t + flown, flown);
            (left, restarts) = (left - flown, restarts + usize::from(flown < longest));
        }
        overlap::part(step.bodies, &self.close, &self.flight.rigging, &mut self.solids);
        self.rigging.fit(&mut self.solids);
        self.write_bodies(step);
        Ok(())
    }
    // ANCHOR_END: step
}

impl Engine {
    /// An engine that flies its bodies with `integrator`.
    pub fn new(integrator: Box<dyn Integrator>) -> Engine {
        Engine {
            flight: Flight::new(integrator),
            rigging: Rigging::default(),
            neighbours: Neighbours::default(),
            close: Vec::new(),
            heaps: Heaps::default(),
            lasting: Lasting::default(),
            ledger: Ledger::default(),
            struck: Vec::new(),
            solids: Vec::new(),
            fixed: Rc::default(),
            grounds: Vec::new(),
            layout_revision: None,
            may_hurry: true,
        }
    }

    /// The same engine, but it follows every impact and restarts at each, whatever that costs.
    pub(crate) fn unhurried(self) -> Engine {
        Engine { may_hurry: false, ..self }
    }

    /// Finds the joints that will hold during the next flight, and their forces at its start.
    fn take_up_joints(&mut self, step: &mut Step, t: f64) -> Vec<[Vec3; 2]> {
        self.rigging.fit(&mut self.solids);
        self.flight.rigging = self.rigging.snap(&mut self.solids, step.joints);
        self.flight.tensions(step, &self.solids, t, true)
    }

    /// A joint's impulse is the mean of its forces at the two ends of the flight, times its time.
    fn record_tensions(&mut self, step: &mut Step, at_start: &[[Vec3; 2]], end: f64, flown: f64) {
        let at_end = self.flight.tensions(step, &self.solids, end, false);
        for tensions in [at_start, &at_end] {
            self.flight.rigging.credit(step.joints, tensions, flown / 2.0);
        }
        step.joints.iter_mut().for_each(|joint| joint.pulls = Default::default());
        for (tie, pulls) in self.flight.rigging.ties.iter().zip(at_end) {
            step.joints[tie.index].pulls = pulls;
        }
    }

    /// The time that is `left`, or an equal part of it in which nothing turns by over [`WIDEST_TURN`].
    fn longest_flight(&self, step: &Step, tensions: &[[Vec3; 2]], left: f64) -> f64 {
        let spins = self.solids.iter().filter(|solid| solid.is_box()).map(|solid| solid.spin.norm());
        let fastest = spins.fold(self.flight.rigging.fastest_swing(&self.solids, tensions), f64::max);
        // A run that has blown up must not stall the step that will report it.
        left / (left * fastest.min(1e3 / step.dt) / WIDEST_TURN).ceil().max(1.0)
    }

    /// The paths that the bodies take for a time `h` if nothing hits them: fly once to see what
    /// presses on what, find the forces of lasting contact, and fly again with those. If a rope
    /// would snap taut on the way, the paths end there.
    fn plan(&mut self, step: &mut Step, t: f64, h: f64, may_restart: bool) -> Paths {
        let mut paths = self.fly_freely(step, t, h);
        if self.may_hurry {
            let support = &self.flight.support;
            let trial = Trial { bodies: step.bodies, paths: &paths, support, rigging: &self.rigging };
            self.heaps.settle(&trial, &mut self.neighbours);
        }
        self.find_close(step, &mut paths);
        self.lasting.classify(step.bodies, &self.close, &paths, &self.struck, &self.ledger, step.dt);
        if self.lasting.catch(step.bodies, &self.flight.rigging, &mut self.solids, h, &mut self.ledger) {
            paths = self.fly(step, t, h);
        }
        let old_support = self.flight.support.clone();
        self.lasting.solve(step.bodies, &self.flight.rigging, &paths, &mut self.flight.support, step.dt);
        if self.flight.support != old_support {
            paths = self.fly(step, t, h);
        }
        match self.rigging.next_snap(&self.flight.rigging, &paths) {
            Some(snap) if may_restart && is_worth_flying(snap.min(h - snap), step) => {
                self.plan(step, t, snap, false)
            }
            _ => paths,
        }
    }

    /// Moves the bodies along their paths, through every impact. Returns the time flown, which
    /// is less than planned if an impact has put the forces out of date and `may_restart`.
    fn follow(&mut self, step: &mut Step, paths: Paths, t: f64, may_restart: bool) -> f64 {
        let h = paths.duration;
        // Only then is a parabola the integrator's own partial step.
        let is_uniform = step.depends == Depends::NOTHING
            && self.rigging.is_empty()
            && !self.solids.iter().any(Solid::is_box);
        let mut sweep = Sweep::new(
            step.bodies,
            paths,
            (&self.lasting, &self.heaps),
            &mut self.neighbours,
            &mut self.close,
            &mut self.ledger,
            step.dt,
        );
        while let Some(event) = sweep.next() {
            let mut time = event.time();
            let may_cut = may_restart && sweep.horizon == h && is_worth_flying(h - time, step);
            if may_cut && !is_uniform {
                let landed;
                (time, landed) = fly_to_impact(&mut self.flight, step, &self.solids, t, h, event);
                sweep.land(time, &landed);
            }
            if sweep.strike(step.bodies, &self.rigging, step.joints, event.pair, time) && may_cut {
                sweep.horizon = time;
            }
        }
        if sweep.wedged {
            step.warn("an elastic body is wedged with no room to bounce, so it has been brought to rest");
        }
        let flown = sweep.horizon;
        (self.struck, self.solids) = (sweep.struck(), sweep.paths.end_at(flown));
        self.close.sort_unstable();
        self.close.dedup();
        flown
    }

    /// Keeps the holes in time with the bodies. After the step the host sets them exactly.
    fn move_holes(&mut self, step: &mut Step, flown: f64) {
        for &index in &self.grounds {
            let ground = &mut step.bodies[index];
            ground.position += ground.velocity * flown;
            Rc::make_mut(&mut self.fixed)[index - step.moving].position = ground.position;
        }
    }

    /// The paths for a time `h` under the present forces, with the heaps on theirs.
    fn fly(&mut self, step: &mut Step, t: f64, h: f64) -> Paths {
        let mut paths = self.fly_freely(step, t, h);
        self.find_close(step, &mut paths);
        paths
    }

    /// The integrator's own paths. The neighbours are brought up to date for them.
    fn fly_freely(&mut self, step: &mut Step, t: f64, h: f64) -> Paths {
        let ends = self.flight.fly(step, &self.solids, t, h);
        let paths = Paths::new(self.solids.clone(), ends, self.fixed.clone(), h);
        self.neighbours.cover(step.bodies, |index| paths.of(index).reach(h));
        paths
    }

    /// Puts the heaps on their paths, and finds which other pairs may touch.
    fn find_close(&mut self, step: &Step, paths: &mut Paths) {
        let h = paths.duration;
        if !self.heaps.is_empty() {
            self.heaps.reroute(step.bodies, paths);
            self.neighbours.cover(step.bodies, |index| paths.of(index).reach(h));
        }
        let is_close = |pair: &[usize; 2]| !self.heaps.has(*pair, true) && !stays_clear(paths, *pair, 0.0, h);
        self.close.clear();
        self.close.extend(self.neighbours.pairs().filter(is_close));
    }

    fn restart_limit(&self, step: &Step) -> usize {
        match step.depends {
            _ if !self.may_hurry => UNHURRIED_RESTARTS,
            Depends::NOTHING => RESTARTS.min(RESTART_WORK / (step.moving + self.lasting.points.len()).max(1)),
            _ => RESTARTS,
        }
    }

    /// Takes in the options, and whatever the lab has done to the bodies since the last step.
    fn read_bodies(&mut self, step: &Step) {
        self.flight.integrator.configure(step.params);
        let moving = &step.bodies[..step.moving];
        if self.layout_revision != Some(step.layout_revision) {
            self.layout_revision = Some(step.layout_revision);
            self.neighbours = Neighbours::new(step.bodies, step.moving);
            self.fixed = step.bodies[step.moving..].iter().map(Solid::from).collect();
            self.grounds = (step.moving..step.bodies.len())
                .filter(|index| self.fixed[index - step.moving].is_ground())
                .collect();
            // The support is only a first guess, which stays good while the bodies do.
            if !moving.iter().map(Solid::from).eq(self.solids.iter().copied()) {
                self.flight.support = vec![Wrench::default(); step.moving];
            }
            self.struck.resize(step.moving, true);
            self.solids.resize(step.moving, Solid::from(&Body::point()));
        }
        for ((solid, struck), body) in self.solids.iter_mut().zip(&mut self.struck).zip(moving) {
            if !solid.is_as(body) {
                (*solid, *struck) = (body.into(), true);
            }
        }
        self.rigging = Rigging::new(step.bodies, step.joints);
    }

    fn write_bodies(&mut self, step: &mut Step) {
        for (solid, body) in self.solids.iter().zip(step.moving_mut()) {
            solid.write_to(body);
        }
        step.report(&self.ledger.contacts);
        if self.ledger.impacts > MANY_IMPACTS {
            step.warn("there were over 100,000 impacts in one step, so the run will be slow");
        }
        self.ledger.clear();
    }
}

/// A flight must be long enough to tell accelerations from rounding.
fn is_worth_flying(time: f64, step: &Step) -> bool {
    time > 1e-6 * step.dt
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
        let [a, b] = &event.pair.map(|index| {
            landed.get(index).copied().unwrap_or_else(|| Solid::from(&step.bodies[index]).coasted(time))
        });
        let near = touches(a, b, 0.05 * pair_size(a, b)).into_iter();
        let fastest =
            near.max_by(|first, second| first.closing_speed(a, b).total_cmp(&second.closing_speed(a, b)));
        let correction = fastest.map_or(0.0, |touch| touch.gap / touch.closing_speed(a, b));
        // Stop when it has converged, or is not converging, as at a graze.
        if !(1e-12 * h..last_correction / 2.0).contains(&correction.abs()) {
            return (time, landed);
        }
        (time, last_correction) = (time + correction, correction.abs());
        landed = flight.fly(step, start, t, time);
    }
}
