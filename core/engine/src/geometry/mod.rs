//! Where shapes touch, and which are near enough to ask.

mod bounds;
mod boxes;
mod grid;
mod ground;
mod neighbours;
mod solid;
mod swept;
mod touch;
mod tree;

pub use bounds::Bounds;
pub use neighbours::{Neighbours, overlaps};
pub use solid::{Solid, rotation_by};
pub use swept::sweep;
pub use touch::{Manifold, Touch, pair_size, patch, separation, touches};
