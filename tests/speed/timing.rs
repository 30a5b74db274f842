//! Timing things in turn, and printing what was found.

use std::fmt;
use std::time::Instant;

/// Each thing is timed this often, and its best time counts.
const RUNS: usize = 5;

/// The seconds that each run of one thing took.
#[derive(Clone, Copy)]
pub struct Times(pub [f64; RUNS]);

/// How many seconds `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// Runs the things in turn, so that a busy moment of the machine falls on all alike. Each
/// returns its own time, and so can leave out its setting up.
pub fn in_turn<const N: usize>(mut things: [&mut dyn FnMut() -> f64; N]) -> [Times; N] {
    together(|| things.each_mut().map(|thing| thing()))
}

/// As `in_turn`, where one call of `round` times all the things.
pub fn together<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [Times; N] {
    let rounds: [[f64; N]; RUNS] = std::array::from_fn(|_| round());
    std::array::from_fn(|thing| Times(rounds.map(|round| round[thing])))
}

impl Times {
    pub fn best(self) -> f64 {
        extremes(self.0)[0]
    }

    /// How many times longer this takes than `other`.
    pub fn over(self, other: Times) -> Ratio {
        let best = self.best() / other.best();
        let spread = extremes(std::array::from_fn(|round| self.0[round] / other.0[round]));
        assert!((spread[0]..=spread[1]).contains(&best), "the ratio {best} lies outside {spread:?}");
        Ratio { best, spread }
    }
}

/// The least and the greatest. They are sorted, because with `target-cpu=native` on AVX-512 Rust 1.95
/// has compiled a fold by `f64::min` over five ratios into one over the first four.
fn extremes(mut values: [f64; RUNS]) -> [f64; 2] {
    values.sort_by(f64::total_cmp);
    [values[0], values[RUNS - 1]]
}

impl fmt::Display for Times {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
        let (size, unit) = units.into_iter().find(|(size, _)| self.best() >= *size).unwrap_or((1e-9, "ns"));
        write!(out, "{} {unit}", forcelab_sim::figures::significant(self.best() / size, 3))
    }
}

/// The ratio of two best times, and the least and greatest ratio within one round.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub best: f64,
    spread: [f64; 2],
}

impl fmt::Display for Ratio {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.2}× ({:.2} to {:.2})", self.best, self.spread[0], self.spread[1])
    }
}

/// Prints each finding beside its target, and counts those that fall short.
#[derive(Default)]
pub struct Sheet {
    pub missed: usize,
}

impl Sheet {
    pub fn heading(&self, text: impl fmt::Display) {
        println!("\n{text}");
    }

    pub fn target(&mut self, is_met: bool, finding: impl fmt::Display, target: &str) {
        self.missed += usize::from(!is_met);
        println!("  {:6} {finding}  [{target}]", if is_met { "met" } else { "MISSED" });
    }

    /// A finding that has no target.
    pub fn note(&self, finding: impl fmt::Display) {
        println!("         {finding}");
    }
}
