//! Each force on a body apart, by what exerts it.
//!
//! A frame holds each body's forces as sums by label. It also holds the contacts, the joints, and the laws
//! that act between two bodies or on one alone. What those leave of a sum has no source, as weight has none.

use std::collections::HashMap;
use std::sync::Arc;

use forcelab_sdk::Vec3;
use forcelab_wording::text;

use crate::description::Description;
use crate::joint_view::JointForce;
use crate::labels::{FRICTION, NORMAL, column};
use crate::{BodyView, Frame, LawForce};

/// What is left of a sum is rounding error if it is under this fraction of the forces that were taken out.
const ROUNDING: f64 = 1e-11;

/// One force on one body.
#[derive(Clone, Debug, PartialEq)]
pub struct Interaction {
    /// Its label's index in [`Description::labels`](crate::Description::labels).
    pub label: usize,
    /// The name of the body that exerts it, unless it is gravity, drag or the like.
    pub by: Option<Arc<str>>,
    /// In N, as in [`BodyView::forces`].
    pub force: Vec3,
    /// Its mean over the last step, or the same as `force` if the body has no [`BodyView::last_step`].
    pub mean: Vec3,
    /// Where it acts. For a contact that is the centre of pressure.
    pub point: Vec3,
    /// Where its mean acts, on the body as it now stands.
    pub mean_point: Vec3,
    /// The couple that comes with it, besides the moment of the force at its point, in N·m. A pure torque has
    /// this and no force.
    pub torque: Vec3,
    /// The mean of that couple, as `mean` is of the force.
    pub mean_torque: Vec3,
}

impl Interaction {
    /// A force that has no couple.
    fn at(point: Vec3, label: usize, by: Option<&Arc<str>>, [force, mean]: [Vec3; 2]) -> Interaction {
        let (by, torque) = (by.cloned(), Vec3::zeros());
        Interaction { label, by, force, mean, point, mean_point: point, torque, mean_torque: torque }
    }

    fn of_law(law: &LawForce, centre: Vec3) -> Interaction {
        Interaction {
            mean_point: law.mean_point.unwrap_or(centre),
            torque: law.torque,
            mean_torque: law.mean_torque,
            ..Interaction::at(law.point.unwrap_or(centre), law.label, law.by.as_ref(), [law.force, law.mean])
        }
    }

    /// What people call it, such as "tension from left".
    pub fn caption(&self, lab: &Description) -> String {
        let force = lab.force_caption(&lab.labels[self.label]);
        match self.by.as_deref() {
            Some(by) => text!(force_from, force, by = lab.say(by)),
            None => force,
        }
    }
}

/// All the contacts of a body with one other.
struct Pressed<'a> {
    by: &'a Arc<str>,
    /// The first of their points, from which the others are measured.
    origin: Vec3,
    /// The sum of the normal forces and that of friction, and the moment of each about the origin.
    forces: [Vec3; 2],
    moments: [Vec3; 2],
    /// The sum of the sizes of all those moments, beside which a couple may be rounding error.
    largest_moment: f64,
    /// The sum of the sizes of the normal forces, and of each times its place.
    load: f64,
    loaded_places: Vec3,
}

impl Pressed<'_> {
    fn add(&mut self, point: Vec3, forces: [Vec3; 2]) {
        let arm = point - self.origin;
        for (part, force) in forces.iter().enumerate() {
            self.forces[part] += force;
            self.moments[part] += arm.cross(force);
            self.largest_moment += arm.amax() * force.amax();
        }
        self.load += forces[0].norm();
        self.loaded_places += arm * forces[0].norm();
    }

    /// The normal force (0) or friction (1) at the centre of pressure, with the couple that is left over there.
    fn part(&self, part: usize, label: usize) -> Interaction {
        let arm = if self.load > 0.0 { self.loaded_places / self.load } else { Vec3::zeros() };
        let couple = self.moments[part] - arm.cross(&self.forces[part]);
        let torque = if couple.amax() > ROUNDING * self.largest_moment { couple } else { Vec3::zeros() };
        let force = Interaction::at(self.origin + arm, label, Some(self.by), [self.forces[part]; 2]);
        Interaction { torque, mean_torque: torque, ..force }
    }
}

impl Frame {
    /// The forces on each of some `bodies`, in the order of the run's `labels`. A fixed body has none, and
    /// a force of zero with no couple is left out.
    pub fn interactions(&self, labels: &[String], bodies: &[&BodyView]) -> Vec<Vec<Interaction>> {
        let moving = bodies.iter().enumerate().filter(|(_, view)| !view.body.fixed);
        let places: HashMap<&str, usize> = moving.map(|(place, view)| (&*view.name, place)).collect();
        let mut lists = vec![Vec::new(); bodies.len()];
        let [normal, friction] = [NORMAL, FRICTION].map(|label| column(labels, label));
        for law in &self.law_forces {
            if let Some(&place) = places.get(&*law.on) {
                lists[place].push(Interaction::of_law(law, bodies[place].body.position));
            }
        }
        for (joint, end) in self.joints.iter().flat_map(|joint| [(joint, 0), (joint, 1)]) {
            let Some(&place) = places.get(&*joint.between[end]) else { continue };
            let [point, mean_point] = [joint.points, joint.mean_points]
                .map(|points| points.map_or(bodies[place].body.position, |points| points[end]));
            let (torque, mean_torque) = (joint.torques[end], joint.mean_torques[end]);
            lists[place].extend(joint.forces_on(end).filter_map(|JointForce { label, by, forces }| {
                Some(Interaction {
                    mean_point,
                    torque,
                    mean_torque,
                    ..Interaction::at(point, column(labels, label)?, by, forces)
                })
            }));
        }
        for (list, others) in lists.iter_mut().zip(self.pressed(&places, bodies.len())) {
            for other in others {
                list.extend(normal.map(|label| other.part(0, label)));
                list.extend(friction.map(|label| other.part(1, label)));
            }
        }
        lists.iter_mut().zip(bodies).for_each(|(list, view)| complete(list, view));
        lists
    }

    /// The force on a fixed body from all that touches it or is tied to it, and the torque about its position.
    /// If a label's index or another body is given, only the forces with that label or `by` that body count.
    pub fn reaction(
        &self,
        labels: &[String],
        view: &BodyView,
        label: Option<usize>,
        by: Option<&str>,
    ) -> [Vec3; 2] {
        let ([normal, friction], centre) =
            ([NORMAL, FRICTION].map(|label| column(labels, label)), view.body.position);
        let mut sums = [Vec3::zeros(); 2];
        let mut add = |own: Option<usize>, other: Option<&str>, force: Vec3, point: Vec3, couple: Vec3| {
            if label.is_none_or(|label| own == Some(label)) && by.is_none_or(|by| other == Some(by)) {
                sums = [sums[0] + force, sums[1] + (point - centre).cross(&force) + couple];
            }
        };
        let end_of = |between: &[Arc<str>; 2]| between.iter().position(|name| *name == view.name);
        for law in self.law_forces.iter().filter(|law| law.on == view.name) {
            add(Some(law.label), law.by.as_deref(), law.force, law.point.unwrap_or(centre), law.torque);
        }
        for (joint, end) in self.joints.iter().filter_map(|joint| Some((joint, end_of(&joint.between)?))) {
            for JointForce { label, by, forces: [force, _] } in joint.forces_on(end) {
                let point = joint.points.map_or(centre, |points| points[end]);
                add(column(labels, label), by.map(|by| &**by), force, point, joint.torques[end]);
            }
        }
        for (contact, end) in self.contacts.iter().filter_map(|it| Some((it, end_of(&it.between)?))) {
            let (other, sign, rubbing) =
                (Some(&*contact.between[1 - end]), [-1.0, 1.0][end], contact.friction());
            add(normal, other, (contact.force - rubbing) * sign, contact.point, Vec3::zeros());
            add(friction, other, rubbing * sign, contact.point, Vec3::zeros());
        }
        sums
    }

    /// What presses on each of `count` bodies, which have these `places`.
    fn pressed(&self, places: &HashMap<&str, usize>, count: usize) -> Vec<Vec<Pressed<'_>>> {
        let mut all: Vec<Vec<Pressed>> = (0..count).map(|_| Vec::new()).collect();
        for (contact, end) in self.contacts.iter().flat_map(|contact| [(contact, 0), (contact, 1)]) {
            let Some(&place) = places.get(&*contact.between[end]) else { continue };
            let (others, by, sign) = (&mut all[place], &contact.between[1 - end], [-1.0, 1.0][end]);
            let known = others.iter().rposition(|other| other.by == by).unwrap_or_else(|| {
                let zero = Vec3::zeros();
                others.push(Pressed {
                    by,
                    origin: contact.point,
                    forces: [zero; 2],
                    moments: [zero; 2],
                    largest_moment: 0.0,
                    load: 0.0,
                    loaded_places: zero,
                });
                others.len() - 1
            });
            let friction = contact.friction();
            others[known].add(contact.point, [(contact.force - friction) * sign, friction * sign]);
        }
        all
    }
}

/// Adds to a body's list what is left of each of its sums, and puts the list in order.
fn complete(list: &mut Vec<Interaction>, view: &BodyView) {
    for known in list.iter_mut().filter(|_| view.last_step.is_none()) {
        (known.mean, known.mean_point, known.mean_torque) = (known.force, known.point, known.torque);
    }
    let means = view.last_step.as_ref().map_or(&view.forces, |step| &step.forces);
    let taken_out: f64 = list.iter().map(|known| known.force.amax().max(known.mean.amax())).sum();
    for (label, (&sum, &mean_sum)) in view.forces.iter().zip(means).enumerate() {
        let own = || list.iter().filter(|known| known.label == label);
        let (force, mean) =
            own().fold((sum, mean_sum), |(force, mean), known| (force - known.force, mean - known.mean));
        if own().next().is_none() || force.amax().max(mean.amax()) > ROUNDING * taken_out {
            list.push(Interaction::at(view.body.position, label, None, [force, mean]));
        }
    }
    list.retain(|known| [known.force, known.mean, known.torque, known.mean_torque] != [Vec3::zeros(); 4]);
    list.sort_by_key(|known| known.label);
}
