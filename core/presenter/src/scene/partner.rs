//! The third-law partner of a force: the equal and opposite force on the body that exerts it.

use std::sync::Arc;

use forcelab_sdk::{JointKind, Shape, Vec3};
use forcelab_sim::labels::{GRAVITY, TENSION};
use forcelab_sim::{BodyView, Interaction};
use forcelab_wording::text;

use super::forces;
use crate::playback::Run;

/// One of the forces on a body.
#[derive(Clone, Debug, PartialEq)]
pub struct ForceChoice {
    /// Its label's index.
    pub label: usize,
    /// The name of the body that exerts it, if one does.
    pub by: Option<Arc<str>>,
}

/// The other force of a pair.
pub struct Partner {
    /// Where it acts and what it is, as they are seen, unless it acts on something outside the scene.
    pub arrow: Option<[Vec3; 2]>,
    /// What is written beside that arrow.
    pub name: String,
    /// A sentence about it.
    pub words: String,
}

impl Partner {
    /// There is none unless the force is acting on the body now.
    pub fn of(run: &Run, body: &BodyView, ForceChoice { label, by }: &ForceChoice) -> Option<Partner> {
        let (lab, frame) = (&run.description, run.frame());
        let find = |on: &BodyView, by: Option<&Arc<str>>| {
            let is_it = |each: &Interaction| each.label == *label && each.by.as_ref() == by;
            forces::real(run, &[on]).concat().into_iter().find(is_it)
        };
        let (own, force, name) =
            (find(body, by.as_ref())?, lab.force_caption(&lab.labels[*label]), lab.body_caption(&body.name));
        let other = by.as_ref().and_then(|name| run.seen().body(name));
        let joins = |between: &[Arc<str>; 2]| {
            between.contains(&body.name) && by.as_ref().is_some_and(|by| between.contains(by))
        };
        let joint =
            frame.joints.iter().find(|joint| joins(&joint.between) && joint.label() == lab.labels[*label]);
        let outside = |words: String| Some(Partner { arrow: None, name: String::new(), words });
        let other = match other {
            // A rope that turns a corner pulls its two ends in different directions, so they are no pair.
            Some(_)
                if joint.is_some_and(|joint| joint.kind() == JointKind::PULLEY)
                    && lab.labels[*label] == TENSION =>
            {
                return outside(text!(partner_is_on_rope, body = name));
            }
            Some(other) => other,
            None if lab.labels[*label] == GRAVITY => return outside(text!(partner_is_on_earth, body = name)),
            None => return outside(text!(partner_is_outside, force, body = name)),
        };
        // A force at a distance, or along a spring or a rope, acts on a fixed body at that body's own end.
        let is_touching = other.body.distance_to(own.point).0 < 0.1 * body.body.shape().inner_radius();
        let end = joint.and_then(|joint| Some(joint.points?[usize::from(joint.between[1] == other.name)]));
        let end = end.map(|point| run.observer().map_or(point, |observer| observer.point(point)));
        let place = end.unwrap_or(if is_touching && other.body.shape() != Shape::Point {
            own.point
        } else {
            other.body.position
        });
        let at = find(other, Some(&body.name)).map_or(place, |each| each.point);
        let on = lab.body_caption(&other.name);
        Some(Partner {
            arrow: Some([at, -own.force]),
            name: text!(force_on, force, body = on),
            words: text!(partner_is_on, body = name, on),
        })
    }
}
