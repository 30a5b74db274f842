//! The moments of the forces on a body, and the other side of τ = dL/dt.
//!
//! A force F at r from a point has the moment r × F about it. Let the centre of mass be at R from that point,
//! and have the acceleration a. With S as the angular momentum about the centre of mass,
//!
//! ```text
//! Σ (r × F + couple) = dS/dt + R × m·a
//! ```
//!
//! The right side is dL/dt about a point that stands still. For a body that turns about one axis it is I·α.

use std::sync::Arc;

use forcelab_sdk::{JointKind, Vec3};
use forcelab_sim::labels::{FRICTION, NORMAL};
use forcelab_sim::{BodyView, Frame, Interaction};

use crate::playback::Run;

/// A moment this small beside what the forces could give on a body of that size is the error of the step.
const NEGLIGIBLE: f64 = 1e-5;

/// The moments on one moving body, as they are now, and in the lab's frame of reference.
pub struct Moments<'a> {
    pub view: &'a BodyView,
    /// The fixed body on which it is pivoted, if there is one.
    pub pivot: Option<Arc<str>>,
    /// The point about which the moments are taken: the pivot, or else the centre of mass.
    pub about: Vec3,
    /// Each has its present value in the place of its mean.
    pub forces: Vec<Interaction>,
    /// The right side. It is measured over the last step, and moved on by as much as the left side has since changed.
    pub measured: Option<Vec3>,
}

impl<'a> Moments<'a> {
    /// The moments on each of some moving bodies of the frame that is shown.
    pub fn on(run: &Run, bodies: &[&'a BodyView]) -> Vec<Moments<'a>> {
        let (frame, labels) = (run.frame(), &run.description.labels);
        let moments = |(mut forces, &view): (Vec<Interaction>, &&'a BodyView)| {
            align_contacts(run, view, &mut forces);
            let (pivot, points) = pivot(frame, view).unzip();
            let [now, earlier] = points.unwrap_or([view.body.position; 2]);
            let mut moments = Moments { view, pivot, about: earlier, forces, measured: None };
            let unexplained = moments.rate_in_last_step().map(|rate| rate - moments.net());
            for each in moments.forces.iter_mut().filter(|each| !is_contact(run, each)) {
                (each.mean, each.mean_point, each.mean_torque) = (each.force, each.point, each.torque);
            }
            moments.about = now;
            Moments { measured: unexplained.map(|rest| moments.net() + rest), ..moments }
        };
        frame.interactions(labels, bodies).into_iter().zip(bodies).map(moments).collect()
    }

    /// r × F.
    pub fn of(&self, force: &Interaction) -> Vec3 {
        (force.mean_point - self.about).cross(&force.mean)
    }

    /// The sum of all the moments and couples.
    pub fn net(&self) -> Vec3 {
        self.forces.iter().map(|force| self.of(force) + force.mean_torque).sum()
    }

    /// The right side, from the changes of velocity and spin.
    fn rate_in_last_step(&self) -> Option<Vec3> {
        let (body, step) = (&self.view.body, self.view.last_step.as_ref()?);
        Some(step.spin_momentum_rate + (body.position - self.about).cross(&step.acceleration) * body.mass)
    }

    /// I about an axis through the point, by the parallel-axis theorem.
    pub fn inertia(&self, axis: Vec3) -> f64 {
        let body = &self.view.body;
        body.with_spin(axis).spin_momentum().dot(&axis)
            + body.mass * (body.position - self.about).cross(&axis).norm_squared()
    }

    /// The largest moment that a force could have anywhere on the body.
    pub fn bound(&self, force: &Interaction) -> f64 {
        let body = &self.view.body;
        force.mean.norm() * (body.shape().outer_radius() + (body.position - self.about).norm())
    }

    /// A moment or a couple that is no larger than this counts as zero.
    pub fn floor(&self) -> f64 {
        NEGLIGIBLE * self.forces.iter().map(|force| self.bound(force) + force.mean_torque.norm()).sum::<f64>()
    }

    /// The size of the largest moment or couple, or zero if all count as zero.
    pub fn largest(&self) -> f64 {
        let sizes = self.forces.iter().map(|force| self.of(force).norm().max(force.mean_torque.norm()));
        let floor = self.floor();
        sizes.filter(|size| *size > floor).fold(0.0, f64::max)
    }
}

/// A track's forces have the same labels, but no body exerts them.
fn is_contact(run: &Run, each: &Interaction) -> bool {
    [NORMAL, FRICTION].contains(&run.description.labels[each.label].as_str())
        && each.by.as_ref().is_some_and(|by| run.frame().body(by).is_some())
}

/// A frame has each contact where it was at some time within the step, and the body has moved on since. So the
/// points are carried along with it, for the time that best gives the torques which the frame has for the body.
fn align_contacts(run: &Run, view: &BodyView, forces: &mut [Interaction]) {
    let (labels, dt, body) = (&run.description.labels, run.description.dt, &view.body);
    let (torques, velocity) = match &view.last_step {
        Some(step) => (&step.torques, body.velocity - step.acceleration * (dt / 2.0)),
        None => (&view.torques, body.velocity),
    };
    // For each label, the torque that is missing is time·(v × F). The time is found by least squares.
    let (mut fit, mut weight) = (0.0, 0.0);
    for label in 0..labels.len() {
        let own = || forces.iter().filter(|each| each.label == label);
        let given: Vec3 =
            own().map(|each| (each.mean_point - body.position).cross(&each.mean) + each.mean_torque).sum();
        let slope: Vec3 =
            own().filter(|each| is_contact(run, each)).map(|each| velocity.cross(&each.mean)).sum();
        fit += (torques.get(label).copied().unwrap_or_default() - given).dot(&slope);
        weight += slope.norm_squared();
    }
    let time = if weight > 0.0 { (fit / weight).clamp(-dt, dt) } else { 0.0 };
    forces
        .iter_mut()
        .filter(|each| is_contact(run, each))
        .for_each(|each| each.mean_point += velocity * time);
}

/// The fixed body to which a body has a hinge or a ball joint that stands still, and where that joint is: now, and
/// for the means.
fn pivot(frame: &Frame, view: &BodyView) -> Option<(Arc<str>, [Vec3; 2])> {
    let mut joints =
        frame.joints.iter().filter(|joint| [JointKind::HINGE, JointKind::BALL].contains(&joint.kind()));
    joints.find_map(|joint| {
        let end = joint.between.iter().position(|name| *name == view.name)?;
        let other = frame.body(&joint.between[1 - end]).filter(|other| other.body.fixed)?;
        let is_still =
            !other.body.is_scripted() && other.body.velocity_at(joint.points?[1 - end]) == Vec3::zeros();
        // The means act where the body had the joint in the middle of the last step.
        let points = if view.last_step.is_some() { joint.mean_points } else { joint.points };
        is_still.then_some((other.name.clone(), [joint.points?[end], points?[end]]))
    })
}
