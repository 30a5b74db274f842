//! Joints, as a backend meets them.

use crate::{Features, Vec3};

/// What kind of thing a [`Joint`] is.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JointKind(u32);

impl JointKind {
    /// Keeps its length, by pulling or pushing.
    pub const ROD: JointKind = JointKind(0);
    /// May be shorter than its length, and can only pull.
    pub const ROPE: JointKind = JointKind(1);
    /// A rope that runs over two fixed points.
    pub const PULLEY: JointKind = JointKind(2);
    /// Lets its bodies turn against each other about one axis.
    pub const HINGE: JointKind = JointKind(3);
    /// Lets its bodies slide against each other along one axis.
    pub const RAIL: JointKind = JointKind(4);
    /// A ball and socket.
    pub const BALL: JointKind = JointKind(5);
    /// Makes its bodies move as one.
    pub const WELD: JointKind = JointKind(6);
    /// A rope that is wound on its second body.
    pub const SPOOL: JointKind = JointKind(7);
    /// Keeps one body on a curve. That body is given as both of the joint's bodies, and the force on it is the
    /// second of the `impulses` and of the `pulls`.
    pub const TRACK: JointKind = JointKind(8);

    /// Whether it is a hinge, a rail, a ball or a weld. The two bodies of such a joint do not collide.
    pub fn is_bearing(self) -> bool {
        matches!(self, JointKind::HINGE | JointKind::RAIL | JointKind::BALL | JointKind::WELD)
    }

    /// For hosts: its number in the ABI.
    #[doc(hidden)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// For hosts: the kind that has this number in the ABI.
    #[doc(hidden)]
    pub const fn from_bits(bits: u32) -> JointKind {
        JointKind(bits)
    }

    /// For hosts: what a backend must support to simulate it.
    #[doc(hidden)]
    pub fn needs(self) -> Features {
        match self {
            JointKind::ROD => Features::RODS,
            JointKind::ROPE => Features::ROPES,
            JointKind::PULLEY => Features::PULLEYS,
            JointKind::HINGE => Features::HINGES,
            JointKind::RAIL => Features::RAILS,
            JointKind::BALL => Features::BALL_JOINTS,
            JointKind::WELD => Features::WELDS,
            JointKind::SPOOL => Features::SPOOLS,
            JointKind::TRACK => Features::TRACKS,
            _ => Features::UNKNOWN,
        }
    }
}

/// A massless link between two bodies. It runs from centre to centre, unless its [`Mounting`](crate::Mounting)
/// says otherwise.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// What it is.
    pub kind: JointKind,
    /// The two bodies, as indices into [`Step::bodies`](crate::Step::bodies).
    pub between: [usize; 2],
    /// In m. For a pulley, it is the length of the two hanging parts together. For a track, it is a typical size:
    /// roughly the diameter of the tightest bend, and at most the size of the whole track.
    pub length: f64,
    /// For a pulley, the fixed point from which each body hangs.
    pub over: [Vec3; 2],
    /// The impulse that it has given each body during the step, in N·s. It starts at zero, and a
    /// backend adds to it.
    pub impulses: [Vec3; 2],
    /// Its force on each body at the end of the step, in N. A backend sets it.
    pub pulls: [Vec3; 2],
}

impl Joint {
    /// Whether it can only pull.
    #[inline]
    pub fn can_slacken(&self) -> bool {
        matches!(self.kind, JointKind::ROPE | JointKind::PULLEY | JointKind::SPOOL)
    }

    /// With the ends of a rod, a rope or a pulley at these places, the vector from each to what it is pulled towards.
    #[inline]
    pub fn legs(&self, [a, b]: [Vec3; 2]) -> [Vec3; 2] {
        if self.kind == JointKind::PULLEY { [self.over[0] - a, self.over[1] - b] } else { [b - a, a - b] }
    }

    /// The length that it must have to reach these places.
    #[inline]
    pub fn span(&self, places: [Vec3; 2]) -> f64 {
        let [first, second] = self.legs(places);
        if self.kind == JointKind::PULLEY { first.norm() + second.norm() } else { first.norm() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backend_that_has_every_joint_lacks_a_newer_one() {
        let all = Features::RODS | Features::ROPES | Features::PULLEYS;
        assert_eq!(all.lacks(JointKind::PULLEY.needs()), None);
        assert!(all.lacks(JointKind(99).needs()).is_some());
    }
}
