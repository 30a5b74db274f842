//! Driven bodies: fixed bodies that move as the lab prescribes, whatever hits them.
//!
//! The solver takes every fixed body to be still. What a driven body's motion adds to the rate of a contact
//! or a joint is called its *drive*, and is taken off that row's bias. The impulse of the row times the drive
//! is the work that the driven body does.

use forcelab_sdk::Vec3;
use forcelab_sdk::hosting::Driven;

use crate::geometry::Solid;

/// A solid with the place and motion that are prescribed for it.
pub fn moved_to(solid: Solid, Driven { position, rotation, velocity, spin, .. }: Driven) -> Solid {
    Solid { position, rotation, velocity, spin, ..solid }
}

/// A fixed body as the end of a joint. A ground's velocity is only that of its hole, so a joint takes it to
/// be still.
#[inline]
pub fn as_joint_end(solid: Solid) -> Solid {
    if solid.is_ground() { Solid { velocity: Vec3::zeros(), ..solid } } else { solid }
}
