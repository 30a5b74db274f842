//! The three things that an integrator may ask: `acceleration`, `kick` and `drift`.

use forcelab_sdk::hosting::Dynamics;
use forcelab_sdk::{Body, Depends, State, Step, Vec3, Vector};

use super::group::Group;
use super::memory::ForceMemory;
use super::rotor::Rotor;
use crate::constraint::row::Spatial;
use crate::coordinates::{set_triple, triple};
use crate::implicit::fixed_point;
use crate::joint::linkage::Linkage;
use crate::world::World;

pub struct Equations<'a, 'step> {
    step: &'a mut Step<'step>,
    world: &'a mut World,
    group: &'a Group,
    rotors: &'a [Rotor],
    memory: &'a mut ForceMemory,
    /// For each body of each of the group's linkages in turn, where it is in the state.
    places: Vec<Place<'a>>,
}

/// A jointed body's group of three coordinates, and its rotor if a joint can turn it.
type Place<'a> = (usize, Option<&'a Rotor>);

impl<'a, 'step> Equations<'a, 'step> {
    pub fn new(
        step: &'a mut Step<'step>,
        world: &'a mut World,
        group: &'a Group,
        rotors: &'a [Rotor],
        memory: &'a mut ForceMemory,
    ) -> Self {
        let mut places = Vec::new();
        for &index in &group.linkages {
            let linkage = &mut world.linkages.all[index];
            linkage.load(|body| *world.paths.of(body).start);
            linkage.has_failed = false;
            let has_arms = linkage.has_arms();
            places.extend(linkage.bodies.iter().map(|&body| {
                let place = group.place(body);
                let rotor = || {
                    rotors.binary_search_by_key(&place, |rotor| rotor.body).ok().map(|index| &rotors[index])
                };
                (place, if has_arms { rotor() } else { None })
            }));
        }
        Equations { step, world, group, rotors, memory, places }
    }

    /// (force laws + resting contact) / m for each centre, before the joints have their say.
    fn free_acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector {
        let forces =
            if self.group.is_live { self.memory.forces(self.step, self.rotors, t, x, v) } else { &[] };
        let mut a = Vector::zeros(x.len());
        for (place, &body) in self.group.bodies.iter().enumerate() {
            let status = &self.world.statuses[body];
            let force = forces.get(body).unwrap_or(&status.applied) + status.support.linear;
            set_triple(&mut a, place, force / self.step.bodies[body].mass);
        }
        a
    }

    /// Each of the group's linkages, with the places of its bodies.
    fn for_each_linkage(&mut self, mut work: impl FnMut(&mut Linkage, &[Place], &[Body])) {
        let mut places = &self.places[..];
        for &index in &self.group.linkages {
            let linkage = &mut self.world.linkages.all[index];
            let own = places.split_off(..linkage.bodies.len()).expect("each body has a place");
            work(linkage, own, self.step.bodies);
        }
    }

    /// Takes all motion along the joints out of `v`.
    fn project_velocities(&mut self, x: &Vector, v: &mut Vector) {
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, x, v);
            linkage.project_velocities(bodies);
            store_velocities(linkage, places, x, v);
        });
    }

    /// A method that knows nothing of joints strays from them, by its own order. This takes it back.
    pub fn return_to_joints(&mut self, state: &mut State) {
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, &state.x, &state.v);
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

fn load(linkage: &mut Linkage, places: &[Place], x: &Vector, v: &Vector) {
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
    /// With the tension of the joints, and the gyroscopic term of the boxes.
    fn acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector {
        let mut a = self.free_acceleration(t, x, v);
        for rotor in self.rotors {
            let (rotation, spin) = rotor.read(x, v);
            rotor.accelerate(x, v, spin, rotor.spin_rate(rotation, spin), &mut a);
        }
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, x, v);
            linkage.accelerate(bodies, |index, solid| {
                let (place, rotor) = places[index];
                let angular =
                    rotor.map_or(Vec3::zeros(), |rotor| rotor.spin_rate(solid.rotation, solid.spin));
                Spatial { linear: triple(&a, place), angular }
            });
            for ((answer, solid), (place, rotor)) in linkage.answers().zip(&linkage.solids).zip(places) {
                set_triple(&mut a, *place, answer.linear);
                rotor.inspect(|rotor| rotor.accelerate(x, v, solid.spin, answer.angular, &mut a));
            }
        });
        a
    }

    /// Solves v′ = v + h·a((v + v′)/2). Taking a at the mean velocity makes the kick read the
    /// same backwards, so Verlet keeps its order under drag, and a magnetic field does no work.
    fn kick(&mut self, state: &mut State, h: f64) {
        let State { t, x, v } = &*state;
        let is_implicit = self.group.is_live && self.step.depends.on(Depends::VELOCITY);
        let mut change_at = |v: &Vector| {
            let mut change = self.free_acceleration(*t, x, v) * h;
            self.rotors.iter().for_each(|rotor| rotor.kick(x, &mut change, h));
            self.project_velocities(x, &mut change);
            change
        };
        let first = change_at(v);
        state.v += if is_implicit {
            fixed_point(first, v.amax(), |change| change_at(&(v + change / 2.0)))
        } else {
            first
        };
    }

    /// Centres coast along their joints, and boxes tumble freely.
    fn drift(&mut self, state: &mut State, h: f64) {
        self.for_each_linkage(|linkage, places, bodies| {
            load(linkage, places, &state.x, &state.v);
            linkage.aim(bodies, h);
            store_velocities(linkage, places, &state.x, &mut state.v);
        });
        let tumbled: Vec<_> = self.rotors.iter().map(|rotor| rotor.tumble(state, h)).collect();
        state.x.axpy(h, &state.v, 1.0);
        state.t += h;
        for (rotor, (rotation, spin)) in self.rotors.iter().zip(tumbled) {
            rotor.write(state, rotation, spin);
        }
        self.project_velocities(&state.x, &mut state.v);
    }
}
