//! The conditions that each kind of joint keeps.

use std::sync::Arc;

use forcelab_sdk::hosting::Script;
use forcelab_sdk::{Body, Joint, JointKind, Mounting, Shape, Vec3};

use super::bearing::{Offset, Square};
use super::condition::Condition;
use super::distance::Distance;
use super::link::{Bound, Link};
use super::spool::Spool;
use super::track::{Direction, Track};
use super::travel::{Freedom, Role, Travel};

/// One of a step's joints, with all that is known of it.
pub struct Assembly<'a> {
    pub index: usize,
    pub joint: &'a Joint,
    pub mounting: &'a Mounting,
    pub bodies: &'a [Body],
    pub script: Option<&'a Arc<dyn Script>>,
}

impl Assembly<'_> {
    /// A link for each of its conditions. A track's first body is the one after the last, which stands for the ground.
    pub fn links(&self) -> Vec<Link> {
        let (joint, anchors) = (self.joint, self.mounting.anchors);
        let (between, size, conditions) = match joint.kind {
            JointKind::TRACK => ([self.bodies.len(), joint.between[1]], joint.length, self.of_track()),
            JointKind::SPOOL => {
                let spool = Box::new(Spool { length: joint.length, mounting: *self.mounting });
                (joint.between, joint.length, vec![(Condition::Spool(spool), Bound::OneSided)])
            }
            kind if kind.is_bearing() => (joint.between, self.size(), self.of_bearing()),
            kind => {
                let distance = Distance {
                    length: joint.length,
                    anchors,
                    over: (kind == JointKind::PULLEY).then_some(joint.over),
                };
                let bound = if joint.can_slacken() { Bound::OneSided } else { Bound::None };
                (joint.between, joint.length, vec![(Condition::Distance(distance), bound)])
            }
        };
        let link = |(condition, bound)| Link::new(self.index, between, self.bodies, size, condition, bound);
        conditions.into_iter().map(link).collect()
    }

    /// The length against which a bearing's errors are judged: that of its moving bodies and their arms.
    fn size(&self) -> f64 {
        let [a, b] = self.joint.between.map(|body| &self.bodies[body]);
        let reach = |(body, anchor): (&Body, Vec3)| {
            if body.fixed { 0.0 } else { body.shape().outer_radius().max(anchor.norm()) }
        };
        let largest = [a, b].into_iter().zip(self.mounting.anchors).map(reach).fold(0.0, f64::max);
        // Two points at one place have no length of their own.
        [largest, (b.position - a.position).norm()].into_iter().find(|size| *size > 0.0).unwrap_or(1.0)
    }

    fn of_bearing(&self) -> Vec<(Condition, Bound)> {
        let (kind, Mounting { anchors, frames, .. }) = (self.joint.kind, *self.mounting);
        let axis = |side: usize, axis: usize| frames[side] * Vec3::ith(axis, 1.0);
        let is_rail = kind == JointKind::RAIL;
        let offset = |along: usize| Offset {
            anchors,
            axis: if is_rail { axis(0, along) } else { Vec3::ith(along, 1.0) },
            turns: is_rail,
        };
        let has_point = self
            .joint
            .between
            .iter()
            .any(|&body| !self.bodies[body].fixed && self.bodies[body].shape() == Shape::Point);
        let squares: &[[usize; 2]] = match kind {
            JointKind::HINGE => &[[0, 2], [1, 2]],
            JointKind::RAIL | JointKind::WELD if !has_point => &[[0, 2], [1, 2], [0, 1]],
            _ => &[],
        };
        let square =
            |&[u, w]: &[usize; 2]| Condition::Square(Square { axes: [axis(0, u) * self.size(), axis(1, w)] });
        let offsets = (0..if is_rail { 2 } else { 3 }).map(|along| Condition::Offset(offset(along)));
        let mut all: Vec<_> =
            offsets.chain(squares.iter().map(square)).map(|kept| (kept, Bound::None)).collect();
        match kind {
            JointKind::HINGE => all.extend(self.of_freedom(Freedom::Turn { frames, size: self.size() })),
            JointKind::RAIL => all.extend(self.of_freedom(Freedom::Slide(offset(2)))),
            _ => {}
        }
        all
    }

    fn of_freedom(&self, freedom: Freedom) -> Vec<(Condition, Bound)> {
        let Mounting { limits, friction, has_motor, coordinate, .. } = *self.mounting;
        let travel = |role| Condition::Travel(Box::new(Travel { freedom, role, coordinate, since: 0.0 }));
        let mut all = Vec::new();
        if let Some(script) = self.script.filter(|_| has_motor) {
            all.push((
                travel(Role::Motor { script: script.clone(), joint: self.index, limits }),
                Bound::None,
            ));
        } else {
            let stops = limits.into_iter().zip([1.0, -1.0]).filter(|(at, _)| at.is_finite());
            all.extend(stops.map(|(at, side)| (travel(Role::Stop { at, side }), Bound::OneSided)));
        }
        if friction > 0.0 {
            let bound =
                Bound::Friction { limit: friction / freedom.scale(), normals: 0, may_stick: !has_motor };
            all.push((travel(Role::Friction), bound));
        }
        all
    }

    fn of_track(&self) -> Vec<(Condition, Bound)> {
        let Mounting { limits, friction, is_one_sided, coordinate, .. } = *self.mounting;
        let Some(script) = self.script else { return Vec::new() };
        let left = Track::new(script.clone(), self.index, limits, coordinate, is_one_sided);
        let facing = |direction| {
            let mut track = Box::new(left.clone());
            track.direction = direction;
            Condition::Track(track)
        };
        let mut all = match is_one_sided {
            true => vec![(facing(Direction::Left), Bound::OneSided)],
            false => vec![(facing(Direction::Left), Bound::None), (facing(Direction::Up), Bound::None)],
        };
        if friction > 0.0 {
            all.push((
                facing(Direction::Along),
                Bound::Friction { limit: friction, normals: all.len(), may_stick: true },
            ));
        }
        all
    }
}
