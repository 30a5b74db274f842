//! Forcelab's hand-written physics engine. Game engines trade truth for speed; this one gives
//! the textbook's answer.
//!
//! Read it in this order:
//!
//! 1. [`integrators`]: how a body flies when nothing touches it.
//! 2. `step`: the algorithm, on one screen.
//! 3. `flight` and `joints`: the equations of motion, as an integrator meets them.
//! 4. [`geometry`]: where shapes touch, and which are near enough to ask.
//! 5. `contact::solver`: impulses that keep bodies out of each other, with friction.
//! 6. `contact::lasting`: resting, sliding and rolling.
//! 7. `contact::impact`: bouncing.
//! 8. `path`, `meeting` and `sweep`: finding each impact at its time.
//! 9. `heap`: crowds of dull bodies, whose impacts are too many to follow.
//!
//! The rest only saves time, and can be skipped: `clearance`, `geometry::grid`, [`lanes`] and
//! `contact::batches`. A test holds each to the plain version beside it. `contact::haste` and
//! `contact::stacks` make the solver converge, which tall stacks need.
//!
//! No rule uses a fixed speed or distance, because scenes range from nuclei to planets. Every
//! tolerance is a fraction of a body's size, or of the speed that a force gives in one step.

mod clearance;
mod contact;
mod flight;
pub mod geometry;
mod heap;
mod implicit;
pub mod integrators;
mod joints;
pub mod lanes;
mod meeting;
mod path;
mod step;
mod sweep;

pub use joints::fit_to_joints;
pub use step::Engine;
