//! The trial flight that heaps are found from.

use forcelab_sdk::Body;

use crate::flight::Wrench;
use crate::joints::Rigging;
use crate::path::Paths;

/// What a flight's heaps are found from.
pub struct Trial<'a> {
    pub bodies: &'a [Body],
    /// Their flight if nothing hits them, and the forces of lasting contact with which it was flown.
    pub paths: &'a Paths,
    pub support: &'a [Wrench],
    pub rigging: &'a Rigging,
}
