//! Making frames. Nothing here changes the course of a run.

use std::sync::Arc;

use forcelab_sdk::{Body, BodyId, Canvas, Scene, Vec3};

use super::Simulation;
use super::averaged::Detail;
use super::observer::Measured;
use crate::field::{Exerted, Sums};
use crate::store::Store;
use crate::{BodyView, Drawing, Failure, Frame, LawForce, sketch};

fn view_body(body: &Body, store: &Store) -> BodyView {
    let label = store.label(body);
    BodyView {
        name: label.name.clone(),
        order: label.order,
        body: *body,
        forces: Vec::new(),
        last_step: None,
        torques: Vec::new(),
        driven_acceleration: None,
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
        // The textbook's formulas know nothing of the user's hand.
        frame.expected.iter_mut().filter(|_| self.store.is_handled).for_each(|expected| *expected = None);
        frame.drawings = self.fittings.drawings(&self.store);
        frame
            .drawings
            .extend(self.store.grip.and_then(|grip| sketch::hand(grip, &self.store)).unwrap_or_default());
        Drawing::read_all(&canvas, &mut frame.drawings);
        frame.impacts = self.observer.impacts.drain(..).collect();
        frame.warnings = std::mem::take(&mut self.observer.warnings);
        frame.events = std::mem::take(&mut self.observer.events);
        Ok(frame)
    }

    /// The numbers of a frame, with no drawings and no news. Forces cost much, so they can be left out.
    pub(super) fn instant(&mut self, with_forces: bool) -> Result<Frame, Failure> {
        let mut frame = self.instant_in_detail(if with_forces { Detail::Forces } else { Detail::Motion })?;
        self.fittings.read_out(&mut frame);
        Ok(frame)
    }

    /// The numbers of a frame, without the lab file's readouts. `Detail::Reactions` may be asked for only
    /// when a step has just been taken.
    pub(super) fn instant_in_detail(&mut self, detail: Detail) -> Result<Frame, Failure> {
        let time = self.time();
        let bare = |store: &Store| store.moving().iter().map(|body| view_body(body, store)).collect();
        let forces = match detail {
            Detail::Forces => self.forces(),
            Detail::Reactions => {
                let Measured { contacts, joints, law_means, .. } = self.measure_sources();
                let law_forces = self.law_forces(&law_means);
                Frame { moving: bare(&self.store), contacts, joints, law_forces, ..Frame::default() }
            }
            Detail::Motion => Frame { moving: bare(&self.store), ..Frame::default() },
        };
        Ok(Frame {
            time,
            steps: self.clock.steps,
            solver: self.solver.info.name.clone(),
            fixed: self.scenery(),
            layout_revision: self.store.scenery_revision(),
            readouts: self.store.readouts.iter().map(|(_, value)| *value).collect(),
            potentials: self.field.potential_by_name(time, self.store.bodies(), &self.description.potentials),
            totals: self.totals(time)?,
            statistics: self.statistics,
            is_over: self.is_over,
            is_handled: self.store.is_handled,
            means: self.windows.iter().map(|window| window.mean).collect(),
            ..forces
        })
    }

    /// A frame with only the moving bodies and what acts on them.
    fn forces(&mut self) -> Frame {
        self.measure_last_step();
        self.measure_next_step();
        let (store, nothing) = (&self.store, Measured::default());
        let measured = self.observer.measured.as_ref().unwrap_or(&nothing);
        let view = |(body, of_laws): (&Body, Sums)| {
            let Some(known) = measured.bodies.get(&body.id) else {
                return BodyView {
                    forces: of_laws.forces,
                    torques: of_laws.torques,
                    ..view_body(body, store)
                };
            };
            let last_step = known.step.clone().filter(|_| of_laws == known.at_end);
            let Sums { forces, torques } = of_laws.plus(1.0, &known.from_backend);
            BodyView { forces, torques, last_step, ..view_body(body, store) }
        };
        let of_laws = self.field.by_label(self.time(), store.bodies(), &self.description.labels);
        Frame {
            moving: store.moving().iter().zip(of_laws).map(view).collect(),
            law_forces: self.law_forces(&measured.law_means),
            contacts: measured.contacts.clone(),
            joints: measured.joints.clone(),
            ..Frame::default()
        }
    }

    /// The present forces of the listed laws, which had these `means` over the last step.
    fn law_forces(&self, means: &[Exerted]) -> Vec<LawForce> {
        let store = &self.store;
        let body = |id: BodyId| Some(&store.bodies[store.bodies().index_of(id)?]);
        let name = |body: &Body| store.label(body).name.clone();
        let law_force = |(index, now): (usize, Exerted)| {
            let mean =
                means.get(index).filter(|known| (known.on, known.by) == (now.on, now.by)).unwrap_or(&now);
            let on = body(now.on)?;
            let point = |arm: Vec3| (arm != Vec3::zeros()).then(|| on.position + arm);
            Some(LawForce {
                on: name(on),
                by: now.by.and_then(body).map(name),
                label: now.label,
                force: now.force,
                mean: mean.force,
                point: point(now.arm),
                mean_point: point(mean.arm),
                torque: now.couple,
                mean_torque: mean.couple,
            })
        };
        let exerted = self.field.exerted(self.time(), store.bodies(), &self.description.labels);
        exerted.into_iter().enumerate().filter_map(law_force).collect()
    }

    fn scenery(&mut self) -> Arc<Vec<BodyView>> {
        self.fittings.prescribe(&mut self.store, self.clock.time());
        let (time, store, scenery) = (self.clock.time(), &self.store, &mut self.observer.scenery);
        scenery.take_if(|(revision, _)| *revision != store.scenery_revision());
        let view = |index: usize| {
            let (body, script) = (&store.bodies[index], store.script.0.as_ref());
            let motion = script.filter(|_| body.is_driven()).map(|script| script.motion(index, time));
            BodyView { driven_acceleration: motion.map(|at| at.acceleration), ..view_body(body, store) }
        };
        let view_all = || (store.moving..store.bodies.len()).map(view).collect();
        scenery.get_or_insert_with(|| (store.scenery_revision(), Arc::new(view_all()))).1.clone()
    }
}
