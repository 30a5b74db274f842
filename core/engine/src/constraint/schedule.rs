//! When [`newton`](super::newton)'s rounds make their dampers stiffer, and when they stop.
//!
//! Each round ends with two measures. The *give* is the fastest that a damper gave way, and the
//! *residual* is how far the worst row is out. If they are alike, the dampers are what holds the answer
//! back. If the residual is far larger, friction's limits have yet to settle.

use super::{Accuracy, Problem};

/// The penalty ρ of the first round, as a multiple of a pair's reduced mass.
const FIRST_PENALTY: f64 = 1e3;

/// A round that makes the dampers stiffer multiplies ρ by this.
const GROWTH: f64 = 30.0;

/// With a larger ρ than this, rounding would take more than half of the digits.
const LARGEST_PENALTY: f64 = 1e9;

/// After this many rounds that did not halve the residual, friction's limits are left as they are. The
/// bodies are then still kept apart, and friction still only takes energy.
const PATIENCE: usize = 12;

const MOST_ROUNDS: usize = 60;

/// What to do about friction's limits before the next round.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    Stop,
    FollowLoads,
    KeepLimits,
}

pub struct Schedule {
    pub penalty: f64,
    pub residual: f64,
    accuracy: Accuracy,
    /// A penalty at which even the lightest pair's dampers could hold all the bodies.
    firm: f64,
    ceiling: f64,
    has_friction: bool,
    give: f64,
    least_residual: f64,
    rounds: usize,
    stalls: usize,
}

impl Schedule {
    pub fn new(problem: &Problem, accuracy: Accuracy) -> Schedule {
        let inverse_masses = || problem.bodies[..problem.moving()].iter().map(|body| body.inverse_mass);
        let mass_ratio = inverse_masses().map(f64::recip).sum::<f64>() * inverse_masses().fold(0.0, f64::max);
        Schedule {
            penalty: FIRST_PENALTY,
            residual: problem.residual(),
            accuracy,
            firm: GROWTH * FIRST_PENALTY * mass_ratio,
            ceiling: LARGEST_PENALTY,
            has_friction: !problem.frictions.is_empty(),
            give: f64::INFINITY,
            least_residual: f64::INFINITY,
            rounds: 0,
            stalls: 0,
        }
    }

    /// How closely a round must find its lowest point: well within what is known to be wrong anyway.
    pub fn newton_tolerance(&self) -> f64 {
        (0.01 * self.residual.min(self.least_residual).min(self.give * self.penalty))
            .max(0.1 * self.accuracy.aim)
    }

    /// Takes the measures of a round.
    pub fn judge(&mut self, give: f64, residual: f64) -> Next {
        let (Accuracy { aim, enough, .. }, last_give) =
            (self.accuracy, std::mem::replace(&mut self.give, give));
        let (has_stalled, is_held_back) = (residual > self.least_residual / 2.0, GROWTH * give > residual);
        (self.residual, self.least_residual, self.rounds) =
            (residual, residual.min(self.least_residual), self.rounds + 1);
        // Rows that contradict each other give way however stiff they are. More stiffness would only set
        // them straining against each other.
        let is_contradiction = give > 0.9 * last_give && self.penalty >= self.firm.min(self.ceiling);
        let is_settled = is_held_back || self.stalls >= PATIENCE;
        if residual <= aim
            || (has_stalled && residual <= enough && self.has_friction)
            || (is_contradiction && is_settled)
            || (self.stalls >= PATIENCE && give <= aim.max(1e-3 * enough))
            || self.rounds == MOST_ROUNDS
            || residual.is_nan()
        {
            return Next::Stop;
        }
        self.stalls += usize::from(has_stalled && !is_settled);
        // A load that is moving from one support to another moves faster with stiffer dampers.
        let is_draining = has_stalled
            && give > last_give / 2.0
            && give > 1e-3 * enough
            && self.stalls.is_multiple_of(2)
            && self.penalty * GROWTH * GROWTH <= LARGEST_PENALTY;
        if (is_settled && give > aim) || is_draining {
            self.penalty = (self.penalty * GROWTH).min(self.ceiling);
        }
        if self.has_friction && self.stalls < PATIENCE { Next::FollowLoads } else { Next::KeepLimits }
    }

    /// For a round whose dampers were too stiff for Newton's method to find its way.
    pub fn soften(&mut self) -> Next {
        self.ceiling = self.penalty / GROWTH;
        self.penalty = self.ceiling;
        if self.penalty < 1.0 { Next::Stop } else { Next::KeepLimits }
    }

    /// Whether the last round was the best so far, in a search that is slow enough to go astray.
    pub fn is_worth_keeping(&self) -> bool {
        self.rounds > 2
            && self.residual == self.least_residual
            && self.residual > self.accuracy.enough
            && self.give <= self.accuracy.enough
    }
}
