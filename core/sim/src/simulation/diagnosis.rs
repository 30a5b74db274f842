//! Explains what has gone wrong with a state, in terms of the lab and not of the arithmetic.

use forcelab_sdk::Body;
use forcelab_wording::{Place, Problem, message, problem};

use super::Simulation;
use crate::field::{Culprit, Unbounded};
use crate::figures::moment;
use crate::{Failure, Totals};

/// A failure of the state of the run, in the step that began at `time`.
pub(super) fn failure_at(time: f64, problem: Problem) -> Failure {
    Failure::Run(problem.at(Place::Time(time)))
}

impl Simulation {
    /// Ends a run whose state has stopped being finite in the step of `dt` that began at `time`.
    pub(super) fn check_finite(&mut self, time: f64, dt: f64, totals: &Totals) -> Result<(), Failure> {
        // Any position, velocity or spin that is not finite shows in one of these.
        if (totals.energy() + totals.angular_momentum.sum()).is_finite() {
            return Ok(());
        }
        let wild = self.wild_body();
        let bad_potential = wild.is_none().then(|| self.field.bad_potential(time + dt, self.store.bodies()));

        // Look for the cause in the last sound state, and then in those that the solver tried.
        self.store.bodies[..self.store.moving].copy_from_slice(&self.observer.before);
        let bad_load = self.field.bad_load(time, self.store.bodies()).or(self.solver.culprit.take());
        Err(self.explain(time, bad_load.or(bad_potential.flatten()), wild))
    }

    /// The index of the body whose motion has grown furthest past all meaning, if any has.
    fn wild_body(&self) -> Option<usize> {
        let wildness = |body: &Body| body.kinetic_energy() + body.position.norm_squared();
        let wildness: Vec<f64> = self
            .store
            .moving()
            .iter()
            .map(wildness)
            .map(|w| if w.is_nan() { f64::INFINITY } else { w })
            .collect();
        let wildest = (0..wildness.len()).rev().max_by(|&a, &b| wildness[a].total_cmp(&wildness[b]));
        wildest.filter(|&index| wildness[index] > f64::MAX.sqrt())
    }

    /// Blames a number that is not finite on a force law, or else on a `wild` body, or else on the potential energy.
    fn explain(&self, time: f64, culprit: Option<Culprit>, wild: Option<usize>) -> Failure {
        let (when, solver) = (moment(time), &self.solver.info.name);
        match (culprit, wild) {
            (Some(culprit), _) => self.blame(time, culprit),
            (None, Some(index)) => {
                let body = self.store.name_of(index);
                failure_at(time, problem!(motion_not_finite, body, solver, when))
            }
            (None, None) => failure_at(time, problem!(potential_not_finite, when)),
        }
    }

    /// Ends a run in whose last step a force was not finite, if that has stopped the solver or is still so. A solver
    /// that chooses its own steps may have tried such a state and turned back, which is no fault.
    pub(super) fn check_loads(&self, time: f64, dt: f64, has_stopped: bool) -> Result<(), Failure> {
        match &self.solver.culprit {
            Some(culprit) if has_stopped || self.field.bad_load(time + dt, self.store.bodies()).is_some() => {
                Err(self.blame(time, culprit.clone()))
            }
            _ => Ok(()),
        }
    }

    /// The `work` of a step needs the forces at its end, where a solver may not have asked for them.
    pub(super) fn check_work(&self, time: f64, dt: f64, work: f64) -> Result<(), Failure> {
        if work.is_finite() {
            return Ok(());
        }
        Err(self.explain(time, self.field.bad_load(time + dt, self.store.bodies()), self.wild_body()))
    }

    /// Names the law that has stopped being finite in the step that began at `began`.
    pub(super) fn blame(&self, began: f64, Culprit { what, label, body, time }: Culprit) -> Failure {
        let name = |body: &Body| self.store.label(body).name.clone();
        let at_start = |index: usize| self.observer.before.get(index).unwrap_or(&self.store.bodies[index]);
        let is_twin = |other: &&Body| {
            other.id != at_start(body).id
                && other.position == at_start(body).position
                && !other.shape().is_endless()
        };
        let remedy = match (0..self.store.bodies.len()).map(at_start).find(is_twin) {
            Some(twin) => message!(move_twins_apart, twin = name(twin)),
            None => message!(look_for_division),
        };
        let (body, when) = (name(at_start(body)), moment(time));
        let problem = match what {
            Unbounded::Force => problem!(force_not_finite, body, when, label, remedy),
            Unbounded::Torque => problem!(torque_not_finite, body, when, label, remedy),
            Unbounded::Potential => problem!(energy_not_finite, body, when, label),
        };
        failure_at(began, problem)
    }

    /// Ends a run that has blown up, long before its numbers overflow. A lab plugin may feed in
    /// any energy that it likes.
    pub(super) fn check_growth(&mut self, time: f64, totals: &Totals) -> Result<(), Failure> {
        // A scene may start with no energy to speak of, so its first few steps count as well.
        if self.clock.steps <= self.set_going + 3 || self.energy_scale == 0.0 {
            self.energy_scale = self.energy_scale.max(totals.energy_scale());
        }
        self.energy_scale = self.energy_scale.max(self.statistics.work.abs());
        let gain = totals.energy() - self.statistics.start.energy() - self.statistics.work;
        let fastest =
            || self.store.moving().iter().max_by(|a, b| a.kinetic_energy().total_cmp(&b.kinetic_energy()));
        // Rounding in a large kinetic energy is no gain.
        let has_blown_up =
            self.field.lab.is_none() && gain > 1e12 * self.energy_scale && gain > 0.1 * totals.kinetic;
        let Some(body) = has_blown_up.then(fastest).flatten() else { return Ok(()) };
        let when = moment(time);
        Err(failure_at(
            time,
            problem!(blown_up, body = self.store.label(body).name, solver = self.solver.info.name, when),
        ))
    }
}
