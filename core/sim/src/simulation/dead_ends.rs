//! Stops a run whose joints or driven bodies have come to where they have no law.

use forcelab_engine::geometry::{Solid, pair_size};
use forcelab_sdk::hosting::Driven;
use forcelab_sdk::{Contact, Joint, JointKind, Mounting};
use forcelab_wording::problem;

use super::Simulation;
use super::diagnosis::failure_at;
use crate::Failure;
use crate::figures::moment;
use crate::joints::{Linked, points_of};

/// A formula whose terms cancel has far more rounding error than its value shows. So a driven body has jumped only if
/// it has moved by this fraction of the scene's size.
const UNSEEN: f64 = 1e-6;

/// A body is being crushed if it is pushed ever deeper into another, and is in by this fraction of its size.
const CRUSHED: f64 = 0.25;

impl Simulation {
    /// The size of the scene, as the distance from one body to the far side of the nearest other.
    fn reach_from(&self, index: usize) -> f64 {
        let (own, bodies) = (&self.store.bodies[index], self.store.bodies.iter());
        let others = bodies.filter(|other| other.id != own.id && !other.shape().is_endless());
        let reaches =
            others.map(|other| (other.position - own.position).norm() + other.shape().outer_radius());
        reaches.reduce(f64::min).unwrap_or(0.0)
    }

    /// Before a step of `dt`: no backend can follow a formula that is not finite, or a motion that jumps.
    pub(super) fn check_script(&self, time: f64, dt: f64) -> Result<(), Failure> {
        let Some(script) = &self.store.script.0 else { return Ok(()) };
        for &index in script.driven() {
            let [first, last] = [time, time + dt].map(|time| script.motion(index, time));
            let sum = |of: fn(&Driven) -> f64| of(&first) + of(&last);
            let most = (sum(|at| at.velocity.norm()) + sum(|at| at.acceleration.norm()) * dt) * dt;
            let (way, rounding) =
                ((last.position - first.position).norm(), 1e-12 * sum(|at| at.position.norm()));
            if !(way + most).is_finite() {
                return Err(failure_at(
                    time,
                    problem!(drive_not_finite, when = moment(time), body = self.store.name_of(index)),
                ));
            } else if way > 2.0 * most + rounding && way > UNSEEN * self.reach_from(index) {
                return Err(failure_at(
                    time,
                    problem!(motion_jumps, when = moment(time), body = self.store.name_of(index)),
                ));
            }
        }
        let is_wild = |&joint: &usize| {
            let [[first, early], [last, late]] = [time, time + dt].map(|time| script.motor(joint, time));
            // Across a pole the rate changes against its own slope at both ends, and that slope is steep.
            let has_pole = (last - first) * early < 0.0
                && (last - first) * late < 0.0
                && (early + late).abs() * dt > first.abs() + last.abs();
            has_pole || !(first + early + last + late).is_finite()
        };
        match (0..self.store.joints.len()).find(is_wild) {
            Some(joint) => {
                let body = self.store.name_of(self.store.linked().joints[joint].between[1]);
                Err(failure_at(time, problem!(drive_not_finite, when = moment(time), body)))
            }
            None => Ok(()),
        }
    }

    /// Ends a run in which a joint has broken, or a body has run out of rope, in the step of `dt` that began
    /// at `time`.
    pub(super) fn check_joints(&self, time: f64, dt: f64, linked: &Linked) -> Result<(), Failure> {
        for (joint, mounting) in linked.iter() {
            let problem = if mounting.is_broken {
                problem!(
                    joint_broken,
                    when = moment(time),
                    body = self.store.name_of(joint.between[0].min(joint.between[1]))
                )
            } else if let Some(body) = self.runs_out_of_rope(joint, mounting, dt) {
                let (name, when) = (self.store.name_of(body), moment(time));
                if joint.kind == JointKind::SPOOL {
                    problem!(ran_into_drum, when, name)
                } else {
                    problem!(ran_into_pulley, when, name)
                }
            } else {
                continue;
            };
            return Err(failure_at(time, problem));
        }
        Ok(())
    }

    /// Nothing stops a motor or a driven body, so one that meets a body which cannot give way goes through it.
    /// The step began at `time`, and had these `contacts`.
    pub(super) fn check_crushing(&self, time: f64, contacts: &[Contact]) -> Result<(), Failure> {
        let is_driven = self.store.script.0.as_ref().is_some_and(|script| !script.driven().is_empty())
            || self.store.joints.iter().any(|joint| joint.has_motor);
        if !is_driven || !self.observer.is_current {
            return Ok(());
        }
        // A body that is joined to nothing and touches nothing else can give way, however soft the contact is.
        let is_held = |contact: &Contact, index: usize| {
            let body = &self.store.bodies[index];
            body.fixed
                || self.store.joints.iter().any(|joint| joint.bodies().contains(&body.id))
                || contacts.iter().any(|other| {
                    other.between.contains(&index)
                        && other.between.iter().any(|end| !contact.between.contains(end))
                })
        };
        let is_crushed = |contact: &&Contact| {
            let [a, b] = &contact.between.map(|index| Solid::from(&self.store.bodies[index]));
            let earlier = self.observer.contacts.iter().filter(|old| old.between == contact.between);
            let deepest = || earlier.map(|old| old.depth).reduce(f64::max);
            contact.depth > CRUSHED * pair_size(a, b)
                && deepest().is_some_and(|old| old > 0.0 && old + 1e-6 * pair_size(a, b) < contact.depth)
                && contact.between.iter().all(|&index| is_held(contact, index))
        };
        let Some(contact) = contacts.iter().find(is_crushed) else { return Ok(()) };
        let [a, b] = contact.between.map(|index| self.store.name_of(index));
        Err(failure_at(time, problem!(bodies_crushed, when = moment(time), a, b)))
    }

    /// The body, if any, that has come to the end of its rope within the last step of `dt`.
    fn runs_out_of_rope(&self, joint: &Joint, mounting: &Mounting, dt: f64) -> Option<usize> {
        if !matches!(joint.kind, JointKind::PULLEY | JointKind::SPOOL) {
            return None;
        }
        let bodies =
            joint.between.map(|index| self.observer.before.get(index).unwrap_or(&self.store.bodies[index]));
        let points = points_of(joint, mounting, bodies);
        if joint.kind == JointKind::SPOOL {
            // The straight part shortens as the rope's end moves in, and as it swings round the winding.
            let (leg, outwards) = (points[1] - points[0], points[0] - bodies[1].position);
            let closing = -(bodies[0].velocity - bodies[1].velocity).dot(&outwards);
            return (leg.norm_squared() <= 4.0 * closing * dt).then_some(joint.between[0]);
        }
        let arrives = |&end: &usize| {
            let leg = joint.over[end] - points[end];
            !bodies[end].fixed && leg.norm_squared() <= bodies[end].velocity_at(points[end]).dot(&leg) * dt
        };
        (0..2).find(arrives).map(|end| joint.between[end])
    }
}
