//! Between the SDK's nalgebra types and Rapier's glam types.

use forcelab_sdk::nalgebra::Quaternion;
use forcelab_sdk::{Body, Rotation, Vec3};
use rapier3d_f64::math;

pub fn to_rapier(vector: Vec3) -> math::Vector {
    math::Vector::new(vector.x, vector.y, vector.z)
}

pub fn from_rapier(vector: math::Vector) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub fn pose_of(body: &Body) -> math::Pose {
    math::Pose::from_parts(to_rapier(body.position), math::Rotation::from_array(body.rotation.coords.into()))
}

pub fn rotation_from_rapier(rotation: math::Rotation) -> Rotation {
    Rotation::new_unchecked(Quaternion::from(rotation.to_array()))
}
