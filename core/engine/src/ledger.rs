//! The record of one step: what passed through each contact and joint, and where energy went.

use forcelab_sdk::{Contact, Step, Vec3};
use rustc_hash::FxHashMap;

use crate::constraint::row::Spatial;
use crate::contact::patch::{Contacts, Patch, Point};
use crate::joint::link::Link;
use crate::joint::rows::JointRow;
use crate::warnings;

/// More impacts than this in one step earn a warning.
const MANY_IMPACTS: u64 = 100_000;

/// A pair is *spent* when its impacts within one step have left under this fraction of their energy.
const SPENT: f64 = 0.01;

/// Adds up what happens, however the step is cut into flights.
#[derive(Clone, Default)]
pub struct Ledger {
    pub contacts: Vec<Contact>,
    /// For each of the step's joints, the impulse that it has given to each end, and the impulse of its
    /// friction if it is a track.
    joint_impulses: Vec<([Spatial; 2], Vec3)>,
    /// How many impacts there have been.
    pub impacts: u64,
    /// The energy that friction has taken, in J.
    pub lost_to_friction: f64,
    /// The energy that impacts have taken, in J.
    pub lost_to_impacts: f64,
    /// The work that motors and driven bodies have done, in J.
    pub work: f64,
    /// Whether the step has been divided because something turned too fast, and whether a kick was implicit.
    pub is_divided: bool,
    pub has_implicit_kick: bool,
    warnings: Vec<&'static str>,
    /// Where each pair's feature is among the contacts.
    places: FxHashMap<([usize; 2], u32), usize>,
    /// For each pair that has lost energy, the fraction that its impacts have left.
    retained: FxHashMap<[usize; 2], f64>,
}

/// What passed through each point of a patch. Friction is shared as the normal impulse is, and its twist is a
/// further impulse round the centre of pressure.
#[inline]
pub fn contacts_at<'a>(
    contacts: &'a Contacts,
    patch: &'a Patch,
) -> impl Iterator<Item = (&'a Point, Contact)> {
    let (points, total) = (contacts.points_of(patch), contacts.normal_impulse(patch));
    let per_total = if total > 0.0 { 1.0 / total } else { 0.0 };
    let center =
        points.iter().map(|point| (point.position - patch.center) * point.impulse).sum::<Vec3>() * per_total;
    let across = patch.across(patch.friction_impulse);
    let twist = (patch.friction_impulse - across) * patch.evenness;
    points.iter().map(move |point| {
        let contact = Contact {
            between: patch.pair,
            point: point.position,
            normal: patch.normal,
            depth: (-point.gap).max(0.0),
            normal_impulse: patch.normal * point.impulse,
            friction_impulse: (across + twist.cross(&(point.position - patch.center - center)))
                * (point.impulse * per_total),
            impacts: 0,
        };
        (point, contact)
    })
}

impl Ledger {
    /// Enters a `fraction` of a patch's impulses, and a number of `impacts`.
    pub fn enter(&mut self, contacts: &Contacts, patch: &Patch, fraction: f64, mut impacts: u64) {
        self.impacts += impacts;
        for (point, new) in contacts_at(contacts, patch) {
            let place = *self.places.entry((patch.pair, point.feature)).or_insert(self.contacts.len());
            if place == self.contacts.len() {
                self.contacts.push(Contact::default());
            }
            let old = &mut self.contacts[place];
            *old = Contact {
                normal_impulse: old.normal_impulse + new.normal_impulse * fraction,
                friction_impulse: old.friction_impulse + new.friction_impulse * fraction,
                impacts: old.impacts + std::mem::take(&mut impacts),
                ..new
            };
        }
    }

    /// Enters an impulse along a link's row, and the work of that row's drive.
    #[inline]
    pub fn enter_joint(&mut self, link: &Link, row: &JointRow, impulse: f64) {
        let (ends, friction) = &mut self.joint_impulses[link.index];
        (0..2).for_each(|end| ends[end] += row.jacobian[end] * impulse);
        if !link.is_rigid() && link.condition.track().is_some() {
            *friction += row.jacobian[1].linear * impulse;
        }
        self.work -= impulse * row.drive;
    }

    /// Notes that an impact of a pair has left only a `fraction` of its energy.
    pub fn note_loss(&mut self, pair: [usize; 2], fraction: f64) {
        *self.retained.entry(pair).or_insert(1.0) *= fraction;
    }

    /// Whether a pair has nothing left to bounce with in this step. Without this rule a body that is
    /// squeezed between two others would bounce without end (*inelastic collapse*).
    pub fn is_spent(&self, pair: [usize; 2]) -> bool {
        self.retained.get(&pair).is_some_and(|fraction| *fraction < SPENT)
    }

    /// Notes something that the user must be told.
    pub fn warn(&mut self, warning: &'static str) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Starts on a step that has this many joints.
    pub fn begin(&mut self, joints: usize) {
        self.contacts.clear();
        self.places.clear();
        self.retained.clear();
        self.warnings.clear();
        self.joint_impulses.clear();
        self.joint_impulses.resize(joints, Default::default());
        // No loss is ever negative. Energy that was given back is taken off the next losses instead.
        (self.lost_to_friction, self.lost_to_impacts) =
            (self.lost_to_friction.min(0.0), self.lost_to_impacts.min(0.0));
        (self.impacts, self.work) = (0, 0.0);
        (self.is_divided, self.has_implicit_kick) = (false, false);
    }

    /// Tells the host the step's contacts, joint impulses, losses, work and warnings.
    pub fn report(&self, step: &mut Step) {
        step.report(&self.contacts);
        for ((joint, mounting), (impulses, friction)) in
            step.joints.iter_mut().zip(&mut *step.mountings).zip(&self.joint_impulses)
        {
            (joint.impulses, mounting.angular_impulses) =
                (impulses.map(|half| half.linear), impulses.map(|half| half.angular));
            mounting.friction_impulse = *friction;
        }
        step.host.book(self.lost_to_friction.max(0.0), self.lost_to_impacts.max(0.0), self.work);
        step.host.note_method(self.is_divided, self.has_implicit_kick);
        self.warnings.iter().for_each(|warning| step.warn(warning));
        if self.impacts > MANY_IMPACTS {
            step.warn(warnings::MANY_IMPACTS);
        }
    }
}
