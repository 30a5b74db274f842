//! How many turns the [`solver`](super::solver) needs so that a stack of boxes stands.
//!
//! What a step leaves unsolved the next one mends, so a stack bends as if it were elastic, and
//! buckles if there are too few turns. A column of n boxes gives way as n⁴, so even with
//! [`haste`](super::haste) it takes some n² of them. Shorter flights make it stiffer. With boxes of
//! a size L, an acceleration a and flights of length h, this is enough:
//!
//! ```text
//! turns = C·n²·(a·h²/L)^¼
//! ```
//!
//! We take n from the load between two bodies, so a heavy box counts as several.

use super::solver::{Mover, Row};

/// C. It and the power ¼ were found by trying towers of 5 to 20 cubes.
const STIFFNESS: f64 = 2.4;

/// A taller stack than this many turns can hold needs a shorter step.
const MOST_TURNS: f64 = 400.0;

/// For the points of a box against one other body, with the impulses that they seem to need.
/// `kick` is a·h, and `lean` is a·h²/L.
pub fn turns_for(rows: &[Row], movers: &[Mover], kick: f64, lean: f64) -> usize {
    let [a, b] = rows[0].movers.map(|mover| movers[mover].inverse_mass);
    let height = rows.iter().map(|row| row.normal_impulse).sum::<f64>() * a.max(b) / kick;
    // With no force this is not a number, which the cast makes zero.
    (STIFFNESS * height * height * lean.sqrt().sqrt()).clamp(0.0, MOST_TURNS) as usize
}

/// Whether a solution that has `had` some turns falls so far short of its `need` that it should go on.
pub fn is_worth_more(had: usize, need: usize) -> bool {
    4 * need > 5 * had
}
