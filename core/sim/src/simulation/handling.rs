//! The user's hand. It pulls a body while the lab runs, and places or throws one while the lab is paused.
//!
//! Placing is the same for every solver: the hand-written engine finds where the joints and contacts let the
//! body go. The energy that this takes is the hand's work. At time zero it changes the run's start instead.

use forcelab_sdk::{Body, BodyId, Features, JointKind, Rotation, Shape, Vec3};
use forcelab_wording::problem;

use super::Simulation;
use super::solver::ask_engine;
use crate::joints::coordinate_of;
use crate::laws::Hand;
use crate::{Failure, Grip, Statistics, labels};

/// ω of the hand's spring, in radians for each second that the user sees.
const RATE: f64 = 12.0;
/// The largest ω·dt, in rad, so that a long step can still follow the spring.
const MOST_TURN: f64 = 0.2;

/// A body that is placed goes in strides of this fraction of its size, so that it passes through nothing.
const STRIDE: f64 = 0.4;

/// One command takes at most this many strides, over the number of bodies in the scene, and at least one.
const MOST_STRIDES: usize = 2000;

impl Simulation {
    /// Gives the hand a label that no force of the lab has. A lab plugin has the pointer to itself.
    pub(super) fn describe_hand(&mut self) {
        let lab = &mut self.description;
        let names = (1..).map(|count| labels::HAND.to_string() + &"'".repeat(count - 1));
        if let Some(label) = names.take(lab.labels.len() + 1).find(|name| !lab.labels.contains(name))
            && self.field.lab.is_none()
        {
            lab.hand = Some(lab.labels.len());
            lab.labels.push(label);
        }
    }

    /// The index of a body that the user may take hold of, and move towards `numbers`.
    fn held(&self, bits: u64, numbers: Vec3) -> Result<usize, Failure> {
        let index = self.store.bodies().index_of(BodyId::from_bits(bits));
        let is_sound = self.description.hand.is_some() && numbers.sum().is_finite();
        index
            .filter(|index| is_sound && *index < self.store.moving)
            .ok_or(Failure::Input(problem!(cannot_grab)))
    }

    pub(super) fn pull(&mut self, grip: Option<Grip>) -> Result<(), Failure> {
        grip.map(|grip| self.held(grip.body, grip.arm + grip.target)).transpose()?;
        (self.store.grip, self.store.is_handled) = (grip, self.store.is_handled || grip.is_some());
        self.follow_grip();
        self.solver.forget_forces();
        self.observer.outdate();
        Ok(())
    }

    /// Makes the hand's force the one that the store asks for.
    pub(super) fn follow_grip(&mut self) {
        let Some(label) = self.description.hand.map(|index| self.description.labels[index].clone()) else {
            return;
        };
        self.field.remove(&label);
        let Some(Grip { body, arm, target }) = self.store.grip else { return };
        let Ok(index) = self.held(body, target) else { return };
        let (body, may_turn) =
            (&self.store.bodies[index], self.solver.info.supports.lacks(Features::TORQUES).is_none());
        let (arm, target) = match may_turn && self.is_held_off_center(index) {
            true => (arm, target),
            false => (Vec3::zeros(), target - body.rotation * arm),
        };
        let rate =
            (RATE / (self.description.pace() * self.description.view.speed)).min(MOST_TURN / self.clock.dt);
        self.field.add_local(label, Box::new(Hand { on: body.id, arm, target, rate }), true);
    }

    /// A body with a bearing is held where it was grabbed, so that a wheel can be turned. Any other is held by
    /// its centre.
    fn is_held_off_center(&self, index: usize) -> bool {
        let body = &self.store.bodies[index];
        let mut own = self.store.joints.iter().filter(|joint| joint.bodies().contains(&body.id));
        body.shape() != Shape::Point && own.any(|joint| joint.kind().is_bearing())
    }

    pub(super) fn place(&mut self, Grip { body, arm, target }: Grip) -> Result<(), Failure> {
        let (index, before) = (self.held(body, arm + target)?, self.totals(self.time())?.energy());
        let (start, turns) = (self.store.bodies[index], self.is_held_off_center(index));
        let (arm, target) =
            if turns { (arm, target) } else { (Vec3::zeros(), target - start.rotation * arm) };
        let way = |body: &Body| {
            let way = target - body.position - body.rotation * arm;
            if body.is_planar() { way.xy().push(0.0) } else { way }
        };
        // A point has no size, but must not skip from one part of a track to another.
        let size = start.shape().inner_radius();
        let longest = if size > 0.0 { STRIDE * size } else { way(&start).norm() / 20.0 };
        self.fittings.prescribe(&mut self.store, self.clock.time());
        for _ in 0..(MOST_STRIDES / self.store.bodies.len()).max(1) {
            let old = self.store.bodies[index];
            self.store.bodies[index] = nudged(old, old.rotation * arm, way(&old).cap_magnitude(longest));
            self.make_room();
            if (way(&self.store.bodies[index]) - way(&old)).norm() <= 1e-4 * longest {
                break;
            }
        }
        // A body that hangs on a joint is let go from rest. A free one keeps its velocity.
        if self.store.joints.iter().any(|joint| joint.bodies().contains(&start.id)) {
            let body = &mut self.store.bodies[index];
            (body.velocity, body.spin) = Default::default();
        }
        self.book_handling(before)
    }

    /// Fits the bodies to their joints and to each other.
    fn make_room(&mut self) {
        // A body that is dragged stays on its track, even if that only pushes.
        let mut store = self.store.clone();
        store.joints.iter_mut().for_each(|joint| joint.is_one_sided &= joint.kind() != JointKind::TRACK);
        let (report, bodies) =
            ask_engine(forcelab_engine::fit_to_surroundings, self.time(), self.clock.dt, &store, &self.field);
        for (stored, (joint, mounting)) in self.store.joints.iter_mut().zip(report.linked.iter()) {
            let ends = joint.between.map(|index| &bodies[index]);
            stored.coordinate = coordinate_of(joint, mounting, ends, stored.coordinate);
        }
        for (body, fitted) in self.store.bodies[..store.moving].iter_mut().zip(bodies) {
            *body = fitted;
            body.note_angle(body.angle());
        }
    }

    pub(super) fn throw(&mut self, body: u64, velocity: Vec3) -> Result<(), Failure> {
        let (index, before) = (self.held(body, velocity)?, self.totals(self.time())?.energy());
        let body = &mut self.store.bodies[index];
        body.apply_impulse((velocity - body.velocity) * body.mass, body.position);
        self.book_handling(before)
    }

    /// Goes on from bodies that the hand has changed, and that had this energy `before`.
    fn book_handling(&mut self, before: f64) -> Result<(), Failure> {
        self.jerk();
        let totals = self.totals(self.time())?;
        match self.clock.steps {
            0 => self.statistics = Statistics { start: totals, ..self.statistics },
            _ => self.statistics.work += totals.energy() - before,
        }
        self.store.is_handled = true;
        self.energy_scale = self.energy_scale.max(totals.energy_scale());
        self.start_afresh()?;
        self.post_lookouts()
    }
}

/// A body whose point at `arm` has been moved by about `shift`, as a push at that point would move it.
fn nudged(body: Body, arm: Vec3, shift: Vec3) -> Body {
    let mut pushed = body.with_velocity(Vec3::zeros()).with_spin(Vec3::zeros());
    pushed.apply_impulse(shift * body.mass, body.position + arm);
    let reached = pushed.velocity_at(body.position + arm).norm();
    let part = if reached > 0.0 { shift.norm() / reached } else { 0.0 };
    let turn = Rotation::from_scaled_axis(pushed.spin * part);
    body.at(body.position + pushed.velocity * part).with_rotation(turn * body.rotation)
}
