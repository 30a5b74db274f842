//! Close encounters. An inverse-square force has no limit, so bodies that pass too close within one step come
//! away with any energy at all.

use forcelab_sdk::Shape;
use forcelab_wording::problem;

use super::Simulation;
use super::diagnosis::failure_at;
use crate::figures::moment;
use crate::{Failure, Totals, labels};

/// In a large scene only the bodies that were deflected most are suspected, and this many of them.
const SUSPECTS: usize = 64;

impl Simulation {
    /// Looks for a pair that has passed too close, if the energy has leapt in the step that began at `time`.
    pub(super) fn check_encounters(&mut self, time: f64, totals: &Totals) -> Result<(), Failure> {
        let (start, store, before) = (self.statistics.start, &self.store, &self.observer.before);
        let leap = (totals.energy() - std::mem::replace(&mut self.energy, totals.energy())).abs();
        if leap <= 1e-3 * start.energy_scale() {
            return Ok(());
        }
        let has = |label: &str| self.description.labels.iter().any(|known| known == label);
        let has_gravitation = self.field.gravitation.is_some() || has(labels::GRAVITATION);
        let has_coulomb = self.field.has_coulomb || has(labels::COULOMB);
        if !(has_gravitation || has_coulomb) {
            return Ok(());
        }
        // There is softening only if the file's own gravitation is the one such law.
        let softening = self.field.gravitation.filter(|_| !has_coulomb).map(|law| law.softening);

        // How near a pair came, as a fraction of how far it moved.
        let nearness = |[a, b]: [usize; 2]| {
            let (first, second) = (&store.bodies[a], &store.bodies[b]);
            let (was_first, was_second) = (&before[a], before.get(b).unwrap_or(second));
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
            let distance = nearest.push(softening.unwrap_or(0.0)).norm();
            (can_pass && pulls).then(|| ([a, b], distance / travel.norm()))
        };
        let deflection = |&body: &usize| {
            store.bodies[body].mass * (store.bodies[body].velocity - before[body].velocity).norm_squared()
        };
        let mut suspects: Vec<usize> = (0..store.moving).collect();
        if suspects.len() > SUSPECTS {
            suspects.select_nth_unstable_by(SUSPECTS, |a, b| deflection(b).total_cmp(&deflection(a)));
            suspects.truncate(SUSPECTS);
        }
        let pairs = suspects.into_iter().flat_map(|a| {
            (0..store.bodies.len()).filter(move |&b| b != a).map(move |b| [a.min(b), a.max(b)])
        });
        let closest = pairs.filter_map(nearness).filter(|(_, nearness)| *nearness < 0.5);
        let Some((pair, nearness)) = closest.min_by(|(_, a), (_, b)| a.total_cmp(b)) else { return Ok(()) };
        let ([a, b], when) = (pair.map(|body| store.name_of(body)), moment(time));
        let warning = match (softening, nearness) {
            (None, ..1e-3) => return Err(failure_at(time, problem!(bodies_met, when, a, b))),
            (Some(0.0), ..1e-3) => return Err(failure_at(time, problem!(masses_met, when, a, b))),
            (None, _) => problem!(passed_too_close, a, b),
            (Some(0.0), _) => problem!(masses_passed_too_close, a, b),
            (Some(_), _) => problem!(softening_too_short),
        };
        self.observer.warn(warning);
        Ok(())
    }
}
