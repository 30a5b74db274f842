//! A force together with a torque.

use forcelab_sdk::Vec3;

/// A force at a body's centre, and a torque about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench {
    pub force: Vec3,
    pub torque: Vec3,
}
