//! How many turns the [`solver`](super::solver) needs so that a stack of boxes stands.
//!
//! What a step leaves unsolved the next one mends, so a stack bends as if it were elastic. A
//! column of n boxes gives way as n⁴, and is stiffer the more turns there are: as their square,
//! with [`haste`](super::haste). With boxes of a size L, an acceleration a and flights of length h,
//! it stands if
//!
//! ```text
//! turns² > C·n⁴·a·h²/L
//! ```
//!
//! We take n from the load between two bodies, so a heavy box counts as several.

use super::solver::{Mover, Row};

/// C, found by trying towers of 5 to 20 cubes.
const STIFFNESS: f64 = 35.0;

const MOST_TURNS: f64 = 400.0;

/// For the points of a box against one other body, with the impulses that they seem to need.
/// `kick` is a·h, and `lean` is a·h²/L.
pub fn turns_for(rows: &[Row], movers: &[Mover], kick: f64, lean: f64) -> usize {
    let [a, b] = rows[0].movers.map(|mover| movers[mover].inverse_mass);
    let height = rows.iter().map(|row| row.normal_impulse).sum::<f64>() * a.max(b) / kick;
    // With no force this is not a number, which the cast makes zero.
    (STIFFNESS * height.powi(4) * lean).sqrt().clamp(0.0, MOST_TURNS) as usize
}

/// Whether a solution that has `had` some turns falls so far short of its `need` that it should go on.
pub fn is_worth_more(had: usize, need: usize) -> bool {
    4 * need > 5 * had
}
