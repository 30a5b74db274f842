//! Free flight: Newton's second law, in the form that an integrator works on.
//!
//! The state has three coordinates for each body's centre. Three more follow for each body whose
//! rotation matters: one that is not a ball, or one that a joint or a force law can turn.

mod equations;
mod group;
mod memory;
mod method;
mod rotor;

use forcelab_sdk::{Depends, Info, Parameter, Shape, State, Step, Vec3};

pub use self::equations::Equations;
pub use self::group::Group;
use self::memory::{ForceMemory, Loads};
pub use self::method::{General, Method};
use self::rotor::Rotor;
use crate::constraint::row::Spatial;
use crate::coordinates::{pack, triple};
use crate::geometry::Solid;
use crate::spin::Inertia;
use crate::world::World;

/// Flies bodies with an integrator, as if nothing could hit them.
pub struct Flight {
    method: Box<dyn Method>,
    memory: ForceMemory,
    /// Whether the method has the option `kick`.
    pub offers_kick: bool,
    is_kick_explicit: bool,
}

impl Flight {
    pub fn new(method: Box<dyn Method>) -> Flight {
        Flight { method, memory: ForceMemory::default(), offers_kick: false, is_kick_explicit: false }
    }

    /// The method's name and options.
    pub fn info(&self) -> Info {
        let kick = Parameter::choice("kick", "implicit", &["implicit", "explicit"]).help(
            "Where a force depends on velocity, an implicit kick takes it at the mean of the old and new \
             velocities. An explicit kick takes it at the old one, as most textbooks do.",
        );
        self.method.info().parameters(self.offers_kick.then_some(kick))
    }

    /// Takes in the options for a step.
    pub fn prepare(&mut self, step: &Step) {
        self.is_kick_explicit = self.offers_kick && step.params.text("kick") == "explicit";
        self.method.prepare(step);
    }

    /// Lets the method advance the `state` of a group by a time `h`.
    pub fn integrate(
        &mut self,
        step: &mut Step,
        world: &mut World,
        (group, rotors): (&Group, &[Rotor]),
        state: &mut State,
        h: f64,
    ) {
        let mut equations = Equations::new(step, world, group, rotors, &mut self.memory);
        equations.is_kick_explicit = self.is_kick_explicit;
        self.method.step(&mut equations, state, h);
        equations.return_to_joints(state);
    }

    /// Where the bodies of a group will be at the time `until`. This leaves the step's own bodies in
    /// some trial state.
    pub fn fly(&mut self, step: &mut Step, world: &mut World, group: &Group, until: f64) -> Vec<Solid> {
        let (mut solids, h) = (starts(world, group), until - group.since);
        if solids.is_empty() || h == 0.0 {
            return solids;
        }
        let (rotors, mut state) = state_of(step, world, group, &solids, group.since);
        self.integrate(step, world, (group, &rotors), &mut state, h);

        let mut rotors = rotors.iter().peekable();
        for (index, (solid, &body)) in solids.iter_mut().zip(&group.bodies).enumerate() {
            (solid.position, solid.velocity) = (triple(&state.x, index), triple(&state.v, index));
            if let Some(rotor) = rotors.next_if(|rotor| rotor.body == index) {
                (solid.rotation, solid.spin) = rotor.read(&state.x, &state.v);
            } else if !world.statuses[body].in_crowd {
                // A sphere's orientation affects nothing, and its torque is constant, so its spin
                // needs no integrator: ω′ = ω + h·τ/I, and it turns by the mean of the two.
                let (before, torque) = (solid.spin, world.statuses[body].support.angular);
                if torque != Vec3::zeros() {
                    solid.spin += Inertia::of(&step.bodies[body]).inverse_in_world(solid) * torque * h;
                }
                solid.turn((before + solid.spin) * (h / 2.0));
            } else if step.depends.on(Depends::ROTATION) {
                let torque = world.statuses[body].applied_torque;
                solid.spin += Inertia::of(&step.bodies[body]).divide(solid.rotation, torque * h);
            }
        }
        solids
    }

    /// The force laws on the bodies of a live group, when they are at `solids` at the given `time`.
    pub fn loads(
        &mut self,
        step: &mut Step,
        world: &World,
        group: &Group,
        solids: &[Solid],
        time: f64,
    ) -> &Loads {
        let (rotors, State { t, x, v }) = state_of(step, world, group, solids, time);
        self.memory.loads(step, &rotors, t, &x, &v)
    }

    /// Notes the force laws as they were last evaluated.
    pub fn note_forces(&self, world: &mut World) {
        let Some(loads) = self.memory.latest() else { return };
        for (body, status) in world.statuses.iter_mut().enumerate().take(loads.forces.len()) {
            let load = loads.on(body);
            (status.applied, status.applied_torque) = (load.linear, load.angular);
        }
    }

    /// Finds the tensions of a group's joints, with its bodies at `solids` at the given `time`, as
    /// those of the flight's start (0) or end (1).
    pub fn find_tensions(
        &mut self,
        step: &mut Step,
        world: &mut World,
        group: &Group,
        solids: &[Solid],
        time: f64,
        when: usize,
    ) {
        if group.linkages.is_empty() {
            return;
        }
        if group.is_live {
            self.loads(step, world, group, solids, time);
            self.note_forces(world);
        }
        for &index in &group.linkages {
            let linkage = &mut world.linkages.all[index];
            linkage.load(world.time + time, |body| solids[group.place(body)]);
            let (members, has_arms) = (linkage.bodies.clone(), linkage.has_arms);
            let free = |place: usize, solid: &Solid| {
                let (body, status) = (&step.bodies[members[place]], &world.statuses[members[place]]);
                let inertia = has_arms.then(|| Inertia::of(body));
                let angular = inertia.map(|inertia| {
                    inertia.spin_rate(
                        solid.rotation,
                        solid.spin,
                        status.applied_torque + status.support.angular,
                    )
                });
                Spatial {
                    linear: (status.applied + status.support.linear) / body.mass,
                    angular: angular.unwrap_or_default(),
                }
            };
            linkage.find_tensions(step.bodies, free, when);
        }
    }
}

/// The bodies as the group's flight begins. A body of a crowd may be part-way along its path.
pub fn starts(world: &World, group: &Group) -> Vec<Solid> {
    let start = |&body: &usize| {
        let path = world.paths.of(body);
        if path.course.since == group.since { *path.start } else { path.at(group.since) }
    };
    group.bodies.iter().map(start).collect()
}

/// The whole state: the centres, and then the rotors.
fn state_of(step: &Step, world: &World, group: &Group, solids: &[Solid], time: f64) -> (Vec<Rotor>, State) {
    let rotors = rotors(step, world, group, solids);
    let mut state = pack(solids, rotors.len(), world.time + time);
    rotors
        .iter()
        .for_each(|rotor| rotor.write(&mut state, solids[rotor.body].rotation, solids[rotor.body].spin));
    (rotors, state)
}

/// A rotor for each of the group's bodies whose rotation matters. A crowd turns its own bodies, so they get a
/// rotor only if a joint can turn them.
fn rotors(step: &Step, world: &World, group: &Group, solids: &[Solid]) -> Vec<Rotor> {
    let has_torques = step.depends.on(Depends::ROTATION);
    let turns = |&place: &usize| {
        let (body, solid) = (group.bodies[place], &solids[place]);
        let has_arms = || {
            world.linkages.of(body).is_some_and(|linkage| {
                world.linkages.all[linkage].has_arms && group.linkages.binary_search(&linkage).is_ok()
            })
        };
        (((solid.is_oriented() || has_torques) && !world.statuses[body].in_crowd) || has_arms())
            && solid.shape != Shape::Point
    };
    let rotor = |(place, slot): (usize, usize)| {
        let body = group.bodies[place];
        Rotor::new(place, slot, &step.bodies[body], &solids[place])
    };
    (0..solids.len()).filter(turns).zip(solids.len()..).map(rotor).collect()
}
