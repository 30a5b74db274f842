//! Between the SDK's nalgebra types and Rapier's glam types.

use std::f64::consts::FRAC_1_SQRT_2;

use forcelab_sdk::nalgebra::Quaternion;
use forcelab_sdk::{Body, Rotation, Vec3};
use rapier3d_f64::math;

/// Rapier's cylinder lies along y, so its collider is turned by a quarter turn about x.
pub const Y_TO_Z: math::Rotation = math::Rotation::from_xyzw(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);

pub fn to_rapier(vector: Vec3) -> math::Vector {
    math::Vector::new(vector.x, vector.y, vector.z)
}

pub fn from_rapier(vector: math::Vector) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub fn pose_of(body: &Body) -> math::Pose {
    math::Pose::from_parts(to_rapier(body.position), rotation_to_rapier(body.rotation))
}

pub fn rotation_to_rapier(rotation: Rotation) -> math::Rotation {
    math::Rotation::from_array(rotation.coords.into())
}

pub fn rotation_from_rapier(rotation: math::Rotation) -> Rotation {
    Rotation::new_unchecked(Quaternion::from(rotation.to_array()))
}
