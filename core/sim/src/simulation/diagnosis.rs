//! Explains what has gone wrong with a state, in terms of the lab and not of the arithmetic.

use forcelab_sdk::{Body, Features, Shape};
use forcelab_wording::{Place, Problem, message, problem};

use super::Simulation;
use super::solver::Solver;
use crate::field::{Culprit, Unbounded};
use crate::figures::moment;
use crate::{Failure, Totals, labels};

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
        let wildness = |body: &Body| body.kinetic_energy() + body.position.norm_squared();
        let wildness: Vec<f64> = self
            .store
            .moving()
            .iter()
            .map(wildness)
            .map(|w| if w.is_nan() { f64::INFINITY } else { w })
            .collect();
        let wildest = (0..wildness.len()).rev().max_by(|&a, &b| wildness[a].total_cmp(&wildness[b]));
        let wild = wildest.filter(|&index| wildness[index] > f64::MAX.sqrt());
        let bad_potential = wild.is_none().then(|| self.field.bad_potential(time + dt, self.store.bodies()));

        // Look for the cause in the last sound state, and then in those that the solver tried.
        self.store.bodies[..self.store.moving].copy_from_slice(&self.observer.before);
        let bad_load = self.field.bad_load(time, self.store.bodies()).or(self.solver.culprit.take());
        let (when, solver) = (moment(time), &self.solver.info.name);
        Err(match (bad_load.or(bad_potential.flatten()), wild) {
            (Some(culprit), _) => self.blame(time, culprit),
            (None, Some(index)) => {
                let body = &self.store.label(&self.store.bodies[index]).name;
                failure_at(time, problem!(motion_not_finite, body, solver, when))
            }
            (None, None) => failure_at(time, problem!(potential_not_finite, when)),
        })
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
        Err(match self.field.bad_load(time + dt, self.store.bodies()) {
            Some(culprit) => self.blame(time, culprit),
            None => failure_at(time, problem!(potential_not_finite, when = moment(time))),
        })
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

    /// An inverse-square force has no limit, so bodies that pass too close within one step come
    /// away with any energy at all. This looks for such a pair when the energy leaps.
    pub(super) fn check_encounters(&mut self, time: f64, totals: &Totals) -> Result<(), Failure> {
        let (start, store) = (self.statistics.start, &self.store);
        let leap = (totals.energy() - std::mem::replace(&mut self.energy, totals.energy())).abs();
        let has = |label: &str| self.description.labels.iter().any(|known| known == label);
        let [has_gravitation, has_coulomb] = self.field.inverse_squares;
        let (has_gravitation, has_coulomb) =
            (has_gravitation || has(labels::GRAVITATION), has_coulomb || has(labels::COULOMB));
        if leap <= 1e-3 * start.energy_scale() || !(has_gravitation || has_coulomb) {
            return Ok(());
        }

        let when = moment(time);
        // How near a pair came, as a fraction of how far it moved.
        let nearness = |[a, b]: [usize; 2]| {
            let (first, second) = (&store.bodies[a], &store.bodies[b]);
            let (was_first, was_second) =
                (&self.observer.before[a], self.observer.before.get(b).unwrap_or(second));
            let from = was_second.position - was_first.position;
            let mut travel = second.position - first.position - from;
            // A solver may throw a pair back from the point that it was about to fall through.
            let heading = (was_second.velocity - was_first.velocity) * (2.0 * self.clock.dt);
            let attracts = !has_coulomb || first.charge * second.charge < 0.0;
            if attracts && travel.dot(&heading) < 0.0 {
                travel = heading;
            }
            let can_pass = first.shape() == Shape::Point || second.shape() == Shape::Point;
            let pulls =
                !second.shape().is_endless() && (has_gravitation || first.charge * second.charge != 0.0);
            let nearest = from + travel * (-from.dot(&travel) / travel.norm_squared()).clamp(0.0, 1.0);
            (can_pass && pulls).then(|| ([a, b], nearest.norm() / travel.norm()))
        };
        let pairs = (0..store.moving).flat_map(|a| (a + 1..store.bodies.len()).map(move |b| [a, b]));
        match pairs
            .filter_map(nearness)
            .filter(|(_, nearness)| *nearness < 0.5)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(pair, nearness)| {
                (pair.map(|body| store.label(&store.bodies[body]).name.clone()), nearness)
            }) {
            Some(([a, b], ..1e-3)) => Err(failure_at(time, problem!(bodies_met, when, a, b))),
            Some(([a, b], _)) => {
                self.observer.warn(problem!(passed_too_close, a, b));
                Ok(())
            }
            None => Ok(()),
        }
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

    /// A backend that lacks something must say so, not ignore it.
    pub(super) fn check_support(&self, solver: &Solver, bodies: &[Body]) -> Result<(), Failure> {
        let linked = self.store.linked();
        let to_join = self
            .fittings
            .joined
            .iter()
            .filter_map(|name| self.store.find(name))
            .map(|index| (index, Features::WELDS));
        let of_joints =
            linked.iter().map(|(joint, mounting)| (joint.between[1], mounting.needs(joint))).chain(to_join);
        let of_joints = of_joints.map(|(index, needs)| (&self.store.bodies[index], needs));
        let has_torques = solver.info.supports.lacks(Features::TORQUES).is_none();
        let of_laws = if self.field.may_turn() { Features::TORQUES } else { Features::NONE };
        let turned = (!has_torques && self.field.may_turn())
            .then(|| self.field.turned_body(self.time(), self.store.bodies()));
        let of_torques = turned.flatten().map(|index| (&self.store.bodies[index], of_laws));
        let mut wants =
            bodies.iter().map(|body| (body, body.needs())).chain(of_joints.clone()).chain(of_torques);
        let lacking = wants.find_map(|(body, needs)| Some((body, solver.info.supports.lacks(needs)?)));
        let Some((body, feature)) = lacking.filter(|_| !solver.info.without_solver) else { return Ok(()) };
        let needs = self
            .store
            .bodies
            .iter()
            .map(Body::needs)
            .chain(of_joints.map(|(_, needs)| needs))
            .fold(of_laws, |all, needs| all | needs);
        let able = self.catalog.solvers().filter(|info| info.supports.lacks(needs).is_none());
        let able: Vec<_> = able.map(|info| info.name.clone()).collect();
        let lack =
            message!(solver_lacks, solver = solver.info.name, body = self.store.label(body).name, feature);
        Err(Failure::Solver { lack, able })
    }
}
