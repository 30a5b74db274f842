//! A joint as a lab asks for it.

use crate::{BodyId, JointKind, Vec3};

/// Names one joint for as long as it exists. No later joint gets the same handle, and the default handle
/// names nothing.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(u64);

impl JointId {
    /// The handle as a number, for a lab's [`save`](crate::Lab::save).
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub const fn from_bits(bits: u64) -> Self {
        JointId(bits)
    }
}

/// A joint for [`World::add_joint`](crate::World::add_joint). Points and axes are given in the world as the
/// bodies now stand, and then go with the bodies.
///
/// ```
/// # use forcelab_sdk::prelude::*;
/// fn hang_door(world: &mut World, post: BodyId, door: BodyId) -> Result<JointId> {
///     let hinge = JointPlan::hinge([post, door], Vec3::zeros(), Vec3::y());
///     world.add_joint("hinge", hinge.with_limits(0.0, 2.0).with_friction(0.1))
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointPlan {
    #[doc(hidden)]
    pub kind: JointKind,
    /// A track has its one body as both.
    #[doc(hidden)]
    pub between: [BodyId; 2],
    /// Where it is attached to each body, unless that is the centre. A hinge, a ball and a spool have their
    /// one point as both.
    #[doc(hidden)]
    pub at: Option<[Vec3; 2]>,
    #[doc(hidden)]
    pub axis: Vec3,
    #[doc(hidden)]
    pub over: [Vec3; 2],
    #[doc(hidden)]
    pub length: Option<f64>,
    #[doc(hidden)]
    pub limits: Option<[f64; 2]>,
    #[doc(hidden)]
    pub friction: f64,
    #[doc(hidden)]
    pub motor: Option<f64>,
    #[doc(hidden)]
    pub through: Vec<Vec3>,
    #[doc(hidden)]
    pub is_one_sided: bool,
}

impl JointPlan {
    /// For hosts: a joint of any kind, of which nothing more is said.
    #[doc(hidden)]
    pub fn new(kind: JointKind, between: [BodyId; 2]) -> JointPlan {
        JointPlan {
            kind,
            between,
            at: None,
            axis: Vec3::z(),
            over: Default::default(),
            length: None,
            limits: None,
            friction: 0.0,
            motor: None,
            through: Vec::new(),
            is_one_sided: false,
        }
    }

    /// Keeps two centres as far apart as they are now.
    pub fn rod(between: [BodyId; 2]) -> JointPlan {
        JointPlan::new(JointKind::ROD, between)
    }

    /// Keeps two centres no further apart than they are now. It can only pull.
    pub fn rope(between: [BodyId; 2]) -> JointPlan {
        JointPlan::new(JointKind::ROPE, between)
    }

    /// A rope that runs over two fixed points.
    pub fn pulley(between: [BodyId; 2], over: [Vec3; 2]) -> JointPlan {
        JointPlan { over, ..JointPlan::new(JointKind::PULLEY, between) }
    }

    /// Lets the second body turn against the first, about an axis through a point.
    pub fn hinge(between: [BodyId; 2], at: Vec3, axis: Vec3) -> JointPlan {
        JointPlan { at: Some([at; 2]), axis, ..JointPlan::new(JointKind::HINGE, between) }
    }

    /// Lets the second body slide along an axis of the first, without turning against it.
    pub fn rail(between: [BodyId; 2], axis: Vec3) -> JointPlan {
        JointPlan { axis, ..JointPlan::new(JointKind::RAIL, between) }
    }

    /// A ball and socket.
    pub fn ball(between: [BodyId; 2], at: Vec3) -> JointPlan {
        JointPlan { at: Some([at; 2]), ..JointPlan::new(JointKind::BALL, between) }
    }

    /// Makes two bodies move as one.
    pub fn weld(between: [BodyId; 2]) -> JointPlan {
        JointPlan::new(JointKind::WELD, between)
    }

    /// A rope from the first body's centre that is wound on the second, a cylinder, and now leaves it `at` a point.
    pub fn spool(between: [BodyId; 2], at: Vec3) -> JointPlan {
        JointPlan { at: Some([at; 2]), ..JointPlan::new(JointKind::SPOOL, between) }
    }

    /// Keeps a body's centre on a smooth curve through some points, until it flies off an end.
    pub fn track(on: BodyId, through: &[Vec3]) -> JointPlan {
        JointPlan { through: through.into(), ..JointPlan::new(JointKind::TRACK, [on; 2]) }
    }

    /// Attaches a rod, a rope or a pulley at a point of each body, instead of its centre.
    pub fn attached_at(self, at: [Vec3; 2]) -> JointPlan {
        JointPlan { at: Some(at), ..self }
    }

    /// Sets the length of a rod, a rope or a pulley, in m.
    pub fn with_length(self, length: f64) -> JointPlan {
        JointPlan { length: Some(length), ..self }
    }

    /// Limits how far a hinge may turn from where it is now, in rad, or a rail may slide, in m.
    pub fn with_limits(self, least: f64, most: f64) -> JointPlan {
        JointPlan { limits: Some([least, most]), ..self }
    }

    /// Sets the friction of a hinge in N·m, of a rail in N, or of a track as μ.
    pub fn with_friction(self, friction: f64) -> JointPlan {
        JointPlan { friction, ..self }
    }

    /// Drives a hinge at a steady rate in rad/s, or a rail in m/s.
    pub fn with_motor(self, rate: f64) -> JointPlan {
        JointPlan { motor: Some(rate), ..self }
    }

    /// Makes a track only push, to the left of its direction as seen from +z. It must lie in a plane of constant z.
    pub fn one_sided(self) -> JointPlan {
        JointPlan { is_one_sided: true, ..self }
    }
}
