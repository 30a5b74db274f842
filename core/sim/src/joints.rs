//! The joints of a simulation, with their names and handles.

use std::sync::Arc;

use forcelab_sdk::hosting::nearest_turn;
use forcelab_sdk::{Body, BodyId, Joint, JointKind, Mounting, Rotation, Vec3, libm};
use serde::{Deserialize, Serialize};

use crate::labels;

/// All that lasts of one joint from step to step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredJoint {
    pub id: u64,
    pub name: Option<Arc<str>>,
    bodies: [u64; 2],
    pub source: Source,
    kind: u32,
    length: f64,
    over: [Vec3; 2],
    anchors: [Vec3; 2],
    frames: [Rotation; 2],
    limits: [f64; 2],
    friction: f64,
    radius: f64,
    pub has_motor: bool,
    pub is_one_sided: bool,
    pub coordinate: f64,
}

/// Where a joint's motor or curve comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// The lab file's joint that has this index.
    File(usize),
    /// A plugin or an event has added the joint.
    Added { motor: f64, through: Vec<Vec3> },
}

/// The joints as a backend is given them.
#[derive(Clone, Default)]
pub struct Linked {
    pub joints: Vec<Joint>,
    pub mountings: Vec<Mounting>,
}

impl StoredJoint {
    pub fn new(
        name: Option<&str>,
        bodies: [BodyId; 2],
        joint: &Joint,
        mounting: &Mounting,
        source: Source,
    ) -> StoredJoint {
        let Mounting {
            anchors, frames, limits, friction, radius, has_motor, is_one_sided, coordinate, ..
        } = *mounting;
        StoredJoint {
            id: 0,
            name: name.map(Arc::from),
            bodies: bodies.map(BodyId::to_bits),
            source,
            kind: joint.kind.to_bits(),
            length: joint.length,
            over: joint.over,
            anchors,
            frames,
            limits,
            friction,
            radius,
            has_motor,
            is_one_sided,
            coordinate,
        }
    }

    pub fn bodies(&self) -> [BodyId; 2] {
        self.bodies.map(BodyId::from_bits)
    }

    pub fn kind(&self) -> JointKind {
        JointKind::from_bits(self.kind)
    }

    /// With its bodies `between` these indices, and no impulse yet.
    pub fn linked(&self, between: [usize; 2]) -> (Joint, Mounting) {
        let StoredJoint {
            length,
            over,
            anchors,
            frames,
            limits,
            friction,
            radius,
            has_motor,
            is_one_sided,
            coordinate,
            ..
        } = *self;
        (
            Joint {
                kind: self.kind(),
                between,
                length,
                over,
                impulses: Default::default(),
                pulls: Default::default(),
            },
            Mounting {
                anchors,
                frames,
                limits,
                friction,
                radius,
                has_motor,
                is_one_sided,
                coordinate,
                ..Mounting::default()
            },
        )
    }
}

impl Linked {
    pub fn iter(&self) -> impl Iterator<Item = (&Joint, &Mounting)> + Clone {
        self.joints.iter().zip(&self.mountings)
    }
}

/// The label of a joint's force, and for a track that of its friction too.
pub fn labels_of(kind: JointKind) -> &'static [&'static str] {
    match kind {
        JointKind::TRACK => &[labels::NORMAL, labels::FRICTION],
        kind if kind.is_bearing() => &[labels::SUPPORT],
        _ => &[labels::TENSION],
    }
}

/// Where a joint's force acts on each of its `bodies`.
pub fn points_of(joint: &Joint, mounting: &Mounting, bodies: [&Body; 2]) -> [Vec3; 2] {
    let anchors = [0, 1].map(|end| bodies[end].position + bodies[end].rotation * mounting.anchors[end]);
    match joint.kind {
        JointKind::RAIL => [anchors[1]; 2],
        JointKind::SPOOL => {
            let frame = bodies[1].rotation * mounting.frames[1];
            [anchors[0], anchors[1] + frame * mounting.unwound(frame.inverse() * (anchors[0] - anchors[1])).1]
        }
        _ => anchors,
    }
}

/// The axis of a hinge or a rail, in the world.
pub fn axis_of(mounting: &Mounting, first: &Body) -> Vec3 {
    first.rotation * mounting.frames[0] * Vec3::z()
}

/// How fast the second body spins about a hinge's axis, as seen from the first.
pub fn turning_rate(mounting: &Mounting, [a, b]: [&Body; 2]) -> f64 {
    (b.spin - a.spin).dot(&axis_of(mounting, a))
}

/// A joint's coordinate, which for a hinge is within half a turn of `near`.
pub fn coordinate_of(joint: &Joint, mounting: &Mounting, bodies @ [a, b]: [&Body; 2], near: f64) -> f64 {
    match joint.kind {
        JointKind::HINGE => {
            let turn = (a.rotation * mounting.frames[0]).inverse() * b.rotation * mounting.frames[1];
            nearest_turn(2.0 * libm::atan2(turn.k, turn.w), near)
        }
        JointKind::RAIL => {
            (points_of(joint, mounting, bodies)[1] - a.position - a.rotation * mounting.anchors[0])
                .dot(&axis_of(mounting, a))
        }
        _ => mounting.coordinate,
    }
}
