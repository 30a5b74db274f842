//! The scale of each kind of arrow, and what it follows.

use std::collections::BTreeSet;

use forcelab_sdk::{Ray, Vec3};
use forcelab_sim::labels::{FRICTION, NORMAL};
use forcelab_sim::{BodyView, Drawing};

use super::bodies::{self, CROWD};
use super::forces::{self, Fictitious};
use super::moments::Moments;
use super::scale::Scale;
use super::{Camera, Projection};
use crate::playback::Run;

/// What is left when large things nearly cancel sets a scale only down to this fraction of those things.
const BALANCED: f64 = 0.05;

/// A speed below this fraction of what a body's forces could give it in one step is rounding, and sets no scale.
const AT_REST: f64 = 1e-7;

/// In a flat view, a force along the line of sight counts as this fraction of its size. So weight does not
/// shrink all the arrows that are seen from above.
const END_ON: f64 = 0.2;

/// Arrows end this many points inside the pane, in a scene of up to this many bodies.
const MARGIN: f32 = 12.0;
const FEW: usize = 6;

#[derive(Clone, Default)]
pub struct Scales {
    pub force: Scale,
    pub speed: Scale,
    pub acceleration: Scale,
    pub momentum: Scale,
    pub torque: Scale,
    /// The fictitious forces that there have been, which the legend lists.
    pub fictitious: BTreeSet<Fictitious>,
    /// The indices of the contact forces that there have been.
    contacts: BTreeSet<usize>,
}

impl Scales {
    /// Whether the legend lists the force with this index. Every lab has the contact forces, even if nothing touches.
    pub fn lists(&self, run: &Run, label: usize) -> bool {
        run.shows_label(label)
            && (is_lasting(&run.description.labels[label]) || self.contacts.contains(&label))
    }

    /// Keeps the straight arrows at a readable length as `seconds` pass. Those with `hidden` labels do not count.
    pub fn follow(&mut self, run: &Run, hidden: &BTreeSet<String>, camera: &Camera, seconds: f64) {
        let (frame, labels) = (run.frame(), &run.description.labels);
        let acts = |&label: &usize| {
            let is_felt = |view: &BodyView| view.forces.get(label).is_some_and(|force| force.norm() > 0.0);
            !is_lasting(&labels[label]) && frame.moving.iter().any(is_felt)
        };
        self.contacts.extend((0..labels.len()).filter(acts));
        let unshown =
            (0..labels.len()).filter(|&label| !run.shows_label(label)).map(|label| labels[label].clone());
        let hidden: &BTreeSet<_> = &hidden.iter().cloned().chain(unshown).collect();
        let counts = |label: &String| is_lasting(label) && !hidden.contains(label);
        let sums = frame
            .moving
            .iter()
            .flat_map(|view| view.forces.iter().zip(labels).filter(|(_, label)| counts(label)));
        // Two ropes or springs can each pull far harder than they do together.
        let of_joints =
            frame.joints.iter().filter(|joint| !hidden.contains(joint.label())).map(|joint| &joint.forces[1]);
        let of_laws = frame.law_forces.iter().filter(|law| counts(&labels[law.label])).map(|law| &law.force);
        let drawn = frame.drawings.iter().filter_map(|drawing| match drawing {
            Drawing::Force { label, force, .. } if counts(label) => Some(force),
            _ => None,
        });
        let mut fictitious: Vec<_> =
            frame.moving.iter().take(CROWD).flat_map(|view| forces::fictitious(run, view)).collect();
        self.fictitious.extend(fictitious.iter().map(|(kind, _)| *kind));
        fictitious.retain(|(kind, _)| !hidden.contains(kind.label()));
        let all = sums.map(|(force, _)| force).chain(of_joints).chain(of_laws).chain(drawn);

        // Among many bodies arrows are shorter, as the room between the bodies is.
        let crowding = (frame.moving.len() as f64 / CROWD as f64).cbrt().clamp(1.0, 4.0);
        let largest = |sizes: &mut dyn Iterator<Item = f64>| crowding * sizes.fold(0.0, f64::max);
        let sight = Ray { origin: camera.eye(), direction: camera.axes()[2] };
        let in_lab = run.observer().map_or(sight, |observer| observer.in_lab(sight));
        let size = |force: &Vec3, sight: Ray| match camera.is_flat {
            true => force.cross(&sight.direction).norm().max(END_ON * force.norm()),
            false => force.norm(),
        };
        let sizes = all.map(|force| size(force, in_lab));
        let shown = largest(&mut sizes.chain(fictitious.iter().map(|(_, force)| size(force, sight))));
        let of_labels = |wanted: &dyn Fn(&String) -> bool| {
            let forces = frame.moving.iter().flat_map(|view| view.forces.iter().zip(labels));
            largest(&mut forces.filter(|(_, label)| wanted(label)).map(|(force, _)| force.norm()))
        };
        // Where only contacts are left to see, they set the scale, but no impact counts for more than what is hidden.
        let of_contacts =
            || of_labels(&|label| !hidden.contains(label)).min(of_labels(&|label| is_lasting(label)));
        self.force.follow(if shown > 0.0 { shown } else { of_contacts() }, seconds);
        // A body that rides along has only the solver's error as its velocity, which must not fill the screen.
        let speed = |(seen, own): (&BodyView, &BodyView)| {
            let speed = seen.body.velocity.norm().max(BALANCED * own.body.velocity.norm());
            let kick =
                own.forces.iter().map(|force| force.norm()).sum::<f64>() * run.description.dt / own.body.mass;
            (seen.body.mass, if speed > AT_REST * kick { speed } else { 0.0 })
        };
        let speeds = || run.seen().moving.iter().zip(&frame.moving).map(speed);
        self.speed.follow(largest(&mut speeds().map(|(_, speed)| speed)), seconds);
        // What is left when forces balance is no acceleration to show, and that of an impact is over at once.
        let acceleration = |view: &BodyView| {
            let lasting = view.forces.iter().zip(labels).filter(|(_, label)| is_lasting(label));
            let most = lasting.map(|(force, _)| force.norm()).sum::<f64>() / view.body.mass;
            forces::acceleration(run, view).norm().max(BALANCED * most).min(2.0 * most)
        };
        self.acceleration
            .follow(largest(&mut run.seen().moving.iter().take(CROWD).map(acceleration)), seconds);
        self.momentum.follow(largest(&mut speeds().map(|(mass, speed)| mass * speed)), seconds);
    }

    /// Among a few bodies, shrinks the force arrows until each ends within the pane.
    pub fn keep_in_view(
        &mut self,
        run: &Run,
        hidden: &BTreeSet<String>,
        projection: &Projection,
        factor: f64,
    ) {
        let (moving, inner) = (&run.seen().moving, projection.rect.shrink(MARGIN));
        let bodies = Vec::from_iter(moving.iter().take_while(|_| moving.len() <= FEW));
        for each in forces::real(run, &bodies)
            .concat()
            .iter()
            .filter(|each| !hidden.contains(&run.description.labels[each.label]))
        {
            let Some(tail) = projection.point(each.point).filter(|tail| inner.contains(*tail)) else {
                continue;
            };
            let way = projection.vector(each.point, each.force.normalize());
            let to_edge = |axis: usize| {
                (if way[axis] > 0.0 { inner.max } else { inner.min }[axis] - tail[axis]).abs()
                    / way[axis].abs()
            };
            self.force.fit(each.force.norm(), to_edge(0).min(to_edge(1)).into(), factor);
        }
    }

    /// Follows the curved arrows.
    pub fn follow_torques(&mut self, run: &Run, seconds: f64) {
        let size = |moments: &Moments| {
            let lasting =
                moments.forces.iter().filter(|each| is_lasting(&run.description.labels[each.label]));
            let couple = lasting.clone().map(|each| each.mean_torque.norm()).fold(0.0, f64::max);
            let bound = couple + lasting.map(|each| moments.bound(each)).fold(0.0, f64::max);
            moments.net().norm().max(BALANCED * bound).min(bound).max(couple)
        };
        let all = Moments::on(run, &Vec::from_iter(bodies::listed(run.frame(), None)));
        self.torque.follow(all.iter().map(size).fold(0.0, f64::max), seconds);
    }
}

/// The contact force of an impact is huge and brief, and would shrink all the rest.
fn is_lasting(label: &str) -> bool {
    ![NORMAL, FRICTION].contains(&label)
}
