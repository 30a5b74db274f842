//! The forces of a heap's last flight: the first guess for this one.

use forcelab_sdk::{Body, BodyId, Vec3};
use rustc_hash::FxHashMap;

use super::survey::Point;
use crate::contact::solver::{Row, Solver};

#[derive(Default)]
pub struct Memory {
    /// In the order of their pairs, as the points are, so one pass through both matches them.
    loads: Vec<Load>,
    /// The bodies that those pairs are indices into.
    ids: Vec<BodyId>,
}

/// A point that bore a load.
struct Load {
    pair: [usize; 2],
    /// From the first body's centre.
    arm: Vec3,
    force: Vec3,
}

impl Memory {
    pub fn clear(&mut self) {
        self.loads.clear();
    }

    /// Takes the solution of a flight of length `h`.
    pub fn keep(&mut self, points: &[Point], rows: &[Row], h: f64) {
        let loaded = points.iter().zip(rows).filter(|(_, row)| row.normal_impulse > 0.0);
        let per_time = 1.0 / h;
        self.loads.clear();
        self.loads.extend(loaded.map(|(point, row)| Load {
            pair: point.pair,
            arm: row.arms[0],
            force: row.impulse() * per_time,
        }));
    }

    /// Gives each load to the nearest point of its pair, for a flight of length `h`.
    pub fn recall(&mut self, bodies: &[Body], points: &[Point], solver: &mut Solver, h: f64) {
        self.renumber(bodies);
        let mut first = 0;
        for load in &self.loads {
            first += points[first..].iter().take_while(|point| point.pair < load.pair).count();
            let own = (first..points.len()).take_while(|&index| points[index].pair == load.pair);
            let distance = |index: &usize| (solver.rows[*index].arms[0] - load.arm).norm_squared();
            if let Some(index) = own.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                solver.guess(index, load.force * h);
            }
        }
    }

    /// Follows the bodies to their new indices, if some have been added or removed.
    fn renumber(&mut self, bodies: &[Body]) {
        let ids = || bodies.iter().map(|body| body.id);
        if ids().eq(self.ids.iter().copied()) {
            return;
        }
        let places: FxHashMap<_, _> = ids().zip(0..).collect();
        self.loads.retain_mut(|load| match load.pair.map(|index| places.get(&self.ids[index])) {
            [Some(&a), Some(&b)] if a < b => {
                load.pair = [a, b];
                true
            }
            _ => false,
        });
        self.loads.sort_by_key(|load| load.pair);
        self.ids = ids().collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loads_follow_their_bodies_when_one_is_removed() {
        let bodies = |ids: &[u64]| -> Vec<Body> {
            let with_id = |&id| {
                let mut body = Body::sphere(1.0);
                body.id = BodyId::from_bits(id);
                body
            };
            ids.iter().map(with_id).collect()
        };
        let mut memory = Memory::default();
        memory.renumber(&bodies(&[10, 11, 12, 13, 14]));
        let load = |(pair, force)| Load { pair, arm: Vec3::zeros(), force: Vec3::y() * force };
        memory.loads = [([0, 1], 1.0), ([1, 4], 2.0), ([3, 4], 3.0)].map(load).into();

        // The last moving body takes the place of the first.
        memory.renumber(&bodies(&[13, 11, 12, 14]));
        let kept: Vec<_> = memory.loads.iter().map(|load| (load.pair, load.force.y)).collect();
        assert_eq!(kept, [([0, 3], 3.0), ([1, 3], 2.0)]);
    }
}
