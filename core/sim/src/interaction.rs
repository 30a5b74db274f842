//! Each force on a body apart, by what exerts it.
//!
//! A frame holds each body's forces as sums by label. It also holds the contacts, the joints, and the laws
//! that act between two bodies or on one alone. What those leave of a sum has no source, as weight has none.

use std::collections::HashMap;
use std::sync::Arc;

use forcelab_sdk::Vec3;
use forcelab_wording::text;

use crate::labels::{FRICTION, NORMAL, TENSION, caption};
use crate::{BodyView, Frame};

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
}

impl Interaction {
    /// What people call it, such as "tension from left".
    pub fn caption(&self, labels: &[String]) -> String {
        let force = caption(&labels[self.label]);
        match self.by.as_deref() {
            Some(by) => text!(force_from, force, by),
            None => force,
        }
    }
}

/// All the contacts of a body with one other.
struct Pressed<'a> {
    by: &'a Arc<str>,
    normal: Vec3,
    friction: Vec3,
    /// The sum of the sizes of the normal forces, and of each times its place.
    load: f64,
    moment: Vec3,
}

impl Frame {
    /// The forces on each of some `bodies`, in the order of the run's `labels`. A fixed body has none, and
    /// a force of zero is left out.
    pub fn interactions(&self, labels: &[String], bodies: &[&BodyView]) -> Vec<Vec<Interaction>> {
        let moving = bodies.iter().enumerate().filter(|(_, view)| !view.body.fixed);
        let places: HashMap<&str, usize> = moving.map(|(place, view)| (&*view.name, place)).collect();
        let mut lists = vec![Vec::new(); bodies.len()];
        let mut add = |place: usize,
                       label: Option<usize>,
                       by: Option<&Arc<str>>,
                       [force, mean]: [Vec3; 2],
                       point: Option<Vec3>| {
            let view = bodies[place];
            let (mean, point) =
                (if view.last_step.is_some() { mean } else { force }, point.unwrap_or(view.body.position));
            lists[place].extend(label.map(|label| Interaction {
                label,
                by: by.cloned(),
                force,
                mean,
                point,
            }));
        };
        let column = |wanted: &str| labels.iter().position(|label| label == wanted);
        let [normal, friction, tension] = [NORMAL, FRICTION, TENSION].map(column);

        for law in &self.law_forces {
            if let Some(&place) = places.get(&*law.on) {
                add(place, Some(law.label), law.by.as_ref(), [law.force, law.mean], None);
            }
        }
        for (joint, end) in self.joints.iter().flat_map(|joint| [(joint, 0), (joint, 1)]) {
            if let Some(&place) = places.get(&*joint.between[end]) {
                add(
                    place,
                    tension,
                    Some(&joint.between[1 - end]),
                    [joint.forces[end], joint.means[end]],
                    None,
                );
            }
        }
        for (place, others) in self.pressed(&places, bodies.len()).into_iter().enumerate() {
            for other in others {
                let point = (other.load > 0.0).then(|| other.moment / other.load);
                add(place, normal, Some(other.by), [other.normal; 2], point);
                add(place, friction, Some(other.by), [other.friction; 2], point);
            }
        }
        lists.iter_mut().zip(bodies).for_each(|(list, view)| complete(list, view));
        lists
    }

    /// What presses on each of `count` bodies, which have these `places`.
    fn pressed(&self, places: &HashMap<&str, usize>, count: usize) -> Vec<Vec<Pressed<'_>>> {
        let mut all: Vec<Vec<Pressed>> = (0..count).map(|_| Vec::new()).collect();
        for (contact, end) in self.contacts.iter().flat_map(|contact| [(contact, 0), (contact, 1)]) {
            let Some(&place) = places.get(&*contact.between[end]) else { continue };
            let (others, by, sign) = (&mut all[place], &contact.between[1 - end], [-1.0, 1.0][end]);
            let known = others.iter().rposition(|other| other.by == by).unwrap_or_else(|| {
                let zero = Vec3::zeros();
                others.push(Pressed { by, normal: zero, friction: zero, load: 0.0, moment: zero });
                others.len() - 1
            });
            let (other, friction) = (&mut others[known], contact.friction());
            let normal = contact.force - friction;
            other.normal += normal * sign;
            other.friction += friction * sign;
            other.load += normal.norm();
            other.moment += contact.point * normal.norm();
        }
        all
    }
}

/// Adds to a body's list what is left of each of its sums, and puts the list in order.
fn complete(list: &mut Vec<Interaction>, view: &BodyView) {
    let means = view.last_step.as_ref().map_or(&view.forces, |step| &step.forces);
    let taken_out: f64 = list.iter().map(|known| known.force.amax().max(known.mean.amax())).sum();
    for (label, (&sum, &mean_sum)) in view.forces.iter().zip(means).enumerate() {
        let own = || list.iter().filter(|known| known.label == label);
        let (force, mean) =
            own().fold((sum, mean_sum), |(force, mean), known| (force - known.force, mean - known.mean));
        if own().next().is_none() || force.amax().max(mean.amax()) > ROUNDING * taken_out {
            list.push(Interaction { label, by: None, force, mean, point: view.body.position });
        }
    }
    list.retain(|known| known.force != Vec3::zeros() || known.mean != Vec3::zeros());
    list.sort_by_key(|known| known.label);
}
