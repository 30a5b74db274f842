//! What happens when bodies touch.
//!
//! A contact is either an [impact], which is an impulse at one instant, or [resting], which is a force
//! over a whole flight. Resting includes sliding and rolling. A bouncing ball has ever smaller and
//! quicker impacts, without end, so at some point the one must become the other. [`settling_speed`]
//! says when.

mod booking;
pub mod cache;
mod halfway;
pub mod impact;
mod impact_law;
pub mod overlap;
pub mod patch;
pub mod resting;
mod rocking;
pub mod seams;
pub mod settling;

use forcelab_sdk::{Body, PairMaterial};

use crate::geometry::TOUCHING;

/// A difference of speeds below this fraction of the speeds themselves is rounding error.
pub const ROUNDING: f64 = 1e-13;

/// The restitution and friction between two bodies.
#[inline]
pub fn material(bodies: &[Body], [a, b]: [usize; 2]) -> PairMaterial {
    bodies[a].material.against(&bodies[b].material)
}

// ANCHOR: settling
/// The speed below which bodies that touch are at rest on each other, and do not bounce.
///
/// If they are pressed together with an acceleration a, a bounce at 2·a·dt is over in four steps, and
/// is too small to follow. An elastic bounce never dies by itself, so there the limit is far lower.
pub fn settling_speed(restitution: f64, pressing: f64, size: f64, dt: f64) -> f64 {
    match restitution {
        1.0 => 0.01 * pressing * dt,
        // With no bounce to lose, any approach too slow to make an overlap may count too.
        0.0 => 2.0 * pressing * dt + TOUCHING * size / dt,
        _ => 2.0 * pressing * dt,
    }
}
// ANCHOR_END: settling
