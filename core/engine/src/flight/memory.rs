//! Saves evaluating the forces twice at one state.

use forcelab_sdk::{Depends, Rotation, State, Step, Vec3, Vector};

use super::rotor::Rotor;
use crate::coordinates::triple;

/// The last two force evaluations, newest first. A step usually starts where the last one
/// ended, and a step that is tried again starts where it did before.
///
/// At a new place even uniform forces are asked for again, so that the count of evaluations is
/// the method's cost in every lab.
#[derive(Default)]
pub struct ForceMemory {
    revision: u64,
    /// The rotations from which the coordinates of the rotors are measured.
    starts: Vec<Rotation>,
    recent: Vec<(State, Vec<Vec3>)>,
}

impl ForceMemory {
    /// The forces of the last evaluation.
    pub fn latest(&self) -> &[Vec3] {
        self.recent.first().map_or(&[], |(_, forces)| forces)
    }

    /// The force laws on each moving body.
    pub fn forces(&mut self, step: &mut Step, rotors: &[Rotor], t: f64, x: &Vector, v: &Vector) -> &[Vec3] {
        if self.revision != step.force_revision {
            self.revision = step.force_revision;
            self.recent.clear();
        }
        let starts = rotors.iter().filter(|_| step.depends != Depends::NOTHING).map(|rotor| rotor.start);
        if !starts.clone().eq(self.starts.iter().copied()) {
            self.starts = starts.collect();
            self.recent.clear();
        }
        let free_of = |input| !step.depends.on(input);
        let known = self.recent.iter().position(|(state, _)| {
            (free_of(Depends::TIME) || state.t == t)
                && state.x == *x
                && (free_of(Depends::VELOCITY) || state.v == *v)
        });
        if let Some(index) = known {
            self.recent.swap(0, index);
        } else {
            for (index, body) in step.moving_mut().iter_mut().enumerate() {
                (body.position, body.velocity) = (triple(x, index), triple(v, index));
            }
            for rotor in rotors.iter().filter(|_| step.depends != Depends::NOTHING) {
                let body = &mut step.bodies[rotor.body];
                (body.rotation, body.spin) = rotor.read(x, v);
            }
            // The older one's memory is used again.
            let older = if self.recent.len() == 2 { self.recent.pop() } else { None };
            let state = match older {
                Some((mut state, _)) if state.x.len() == x.len() => {
                    state.x.copy_from(x);
                    state.v.copy_from(v);
                    State { t, ..state }
                }
                _ => State { t, x: x.clone(), v: v.clone() },
            };
            self.recent.insert(0, (state, step.forces(t)));
        }
        &self.recent[0].1
    }
}
