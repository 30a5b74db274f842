//! How each solver stands against the reference.

use std::collections::BTreeSet;
use std::sync::Arc;

use forcelab_session::Progress;
use forcelab_sim::{Frame, SolverChoice};
use forcelab_wording::{Problem, message};

use crate::drift::Drifts;
use crate::peaks::Peaks;
use crate::reference::{DIVERGED, Reference};
use crate::snapshot::Snapshot;

/// No more names than this are kept of the bodies that only one run has.
const MOST_STRANGERS: usize = 100;

/// Once two solvers have left the reference, errors within this factor of each other are alike.
pub(crate) const ALIKE: f64 = 3.0;

/// The solvers, and what they are held against.
#[derive(Clone, Debug)]
pub struct Scoreboard {
    /// The truth, as far as it is known.
    pub reference: Reference,
    /// The solvers, in the order in which they were named.
    pub entrants: Vec<Entrant>,
    /// Whether a tree sums their gravitation.
    pub(crate) has_tree: bool,
}

/// One solver's run so far.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    /// The solver as it was named.
    pub choice: SolverChoice,
    /// Its step, in s, or zero if it could not start.
    pub dt: f64,
    /// Why it stopped, if it did.
    pub failure: Option<Problem>,
    /// How often it has asked for the forces.
    pub force_evaluations: u64,
    /// The wall time that it has spent stepping, in s.
    pub step_seconds: f64,
    /// Whether it has made a kick that had to be solved by iteration.
    pub has_implicit_kick: bool,
    /// How many of its steps the engine has divided.
    pub divided_steps: u64,
    /// The names of bodies that were at some time in its run or the reference's, but not in both.
    pub strangers: BTreeSet<Arc<str>>,
    pub(crate) drifts: Drifts,
    /// The distances from the reference at every time of comparing, and at the evenly spaced times if there
    /// are any.
    distances: Peaks,
    pub(crate) checks: Peaks,
}

/// How one solver stands, up to the reference's horizon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The largest distance of any body from the reference, in m. There is none for a solver that
    /// has stopped, or without a reference.
    pub error: Option<f64>,
    /// The error if the spot checks between the evenly spaced checks are counted too. Solvers are ranked by
    /// it.
    pub worst: Option<f64>,
    /// Whether the error is large enough for the reference to measure.
    pub is_resolved: bool,
    /// When that distance first passed 1% of the extent of the reference's motion, in s.
    pub diverges_at: Option<f64>,
    /// One more than the number of solvers that are clearly better. There is none without an error.
    pub rank: Option<usize>,
}

impl Entrant {
    pub(crate) fn new(choice: &SolverChoice, dt: f64) -> Entrant {
        Entrant { choice: choice.clone(), dt, ..Entrant::default() }
    }

    /// Takes note of what its run has cost so far.
    pub(crate) fn charge(&mut self, progress: &Progress) {
        let statistics = &progress.frame.statistics;
        (self.force_evaluations, self.step_seconds) = (statistics.force_evaluations, progress.step_seconds);
        (self.has_implicit_kick, self.divided_steps) =
            (statistics.has_implicit_kick, statistics.divided_steps);
    }

    /// Takes in one instant, and returns its distance from the reference if there is one.
    pub(crate) fn score(&mut self, frame: &Frame, reference: Option<&Snapshot>) -> Option<f64> {
        self.drifts.add(frame);

        let (reference, own) = (reference?, Snapshot::of(frame));
        let room = MOST_STRANGERS.saturating_sub(self.strangers.len());
        self.strangers.extend(own.strangers(reference).take(room).cloned());
        let distance = own.distance(reference)?;
        self.distances.add(reference.time, distance);
        Some(distance)
    }

    /// The furthest that its energy (J), momentum (kg·m/s) and angular momentum (kg·m²/s) have
    /// been from their starting values.
    pub fn drifts(&self) -> [f64; 3] {
        self.drifts.furthest
    }
}

impl Scoreboard {
    /// Works out how each entrant stands.
    pub fn standings(&self) -> Vec<Standing> {
        let horizon = self.reference.horizon();
        let resolution = self.reference.resolution(horizon);
        let measure = |entrant: &Entrant| {
            let is_judged = entrant.failure.is_none() && horizon > self.reference.span[0];
            let worst = entrant.distances.largest_by(horizon).filter(|_| is_judged);
            let error = worst.map(|worst| entrant.checks.largest_by(horizon).unwrap_or(worst));
            let limit = DIVERGED * self.reference.extent();
            let parting = entrant.distances.first_above(limit).filter(|peak| peak.times[1] <= horizon);
            let diverges_at = parting.map(|peak| peak.time_of(limit));
            Standing {
                error,
                worst,
                is_resolved: error.is_some_and(|error| error > resolution),
                diverges_at,
                rank: None,
            }
        };
        // Two that have left are often both about as far off as the motion is wide. Then which is
        // further is chance, and only the time of leaving tells them apart.
        let beats =
            |a: &Standing, b: &Standing| match (a.worst.zip(b.worst), a.diverges_at.zip(b.diverges_at)) {
                (None, _) => false,
                (Some((a, b)), Some(times)) if a.max(b) < ALIKE * a.min(b) => times.0 > times.1,
                (Some((a, b)), _) => b - a > resolution,
            };
        let all: Vec<_> = self.entrants.iter().map(measure).collect();
        let rank =
            |own: &Standing| own.error.map(|_| 1 + all.iter().filter(|other| beats(other, own)).count());
        all.iter().map(|own| Standing { rank: rank(own), ..*own }).collect()
    }
}

/// Says which of the compared solvers a warning is about.
pub fn of_solver(solver: &SolverChoice, warning: &Problem) -> Problem {
    warning.clone().within(|cause| message!(warning_of_solver, solver = solver.to_string(), cause))
}
