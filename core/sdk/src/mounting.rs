//! Where a joint is attached, how far it may move, and the torques that it has borne.

use crate::{Features, Joint, JointKind, Rotation, Vec3, libm, vec3};

/// All that a backend is told of a [`Joint`] besides its bodies and its length.
///
/// | kind | what it keeps | its `coordinate` |
/// | --- | --- | --- |
/// | Rod, rope, pulley | The length between the anchors | |
/// | Ball | The anchors together | |
/// | Hinge | The anchors together, and the z axes of the frames in line | The second frame's angle about z, in rad |
/// | Rail | The second anchor on the first frame's z axis, and the frames in line | How far along z that anchor is, in m |
/// | Weld | The anchors together, and the frames in line | |
/// | Spool | The length of [`unwound`](Self::unwound) rope | The angle at which the rope leaves the drum, in rad |
/// | Track | Its one body's centre on [`Step::curve`](crate::Step::curve) | The curve's parameter s |
///
/// A point cannot turn. So a weld or a rail that holds a moving point keeps no frames in line, and has its
/// anchors where that point is. Between two moving points a weld is a rod.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mounting {
    /// Where it is attached, in each body's own frame. On a spool's drum that is a point of the axis.
    pub anchors: [Vec3; 2],
    /// From the joint's frame to each body's own. The joint's axis is z.
    pub frames: [Rotation; 2],
    /// The least and the most that the coordinate may be. A body flies off a track beyond them.
    pub limits: [f64; 2],
    /// The friction of a hinge in N·m, of a rail in N, or of a track as μ.
    pub friction: f64,
    /// The radius at which a spool's rope is wound, in m. It is negative if the rope leaves clockwise about z.
    pub radius: f64,
    /// Whether [`Step::motor`](crate::Step::motor) sets the coordinate's rate. A motor stops at a limit.
    pub has_motor: bool,
    /// Whether a track only pushes, to the left of growing s as seen from +z.
    pub is_one_sided: bool,
    /// A backend sets this if other joints have made it impossible to keep this one.
    pub is_broken: bool,
    /// How far the joint has moved, as in the table above. A backend keeps it up to date for a spool or a track,
    /// and the host does for a hinge or a rail. An angle goes on past a full turn.
    pub coordinate: f64,
    /// The angular impulse that it has given each body about that body's centre during the step, in N·m·s.
    /// It starts at zero, and a backend adds to it.
    pub angular_impulses: [Vec3; 2],
    /// Its torque on each body about that body's centre at the end of the step, in N·m. A backend sets it.
    pub torques: [Vec3; 2],
    /// For a track, the part of the joint's second impulse that is friction.
    pub friction_impulse: Vec3,
    /// For a track, the part of the joint's second pull that is friction.
    pub friction_force: Vec3,
    /// Room for later properties, whose defaults will be zero.
    #[doc(hidden)]
    pub reserved: [u64; 8],
}

impl Default for Mounting {
    /// Between the centres, with no limits.
    fn default() -> Mounting {
        Mounting {
            anchors: Default::default(),
            frames: Default::default(),
            limits: [f64::NEG_INFINITY, f64::INFINITY],
            friction: 0.0,
            radius: 0.0,
            has_motor: false,
            is_one_sided: false,
            is_broken: false,
            coordinate: 0.0,
            angular_impulses: Default::default(),
            torques: Default::default(),
            friction_impulse: Vec3::zeros(),
            friction_force: Vec3::zeros(),
            reserved: [0; 8],
        }
    }
}

impl Mounting {
    /// For a spool whose rope ends at `end`, which is measured from the drum's anchor along the joint's frame:
    /// the angle at which the rope leaves, the place where it does, and the length of the straight part plus
    /// what has been wound on since the angle was zero. The angle is the one nearest to the `coordinate`.
    pub fn unwound(&self, end: Vec3) -> (f64, Vec3, f64) {
        let square = self.radius * self.radius;
        let tangent = (end.xy().norm_squared() - square).max(0.0).sqrt().copysign(self.radius);
        let angle = libm::atan2(end.y, end.x) - libm::atan2(tangent, self.radius.abs());
        let angle = nearest_turn(angle, self.coordinate);
        let (sine, cosine) = libm::sincos(angle);
        let straight = (end.norm_squared() - square).max(0.0).sqrt();
        (angle, vec3(cosine, sine, 0.0) * self.radius.abs(), straight + self.radius * angle)
    }

    /// For hosts: what a backend must support to simulate a joint that is mounted like this.
    #[doc(hidden)]
    pub fn needs(&self, joint: &Joint) -> Features {
        let is_line = matches!(joint.kind, JointKind::ROD | JointKind::ROPE | JointKind::PULLEY);
        let is_off_center = is_line && self.anchors != [Vec3::zeros(); 2];
        joint.kind.needs() | if is_off_center { Features::ANCHORS } else { Features::NONE }
    }
}

/// For hosts: the `angle` plus the whole turns that bring it nearest to `near`.
#[doc(hidden)]
#[inline]
pub fn nearest_turn(angle: f64, near: f64) -> f64 {
    angle + ((near - angle) / std::f64::consts::TAU).round() * std::f64::consts::TAU
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    #[test]
    fn rope_keeps_its_length_along_the_involute_of_its_drum() {
        for radius in [0.5, -0.5_f64] {
            let angle = (3.0 * TAU + 1.0).copysign(-radius);
            let (outwards, along) =
                (vec3(angle.cos(), angle.sin(), 0.0), vec3(-angle.sin(), angle.cos(), 0.0));
            let end = outwards * 0.5 + along * (2.0 - radius * angle).copysign(radius);
            let found = Mounting { radius, coordinate: angle + 2.0, ..Mounting::default() }.unwound(end);
            assert!(
                (found.0 - angle).abs() + (found.1 - outwards * 0.5).norm() + (found.2 - 2.0).abs() < 1e-13
            );
        }
    }
}
