//! What is kept from the steps, so that a frame can be made when someone wants one.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use forcelab_sdk::{Body, BodyId, Contact};
use forcelab_wording::Problem;

use super::solver::Report;
use crate::field::{Exerted, Sums};
use crate::joints::Linked;
use crate::store::Store;
use crate::{BodyView, ContactView, JointView, LastStep, Occurrence};

/// A frame carries at most this many impacts: more than anyone can tell apart.
const IMPACTS_KEPT: usize = 256;

/// The last step, and the news since the last frame.
#[derive(Default)]
pub struct Observer {
    /// The moving bodies at the start of the last step.
    pub before: Vec<Body>,
    /// The warnings that no frame has passed on yet.
    pub warnings: Vec<Problem>,
    pub events: Vec<Occurrence>,
    /// The contacts of the last step.
    pub contacts: Vec<Contact>,
    /// Whether that step was taken by the present backend.
    pub is_current: bool,
    /// When the last step started, and how long it was: zero if there has been none under the present forces.
    pub span: (f64, f64),
    pub linked: Linked,
    pub impacts: VecDeque<ContactView>,
    pub measured: Option<Measured>,
    warned: BTreeSet<String>,
    pub scenery: Option<(u64, Arc<Vec<BodyView>>)>,
}

/// The last step or the start of the next, in terms that stay true if bodies are added or removed afterwards.
#[derive(Default)]
pub struct Measured {
    pub contacts: Vec<ContactView>,
    pub joints: Vec<JointView>,
    pub bodies: HashMap<BodyId, MeasuredBody>,
    /// The mean of each force that the laws exerted.
    pub law_means: Vec<Exerted>,
}

pub struct MeasuredBody {
    /// There is none if the forces are those with which the next step will begin.
    pub step: Option<LastStep>,
    /// The forces of contacts and joints.
    pub from_backend: Sums,
    /// The forces of the laws when the step ended.
    pub at_end: Sums,
}

impl Observer {
    pub fn begin_step(&mut self, time: f64, dt: f64, moving: &[Body]) {
        self.before.clear();
        self.before.extend_from_slice(moving);
        (self.span, self.measured) = ((time, dt), None);
    }

    /// Says that the forces have changed, so that the last step no longer tells what they are.
    pub fn outdate(&mut self) {
        (self.span.1, self.measured) = (0.0, None);
    }

    pub fn end_step(&mut self, report: Report, store: &Store) {
        let impacts = report.contacts.iter().filter(|contact| contact.impacts > 0).take(IMPACTS_KEPT);
        self.impacts.extend(impacts.map(|contact| view_contact(contact, store, self.span.1)));
        self.impacts.drain(..self.impacts.len().saturating_sub(IMPACTS_KEPT));
        (self.contacts, self.linked, self.is_current) = (report.contacts, report.linked, true);
        report.warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// Takes over the news of an observer whose last step has been taken back.
    pub fn inherit(&mut self, Observer { events, warnings, warned, impacts, .. }: Observer) {
        (self.events, self.warnings, self.warned, self.impacts) = (events, warnings, warned, impacts);
    }

    /// Passes a warning on, unless it has been given before.
    pub fn warn(&mut self, warning: Problem) {
        if self.warned.insert(warning.to_string()) {
            self.warnings.push(warning);
        }
    }
}

pub fn view_contact(contact: &Contact, store: &Store, dt: f64) -> ContactView {
    let bodies = contact.between.map(|index| &store.bodies[index]);
    ContactView {
        between: bodies.map(|body| store.label(body).name.clone()),
        point: contact.point,
        normal: contact.normal,
        force: (contact.normal_impulse + contact.friction_impulse) / dt,
        depth: contact.depth,
        fixed: bodies.map(|body| body.fixed),
        friction: Some(contact.friction_impulse / dt),
    }
}
