//! All the droplets, and what they do to the bodies.

use std::collections::{BTreeMap, VecDeque};

use forcelab_sdk::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::droplet::{Droplet, Nature};
use crate::meter::Arrivals;

/// A droplet may meet this many surfaces in one step, and then waits at the last.
const MOST_HITS: usize = 4;

/// A droplet is put back this far off a surface, in m, so that rounding leaves it outside.
const SKIN: f64 = 1e-7;

#[derive(Default, Serialize, Deserialize)]
pub struct Water {
    /// The droplets, oldest first.
    pub droplets: VecDeque<Droplet>,
    /// The force on each moving body that is hit during this step.
    forces: BTreeMap<u64, Vec3>,
    /// The last step's flights, which are kept only so that their memory is used again.
    #[serde(skip)]
    flights: (Vec<Flight>, Vec<Leg>),
}

/// The droplet that makes a flight, and its velocity at the flight's two ends.
#[derive(Clone, Copy)]
struct Leg {
    droplet: usize,
    velocities: [Vec3; 2],
}

impl Water {
    /// Takes away the droplets that were born before `time`.
    pub fn dry(&mut self, time: f64) {
        self.droplets.drain(..self.droplets.partition_point(|droplet| droplet.born <= time));
    }

    /// Moves every droplet through the coming step, and returns what the jet has brought.
    pub fn advance(&mut self, world: &mut World, nature: &Nature, random: &mut impl RngExt) -> Arrivals {
        let (now, dt) = (world.time, world.dt);
        let fly = |(index, droplet): (usize, &mut Droplet)| {
            let (from, before, start) =
                (droplet.position, droplet.velocity, (droplet.born - now).clamp(0.0, dt));
            (droplet.position, droplet.velocity) = nature.fly(from, before, dt - start);
            let flight = Flight { from, to: droplet.position, times: [start, dt] };
            (flight, Leg { droplet: index, velocities: [before, droplet.velocity] })
        };
        self.flights.0.clear();
        self.flights.1.clear();
        self.flights.extend(self.droplets.iter_mut().enumerate().map(fly));
        let (flights, legs) = &mut self.flights;

        let mut sums: BTreeMap<BodyId, ImpulseSum> =
            world.scene().moving().iter().map(|body| (body.id, ImpulseSum::on(body))).collect();
        let mut arrivals = Arrivals::during(dt);
        for round in 1..=MOST_HITS {
            let hits = world.sweep(flights);
            // Each hit's next flight takes the place of one that has been dealt with.
            for (next, hit) in hits.iter().enumerate() {
                let (Leg { droplet: index, velocities: [early, late] }, start) =
                    (legs[hit.flight], flights[hit.flight].times[0]);
                let droplet = &mut self.droplets[index];
                let before = early.lerp(&late, (hit.time - start) / (dt - start).max(f64::MIN_POSITIVE));
                let after =
                    hit.velocity + nature.rebound(before - hit.velocity, hit.normal, !droplet.in_jet, random);
                droplet.velocity += after - before;

                // Newton's third law: the body gets the momentum that the droplet loses.
                let impulse = nature.mass * (before - after);
                if let Some(sum) = sums.get_mut(&hit.body) {
                    sum.add(impulse, hit);
                }
                if std::mem::take(&mut droplet.in_jet) {
                    arrivals.add(hit, impulse, before);
                }

                let from = hit.point + hit.normal * SKIN;
                droplet.position =
                    from + if round < MOST_HITS { after } else { Vec3::zeros() } * (dt - hit.time);
                flights[next] = Flight { from, to: droplet.position, times: [hit.time, dt] };
                legs[next] = Leg { droplet: index, velocities: [after; 2] };
            }
            flights.truncate(hits.len());
        }
        self.deliver(world, sums);
        arrivals
    }

    /// Hits come all through a step, so their impulse P is given as the steady force P/dt. Static
    /// friction can then hold against it. A force acts at the centre, so the turning is added here.
    fn deliver(&mut self, world: &mut World, sums: BTreeMap<BodyId, ImpulseSum>) {
        self.forces.clear();
        for (id, sum) in sums.into_iter().filter(|(_, sum)| sum.impulse != Vec3::zeros()) {
            self.forces.insert(id.to_bits(), sum.impulse / world.dt);
            let body = world.body_mut(id);
            body.spin += body.inverse_inertia() * sum.angular_impulse;
        }
    }

    /// Adds the water's force on each moving body.
    pub fn push(&self, scene: &Scene, forces: &mut [Vec3]) {
        for (id, force) in &self.forces {
            if let Some(index) = scene.index_of(BodyId::from_bits(*id)) {
                forces[index] += force;
            }
        }
    }
}

/// The sum of one step's hits on a body.
struct ImpulseSum {
    center: Vec3,
    velocity: Vec3,
    impulse: Vec3,
    /// The angular impulse about the body's centre: Σ r × P.
    angular_impulse: Vec3,
}

impl ImpulseSum {
    fn on(body: &Body) -> ImpulseSum {
        ImpulseSum {
            center: body.position,
            velocity: body.velocity,
            impulse: Vec3::zeros(),
            angular_impulse: Vec3::zeros(),
        }
    }

    fn add(&mut self, impulse: Vec3, hit: &Hit) {
        self.impulse += impulse;
        self.angular_impulse += (hit.point - self.center - self.velocity * hit.time).cross(&impulse);
    }
}
