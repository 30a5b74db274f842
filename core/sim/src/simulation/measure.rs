//! Turns what a backend has reported into forces. Nothing here changes the course of a run.

use forcelab_sdk::{Contact, Joint, Vec3};

use super::Simulation;
use super::observer::{Measured, MeasuredBody, view_contact};
use super::solver::forces_at_start;
use crate::field::Exerted;
use crate::labels::{FRICTION, NORMAL, TENSION};
use crate::store::Store;
use crate::{JointView, LastStep};

impl Simulation {
    /// Works out each body's forces and acceleration in the last step, unless that is done.
    pub(super) fn measure_last_step(&mut self) {
        let now = self.time();
        let Simulation { observer, store, field, description: crate::Description { labels, .. }, .. } = self;
        let (time, dt) = observer.span;
        if observer.measured.is_some() || dt == 0.0 {
            return;
        }
        let (at_end, exerted) =
            (field.by_label(now, store.bodies(), labels), field.exerted(now, store.bodies()));
        let (at_start, exerted_before) = store.with_moving(&mut observer.before, |bodies| {
            (field.by_label(time, bodies, labels), field.exerted(time, bodies))
        });
        // A joint has both a mean over the step and a value at its end.
        let sums = |of_joint: &dyn Fn(&Joint) -> [Vec3; 2]| {
            sum_by_label(&observer.contacts, dt, &observer.joints, of_joint, store.moving, labels)
        };
        let (means, at_present) =
            (sums(&|joint| joint.impulses.map(|impulse| impulse / dt)), sums(&|joint| joint.pulls));

        let measure = |(index, (from_backend, at_end)): (usize, (Vec<Vec3>, Vec<Vec3>))| {
            let mean =
                |column: usize| (at_start[index][column] + at_end[column]) / 2.0 + means[index][column];
            let body = &store.bodies[index];
            let acceleration = (body.velocity - observer.before[index].velocity) / dt;
            let step = Some(LastStep { forces: (0..labels.len()).map(mean).collect(), acceleration });
            (body.id, MeasuredBody { step, from_backend, at_end })
        };
        let law_mean =
            |(last, first): (Exerted, Exerted)| (last.on, last.by, (first.force + last.force) / 2.0);
        observer.measured = Some(Measured {
            bodies: at_present.into_iter().zip(at_end).enumerate().map(measure).collect(),
            law_means: exerted.into_iter().zip(exerted_before).map(law_mean).collect(),
            ..views(&observer.contacts, &observer.joints, dt, store)
        });
    }

    /// Where no step tells of them, works out the forces with which the next step will begin.
    pub(super) fn measure_next_step(&mut self) {
        let (store, labels, dt) = (&self.store, &self.description.labels, self.clock.dt);
        let has_constraints = labels.iter().any(|label| [NORMAL, TENSION].contains(&label.as_str()));
        if self.observer.measured.is_some() || !has_constraints || self.solver.info.without_solver {
            return;
        }
        let report =
            forces_at_start(self.time(), dt, store, &self.field, self.fittings.joints(store.bodies()));
        let sums =
            sum_by_label(&report.contacts, dt, &report.joints, &|joint| joint.pulls, store.moving, labels);
        let measure = |from_backend| MeasuredBody { step: None, from_backend, at_end: Vec::new() };
        self.observer.measured = Some(Measured {
            bodies: store.moving().iter().map(|body| body.id).zip(sums.into_iter().map(measure)).collect(),
            ..views(&report.contacts, &report.joints, dt, store)
        });
    }
}

/// For each of the `moving` bodies, the force of its contacts and joints under each of the `labels`.
fn sum_by_label(
    contacts: &[Contact],
    dt: f64,
    joints: &[Joint],
    of_joint: &dyn Fn(&Joint) -> [Vec3; 2],
    moving: usize,
    labels: &[String],
) -> Vec<Vec<Vec3>> {
    let column = |wanted: &str| labels.iter().position(|label| label == wanted);
    let [normal, friction, tension] = [NORMAL, FRICTION, TENSION].map(column);
    let mut sums = vec![vec![Vec3::zeros(); labels.len()]; moving];
    let mut add = |between: [usize; 2], column: Option<usize>, forces: [Vec3; 2]| {
        for (body, force) in between.into_iter().zip(forces) {
            sums.get_mut(body).zip(column).into_iter().for_each(|(sums, column)| sums[column] += force);
        }
    };
    for contact in contacts {
        for (column, impulse) in [(normal, contact.normal_impulse), (friction, contact.friction_impulse)] {
            add(contact.between, column, [-impulse / dt, impulse / dt]);
        }
    }
    joints.iter().for_each(|joint| add(joint.between, tension, of_joint(joint)));
    sums
}

/// The contacts and joints of a step of `dt`, as a frame has them.
fn views(contacts: &[Contact], joints: &[Joint], dt: f64, store: &Store) -> Measured {
    let view_joint = |joint: &Joint| JointView {
        between: joint.between.map(|index| store.label(&store.bodies[index]).name.clone()),
        forces: joint.pulls,
        means: joint.impulses.map(|impulse| impulse / dt),
    };
    Measured {
        contacts: contacts.iter().map(|contact| view_contact(contact, store, dt)).collect(),
        joints: joints.iter().map(view_joint).collect(),
        ..Measured::default()
    }
}
