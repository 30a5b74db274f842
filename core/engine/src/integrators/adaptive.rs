//! What the adaptive methods share: covering one `dt` with as many steps as their error allows.

use forcelab_sdk::{State, Vector, libm};

/// No step is shorter than this fraction of `dt`, so that a sudden force can be passed.
const SHORTEST: f64 = 1e-10;

/// After this many tries the rest of `dt` is taken in one step, so that a singular force ends.
const MOST_TRIES: usize = 1_000_000;

/// `attempt` gives the change of x and v in a step h, and its error as a multiple of what is allowed.
/// That error goes as h to the `power`, which tells how long the next try should be.
pub fn cover(
    state: &mut State,
    dt: f64,
    power: f64,
    mut attempt: impl FnMut(&State, f64) -> ([Vector; 2], f64),
) {
    // As fractions of dt, which may be negative.
    let (mut left, mut fraction) = (1.0_f64, 1.0_f64);
    let (mut owed_x, mut owed_v) = (Vector::zeros(state.x.len()), Vector::zeros(state.x.len()));
    for tries in 1..=MOST_TRIES {
        fraction = if tries == MOST_TRIES { left } else { fraction.min(left) };
        let ([dx, dv], error) = attempt(state, fraction * dt);
        if error <= 1.0 || fraction <= SHORTEST || tries == MOST_TRIES {
            add(&mut state.x, &dx, &mut owed_x);
            add(&mut state.v, &dv, &mut owed_v);
            (state.t, left) = (state.t + fraction * dt, left - fraction);
        }
        if left <= 0.0 || !state.v.sum().is_finite() {
            break;
        }
        let factor =
            if error.is_nan() { 0.1 } else { (0.85 * libm::pow(error, -1.0 / power)).clamp(0.1, 4.0) };
        fraction = (fraction * factor).max(SHORTEST);
    }
}

/// Adding a small change to a large total rounds off its last bits. They are `owed`, and go in
/// with the next change (Kahan's sum).
fn add(total: &mut Vector, change: &Vector, owed: &mut Vector) {
    for ((total, change), owed) in total.iter_mut().zip(change).zip(owed.iter_mut()) {
        let (before, wanted) = (*total, change + *owed);
        *total += wanted;
        *owed = wanted - (*total - before);
    }
}
