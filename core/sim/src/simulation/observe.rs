//! Making frames. Nothing here changes the course of a run.

use std::sync::Arc;

use forcelab_sdk::{Body, Canvas, Contact, Scene, Vec3};

use super::Simulation;
use super::observer::{Measured, MeasuredBody, view_contact};
use crate::labels::{FRICTION, NORMAL, TENSION};
use crate::store::Store;
use crate::{BodyView, ContactView, Drawing, Failure, Frame, LastStep};

/// The labels of the forces that backends report. Their order is that of [`impulses`].
const CONTACT_LABELS: [&str; 2] = [NORMAL, FRICTION];

/// Adds the forces that backends report to the labels of the laws. Points alone never touch.
pub fn with_backend_labels(mut labels: Vec<String>, has_joints: bool, may_touch: bool) -> Vec<String> {
    let wanted =
        [TENSION].into_iter().filter(|_| has_joints).chain(CONTACT_LABELS.into_iter().filter(|_| may_touch));
    let missing: Vec<_> = wanted.map(String::from).filter(|label| !labels.contains(label)).collect();
    labels.extend(missing);
    labels
}

fn impulses(contact: &Contact) -> [Vec3; 2] {
    [contact.normal_impulse, contact.friction_impulse]
}

fn view_body(body: &Body, store: &Store) -> BodyView {
    let label = store.label(body);
    BodyView {
        name: label.name.clone(),
        order: label.order,
        body: *body,
        forces: Vec::new(),
        last_step: None,
    }
}

impl Simulation {
    /// The present instant.
    pub fn frame(&mut self) -> Result<Frame, Failure> {
        let mut frame = self.instant(true)?;
        let mut canvas = Canvas::default();
        if let Some(lab) = &self.field.lab {
            lab.plugin
                .draw(&Scene::new(frame.time, &lab.parameters.params, self.store.bodies()), &mut canvas);
        }
        self.catalog.faults().check()?;
        frame.drawings = self.fittings.drawings(self.store.bodies());
        Drawing::read_all(&canvas, &mut frame.drawings);
        frame.impacts = self.observer.impacts.drain(..).collect();
        frame.warnings = std::mem::take(&mut self.observer.warnings);
        frame.events = std::mem::take(&mut self.observer.events);
        Ok(frame)
    }

    /// The numbers of a frame, with no drawings and no news. Forces cost much, so they can be left out.
    pub(super) fn instant(&mut self, with_forces: bool) -> Result<Frame, Failure> {
        let mut frame = self.instant_without_readouts(with_forces)?;
        self.fittings.read_out(&mut frame);
        Ok(frame)
    }

    /// The same, before the lab file's readouts are worked out.
    pub(super) fn instant_without_readouts(&mut self, with_forces: bool) -> Result<Frame, Failure> {
        let time = self.time();
        let (moving, contacts) = match with_forces {
            true => self.bodies_with_forces(),
            false => {
                (self.store.moving().iter().map(|body| view_body(body, &self.store)).collect(), Vec::new())
            }
        };
        Ok(Frame {
            time,
            steps: self.clock.steps,
            solver: self.solver.info.name.clone(),
            moving,
            fixed: self.scenery(),
            layout_revision: self.store.layout_revision,
            contacts,
            readouts: self.store.readouts.iter().map(|(_, value)| *value).collect(),
            potentials: self.field.potential_by_name(time, self.store.bodies(), &self.description.potentials),
            totals: self.totals(time)?,
            statistics: self.statistics,
            is_over: self.is_over,
            ..Frame::default()
        })
    }

    fn bodies_with_forces(&mut self) -> (Vec<BodyView>, Vec<ContactView>) {
        self.measure_last_step();
        let forces = self.field.by_label(self.time(), self.store.bodies(), &self.description.labels);
        let measured = self.observer.measured.get_or_insert_default();
        let view = |(body, mut forces): (&Body, Vec<Vec3>)| {
            let last_step =
                measured.bodies.get(&body.id).and_then(|MeasuredBody { step, from_backend, at_end }| {
                    let is_current = forces == *at_end;
                    forces.iter_mut().zip(from_backend).for_each(|(force, more)| *force += more);
                    is_current.then(|| step.clone())
                });
            BodyView { forces, last_step, ..view_body(body, &self.store) }
        };
        (self.store.moving().iter().zip(forces).map(view).collect(), measured.contacts.clone())
    }

    fn scenery(&mut self) -> Arc<Vec<BodyView>> {
        let (store, scenery) = (&self.store, &mut self.observer.scenery);
        scenery.take_if(|(revision, _)| *revision != store.layout_revision);
        let view_all = || store.bodies[store.moving..].iter().map(|body| view_body(body, store)).collect();
        scenery.get_or_insert_with(|| (store.layout_revision, Arc::new(view_all()))).1.clone()
    }

    /// Works out each body's forces and acceleration in the last step, unless that is done.
    pub(super) fn measure_last_step(&mut self) {
        let now = self.time();
        let Simulation { observer, store, field, description: crate::Description { labels, .. }, .. } = self;
        let (time, dt) = observer.span;
        if observer.measured.is_some() || dt == 0.0 {
            return;
        }
        let at_end = field.by_label(now, store.bodies(), labels);
        let at_start = store.with_moving(&mut observer.before, |bodies| field.by_label(time, bodies, labels));

        let column = |wanted: &str| labels.iter().position(|label| label == wanted);
        let (contact_columns, tension_column) = (CONTACT_LABELS.map(column), column(TENSION));
        let mut from_contact = vec![vec![Vec3::zeros(); labels.len()]; store.moving];
        let mut credit = |body: usize, column: Option<usize>, impulse: Vec3| {
            if let Some((forces, column)) = from_contact.get_mut(body).zip(column) {
                forces[column] += impulse / dt;
            }
        };
        for contact in &observer.contacts {
            for (column, impulse) in contact_columns.into_iter().zip(impulses(contact)) {
                credit(contact.between[0], column, -impulse);
                credit(contact.between[1], column, impulse);
            }
        }
        // A joint has both a mean over the step and a value at its end.
        let (mut means, mut at_present) = (from_contact.clone(), from_contact);
        for (joint, column) in observer.joints.iter().filter_map(|joint| Some((joint, tension_column?))) {
            for (end, body) in joint.between.into_iter().enumerate().filter(|(_, body)| *body < store.moving)
            {
                means[body][column] += joint.impulses[end] / dt;
                at_present[body][column] += joint.pulls[end];
            }
        }

        let measure = |(index, from_backend): (usize, Vec<Vec3>)| {
            let mean = |column: usize| {
                (at_start[index][column] + at_end[index][column]) / 2.0 + means[index][column]
            };
            let body = &store.bodies[index];
            let acceleration = (body.velocity - observer.before[index].velocity) / dt;
            let step = LastStep { forces: (0..labels.len()).map(mean).collect(), acceleration };
            (body.id, MeasuredBody { step, from_backend, at_end: at_end[index].clone() })
        };
        observer.measured = Some(Measured {
            contacts: observer.contacts.iter().map(|contact| view_contact(contact, store, dt)).collect(),
            bodies: at_present.into_iter().enumerate().map(measure).collect(),
        });
    }
}
