//! Where shapes touch, and which are near enough to ask.
//!
//! `solid` is a shape in motion. `touch` finds the points of one pair, and hands on the hard cases:
//!
//! - Two boxes go to `boxes`, which is the one to read first.
//! - Any other pair of a `polytope` or a `cylinder` goes to `convex`, which takes its normal from `axes`
//!   and its points from an `outline`.
//! - Whatever meets a ground with a `hole` goes to `ground`.
//!
//! `broad_phase` finds the pairs, from their `bounds` in a `tree` or a `grid`.
//! `swept` is for a lab's own particles and the pointer, and no step of the engine uses it.

mod axes;
mod bounds;
mod boxes;
mod broad_phase;
mod circle;
mod convex;
mod cylinder;
mod cylinder_on_ground;
mod grid;
mod ground;
mod hole;
mod manifold;
mod outline;
mod polytope;
mod solid;
mod swept;
mod touch;
mod tree;

pub use bounds::Bounds;
pub(crate) use broad_phase::BroadPhase;
pub use broad_phase::overlaps;
pub(crate) use ground::way_to_hole;
pub(crate) use manifold::TOUCHING;
pub use manifold::{Manifold, Touch};
pub use solid::Solid;
pub(crate) use solid::rotation_by;
pub use swept::sweep;
pub(crate) use touch::{against_sphere, is_flat_under, may_meet_elsewhere, patch, separation};
pub use touch::{pair_size, touches};
