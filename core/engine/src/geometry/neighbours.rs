//! The broad phase: for each moving body, the few others that it could touch.

use forcelab_sdk::{Body, Shape, Vec3};

use super::tree::Tree;
use super::{Bounds, Solid};

/// A body claims this fraction of its size as spare room, so that the lists outlast a step.
const SPARE_ROOM: f64 = 0.25;

/// Lists of neighbours, by index into the bodies. The moving bodies come first.
///
/// Fixed bodies have a tree of their own, built once, so a maze of a thousand walls costs a
/// step little more than a room of four.
#[derive(Default)]
pub struct Neighbours {
    /// The planes and grounds.
    endless: Vec<usize>,
    fixed: Tree,
    moving: Tree,
    /// The room that each moving body has claimed.
    claims: Vec<Bounds>,
    lists: Vec<Vec<usize>>,
}

impl Neighbours {
    /// Files the fixed bodies, which are `bodies[moving..]`.
    pub fn new(bodies: &[Body], moving: usize) -> Neighbours {
        let (mut endless, mut fixed) = (Vec::new(), Vec::new());
        for (index, body) in bodies.iter().enumerate().skip(moving) {
            match body.shape() {
                Shape::Point => {}
                shape if shape.is_endless() => endless.push(index),
                _ => fixed.push((index, Bounds::of(&body.into()))),
            }
        }
        let (claims, lists) = (vec![Bounds::EMPTY; moving], vec![Vec::new(); moving]);
        Neighbours { endless, fixed: Tree::new(fixed), moving: Tree::default(), claims, lists }
    }

    /// Makes sure that the lists hold while each moving body stays within its `reach`.
    pub fn cover(&mut self, bodies: &[Body], reach: impl Fn(usize) -> Bounds) {
        let solid = (0..self.claims.len()).filter(|&index| bodies[index].shape() != Shape::Point);
        if solid.clone().all(|index| self.claims[index].holds(&reach(index))) {
            return;
        }
        let claims: Vec<_> = solid.map(|index| (index, claim(&bodies[index], reach(index)))).collect();
        self.moving = Tree::new(claims.clone());
        self.claims.fill(Bounds::EMPTY);
        self.lists.iter_mut().for_each(Vec::clear);
        for (index, bounds) in claims {
            self.claims[index] = bounds;
            self.search(bodies, index);
        }
    }

    /// The same for one body whose course has changed.
    pub fn extend(&mut self, bodies: &[Body], index: usize, reach: Bounds) {
        let old = self.claims[index];
        if old.holds(&reach) || bodies[index].shape() == Shape::Point {
            return;
        }
        self.claims[index] = old.join(claim(&bodies[index], reach));
        self.moving.grow(index, &old, self.claims[index]);
        self.search(bodies, index);
        for other in self.lists[index].clone() {
            if let Some(list) = self.lists.get_mut(other)
                && let Err(place) = list.binary_search(&index)
            {
                list.insert(place, index);
            }
        }
    }

    /// A moving body's neighbours, in rising order.
    pub fn of(&self, index: usize) -> &[usize] {
        &self.lists[index]
    }

    /// Every pair of neighbours once, the lower index first. That one always moves.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let lists = self.lists.iter().enumerate();
        lists.flat_map(|(a, list)| list.iter().filter(move |&&b| b > a).map(move |&b| [a, b]))
    }

    fn search(&mut self, bodies: &[Body], index: usize) {
        let (bounds, list) = (&self.claims[index], &mut self.lists[index]);
        list.clear();
        self.moving.search(bounds, |other| list.extend((other != index).then_some(other)));
        self.fixed.search(bounds, |other| list.push(other));
        list.extend(self.endless.iter().filter(|&&other| {
            let (solid, half) = (Solid::from(&bodies[other]), (bounds.high - bounds.low) / 2.0);
            // The hole may move, so a ground counts as if it had none.
            let normal =
                solid.rotation * if let Shape::Plane { normal } = solid.shape { normal } else { Vec3::y() };
            (bounds.center() - solid.position).dot(&normal) <= normal.abs().dot(&half)
        }));
        list.sort_unstable();
    }
}

fn claim(body: &Body, reach: Bounds) -> Bounds {
    reach.padded(SPARE_ROOM * body.shape().inner_radius())
}
