//! Rods and ropes in Rapier's world.

use forcelab_sdk::{Body, BodyId, Joint, JointKind};
use rapier3d_f64::prelude::*;

use crate::mirror::Mirror;

/// Rapier has no rod, but its springs are implicit, so one this stiff is as rigid as it can be.
const RIGID: f64 = 1e30;

/// With this many substeps' worth of damping, each takes out a fifth of the error in length.
/// Taking out all of it makes a chain blow up.
const DAMPING: f64 = 4.0;

/// Iterations of the solver in each substep. With four, a double pendulum gains a tenth of its energy.
const ITERATIONS: usize = 32;

/// Rapier's twin of each of a step's joints.
#[derive(Default)]
pub struct Joints(Vec<(Key, ImpulseJointHandle)>);

/// What a twin was made for: its bodies, its length, and the substep.
type Key = ([BodyId; 2], f64, f64);

impl Joints {
    /// Builds the twins again unless they are all still there, and the same.
    pub fn follow(&mut self, mirror: &mut Mirror, bodies: &[Body], joints: &[Joint]) {
        let settings = &mut mirror.world.integration_parameters;
        (settings.warmstart_joints, settings.num_internal_pgs_iterations) =
            (true, if joints.is_empty() { 1 } else { ITERATIONS });
        let h = settings.dt;
        let key = |joint: &Joint| (joint.between.map(|index| bodies[index].id), joint.length, h);
        let living = self.0.iter().filter(|(_, handle)| mirror.world.impulse_joints.contains(*handle));
        if living.map(|(key, _)| *key).eq(joints.iter().map(key)) && self.0.len() == joints.len() {
            return;
        }
        for (_, handle) in self.0.drain(..) {
            mirror.world.remove_impulse_joint(handle);
        }
        for joint in joints {
            let twin: GenericJoint = match joint.kind {
                JointKind::ROPE => RopeJointBuilder::new(joint.length).into(),
                JointKind::ROD => SpringJointBuilder::new(joint.length, RIGID, RIGID * DAMPING * h)
                    .spring_model(MotorModel::AccelerationBased)
                    .into(),
                other => unreachable!("the Rapier backend declares no joint of {other:?}"),
            };
            let [first, second] = key(joint).0.map(|id| mirror.handle_of(id));
            self.0.push((key(joint), mirror.world.insert_impulse_joint(first, second, twin)));
        }
    }

    /// Adds the impulses of the last substep, which began with the moving bodies as in `before`.
    pub fn read(&self, mirror: &Mirror, bodies: &[Body], before: &[Body], joints: &mut [Joint]) {
        for (joint, (_, handle)) in joints.iter_mut().zip(&self.0) {
            let Some(twin) = mirror.world.impulse_joints.get(*handle) else { continue };
            let impulse = (twin.data.limits[0].impulse + twin.data.motors[0].impulse) * mirror.mass_unit;
            let legs =
                joint.legs(joint.between.map(|index| before.get(index).unwrap_or(&bodies[index]).position));
            let impulses = legs.map(|leg| leg.try_normalize(0.0).unwrap_or_default() * impulse);
            joint.impulses = [0, 1].map(|end| joint.impulses[end] + impulses[end]);
            joint.pulls = impulses.map(|impulse| impulse / mirror.world.integration_parameters.dt);
        }
    }
}
