//! The three things that an integrator may ask: `acceleration`, `kick` and `drift`.

use forcelab_sdk::hosting::Dynamics;
use forcelab_sdk::{Depends, State, Step, Vector};

use super::Wrench;
use super::memory::ForceMemory;
use super::rotor::Rotor;
use crate::coordinates::set_triple;
use crate::implicit::fixed_point;
use crate::joints::Rigging;

pub struct Equations<'a, 'step> {
    pub step: &'a mut Step<'step>,
    pub rotors: &'a [Rotor],
    pub support: &'a [Wrench],
    pub rigging: &'a Rigging,
    pub memory: &'a mut ForceMemory,
}

impl Equations<'_, '_> {
    /// (force laws + lasting contact) / m for each centre, before the joints have their say.
    pub fn free_acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector {
        let forces = self.memory.forces(self.step, t, x, v);
        let mut a = Vector::zeros(x.len());
        for (index, (force, support)) in forces.iter().zip(self.support).enumerate() {
            set_triple(&mut a, index, (force + support.force) / self.step.bodies[index].mass);
        }
        a
    }
}

impl Dynamics for Equations<'_, '_> {
    /// With the tension of the joints, and the gyroscopic term of the boxes.
    fn acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector {
        let mut a = self.free_acceleration(t, x, v);
        self.rigging.hold_accelerations(x, v, &mut a);
        for rotor in self.rotors {
            rotor.accelerate(x, v, &mut a);
        }
        a
    }

    /// Solves v′ = v + h·a((v + v′)/2). Taking a at the mean velocity makes the kick read the
    /// same backwards, so Verlet keeps its order under drag, and a magnetic field does no work.
    fn kick(&mut self, state: &mut State, h: f64) {
        let State { t, x, v } = &*state;
        let is_implicit = self.step.depends.on(Depends::VELOCITY);
        let mut change_at = |v: &Vector| {
            let mut change = self.free_acceleration(*t, x, v) * h;
            self.rigging.hold_velocities(x, &mut change);
            change
        };
        let first = change_at(v);
        state.v += if is_implicit {
            fixed_point(first, v.amax(), |change| change_at(&(v + change / 2.0)))
        } else {
            first
        };
        for rotor in self.rotors {
            rotor.kick(state, h);
        }
    }

    /// Centres coast along their joints, and boxes tumble freely.
    fn drift(&mut self, state: &mut State, h: f64) {
        let tumbled: Vec<_> = self.rotors.iter().map(|rotor| rotor.tumble(state, h)).collect();
        self.rigging.aim(&state.x, &mut state.v, h);
        state.x.axpy(h, &state.v, 1.0);
        state.t += h;
        self.rigging.hold_velocities(&state.x, &mut state.v);
        for (rotor, (rotation, spin)) in self.rotors.iter().zip(tumbled) {
            rotor.write(state, rotation, spin);
        }
    }
}
