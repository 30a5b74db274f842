//! Joints in Rapier's world. Hinges, rails, balls and welds are together called bearings.

use forcelab_sdk::{Body, Joint, JointKind, Mounting, Step, Vec3};
use rapier3d_f64::prelude::*;

use crate::description::{describe, has_limits};
use crate::mirror::Mirror;
use crate::rows::{Placement, Rows, free_axis, is_locked};

/// With this many substeps' worth of damping, each takes out a fifth of a joint's error.
/// Taking out all of it makes a chain blow up.
const DAMPING: f64 = 4.0;

/// The longest time, in substeps, over which an error is mended. It stands for never.
const NEVER: f64 = 1e12;

/// A long substep is forgotten after this many times its own length.
const MEMORY: f64 = 64.0;

/// Iterations of the solver in each substep. With four, a double pendulum gains a tenth of its energy.
const ITERATIONS: usize = 32;

/// A motor or a friction that works through a long arm gets more iterations, up to this many.
const MOST_ITERATIONS: usize = 1024;

/// The user is warned if a joint is out by this many radians, or by this fraction of its size. A rod or a
/// rope is checked only in a scene that has a motor or a driven body.
const LOOSE: f64 = 0.02;

const GIVES_WAY: &str = "a joint has given way, so the motion is not accurate. It may be jammed, or may join \
                         bodies of very different masses, which need a shorter step";

/// Rapier's twin of each of a step's joints.
#[derive(Default)]
pub struct Joints {
    twins: Vec<Twin>,
    /// The longest recent substep, in s. There is none before the first step.
    usual: Option<f64>,
    /// The time over which errors are mended in this step, in s.
    mending: f64,
}

struct Twin {
    handle: ImpulseJointHandle,
    /// What it was made from.
    plan: Plan,
    rows: Rows,
    /// As [`Placement::levers`], when this substep began.
    levers: [Vec3; 2],
    /// The rate that is asked of its motor in this substep.
    rate: f64,
    /// How far its motor has fallen behind, in rad or m. It makes that up like any other error.
    lag: f64,
}

type Plan = ([RigidBodyHandle; 2], GenericJoint);

impl Joints {
    /// Builds the twins again unless they are all still there, and the same.
    pub fn follow(&mut self, mirror: &mut Mirror, step: &Step) {
        self.mending = self.choose_mending(mirror.world.integration_parameters.dt, step.dt);
        let plan = |(joint, mounting): (&Joint, &Mounting)| {
            let ends = joint.between.map(|index| &step.bodies[index]);
            (
                ends.map(|body| mirror.handle_of(body.id)),
                describe(joint, mounting, ends, mirror, self.mending),
            )
        };
        let plans: Vec<Plan> = step.joints.iter().zip(step.mountings.iter()).map(plan).collect();
        let world = &mut mirror.world;
        let living = self.twins.iter().filter(|twin| world.impulse_joints.contains(twin.handle));
        if living.map(|twin| &twin.plan).eq(&plans) && self.twins.len() == plans.len() {
            return;
        }
        let old = std::mem::take(&mut self.twins);
        for twin in &old {
            world.remove_impulse_joint(twin.handle);
        }
        for plan @ ([first, second], joint) in plans {
            let handle = world.insert_impulse_joint(first, second, joint);
            let former = old.get(self.twins.len()).filter(|twin| twin.plan.0 == plan.0);
            let lag = former.map_or(0.0, |twin| twin.lag);
            self.twins.push(Twin {
                handle,
                plan,
                rows: Rows::default(),
                levers: Default::default(),
                rate: 0.0,
                lag,
            });
            // Rapier would go on reusing a contact that the two had before, unless a shape seems to change.
            if let (false, Some(&collider)) =
                (joint.contacts_enabled, world.bodies[second].colliders().first())
            {
                world.colliders[collider].shape_mut();
            }
        }
    }

    /// A joint that turns is always out by a little, in proportion to the square of the usual substep. A step
    /// that is cut short, as for an event, must not mend that error in its own short time, or it would fling the
    /// bodies. So it mends more slowly than usual. A first step may be a short one too, and mends nothing.
    fn choose_mending(&mut self, h: f64, dt: f64) -> f64 {
        let usual = self.usual.map(|usual| h.max(usual - dt / MEMORY));
        self.usual = usual.or(Some(h));
        h * usual.map_or(NEVER, |usual| (DAMPING * (usual / h) * (usual / h)).min(NEVER))
    }

    /// Sets the motors, the limits and the solver for the substep that begins at `time`.
    pub fn prepare(&mut self, mirror: &mut Mirror, step: &Step, time: f64) {
        let h = mirror.world.integration_parameters.dt;
        let (mut iterations, mut is_stopped) = (if self.twins.is_empty() { 1 } else { ITERATIONS }, false);
        for (index, twin) in self.twins.iter_mut().enumerate() {
            let (joint, mounting) = (&step.joints[index], &step.mountings[index]);
            let ends = joint.between.map(|index| &step.bodies[index]);
            let placement = Placement::of(mounting, ends);
            twin.levers = placement.levers();
            twin.rows = match joint.kind.is_bearing() {
                true => Rows::of_bearing(joint.kind, &placement, &twin.plan.1, ends, mirror.mass_unit),
                false => Rows::of_line(&placement),
            };
            is_stopped |= joint.kind == JointKind::ROPE;
            let Some(axis) = free_axis(joint.kind) else { continue };
            if !twin.plan.1.motor_axes.is_empty() {
                iterations = iterations.max(((4.0 * twin.rows.inertia_ratio) as usize).min(MOST_ITERATIONS));
            }
            let (coordinate, [least, most]) =
                (placement.coordinate(axis, mounting.coordinate), mounting.limits);
            let joints = &mut mirror.world.impulse_joints;
            if mounting.has_motor {
                // The rate at the middle of the substep keeps the coordinate right to second order.
                let [rate, _] = step.motor(index, time + h / 2.0);
                let within_limits =
                    |rate: f64| rate.max((least - coordinate) / h).min((most - coordinate) / h);
                twin.rate = within_limits(rate);
                if let Some(joint) = joints.get_mut(twin.handle, false) {
                    joint.data.motors[axis].target_vel = within_limits(rate + twin.lag / (self.mending + h));
                }
            } else if has_limits(mounting) {
                is_stopped |= coordinate <= least || coordinate >= most;
                // Rapier knows an angle only to within a turn, so it is told of the nearest radian each way.
                let (near, reach) = (coordinate.max(least).min(most), if axis < 3 { f64::MAX } else { 1.0 });
                if let Some(joint) = joints.get_mut(twin.handle, false) {
                    let limits = &mut joint.data.limits[axis];
                    (limits.min, limits.max) = (least.max(near - reach), most.min(near + reach));
                }
            }
        }

        // After it has moved the bodies, Rapier takes back the velocities that only mended errors. Without
        // that relaxation a contact, a rope or a limit would bounce. But it also takes the velocity that
        // turns a body round its bearing, and so drains a pendulum. So it is left out where nothing needs it.
        let has_bearings = step.joints.iter().any(|joint| joint.kind.is_bearing());
        let relaxes = !has_bearings
            || is_stopped
            || mirror.world.contact_pairs().any(|pair| pair.has_any_active_contact());
        let settings = &mut mirror.world.integration_parameters;
        (settings.warmstart_joints, settings.friction_in_bias_pass) = (true, has_bearings);
        settings.num_internal_pgs_iterations = iterations;
        settings.num_internal_stabilization_iterations = usize::from(relaxes);
    }

    /// Adds the impulses of the substep that has just been taken, and notes where it has left each joint.
    pub fn read(&mut self, mirror: &Mirror, step: &mut Step) {
        let (h, mut is_loose) = (mirror.world.integration_parameters.dt, false);
        let is_driven = !mirror.driven.is_empty() || step.mountings.iter().any(|mounting| mounting.has_motor);
        for ((twin, joint), mounting) in
            self.twins.iter_mut().zip(&mut *step.joints).zip(&mut *step.mountings)
        {
            let Some(result) = mirror.world.impulse_joints.get(twin.handle) else { continue };
            let ends = joint.between.map(|index| &step.bodies[index]);
            let placement = Placement::of(mounting, ends);
            let mut given = twin.rows.impulse(result, mirror.mass_unit);
            if joint.kind.is_bearing() && ends.iter().any(|body| body.is_planar()) {
                // What acts out of the plane is borne by the plane.
                (given.linear.z, given.angular) = (0.0, given.angular.map(|about| Vec3::z() * about.z));
            }
            for (end, sign) in [1.0, -1.0].into_iter().enumerate() {
                let (linear, angular) = (given.linear * sign, given.angular[end] * sign);
                joint.impulses[end] += linear;
                mounting.angular_impulses[end] += angular;
                // A bearing's force has moved with its anchor since the substep began.
                let shift = if joint.kind.is_bearing() {
                    placement.levers()[end] - twin.levers[end]
                } else {
                    Vec3::zeros()
                };
                (joint.pulls[end], mounting.torques[end]) =
                    (linear / h, (angular + shift.cross(&linear)) / h);
            }
            if !joint.kind.is_bearing() {
                let span = placement.gap.norm();
                let stretch =
                    if joint.can_slacken() { span - joint.length } else { (span - joint.length).abs() };
                is_loose |= is_driven && stretch > LOOSE * joint.length;
                continue;
            }
            let size = size_of(mounting, ends, mirror);
            let allowed = |axis: usize| LOOSE * if axis < 3 { size } else { 1.0 };
            is_loose |=
                (0..6).any(|axis| is_locked(&twin.plan.1, axis) && placement.error(axis) > allowed(axis));
            if let Some(axis) = free_axis(joint.kind) {
                let before = mounting.coordinate;
                mounting.coordinate = placement.coordinate(axis, before);
                if mounting.has_motor {
                    // On a rail that turns, a body creeps outwards even while its velocity along the rail is right.
                    twin.lag += twin.rate * h - (mounting.coordinate - before);
                    is_loose |= twin.lag.abs() > allowed(axis);
                }
            }
        }
        if is_loose {
            step.warn(GIVES_WAY);
        }
    }
}

/// The length against which a bearing's errors are judged: that of its moving bodies and their arms.
fn size_of(mounting: &Mounting, ends: [&Body; 2], mirror: &Mirror) -> f64 {
    let moving = ends.into_iter().zip(mounting.anchors).filter(|(body, _)| !body.fixed);
    let reaches = moving.map(|(body, anchor)| body.shape().outer_radius().max(anchor.norm()));
    reaches.fold(mirror.world.integration_parameters.length_unit, f64::max)
}
