//! What happens when bodies touch.
//!
//! A contact is either an *impact*, an impulse at one instant, or *lasting*, a force over the
//! whole step. A bouncing ball has ever smaller and quicker impacts, without end, so at some
//! point the one must become the other. [`settling_speed`] says when.

pub mod batches;
pub mod blow;
mod haste;
pub mod impact;
pub mod lasting;
pub mod ledger;
pub mod overlap;
pub mod solver;
pub mod stacks;

use forcelab_sdk::{Body, PairMaterial};

use crate::geometry::{Solid, TOUCHING, Touch, pair_size};
use crate::path::Path;

/// A difference of speeds below this fraction of the speeds themselves is rounding error.
pub const ROUNDING: f64 = 1e-13;

/// A pair that has lost energy this often in one step has its next impacts dead, and becomes
/// lasting. Without a limit a ball squeezed between two others bounces without end.
pub const LOSSY_IMPACTS: u32 = 8;

/// More moving bodies than this are a crowd.
pub const CROWD: usize = 50;

/// The restitution and friction between two bodies.
#[inline]
pub fn material(bodies: &[Body], [a, b]: [usize; 2]) -> PairMaterial {
    bodies[a].material.against(&bodies[b].material)
}

/// The acceleration with which the forces are closing a gap, or zero if they are opening it.
pub fn pressing([a, b]: &[Path; 2], [solid_a, solid_b]: &[Solid; 2], touch: &Touch) -> f64 {
    let of = |path: &Path, solid: &Solid| path.acceleration_at(touch.point - solid.position);
    (of(a, solid_a) - of(b, solid_b)).dot(&touch.normal).max(0.0)
}

// ANCHOR: settling
/// The normal speed below which a touching pair is lasting.
///
/// Pressed together with an acceleration a, a bounce at 2·a·dt is over in four steps, and is too
/// small to follow. An elastic bounce never dies by itself, so there the limit is far lower.
pub fn settling_speed([a, b]: &[Solid; 2], material: &PairMaterial, pressing: f64, dt: f64) -> f64 {
    let speed = |solid: &Solid| solid.velocity.amax() + solid.spin.amax() * pair_size(a, b);
    let rounding = ROUNDING * (speed(a) + speed(b));
    match material.restitution {
        1.0 => rounding + 0.01 * pressing * dt,
        // With no bounce to lose, any approach too slow to make an overlap may count too.
        0.0 => rounding + 2.0 * pressing * dt + TOUCHING * pair_size(a, b) / dt,
        _ => rounding + 2.0 * pressing * dt,
    }
}
// ANCHOR_END: settling
