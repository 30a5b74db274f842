//! For a lab that moves particles of its own, which are too many to be bodies.

use crate::{BodyId, Vec3};

/// The resistance of the air: F = −(linear + quadratic·|v|)·v.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// In kg/s.
    pub linear: f64,
    /// In kg/m.
    pub quadratic: f64,
}

/// A point that moves steadily along a straight line, for [`World::sweep`](crate::World::sweep).
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends, if nothing is in the way.
    pub to: Vec3,
    /// When it starts and when it ends, in seconds from now.
    pub times: [f64; 2],
}

/// The first surface that a [`Flight`] meets.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The flight's index in its batch.
    pub flight: usize,
    /// The body that it meets.
    pub body: BodyId,
    /// When, in seconds from now.
    pub time: f64,
    /// Where, on the surface.
    pub point: Vec3,
    /// The unit vector out of the surface.
    pub normal: Vec3,
    /// The velocity of the surface there.
    pub velocity: Vec3,
}
