//! Turns what a backend has reported into forces. Nothing here changes the course of a run.

use forcelab_sdk::{Body, Contact, Joint, Shape, Vec3};

use super::Simulation;
use super::observer::{Measured, MeasuredBody, view_contact};
use super::solver::ask_engine;
use crate::field::{Exerted, Sums};
use crate::joints::{Linked, StoredJoint, labels_of};
use crate::labels::{FRICTION, NORMAL, SUPPORT, TENSION, column};
use crate::store::Store;
use crate::{JointView, LastStep};

impl Simulation {
    /// Works out each body's forces and acceleration in the last step, unless that is done.
    pub(super) fn measure_last_step(&mut self) {
        let (now, (time, dt)) = (self.time(), self.observer.span);
        if self.observer.measured.is_some() || dt == 0.0 {
            return;
        }
        let sources = self.measure_sources();
        let Simulation { observer, store, field, description: crate::Description { labels, .. }, .. } = self;
        let at_end = field.by_label(now, store.bodies(), labels);
        let at_start =
            store.with_moving(&mut observer.before, time, |bodies| field.by_label(time, bodies, labels));
        let of_contacts = sum_contacts(&observer.contacts, dt, &observer.before, labels);
        // A joint has both a mean over the step and a value at its end.
        let (mut means, mut at_present) = (of_contacts.clone(), of_contacts);
        add_joints(&mut means, &observer.linked, Some(dt), labels);
        add_joints(&mut at_present, &observer.linked, None, labels);

        let measure = |(index, ((from_backend, at_end), mean)): (usize, ((Sums, Sums), Sums))| {
            let (body, before) = (&store.bodies[index], &observer.before[index]);
            let Sums { forces, torques } = mean.plus(0.5, &at_start[index]).plus(0.5, &at_end);
            let step = Some(LastStep {
                forces,
                acceleration: (body.velocity - before.velocity) / dt,
                torques,
                spin_momentum_rate: (body.spin_momentum() - before.spin_momentum()) / dt,
            });
            (body.id, MeasuredBody { step, from_backend, at_end })
        };
        let bodies = at_present.into_iter().zip(at_end).zip(means).enumerate().map(measure).collect();
        observer.measured = Some(Measured { bodies, ..sources });
    }

    /// The last step's contacts, joints and listed laws, without their sums for each body.
    pub(super) fn measure_sources(&mut self) -> Measured {
        let (now, (time, dt)) = (self.time(), self.observer.span);
        let Simulation { observer, store, field, description: crate::Description { labels, .. }, .. } = self;
        let at_end = field.exerted(now, store.bodies(), labels);
        let at_start =
            store.with_moving(&mut observer.before, time, |bodies| field.exerted(time, bodies, labels));
        let mean = |(first, last): (Exerted, Exerted)| {
            // The point counts for more where the force is stronger.
            let [early, late] = [first.force.norm(), last.force.norm()];
            Exerted {
                force: (first.force + last.force) / 2.0,
                arm: first.arm.lerp(&last.arm, if late > 0.0 { late / (early + late) } else { 0.0 }),
                couple: (first.couple + last.couple) / 2.0,
                ..last
            }
        };
        Measured {
            law_means: at_start.into_iter().zip(at_end).map(mean).collect(),
            ..views(&observer.contacts, &observer.linked, dt, store)
        }
    }

    /// Where no step tells of them, works out the forces with which the next step will begin.
    pub(super) fn measure_next_step(&mut self) {
        self.fittings.prescribe(&mut self.store, self.clock.time());
        let (store, labels, dt) = (&self.store, &self.description.labels, self.clock.dt);
        let has_constraints = labels.iter().any(|label| [NORMAL, TENSION, SUPPORT].contains(&label.as_str()));
        if self.observer.measured.is_some() || !has_constraints || self.solver.info.without_solver {
            return;
        }
        let (report, _) = ask_engine(forcelab_engine::report_forces, self.time(), dt, store, &self.field);
        let mut sums = sum_contacts(&report.contacts, dt, store.moving(), labels);
        add_joints(&mut sums, &report.linked, None, labels);
        let measure = |from_backend| MeasuredBody { step: None, from_backend, at_end: Sums::default() };
        self.observer.measured = Some(Measured {
            bodies: store.moving().iter().map(|body| body.id).zip(sums.into_iter().map(measure)).collect(),
            ..views(&report.contacts, &report.linked, dt, store)
        });
    }
}

/// For each of the `moving` bodies, the forces of its contacts under each of the `labels`, and their moments.
/// The bodies are as the step began, and the points are where they will touch after coasting for half of it.
fn sum_contacts(contacts: &[Contact], dt: f64, moving: &[Body], labels: &[String]) -> Vec<Sums> {
    let [normal, friction] = [NORMAL, FRICTION].map(|label| column(labels, label));
    let mut sums = vec![Sums::new(labels.len()); moving.len()];
    for contact in contacts {
        for (index, sign) in
            contact.between.into_iter().zip([-1.0, 1.0]).filter(|(index, _)| *index < moving.len())
        {
            // A ball is touched at one radius along the normal, at whatever time within the step.
            let arms = match moving[index].shape() {
                Shape::Sphere { radius } => [Vec3::zeros(), contact.normal * (-sign * radius)],
                _ => [contact.point - moving[index].position - moving[index].velocity * (dt / 2.0); 2],
            };
            let parts = [(normal, contact.normal_impulse), (friction, contact.friction_impulse)];
            for ((column, impulse), arm) in parts.into_iter().zip(arms) {
                let force = impulse * sign / dt;
                column.into_iter().for_each(|column| sums[index].add(column, force, arm.cross(&force)));
            }
        }
    }
    sums
}

/// Adds the forces of the joints and their moments to the `sums` of the moving bodies: their means over a step
/// of `dt`, or with none their values at its end.
fn add_joints(sums: &mut [Sums], linked: &Linked, dt: Option<f64>, labels: &[String]) {
    for ((joint, mounting), end) in linked.iter().flat_map(|both| [(both, 0), (both, 1)]) {
        let Some(sums) = sums.get_mut(joint.between[end]) else { continue };
        let [force, torque, friction] = match dt {
            Some(dt) => {
                [joint.impulses[end], mounting.angular_impulses[end], mounting.friction_impulse * end as f64]
                    .map(|sum| sum / dt)
            }
            None => [joint.pulls[end], mounting.torques[end], mounting.friction_force * end as f64],
        };
        for (label, (force, torque)) in
            labels_of(joint.kind).iter().zip([(force - friction, torque), (friction, Vec3::zeros())])
        {
            column(labels, label).into_iter().for_each(|column| sums.add(column, force, torque));
        }
    }
}

/// The contacts and joints of a step of `dt`, as a frame has them.
fn views(contacts: &[Contact], linked: &Linked, dt: f64, store: &Store) -> Measured {
    let view_joint = |(both @ (joint, _), stored): ((&Joint, _), &StoredJoint)| {
        let bodies = joint.between.map(|index| &store.bodies[index]);
        JointView::new(
            stored.name.clone(),
            both,
            bodies,
            bodies.map(|body| store.label(body).name.clone()),
            dt,
        )
    };
    Measured {
        contacts: contacts.iter().map(|contact| view_contact(contact, store, dt)).collect(),
        joints: linked.iter().zip(&store.joints).map(view_joint).collect(),
        ..Measured::default()
    }
}
