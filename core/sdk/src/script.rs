//! For hosts: the motions and curves that a lab prescribes, and that no force can change.

use crate::{Body, Rotation, Vec3};

/// A driven body at one instant. Its spin is steady.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "as in Body")]
pub struct Driven {
    pub position: Vec3,
    pub rotation: Rotation,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub acceleration: Vec3,
}

/// What a lab prescribes. It refers to bodies and joints by their indices in the step, so it lasts only until the
/// layout changes.
pub trait Script: Send + Sync {
    /// The bodies that are driven, in rising order.
    fn driven(&self) -> &[usize];
    /// The place and motion of one driven body at any time.
    fn motion(&self, body: usize, time: f64) -> Driven;
    /// As [`Step::motor`](crate::Step::motor).
    fn motor(&self, joint: usize, time: f64) -> [f64; 2];
    /// As [`Step::curve`](crate::Step::curve).
    fn curve(&self, joint: usize, s: f64) -> [Vec3; 3];

    /// As [`Step::drive`](crate::Step::drive).
    fn drive(&self, time: f64, bodies: &mut [Body]) {
        for &index in self.driven() {
            let (body, Driven { position, rotation, velocity, spin, .. }) =
                (&mut bodies[index], self.motion(index, time));
            (body.position, body.rotation, body.velocity, body.spin) = (position, rotation, velocity, spin);
        }
    }
}
