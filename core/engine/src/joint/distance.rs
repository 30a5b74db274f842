//! Rods, ropes and pulleys: joints that keep a distance.
//!
//! Each end is a point p = x + r of its body, and is pulled along a unit vector d: towards the other
//! end, or towards its side of the pulley. With L the joint's length and ℓ the span of its legs,
//!
//! ```text
//! C = L − ℓ
//! Ċ = Σ d·(v + ω × r)                  so J = (d, r × d) for each end
//! J̇·v = Σ d·(ω × (ω × r)) − Σ u⊥²/ℓ    u⊥ is the velocity across a leg
//! ```
//!
//! A rod keeps C = 0, and a rope C ≥ 0. The force that goes with the row is the tension. The last
//! term is the v²/r of circular motion.

use forcelab_sdk::{Joint, JointKind, Vec3};

use crate::constraint::row::Spatial;
use crate::geometry::Solid;

/// A joint, and where it is attached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance {
    pub joint: Joint,
    /// r for each end, in the frame of that end's body.
    pub anchors: [Vec3; 2],
}

impl Distance {
    /// A joint between the centres of its bodies.
    pub fn new(joint: &Joint) -> Distance {
        let joint = Joint { impulses: Default::default(), pulls: Default::default(), ..*joint };
        Distance { joint, anchors: [Vec3::zeros(); 2] }
    }

    /// Whether the joint can turn a body.
    #[inline]
    pub fn has_arms(&self) -> bool {
        self.anchors != [Vec3::zeros(); 2]
    }

    /// r and p for each end.
    #[inline(always)]
    fn places(&self, [a, b]: [&Solid; 2]) -> ([Vec3; 2], [Vec3; 2]) {
        if !self.has_arms() {
            return (self.anchors, [a.position, b.position]);
        }
        let arms = [a.rotation * self.anchors[0], b.rotation * self.anchors[1]];
        (arms, [a.position + arms[0], b.position + arms[1]])
    }

    /// C.
    #[inline]
    pub fn gap(&self, ends: [&Solid; 2]) -> f64 {
        self.joint.length - self.joint.span(self.places(ends).1)
    }

    /// How much of C is lost to rounding.
    #[inline]
    pub fn rounding(&self, [a, _]: [&Solid; 2]) -> f64 {
        4.0 * f64::EPSILON * (self.joint.length + a.position.amax())
    }

    /// J.
    #[inline]
    pub fn jacobian(&self, ends: [&Solid; 2]) -> [Spatial; 2] {
        let (arms, places) = self.places(ends);
        let ([first, second], unit) =
            (self.joint.legs(places), |leg: Vec3| leg.try_normalize(0.0).unwrap_or_default());
        let first = unit(first);
        let second = if self.joint.kind == JointKind::PULLEY { unit(second) } else { -first };
        [Spatial::at(arms[0], first), Spatial::at(arms[1], second)]
    }

    /// Ċ. A fixed end is still, even if it is a ground whose hole moves.
    pub fn rate(&self, ends: [&Solid; 2]) -> f64 {
        let jacobian = self.jacobian(ends);
        (0..2).map(|end| jacobian[end].dot(&motion(ends[end]))).sum()
    }

    /// J̇·v: the part of C̈ that the bodies would have with no acceleration.
    #[inline]
    pub fn curvature(&self, ends: [&Solid; 2]) -> f64 {
        let (arms, places) = self.places(ends);
        let (legs, [a, b]) = (self.joint.legs(places), [motion(ends[0]), motion(ends[1])]);
        let turning = [a.angular.cross(&arms[0]), b.angular.cross(&arms[1])];
        let velocities = [a.linear + turning[0], b.linear + turning[1]];
        let inwards = [a.angular.cross(&turning[0]), b.angular.cross(&turning[1])];
        let of_leg = |leg: Vec3, velocity: Vec3, acceleration: Vec3| match leg.norm_squared() {
            0.0 => 0.0,
            square => (leg.dot(&acceleration) - velocity.cross(&leg).norm_squared() / square) / square.sqrt(),
        };
        match self.joint.kind {
            JointKind::PULLEY => {
                of_leg(legs[0], velocities[0], inwards[0]) + of_leg(legs[1], velocities[1], inwards[1])
            }
            _ => of_leg(legs[0], velocities[0] - velocities[1], inwards[0] - inwards[1]),
        }
    }
}

#[inline]
fn motion(solid: &Solid) -> Spatial {
    if solid.is_ground() { Spatial::default() } else { Spatial::velocity_of(solid) }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Rotation, vec3};

    use super::*;

    #[test]
    fn rate_and_curvature_are_the_derivatives_of_the_gap() {
        let any = |seed: usize| Vec3::from_fn(|axis, _| ((3 * seed + axis).pow(2) as f64).sin());
        let solid = |seed: usize| {
            let placed = Body::cuboid(vec3(1.0, 1.0, 1.0)).at(any(seed) * 3.0).with_velocity(any(seed + 1));
            Solid::from(
                &placed.with_spin(any(seed + 2)).with_rotation(Rotation::from_scaled_axis(any(seed + 3))),
            )
        };
        for kind in [JointKind::ROD, JointKind::PULLEY] {
            let none = [Vec3::zeros(); 2];
            let joint = Joint {
                kind,
                between: [0, 1],
                length: 2.0,
                over: [any(20), any(21)],
                impulses: none,
                pulls: none,
            };
            let (distance, [a, b]) = (Distance { joint, anchors: [any(10), any(11)] }, [solid(1), solid(5)]);
            let (h, gap) = (1e-4, |time: f64| distance.gap([&a.coasted(time), &b.coasted(time)]));
            assert!((distance.rate([&a, &b]) - (gap(h) - gap(-h)) / (2.0 * h)).abs() < 1e-7);
            assert!(
                (distance.curvature([&a, &b]) - (gap(h) - 2.0 * gap(0.0) + gap(-h)) / (h * h)).abs() < 1e-6
            );
        }
    }
}
