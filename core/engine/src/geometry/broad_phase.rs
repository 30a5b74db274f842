//! The broad phase: the few pairs of bodies that could touch.

use forcelab_sdk::{Body, Joint, Shape, Vec3};

use super::grid::Grid;
use super::tree::Tree;
use super::{Bounds, Solid, touches};

/// A body claims this fraction of its size as spare room, so that the pairs outlast a step.
const SPARE_ROOM: f64 = 0.25;

/// Pairs of neighbours, by index into the bodies. The moving bodies come first.
///
/// Fixed bodies have a tree of their own, built once, so a maze of a thousand walls costs a
/// step little more than a room of four.
#[derive(Default)]
pub struct BroadPhase {
    /// Each plane and ground, with its normal and its distance from the origin.
    endless: Vec<(usize, Vec3, f64)>,
    fixed: Tree,
    /// The fixed bodies that are driven. They are few, and count as neighbours of every body.
    driven: Vec<usize>,
    /// The pairs that never collide, in rising order.
    joined: Vec<u64>,
    moving: Grid,
    /// The room that each moving body has claimed.
    claims: Vec<Bounds>,
    /// Whether a claim has grown since the pairs were found.
    has_grown: bool,
    pairs: Vec<u64>,
}

impl BroadPhase {
    /// Files the fixed bodies, which are `bodies[moving..]`. Some of the `joints` keep their bodies from colliding.
    pub fn new(bodies: &[Body], moving: usize, joints: &[Joint]) -> BroadPhase {
        let (mut endless, mut fixed, mut driven) = (Vec::new(), Vec::new(), Vec::new());
        let bearings = joints.iter().filter(|joint| joint.kind.is_bearing());
        let mut joined: Vec<_> = bearings.map(|joint| key(joint.between[0], joint.between[1])).collect();
        joined.sort_unstable();
        for (index, body) in bodies.iter().enumerate().skip(moving) {
            let mut add_floor = |normal: Vec3| endless.push((index, normal, normal.dot(&body.position)));
            match body.shape() {
                Shape::Point => {}
                _ if body.is_driven() => driven.push(index),
                Shape::Plane { normal } => add_floor(body.rotation * normal),
                // The hole may move, so a ground counts as if it had none.
                Shape::Ground { .. } => add_floor(body.rotation * Vec3::y()),
                _ => fixed.push((index, Bounds::of(&body.into()))),
            }
        }
        let claims = vec![Bounds::EMPTY; moving];
        BroadPhase { endless, fixed: Tree::new(fixed), driven, joined, claims, ..BroadPhase::default() }
    }

    /// Makes sure that the pairs hold while each moving body stays within its `reach`.
    pub fn cover(&mut self, bodies: &[Body], reach: impl Fn(usize) -> Bounds) {
        let mut solid = (0..self.claims.len()).filter(|&index| bodies[index].shape() != Shape::Point);
        if !self.has_grown && solid.all(|index| self.claims[index].holds(&reach(index))) {
            return;
        }
        let mut pairs = std::mem::take(&mut self.pairs);
        pairs.clear();
        let mut add = |a: usize, b: usize| pairs.push(key(a, b));
        for (index, body) in bodies.iter().enumerate().take(self.claims.len()) {
            self.claims[index] = Bounds::EMPTY;
            if body.shape() != Shape::Point {
                self.claims[index] = reach(index).padded(SPARE_ROOM * body.shape().inner_radius());
                self.search_fixed(&self.claims[index], |other| add(index, other));
            }
        }
        self.moving.file(&self.claims);
        self.moving.pairs(add);
        pairs.sort_unstable();
        if !self.joined.is_empty() {
            pairs.retain(|pair| self.joined.binary_search(pair).is_err());
        }
        (self.pairs, self.has_grown) = (pairs, false);
    }

    pub fn pair_count(&self) -> usize {
        self.pairs.len()
    }

    /// Every pair of neighbours once, in rising order, the lower index first. That one moves.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs.iter().map(|pair| [(pair >> 32) as usize, *pair as u32 as usize])
    }

    /// Gives a body whose course has changed a new `reach`. The pairs are then out of date, but
    /// [`near`](Self::near) is not.
    pub fn extend(&mut self, bodies: &[Body], index: usize, reach: Bounds) {
        let old = self.claims[index];
        if !old.holds(&reach) && bodies[index].shape() != Shape::Point {
            (self.claims[index], self.has_grown) = (old.join(reach), true);
            self.moving.grow(index, &old, self.claims[index]);
        }
    }

    /// Calls `found` with each of a moving body's neighbours.
    pub fn near(&self, index: usize, mut found: impl FnMut(usize)) {
        let mut found = |other: usize| {
            if self.joined.binary_search(&key(index, other)).is_err() {
                found(other);
            }
        };
        if self.claims[index] != Bounds::EMPTY {
            let mut moving = Vec::with_capacity(32);
            self.moving.search(&self.claims[index], &mut moving);
            moving.into_iter().filter(|other| *other != index).for_each(&mut found);
            self.search_fixed(&self.claims[index], found);
        }
    }

    fn search_fixed(&self, bounds: &Bounds, mut found: impl FnMut(usize)) {
        self.fixed.search(bounds, &mut found);
        self.driven.iter().copied().for_each(&mut found);
        let (center, half) = (bounds.center(), (bounds.high - bounds.low) / 2.0);
        for (index, normal, offset) in &self.endless {
            if center.dot(normal) - offset <= normal.abs().dot(&half) {
                found(*index);
            }
        }
    }
}

/// The lower index is in the high half, so that pairs sort as numbers.
#[inline]
fn key(a: usize, b: usize) -> u64 {
    (a.min(b) as u64) << 32 | a.max(b) as u64
}

/// Each pair of bodies that are inside each other, and how deep. The first `moving` bodies move.
pub fn overlaps(bodies: &[Body], moving: usize) -> impl Iterator<Item = ([usize; 2], f64)> {
    let mut broad_phase = BroadPhase::new(bodies, moving, &[]);
    broad_phase.cover(bodies, |index| Bounds::of(&(&bodies[index]).into()));
    let pairs: Vec<_> = broad_phase.pairs().collect();
    pairs.into_iter().filter_map(|pair| {
        let [a, b] = &pair.map(|index| Solid::from(&bodies[index]));
        Some((pair, touches(a, b, 0.0).iter().map(|touch| -touch.gap).reduce(f64::max)?))
    })
}
