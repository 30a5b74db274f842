//! Where mechanical energy goes, and where it comes from.
//!
//! Friction, drag and pushes are booked by their work, which is worked out from the forces and not from the
//! energy. So what is left over when everything is added up is the solver's own error.

use forcelab_sdk::{Body, Contact, Depends, Joint, JointKind, Mounting, Vec3};

use super::Simulation;
use super::solver::Report;
use crate::Failure;
use crate::joints::{coordinate_of, points_of};
use crate::laws::Power;

/// What the books need to know of the start of a step.
pub struct Opening {
    power: Power,
    /// All the bodies, if a potential may change with time.
    bodies: Option<Vec<Body>>,
}

impl Simulation {
    pub(super) fn open_books(&self, time: f64) -> Opening {
        let bodies = self.store.bodies();
        let may_change = self.field.depends(bodies).on(Depends::TIME);
        Opening { power: self.field.power(time, bodies), bodies: may_change.then(|| bodies.all.into()) }
    }

    /// Books the step that began at `time`, and ended with this `energy`. Powers count by the trapezoid rule.
    pub(super) fn book_step(
        &mut self,
        time: f64,
        dt: f64,
        Opening { power: first, bodies }: Opening,
        report: &Report,
        energy: f64,
    ) -> Result<(), Failure> {
        let (end, after) = (time + dt, self.store.bodies());
        let last = self.field.power(end, after);
        let of_time = bodies.map_or(0.0, |before| self.field.work_of_time([time, end], &before, after));
        let (drag, work) =
            (dt * (first.lost + last.lost) / 2.0, dt * (first.work + last.work) / 2.0 + of_time);
        self.check_work(time, dt, work)?;
        let [friction, impacts, of_backend] =
            report.books.unwrap_or_else(|| self.estimate_books(time, report, energy + drag - work));
        let lost = &mut self.statistics.lost;
        (lost.friction, lost.impacts, lost.drag) =
            (lost.friction + friction, lost.impacts + impacts, lost.drag + drag);
        self.statistics.work += work + of_backend;
        Ok(())
    }

    /// What friction and impacts have taken, and the work of motors and driven bodies, for a backend that reports
    /// only its impulses. The step ended with this `energy`, counting what drag took, but not the work that the
    /// laws put in.
    fn estimate_books(&mut self, time: f64, report: &Report, energy: f64) -> [f64; 3] {
        let (before, after, script) = (&self.observer.before, &self.store.bodies, &self.store.script.0);

        // The work of an impulse is the impulse times the mean velocity of its point.
        let mean_motion = |index: usize| {
            let new = &after[index];
            let (position, velocity, spin) = match (before.get(index), script) {
                (Some(old), _) => (old.position, old.velocity, old.spin),
                (None, Some(script)) if new.is_driven() => {
                    let old = script.motion(index, time);
                    (old.position, old.velocity, old.spin)
                }
                _ => return [new.position, Vec3::zeros(), Vec3::zeros()],
            };
            [position + new.position, velocity + new.velocity, spin + new.spin].map(|sum| sum / 2.0)
        };
        let mean_velocity = |index: usize, point: Vec3| {
            let [center, velocity, spin] = mean_motion(index);
            velocity + spin.cross(&(point - center))
        };
        let work = |contact: &Contact| {
            let [first, second] = contact.between;
            contact
                .friction_impulse
                .dot(&(mean_velocity(second, contact.point) - mean_velocity(first, contact.point)))
        };
        let (mut driving, mut in_joints) = (0.0, 0.0);
        for (contact, end) in report.contacts.iter().flat_map(|contact| [(contact, 0), (contact, 1)]) {
            if after[contact.between[end]].fixed {
                let on_moving = (contact.normal_impulse + contact.friction_impulse) * [1.0, -1.0][end];
                driving += on_moving.dot(&mean_velocity(contact.between[end], contact.point));
            }
        }
        for (joint, mounting) in report.linked.iter() {
            let on = |end: usize| {
                let [_, velocity, spin] = mean_motion(joint.between[end]);
                joint.impulses[end].dot(&velocity) + mounting.angular_impulses[end].dot(&spin)
            };
            driving -= (0..2).filter(|&end| after[joint.between[end]].fixed).map(on).sum::<f64>();
            // What is left when both ends are added up is the work of the joint's own motor and friction.
            let own = on(0) + on(1);
            let rubbed = match joint.kind {
                JointKind::TRACK => -own,
                _ if mounting.friction > 0.0 => {
                    mounting.friction
                        * (mounting.coordinate
                            - coordinate_of(
                                joint,
                                mounting,
                                joint.between.map(|index| before.get(index).unwrap_or(&after[index])),
                                mounting.coordinate,
                            ))
                        .abs()
                }
                _ => 0.0,
            };
            in_joints += rubbed;
            driving += if mounting.has_motor { own + rubbed } else { 0.0 };
        }
        let rubbing = report
            .contacts
            .iter()
            .filter(|contact| contact.impacts == 0 && contact.friction_impulse != Vec3::zeros());
        let friction = in_joints - rubbing.map(work).sum::<f64>();

        // An impact comes at an instant within the step, so the mean velocity is not known. It takes
        // whatever else has gone in that step, but only if it is one that can take any.
        let is_lossy = |contact: &Contact| {
            let material = || after[contact.between[0]].material.against(&after[contact.between[1]].material);
            contact.impacts > 0 && (material().restitution < 1.0 || material().friction > 0.0)
        };
        let has_snapped = |(joint, mounting): (&Joint, &Mounting)| {
            let were = joint.between.map(|index| before.get(index).unwrap_or(&after[index]));
            let is_stopped =
                mounting.coordinate <= mounting.limits[0] || mounting.coordinate >= mounting.limits[1];
            let was_slack = || joint.span(points_of(joint, mounting, were)) < (1.0 - 1e-9) * joint.length;
            is_stopped || (joint.can_slacken() && was_slack() && joint.impulses[0] != Vec3::zeros())
        };
        let has_landed =
            || self.observer.is_current && has_new_rest(&self.observer.contacts, &report.contacts);
        let has_impacts =
            report.contacts.iter().any(is_lossy) || report.linked.iter().any(has_snapped) || has_landed();
        [
            friction,
            if has_impacts { self.energy_before(time) + driving - energy - friction } else { 0.0 },
            driving,
        ]
    }

    /// The energy at the start of the step that began at `time`, after any change that the lab made.
    fn energy_before(&mut self, time: f64) -> f64 {
        let before = &mut self.observer.before;
        let potential = self.store.with_moving(before, time, |bodies| self.field.potential(time, bodies));
        potential + before.iter().map(Body::kinetic_energy).sum::<f64>()
    }
}

/// Whether a pair has come to rest on each other. Its landing was too slow to bounce, and took all its speed.
fn has_new_rest(old: &[Contact], new: &[Contact]) -> bool {
    fn resting(contacts: &[Contact]) -> impl Iterator<Item = [usize; 2]> {
        let lasting =
            contacts.iter().filter(|contact| contact.impacts == 0 && contact.normal_impulse != Vec3::zeros());
        lasting.map(|contact| contact.between)
    }
    if resting(old).eq(resting(new)) {
        return false;
    }
    // Both lists are nearly in order already.
    let [old, new] = [old, new].map(|contacts| {
        let mut pairs: Vec<_> = resting(contacts).collect();
        pairs.sort();
        pairs.dedup();
        pairs
    });
    let mut old = old.into_iter();
    !new.into_iter().all(|pair| old.any(|known| known == pair))
}
