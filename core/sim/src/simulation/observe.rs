//! Making frames. Nothing here changes the course of a run.

use std::sync::Arc;

use forcelab_sdk::{Body, BodyId, Canvas, Scene, Vec3};

use super::Simulation;
use super::observer::MeasuredBody;
use crate::field::Exerted;
use crate::labels::{FRICTION, NORMAL, TENSION};
use crate::store::Store;
use crate::{BodyView, Drawing, Failure, Frame, LawForce};

/// Adds the forces that backends report to the labels of the laws. Points alone never touch.
pub fn with_backend_labels(mut labels: Vec<String>, has_joints: bool, may_touch: bool) -> Vec<String> {
    let wanted = [TENSION]
        .into_iter()
        .filter(|_| has_joints)
        .chain([NORMAL, FRICTION].into_iter().filter(|_| may_touch));
    let missing: Vec<_> = wanted.map(String::from).filter(|label| !labels.contains(label)).collect();
    labels.extend(missing);
    labels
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
        let forces = match with_forces {
            true => self.forces(),
            false => Frame {
                moving: self.store.moving().iter().map(|body| view_body(body, &self.store)).collect(),
                ..Frame::default()
            },
        };
        Ok(Frame {
            time,
            steps: self.clock.steps,
            solver: self.solver.info.name.clone(),
            fixed: self.scenery(),
            layout_revision: self.store.layout_revision,
            readouts: self.store.readouts.iter().map(|(_, value)| *value).collect(),
            potentials: self.field.potential_by_name(time, self.store.bodies(), &self.description.potentials),
            totals: self.totals(time)?,
            statistics: self.statistics,
            is_over: self.is_over,
            ..forces
        })
    }

    /// A frame with only the moving bodies and what acts on them.
    fn forces(&mut self) -> Frame {
        self.measure_last_step();
        self.measure_next_step();
        let (time, store, labels) = (self.time(), &self.store, &self.description.labels);
        let measured = self.observer.measured.get_or_insert_default();
        let view = |(body, mut forces): (&Body, Vec<Vec3>)| {
            let last_step =
                measured.bodies.get(&body.id).and_then(|MeasuredBody { step, from_backend, at_end }| {
                    let is_current = forces == *at_end;
                    forces.iter_mut().zip(from_backend).for_each(|(force, more)| *force += more);
                    step.clone().filter(|_| is_current)
                });
            BodyView { forces, last_step, ..view_body(body, store) }
        };
        let name = |id: BodyId| Some(store.label(&store.bodies[store.bodies().index_of(id)?]).name.clone());
        let law_force = |(index, Exerted { label, on, by, force }): (usize, Exerted)| {
            let mean = measured
                .law_means
                .get(index)
                .filter(|known| (known.0, known.1) == (on, by))
                .map_or(force, |known| known.2);
            let label = labels.iter().position(|known| known == label)?;
            Some(LawForce { on: name(on)?, by: by.and_then(name), label, force, mean })
        };
        Frame {
            moving: store
                .moving()
                .iter()
                .zip(self.field.by_label(time, store.bodies(), labels))
                .map(view)
                .collect(),
            law_forces: self
                .field
                .exerted(time, store.bodies())
                .into_iter()
                .enumerate()
                .filter_map(law_force)
                .collect(),
            contacts: measured.contacts.clone(),
            joints: measured.joints.clone(),
            ..Frame::default()
        }
    }

    fn scenery(&mut self) -> Arc<Vec<BodyView>> {
        let (store, scenery) = (&self.store, &mut self.observer.scenery);
        scenery.take_if(|(revision, _)| *revision != store.layout_revision);
        let view_all = || store.bodies[store.moving..].iter().map(|body| view_body(body, store)).collect();
        scenery.get_or_insert_with(|| (store.layout_revision, Arc::new(view_all()))).1.clone()
    }
}
