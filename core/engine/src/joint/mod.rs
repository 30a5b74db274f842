//! Joints. [`distance`] is the geometry of one joint, and [`linkage`] solves those that hang together.

pub mod distance;
pub mod linkage;
pub mod rows;
#[cfg(test)]
mod tests;

use forcelab_sdk::{Body, Joint};

use self::distance::Distance;
use self::linkage::{Link, Linkage};
use crate::geometry::Solid;
use crate::island::IslandBuilder;

/// All the joints that have a moving end.
#[derive(Default)]
pub struct Linkages {
    pub all: Vec<Linkage>,
    /// The linkage of each moving body. It is empty if there are no joints.
    of_bodies: Vec<Option<usize>>,
    /// What they were made from.
    joints: Vec<Distance>,
}

impl Linkages {
    /// For these `joints` among the `bodies`, of which the first `moving` move.
    pub fn new(bodies: &[Body], moving: usize, joints: Vec<Distance>) -> Linkages {
        if joints.is_empty() {
            return Linkages::default();
        }
        let first_end = |index: &usize| joints[*index].joint.between.into_iter().min().unwrap_or(moving);
        let used: Vec<_> = (0..joints.len()).filter(|index| first_end(index) < moving).collect();
        let mut builder = IslandBuilder::new(moving);
        joints.iter().for_each(|distance| builder.link(distance.joint.between));
        let islands = builder.finish();
        let (members, sorted) = (islands.bodies(), islands.sort(used.iter().map(first_end)));

        let (mut all, mut of_bodies) = (Vec::new(), vec![None; moving]);
        for island in (0..islands.count()).filter(|&island| !sorted.of(island).is_empty()) {
            let own = members.of(island);
            own.iter().for_each(|&body| of_bodies[body] = Some(all.len()));
            let mut solids: Vec<Solid> = own.iter().map(|&body| (&bodies[body]).into()).collect();
            let link = |&item: &usize| {
                let distance = joints[used[item]];
                let ends = distance.joint.between.map(|body| {
                    own.binary_search(&body).unwrap_or_else(|_| {
                        solids.push((&bodies[body]).into());
                        solids.len() - 1
                    })
                });
                let held_at = (!distance.joint.can_slacken()).then_some(0.0);
                Link { index: used[item], distance, ends, held_at, tensions: [0.0; 2] }
            };
            let links = sorted.of(island).iter().map(link).collect();
            all.push(Linkage::new(own.into(), links, solids));
        }
        Linkages { all, of_bodies, joints }
    }

    /// Whether these are the joints that they were made from.
    pub fn are_for(&self, joints: &[Joint]) -> bool {
        self.joints
            .iter()
            .map(|distance| distance.joint)
            .eq(joints.iter().map(|joint| Distance::new(joint).joint))
    }

    /// The index of a moving body's linkage, if it has a joint.
    #[inline]
    pub fn of(&self, body: usize) -> Option<usize> {
        self.of_bodies.get(body).copied().flatten()
    }

    /// Puts the bodies of each linkage in one island.
    pub fn link_all(&self, builder: &mut IslandBuilder) {
        self.joints.iter().for_each(|distance| builder.link(distance.joint.between));
    }

    /// The linkages of some bodies, which include all the bodies of each.
    pub fn among(&self, bodies: &[usize]) -> Vec<usize> {
        let led_by = |&body: &usize| self.of(body).filter(|&linkage| self.all[linkage].bodies[0] == body);
        bodies.iter().take_while(|_| !self.all.is_empty()).filter_map(led_by).collect()
    }
}

/// Moves the first `moving` bodies until every rod has its length and no rope is too long.
pub fn fit_to_joints(bodies: &mut [Body], moving: usize, joints: &[Joint]) {
    for mut linkage in Linkages::new(bodies, moving, joints.iter().map(Distance::new).collect()).all {
        linkage.fit(bodies);
        linkage.solids.iter().zip(linkage.bodies).for_each(|(solid, body)| solid.write_to(&mut bodies[body]));
    }
}
