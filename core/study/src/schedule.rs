//! The times at which a comparison looks at its runs.

use forcelab_sdk::libm;

/// The runs are compared at this many evenly spaced times.
const CHECKS: u32 = 100;

/// Between two checks a run is seen this many times more.
const LOOKS: u32 = 9;

/// The time before the first check is halved this often, for spot checks.
const HALVINGS: i32 = 7;

/// What is done at one of those times.
#[derive(Clone, Copy, PartialEq)]
pub enum Visit {
    /// The last whole step is seen, for the path.
    Look,
    /// The runs are compared, at an uneven time.
    SpotCheck,
    /// The runs are compared, at one of the even times.
    Check,
}

/// Numbers from 0 to 1 that are spread well, and never repeat.
pub fn wobble(number: u32) -> f64 {
    (f64::from(number) * std::f64::consts::GOLDEN_RATIO).fract()
}

/// The visits to a run that lasts for this `duration`, in order of time.
///
/// Even checks alone could all fall at one place on an orbit. It would then seem to have no extent,
/// and a method to have a higher order than it has. And in a long run the reference could end
/// before the first. So there are spot checks between them, and more near the start.
pub fn schedule(duration: f64) -> Vec<(f64, Visit)> {
    let early = (1..=HALVINGS).map(|halvings| (libm::exp2(f64::from(-halvings)), Visit::SpotCheck));
    let checks = (1..=CHECKS).map(|check| (f64::from(check), Visit::Check));
    let look = |number: u32| {
        let is_spot = number % LOOKS == (4 * (number / LOOKS) + 4) % LOOKS;
        (
            (f64::from(number) + wobble(number + 1)) / f64::from(LOOKS),
            if is_spot { Visit::SpotCheck } else { Visit::Look },
        )
    };
    let all = early.chain(checks).chain((0..CHECKS * LOOKS).map(look));
    let mut visits: Vec<_> =
        all.map(|(checks, visit)| (duration * (checks / f64::from(CHECKS)), visit)).collect();
    visits.sort_by(|a, b| a.0.total_cmp(&b.0));
    visits
}

/// Is told how much of the work is done, from 0 to 1, and what is being done now.
pub type Watcher<'a> = &'a mut dyn FnMut(f64, &str);
