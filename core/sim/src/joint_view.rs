//! One joint, as a frame tells of it.

use std::sync::Arc;

use forcelab_sdk::{Body, Joint, JointKind, Mounting, Vec3};
use serde::{Deserialize, Serialize};

use crate::joints::{axis_of, labels_of, points_of};

/// One joint. A recording of release 0.1 has only the first three fields, and its joints pull on the centres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct JointView {
    /// The names of the two bodies. A track has its one body as both, and its force is the second.
    pub between: [Arc<str>; 2],
    /// Its force on each body now, in N.
    pub forces: [Vec3; 2],
    /// The mean of each over the last step.
    pub means: [Vec3; 2],
    /// Its name, if it has one.
    pub name: Option<Arc<str>>,
    kind: u32,
    /// Where each force acts.
    pub points: Option<[Vec3; 2]>,
    /// Where each mean acts, on the body as it now stands.
    pub mean_points: Option<[Vec3; 2]>,
    /// Its couple on each body now, besides the moment of the force at its point, in N·m.
    pub torques: [Vec3; 2],
    /// The mean of each over the last step.
    pub mean_torques: [Vec3; 2],
    /// The axis of a hinge or a rail.
    pub axis: Vec3,
    /// As [`Mounting::coordinate`].
    pub coordinate: f64,
    /// The part of a track's force that is friction, and of its mean.
    pub friction: [Vec3; 2],
}

/// One of the forces that a joint exerts on one of its bodies.
pub(crate) struct JointForce<'a> {
    pub label: &'static str,
    /// The other body, or the name of a track.
    pub by: Option<&'a Arc<str>>,
    /// Now, and as a mean over the last step.
    pub forces: [Vec3; 2],
}

impl JointView {
    /// For a joint that has borne its impulses in a time `dt`, and whose `bodies` have these `names`.
    pub(crate) fn new(
        name: Option<Arc<str>>,
        (joint, mounting): (&Joint, &Mounting),
        bodies: [&Body; 2],
        names: [Arc<str>; 2],
        dt: f64,
    ) -> JointView {
        let (points, means) =
            (points_of(joint, mounting, bodies), joint.impulses.map(|impulse| impulse / dt));
        // A mean acts where its arm was half a step ago. The place where a rope leaves a drum does not turn with it.
        let earlier = |end: usize| match joint.kind {
            JointKind::SPOOL => points[end],
            _ => points[end] - bodies[end].spin.cross(&(points[end] - bodies[end].position)) * (dt / 2.0),
        };
        let mean_points = [0, 1].map(earlier);
        let couple = |end: usize, torque: Vec3, point: Vec3, force: Vec3, error: f64| {
            let (arm, has_couple) =
                (point - bodies[end].position, joint.kind.is_bearing() && joint.kind != JointKind::BALL);
            let couple = torque - arm.cross(&force);
            // What keeps a planar body in its plane is no part of the joint.
            Some(if bodies.iter().any(|body| body.is_planar()) { Vec3::z() * couple.z } else { couple })
                .filter(|couple| has_couple && couple.norm() > error * arm.norm() * force.norm())
                .unwrap_or_default()
        };
        let torques =
            [0, 1].map(|end| couple(end, mounting.torques[end], points[end], joint.pulls[end], 1e-10));
        // Where there is no couple now, a small one in the mean is only the error of the mean point.
        let error = |end: usize| if torques[end] == Vec3::zeros() { 1e-3 } else { 0.0 };
        JointView {
            between: names,
            forces: joint.pulls,
            means,
            name,
            kind: joint.kind.to_bits(),
            points: Some(points),
            mean_points: Some(mean_points),
            torques,
            mean_torques: [0, 1].map(|end| {
                couple(end, mounting.angular_impulses[end] / dt, mean_points[end], means[end], error(end))
            }),
            axis: axis_of(mounting, bodies[0]),
            coordinate: mounting.coordinate,
            friction: [mounting.friction_force, mounting.friction_impulse / dt],
        }
    }

    /// What it is.
    pub fn kind(&self) -> JointKind {
        JointKind::from_bits(self.kind)
    }

    /// The label of its force, apart from a track's friction.
    pub fn label(&self) -> &'static str {
        labels_of(self.kind())[0]
    }

    /// Its forces on the body at one `end`.
    pub(crate) fn forces_on(&self, end: usize) -> impl Iterator<Item = JointForce<'_>> {
        let is_track = self.kind() == JointKind::TRACK;
        let by = if is_track { self.name.as_ref() } else { Some(&self.between[1 - end]) };
        let parts =
            [[self.forces[end] - self.friction[0], self.means[end] - self.friction[1]], self.friction];
        let labels = labels_of(self.kind()).iter().filter(move |_| end == 1 || !is_track);
        labels.zip(parts).map(move |(label, forces)| JointForce { label, by, forces })
    }
}
