//! Where shapes touch, and which are near enough to ask.
//!
//! `solid` is a shape in motion. `touch` finds the points of one pair, with `boxes` and `ground`
//! for the hard cases. `neighbours` finds the pairs, from their `bounds` in a `tree` or a `grid`.
//! `swept` is for a lab's own particles and the pointer, and no step of the engine uses it.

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
