//! What a backend can simulate.

use std::ops::BitOr;

/// A set of things that a backend may or may not be able to simulate. Every backend can simulate points.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u64);

impl Features {
    /// Points alone.
    pub const NONE: Features = Features(0);
    /// Spheres, moving or fixed.
    pub const SPHERES: Features = Features(1);
    /// Planes.
    pub const PLANES: Features = Features(1 << 1);
    /// Boxes that do not move.
    pub const FIXED_BOXES: Features = Features(1 << 2);
    /// Boxes that move.
    pub const MOVING_BOXES: Features = Features(1 << 3);
    /// Friction between bodies.
    pub const FRICTION: Features = Features(1 << 4);
    /// Static friction that differs from kinetic friction.
    pub const STATIC_FRICTION: Features = Features(1 << 5);
    /// Rods.
    pub const RODS: Features = Features(1 << 6);
    /// Ropes.
    pub const ROPES: Features = Features(1 << 7);
    /// Ropes over pulleys.
    pub const PULLEYS: Features = Features(1 << 8);
    /// Ground with a hole. The host moves the hole by its velocity after each step.
    pub const GROUND: Features = Features(1 << 9);
    /// Cylinders.
    pub const CYLINDERS: Features = Features(1 << 10);
    /// Wedges.
    pub const WEDGES: Features = Features(1 << 11);
    /// Convex hulls.
    pub const HULLS: Features = Features(1 << 12);
    /// Fixed bodies that move or turn. See [`Step::drive`](crate::Step::drive).
    pub const DRIVEN: Features = Features(1 << 13);
    /// Bodies that are [planar](crate::Body::is_planar).
    pub const PLANAR: Features = Features(1 << 14);
    /// Laws that give torques, or depend on how bodies are turned. See [`Step::loads`](crate::Step::loads).
    pub const TORQUES: Features = Features(1 << 15);
    /// Rods, ropes and pulleys that are attached away from a centre.
    pub const ANCHORS: Features = Features(1 << 16);
    /// Hinges, with their limits, friction and motors.
    pub const HINGES: Features = Features(1 << 17);
    /// Rails, with their limits, friction and motors.
    pub const RAILS: Features = Features(1 << 18);
    /// Balls and sockets.
    pub const BALL_JOINTS: Features = Features(1 << 19);
    /// Welds.
    pub const WELDS: Features = Features(1 << 20);
    /// Spools.
    pub const SPOOLS: Features = Features(1 << 21);
    /// Tracks.
    pub const TRACKS: Features = Features(1 << 22);

    /// What a joint needs if this SDK does not know its kind. No backend has this feature.
    pub(crate) const UNKNOWN: Features = Features(1 << 63);

    const NAMES: [(Features, &str); 23] = [
        (Features::RODS, "`Rod`"),
        (Features::ROPES, "`Rope`"),
        (Features::PULLEYS, "`Pulley`"),
        (Features::HINGES, "`Hinge`"),
        (Features::RAILS, "`Rail`"),
        (Features::BALL_JOINTS, "`Ball`"),
        (Features::WELDS, "`Weld`"),
        (Features::SPOOLS, "`Spool`"),
        (Features::TRACKS, "`Track`"),
        (Features::CYLINDERS, "`Cylinder`"),
        (Features::WEDGES, "`Wedge`"),
        (Features::HULLS, "`Hull`"),
        (Features::DRIVEN, "driven bodies"),
        (Features::PLANAR, "`planar` bodies"),
        (Features::TORQUES, "torques"),
        (Features::ANCHORS, "joints that are attached with `at`"),
        (Features::SPHERES, "spheres"),
        (Features::PLANES, "planes"),
        (Features::GROUND, "`Ground`"),
        (Features::FIXED_BOXES, "fixed boxes"),
        (Features::MOVING_BOXES, "moving boxes"),
        (Features::FRICTION, "friction"),
        (Features::STATIC_FRICTION, "separate `static_friction`"),
    ];

    /// For hosts: the name of something in `needs` that this set lacks. A feature that has no name
    /// here is always lacking.
    #[doc(hidden)]
    pub fn lacks(self, needs: Features) -> Option<&'static str> {
        let named = Self::NAMES.iter().fold(0, |all, (feature, _)| all | feature.0);
        let missing = needs.0 & !(self.0 & named);
        let known = Self::NAMES.iter().find(|(feature, _)| feature.0 & missing != 0);
        (missing != 0).then(|| known.map_or("feature that is newer than this Forcelab", |(_, name)| name))
    }
}

impl BitOr for Features {
    type Output = Features;

    fn bitor(self, other: Features) -> Features {
        Features(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_feature_that_is_not_declared_is_lacking_with_or_without_a_name() {
        for bit in 0..64 {
            assert!(Features(!(1 << bit)).lacks(Features(1 << bit)).is_some(), "bit {bit}");
        }
        assert_eq!(Features::SPHERES.lacks(Features::SPHERES | Features::ROPES), Some("`Rope`"));
        assert!(Features(u64::MAX).lacks(Features::UNKNOWN).is_some());
    }
}
