//! The engine's state, and how it takes the bodies in and gives them back.

use forcelab_sdk::{Body, Integrator, JointKind, Step};

use crate::constraint::row::Spatial;
use crate::contact::resting::RestingIsland;
use crate::crowd::Crowd;
use crate::events::Events;
use crate::flight::{Flight, General, Method};
use crate::geometry::{BroadPhase, Solid};
use crate::joint::Linkages;
use crate::joint::link::Bound;
use crate::particles::Particles;
use crate::path::Paths;
use crate::savepoint::Savepoint;
use crate::world::{Patience, Status, World};

/// A step is cut short at most this often for a joint that changes its state. Any further change waits for
/// the end of its flight.
const MOST_SWITCHES: usize = 8;

/// In each step a linkage's `fastest_twang` shrinks by this fraction, so that its flights slowly grow longer
/// again.
const FORGETTING: f64 = 0.002;

/// The hand-written backend, with one integrator for free flight.
pub struct Engine {
    pub(crate) flight: Flight,
    pub(crate) world: World,
    pub(crate) crowd: Crowd,
    pub(crate) events: Events,
    pub(crate) savepoint: Savepoint,
    /// The islands of this flight. One that has been landed is left empty.
    pub(crate) islands: Vec<RestingIsland>,
    /// For each moving body, its island, if it has a resting contact or a joint.
    pub(crate) island_of: Vec<Option<usize>>,
    /// The pairs that have touched during this step, and whether any was found overlapping.
    pub(crate) touched: Vec<[usize; 2]>,
    pub(crate) has_overlap: bool,
    /// How many more impacts in this step may start every body's flight afresh.
    pub(crate) restarts_left: usize,
    /// How many more times this step may be cut short for a joint that changes its state.
    pub(crate) switches_left: usize,
    /// Whether each body's force is constant for the rest of this flight: the forces are uniform, or the
    /// restarts have run out.
    pub(crate) is_frozen: bool,
    /// The bodies, for as long as they are all free points. The rest of the engine is then idle.
    pub(crate) particles: Option<Particles>,
    pub(crate) layout_revision: Option<u64>,
}

impl Engine {
    /// An engine that flies its bodies with `integrator`.
    pub fn new(integrator: Box<dyn Integrator>) -> Engine {
        Engine::with_method(Box::new(General(integrator)))
    }

    pub(crate) fn with_method(method: Box<dyn Method>) -> Engine {
        Engine {
            flight: Flight::new(method),
            world: World::default(),
            crowd: Crowd::default(),
            events: Events::default(),
            savepoint: Savepoint::default(),
            islands: Vec::new(),
            island_of: Vec::new(),
            touched: Vec::new(),
            has_overlap: false,
            restarts_left: 0,
            switches_left: 0,
            is_frozen: false,
            particles: None,
            layout_revision: None,
        }
    }

    /// The same engine, but it freezes the forces or forms a crowd only where it would otherwise never
    /// finish.
    pub(crate) fn unhurried(self) -> Engine {
        Engine { world: World { patience: Patience::UNHURRIED, ..self.world }, ..self }
    }

    /// The same engine, with the option `kick`.
    pub(crate) fn offering_kick(mut self) -> Engine {
        self.flight.offers_kick = true;
        self
    }

    /// Takes in whatever the lab has done to the bodies since the last step. Says whether it has added or removed
    /// anything.
    pub(crate) fn read_bodies(&mut self, step: &Step) -> bool {
        self.particles = None;
        let (world, (moving, fixed)) = (&mut self.world, step.bodies.split_at(step.moving));
        let is_rearranged = self.layout_revision.replace(step.layout_revision) != Some(step.layout_revision);
        let is_as_left =
            |body: usize| world.paths.starts().get(body).is_some_and(|solid| solid.is_as(&moving[body]));
        world.statuses.resize(step.moving, Status::default());
        for (body, status) in world.statuses.iter_mut().enumerate() {
            status.is_new = !is_as_left(body);
            if status.is_new {
                // The support is only a first guess, which a nudge from the lab does not spoil.
                let kept = if is_rearranged { Status::default() } else { *status };
                *status = Status { is_new: true, is_struck: true, has_bounced: false, ..kept };
            }
        }
        if is_rearranged {
            let solids = |bodies: &[Body]| bodies.iter().map(Solid::from).collect();
            world.paths = Paths::new(solids(moving), solids(fixed));
            world.broad_phase = BroadPhase::new(step.bodies, step.moving, step.joints);
            world.linkages = Linkages::new(step);
            world.script = step.host.script().cloned();
        }
        for (body, _) in world.statuses.iter().enumerate().filter(|(_, status)| status.is_new) {
            world.paths.replace(body, (&moving[body]).into());
        }
        for linkage in &mut world.linkages.all {
            linkage.check_masses(step.bodies);
            linkage.fastest_twang *= 1.0 - FORGETTING;
        }
        (world.time, world.dt) = (step.time, step.dt);
        world.drive(step.dt);
        world.ledger.begin(step.joints.len());
        (self.restarts_left, self.switches_left) = (world.patience.restarts, MOST_SWITCHES);
        self.touched.clear();
        self.has_overlap = false;
        is_rearranged
    }

    /// Gives the step its bodies, and the record of what has happened to them.
    pub(crate) fn write_bodies(&mut self, step: &mut Step) {
        for (solid, body) in self.world.paths.starts().iter().zip(step.moving_mut()) {
            solid.write_to(body);
        }
        self.report(step, 1);
        self.world.cache.end_step();
    }

    /// Tells the host of the contacts, and of the joints' forces at the flight's start (0) or end (1).
    pub(crate) fn report(&mut self, step: &mut Step, when: usize) {
        self.world.ledger.report(step);
        step.joints.iter_mut().for_each(|joint| joint.pulls = Default::default());
        step.mountings
            .iter_mut()
            .for_each(|mounting| (mounting.torques, mounting.friction_force) = Default::default());
        for index in 0..self.world.linkages.all.len() {
            self.world.load(index);
            let (linkage, time) = (&self.world.linkages.all[index], self.world.time);
            for link in &linkage.links {
                let (joint, mounting, ends) =
                    (&mut step.joints[link.index], &mut step.mountings[link.index], linkage.ends(link));
                let tension =
                    if link.is_one_sided() { link.tensions[when].max(0.0) } else { link.tensions[when] };
                let halves: [Spatial; 2] = link.measure(ends, time).jacobian.map(|half| half * tension);
                for (end, half) in halves.iter().enumerate() {
                    joint.pulls[end] += half.linear;
                    mounting.torques[end] += half.angular;
                }
                if matches!(link.bound, Bound::Friction { .. }) && joint.kind == JointKind::TRACK {
                    mounting.friction_force = halves[1].linear;
                } else if matches!(joint.kind, JointKind::SPOOL | JointKind::TRACK) {
                    let mut link = link.clone();
                    link.follow(ends, time, step.dt);
                    mounting.coordinate = link.condition.coordinate();
                }
            }
            linkage.broken().into_iter().for_each(|link| step.mountings[link.index].is_broken = true);
        }
    }
}
