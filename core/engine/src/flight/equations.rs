//! The three things that an integrator may ask: `acceleration`, `kick` and `drift`.

use forcelab_sdk::hosting::Dynamics;
use forcelab_sdk::{Body, Depends, State, Step, Vec3, Vector};

use super::group::Group;
use super::memory::ForceMemory;
use super::rotor::Rotor;
use crate::constraint::row::Spatial;
use crate::coordinates::{set_triple, triple};
use crate::geometry::Solid;
use crate::implicit::{fixed_point, or_warn};
use crate::joint::linkage::Linkage;
use crate::warnings;
use crate::world::World;

pub struct Equations<'a, 'step> {
    step: &'a mut Step<'step>,
    world: &'a mut World,
    group: &'a Group,
    rotors: &'a [Rotor],
    memory: &'a mut ForceMemory,
    /// For each body of each of the group's linkages in turn, where it is in the state.
    places: Vec<Place<'a>>,
    /// Whether a kick takes the forces at the old velocity.
    pub(super) is_kick_explicit: bool,
}

/// A jointed body's group of three coordinates, and its rotor if a joint can turn it.
type Place<'a> = (usize, Option<&'a Rotor>);

/// The acceleration of each centre before the joints have their say, and the torque on each rotor.
struct Free {
    accelerations: Vector,
    torques: Vec<Vec3>,
    /// The slot of the first rotor.
    first: usize,
}

impl Free {
    fn torque(&self, rotor: &Rotor) -> Vec3 {
        self.torques[rotor.slot - self.first]
    }

    /// The acceleration and ω̇ of a jointed body that is as `solid` says.
    fn of(&self, (place, rotor): Place, solid: &Solid) -> Spatial {
        let angular = rotor.map(|rotor| rotor.spin_rate(solid.rotation, solid.spin, self.torque(rotor)));
        Spatial { linear: triple(&self.accelerations, place), angular: angular.unwrap_or_default() }
    }
}

impl<'a, 'step> Equations<'a, 'step> {
    pub(super) fn new(
        step: &'a mut Step<'step>,
        world: &'a mut World,
        group: &'a Group,
        rotors: &'a [Rotor],
        memory: &'a mut ForceMemory,
    ) -> Self {
        let mut places = Vec::new();
        for &index in &group.linkages {
            let linkage = &mut world.linkages.all[index];
            linkage.load(world.time + group.since, |body| *world.paths.of(body).start);
            linkage.has_failed = false;
            let has_arms = linkage.has_arms;
            places.extend(linkage.bodies.iter().map(|&body| {
                let place = group.place(body);
                let rotor = || {
                    rotors.binary_search_by_key(&place, |rotor| rotor.body).ok().map(|index| &rotors[index])
                };
                (place, if has_arms { rotor() } else { None })
            }));
        }
        Equations { step, world, group, rotors, memory, places, is_kick_explicit: false }
    }

    /// Whether the state has every moving body, and the force laws are asked at each stage.
    pub fn is_live(&self) -> bool {
        self.group.is_live
    }

    /// Each body's gyrofrequency q·B/m, as a vector. There are none unless the bodies are free particles, and
    /// magnetism is the only force that depends on their velocities.
    pub fn gyrofrequencies(&mut self, t: f64, x: &Vector) -> Option<Vec<Vec3>> {
        (self.group.is_live && self.group.linkages.is_empty() && self.rotors.is_empty()).then_some(())?;
        for (index, body) in self.step.moving_mut().iter_mut().enumerate() {
            body.position = triple(x, index);
        }
        self.step.drive(t);
        let mut all = self.step.host.magnetic_couplings(t, self.step.bodies)?;
        for (coupling, body) in all.iter_mut().zip(&*self.step.bodies) {
            // Only the field across a plane turns a body within that plane.
            *coupling = if body.is_planar() { Vec3::z() * coupling.z } else { *coupling } / body.mass;
        }
        Some(all)
    }

    /// Lets the time `h` pass and the rotors tumble, for a method that moves the centres itself.
    pub fn drift_rotors(&self, state: &mut State, h: f64) {
        state.t += h;
        for rotor in self.rotors {
            let (rotation, spin) = rotor.tumble(state, h);
            rotor.write(state, rotation, spin);
        }
    }

    /// The accelerations and torques that the force laws and resting contact give, without the joints.
    fn free(&mut self, t: f64, x: &Vector, v: &Vector) -> Free {
        let loads = self.group.is_live.then(|| self.memory.loads(self.step, self.rotors, t, x, v));
        let (mut accelerations, statuses) = (Vector::zeros(x.len()), &self.world.statuses);
        for (place, &body) in self.group.bodies.iter().enumerate() {
            let force = loads.map_or(statuses[body].applied, |loads| loads.forces[body])
                + statuses[body].support.linear;
            set_triple(&mut accelerations, place, force / self.step.bodies[body].mass);
        }
        let torque = |rotor: &Rotor| {
            let body = self.group.bodies[rotor.body];
            loads.map_or(statuses[body].applied_torque, |loads| loads.on(body).angular)
                + statuses[body].support.angular
        };
        Free {
            accelerations,
            torques: self.rotors.iter().map(torque).collect(),
            first: self.group.bodies.len(),
        }
    }

    /// Calls `work` with each of the group's linkages, and with the places of its bodies in the state.
    fn for_each_linkage(&mut self, mut work: impl FnMut(&mut Linkage, &[Place], &[Body])) {
        let mut places = &self.places[..];
        for &index in &self.group.linkages {
            let linkage = &mut self.world.linkages.all[index];
            let own = places.split_off(..linkage.bodies.len()).expect("each body has a place");
            work(linkage, own, self.step.bodies);
        }
    }

    /// The change of `v` that the forces give in a time h, but for any part along the joints.
    fn change(&mut self, t: f64, x: &Vector, v: &Vector, h: f64) -> Vector {
        let free = self.free(t, x, v);
        let mut change = &free.accelerations * h;
        self.rotors.iter().for_each(|rotor| rotor.kick(x, &mut change, free.torque(rotor) * h));
        self.for_each_linkage(|linkage, places, bodies| {
            let [rubs, _] = linkage.rubs();
            if rubs {
                load(linkage, places, t, x, v);
                linkage.accelerate(bodies, |index, solid| free.of(places[index], solid));
            }
            load(linkage, places, t, x, &change);
            for index in (0..places.len()).take_while(|_| rubs) {
                let Spatial { linear, angular } = linkage.rubbed(index) * h;
                linkage.solids[index].velocity += linear;
                linkage.solids[index].spin += angular;
            }
            linkage.project_change(bodies);
            store_velocities(linkage, places, x, &mut change);
        });
        change
    }

    /// A method that knows nothing of joints strays from them, by its own order. This takes it back.
    pub fn return_to_joints(&mut self, state: &mut State) {
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, state.t, &state.x, &state.v);
            linkage.project_positions(bodies);
            linkage.project_velocities(bodies);
            for (solid, (place, rotor)) in linkage.solids.iter().zip(places) {
                set_triple(&mut state.x, *place, solid.position);
                set_triple(&mut state.v, *place, solid.velocity);
                rotor.inspect(|rotor| rotor.write(state, solid.rotation, solid.spin));
            }
        });
    }
}

fn load(linkage: &mut Linkage, places: &[Place], t: f64, x: &Vector, v: &Vector) {
    linkage.set_time(t);
    for (solid, (place, rotor)) in linkage.solids.iter_mut().zip(places) {
        (solid.position, solid.velocity) = (triple(x, *place), triple(v, *place));
        if let Some(rotor) = rotor {
            (solid.rotation, solid.spin) = rotor.read(x, v);
        }
    }
}

fn store_velocities(linkage: &Linkage, places: &[Place], x: &Vector, v: &mut Vector) {
    for (solid, (place, rotor)) in linkage.solids.iter().zip(places) {
        set_triple(v, *place, solid.velocity);
        rotor.inspect(|rotor| rotor.write_spin(x, v, solid.spin));
    }
}

impl Dynamics for Equations<'_, '_> {
    /// The acceleration, which includes the tension of the joints and the gyroscopic term of the rotors.
    fn acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector {
        let mut free = self.free(t, x, v);
        for rotor in self.rotors {
            let (rotation, spin) = rotor.read(x, v);
            rotor.accelerate(
                x,
                v,
                spin,
                rotor.spin_rate(rotation, spin, free.torque(rotor)),
                &mut free.accelerations,
            );
        }
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, t, x, v);
            linkage.accelerate(bodies, |index, solid| free.of(places[index], solid));
            let a = &mut free.accelerations;
            for ((answer, solid), (place, rotor)) in linkage.answers().zip(&linkage.solids).zip(places) {
                set_triple(a, *place, answer.linear);
                rotor.inspect(|rotor| rotor.accelerate(x, v, solid.spin, answer.angular, a));
            }
        });
        free.accelerations
    }

    /// Solves v′ = v + h·a((v + v′)/2). Taking a at the mean velocity makes the kick read the
    /// same backwards, so Verlet keeps its order under drag, and a magnetic field does no work. The explicit
    /// kick is the first guess alone.
    fn kick(&mut self, state: &mut State, h: f64) {
        let State { t, x, v } = &*state;
        let rubs_by_speed = |&linkage: &usize| self.world.linkages.all[linkage].rubs()[1];
        let on_velocity = self.group.is_live && self.step.depends.on(Depends::VELOCITY);
        let is_implicit =
            !self.is_kick_explicit && (on_velocity || self.group.linkages.iter().any(rubs_by_speed));
        self.world.ledger.has_implicit_kick |= is_implicit;
        let mut change_at = |v: &Vector| self.change(*t, x, v, h);
        let first = change_at(v);
        state.v += if is_implicit {
            or_warn(fixed_point(first, v.amax(), |change| change_at(&(v + change / 2.0))), self)
        } else {
            first
        };
    }

    fn note_unsolved(&mut self) {
        self.world.ledger.warn(warnings::IMPLICIT);
    }

    /// Centres coast along their joints, and rotors tumble freely.
    fn drift(&mut self, state: &mut State, h: f64) {
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, state.t, &state.x, &state.v);
            linkage.aim(bodies, h);
            store_velocities(linkage, places, &state.x, &mut state.v);
        });
        let centers = ..3 * self.group.bodies.len();
        state.x.as_mut_slice()[centers].iter_mut().zip(state.v.as_slice()).for_each(|(x, v)| *x += h * v);
        self.drift_rotors(state, h);
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, state.t, &state.x, &state.v);
            linkage.project_velocities(bodies);
            store_velocities(linkage, places, &state.x, &mut state.v);
        });
    }
}
