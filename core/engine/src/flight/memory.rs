//! Saves evaluating the forces twice at one state.

use forcelab_sdk::{Depends, Rotation, State, Step, Vec3, Vector};

use super::rotor::Rotor;
use crate::constraint::row::Spatial;
use crate::coordinates::triple;

/// The force laws on each moving body. There are no torques unless the laws depend on rotation.
#[derive(Clone, Default)]
pub struct Loads {
    pub forces: Vec<Vec3>,
    pub torques: Vec<Vec3>,
}

impl Loads {
    #[inline]
    pub fn on(&self, body: usize) -> Spatial {
        Spatial { linear: self.forces[body], angular: self.torques.get(body).copied().unwrap_or_default() }
    }

    /// Evaluates the force laws with the step's bodies as they stand. This does the work of [`Step::loads`]
    /// in the same two lists each time, so it allocates nothing. A planar body gets only the force within its
    /// plane and the torque about z, because whatever keeps it planar bears the rest.
    fn renew(&mut self, step: &mut Step, time: f64) {
        let Loads { forces, torques } = self;
        forces.resize(step.moving, Vec3::zeros());
        torques.resize(if step.depends.on(Depends::ROTATION) { step.moving } else { 0 }, Vec3::zeros());
        step.drive(time);
        step.host.loads(time, step.bodies, forces, torques);
        if step.bodies.first().is_some_and(|body| body.is_planar()) {
            forces.iter_mut().for_each(|force| force.z = 0.0);
            torques.iter_mut().for_each(|torque| (torque.x, torque.y) = (0.0, 0.0));
        }
    }
}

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
    recent: Vec<(State, Loads)>,
}

impl ForceMemory {
    /// The forces of the last evaluation.
    pub fn latest(&self) -> Option<&Loads> {
        self.recent.first().map(|(_, loads)| loads)
    }

    /// The force laws on each moving body.
    pub fn loads(&mut self, step: &mut Step, rotors: &[Rotor], t: f64, x: &Vector, v: &Vector) -> &Loads {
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
                && state.x.as_slice() == x.as_slice()
                && (free_of(Depends::VELOCITY) || state.v.as_slice() == v.as_slice())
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
            match self.recent.get_mut(1).filter(|(older, _)| older.x.len() == x.len()) {
                // The older one's memory is used again.
                Some((older, _)) => {
                    older.t = t;
                    older.x.as_mut_slice().copy_from_slice(x.as_slice());
                    older.v.as_mut_slice().copy_from_slice(v.as_slice());
                }
                None => {
                    self.recent.truncate(1);
                    self.recent.push((State { t, x: x.clone(), v: v.clone() }, Loads::default()));
                }
            }
            self.recent.reverse();
            self.recent[0].1.renew(step, t);
        }
        &self.recent[0].1
    }
}
