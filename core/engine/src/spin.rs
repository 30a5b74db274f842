//! How a rigid body turns. It obeys Euler's equation, whose second term is the gyroscopic one:
//!
//! ```text
//! I·ω̇ = τ − ω × I·ω
//! ```

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, Rotation, Shape, Vec3};

use crate::geometry::{Solid, rotation_by};

/// The tensor I and its inverse, in the body's own frame. Both are zero for a point.
#[derive(Clone, Copy)]
pub struct Inertia {
    tensor: Matrix3<f64>,
    inverse: Matrix3<f64>,
}

impl Inertia {
    /// A planar body turns only about z, and whatever keeps it so bears the gyroscopic term. So it is
    /// given its moment about z for every axis.
    #[inline]
    pub fn of(body: &Body) -> Inertia {
        let moments = match body.shape() {
            Shape::Point => return Inertia { tensor: Matrix3::zeros(), inverse: Matrix3::zeros() },
            _ if body.is_planar() => Vec3::repeat(body.with_spin(Vec3::z()).spin_momentum().z),
            Shape::Wedge { .. } | Shape::Hull(_) => {
                let inverse = body.with_rotation(Rotation::identity()).inverse_inertia();
                return Inertia { tensor: body.inertia(), inverse };
            }
            _ => body.principal_inertia(),
        };
        Inertia {
            tensor: Matrix3::from_diagonal(&moments),
            inverse: Matrix3::from_diagonal(&moments.map(f64::recip)),
        }
    }

    /// I⁻¹ in the world's frame, for a body that is turned as `solid` is.
    #[inline]
    pub fn inverse_in_world(&self, solid: &Solid) -> Matrix3<f64> {
        if !solid.is_oriented() {
            return self.inverse;
        }
        let axes = solid.rotation.to_rotation_matrix().into_inner();
        axes * self.inverse * axes.transpose()
    }

    /// I⁻¹ times a vector, in the world's frame.
    pub fn divide(&self, rotation: Rotation, vector: Vec3) -> Vec3 {
        rotation * (self.inverse * (rotation.inverse() * vector))
    }

    /// The angular acceleration ω̇, from Euler's equation.
    pub fn spin_rate(&self, rotation: Rotation, spin: Vec3, torque: Vec3) -> Vec3 {
        let momentum = rotation * (self.tensor * (rotation.inverse() * spin));
        self.divide(rotation, torque - spin.cross(&momentum))
    }

    // ANCHOR: tumble
    /// The orientation and ω after turning freely for a time h.
    ///
    /// The body turns about one axis: the mean of its own ω before and after. The angular momentum
    /// stands still in space, so in the body it turns back about the same axis. That keeps both the
    /// angular momentum and the energy exactly.
    pub fn tumble(&self, rotation: Rotation, spin: Vec3, h: f64) -> (Rotation, Vec3) {
        let before = rotation.inverse() * spin;
        let (mut turn, mut after, momentum) = (Rotation::identity(), before, self.tensor * before);
        for _ in 0..100 {
            turn = rotation_by((before + after) * (h / 2.0));
            let better = self.inverse * (turn.inverse() * momentum);
            if (std::mem::replace(&mut after, better) - better).amax() <= 2.0 * f64::EPSILON * before.amax() {
                break;
            }
        }
        (rotation * turn, rotation * turn * after)
    }
    // ANCHOR_END: tumble
}
