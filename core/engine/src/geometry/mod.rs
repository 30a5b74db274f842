//! Where shapes touch, and which are near enough to ask.
//!
//! `solid` is a shape in motion. `touch` finds the points of one pair, with `boxes` and `ground`
//! for the hard cases. `broad_phase` finds the pairs, from their `bounds` in a `tree` or a `grid`.
//! `swept` is for a lab's own particles and the pointer, and no step of the engine uses it.

mod bounds;
mod boxes;
mod broad_phase;
mod grid;
mod ground;
mod manifold;
mod solid;
mod swept;
mod touch;
mod tree;

pub use bounds::Bounds;
pub(crate) use broad_phase::BroadPhase;
pub use broad_phase::overlaps;
pub(crate) use manifold::TOUCHING;
pub use manifold::{Manifold, Touch};
pub use solid::Solid;
pub(crate) use solid::rotation_by;
pub use swept::sweep;
pub(crate) use touch::{against_sphere, is_flat_under, may_meet_elsewhere, patch, separation};
pub use touch::{pair_size, touches};
