//! Joints. Each keeps one or more scalar conditions, and a linkage solves those that hang together.
//!
//! | file | its job |
//! | --- | --- |
//! | [`measure`] | What the solver needs to know of a condition |
//! | [`distance`], [`bearing`], [`travel`], [`spool`], [`track`] | The geometry of each kind of [`condition`] |
//! | [`assembly`] | The conditions of each kind of joint |
//! | [`link`] | A condition with its state: held, slack or sliding |
//! | [`linkage`] | The linear system of the links that are held |
//! | [`forces`], [`projection`] | What is found with that system |
//! | [`rows`] | A link in a problem that has contacts too |

mod assembly;
mod bearing;
pub mod condition;
mod distance;
mod forces;
pub mod link;
pub mod linkage;
mod measure;
mod projection;
pub mod rows;
mod spool;
#[cfg(test)]
mod tests;
mod track;
mod travel;

use forcelab_sdk::{Body, Step};

use self::assembly::Assembly;
use self::link::Link;
use self::linkage::Linkage;
use crate::driven::as_joint_end;
use crate::geometry::Solid;
use crate::island::IslandBuilder;

/// All the joints that have a moving end.
#[derive(Default)]
pub struct Linkages {
    pub all: Vec<Linkage>,
    /// The linkage of each moving body. It is empty if there are no joints.
    of_bodies: Vec<Option<usize>>,
    /// The two bodies of each joint.
    pairs: Vec<[usize; 2]>,
}

impl Linkages {
    pub fn new(step: &Step) -> Linkages {
        let (bodies, joints, moving, script) =
            (&*step.bodies, &*step.joints, step.moving, step.host.script());
        if joints.is_empty() {
            return Linkages::default();
        }
        let pairs: Vec<_> = joints.iter().map(|joint| joint.between).collect();
        let first_end = |index: &usize| pairs[*index][0].min(pairs[*index][1]);
        let used: Vec<_> = (0..joints.len()).filter(|index| first_end(index) < moving).collect();
        let mut builder = IslandBuilder::new(moving);
        pairs.iter().for_each(|pair| builder.link(*pair));
        let islands = builder.finish();
        let (members, sorted) = (islands.bodies(), islands.sort(used.iter().map(first_end)));

        let (mut all, mut of_bodies) = (Vec::new(), vec![None; moving]);
        for island in (0..islands.count()).filter(|&island| !sorted.of(island).is_empty()) {
            let own = members.of(island);
            own.iter().for_each(|&body| of_bodies[body] = Some(all.len()));
            let mut solids: Vec<Solid> = own.iter().map(|&body| (&bodies[body]).into()).collect();
            let mut links = Vec::<Link>::with_capacity(sorted.of(island).len());
            for index in sorted.of(island).iter().map(|&item| used[item]) {
                let assembly = Assembly {
                    index,
                    joint: &joints[index],
                    mounting: &step.mountings[index],
                    bodies,
                    script,
                };
                let mut ends = None;
                for mut link in assembly.links() {
                    let place = |body: usize| {
                        own.binary_search(&body).unwrap_or_else(|_| {
                            solids.push(as_joint_end(bodies.get(body).unwrap_or(&Body::point()).into()));
                            solids.len() - 1
                        })
                    };
                    link.ends = *ends.get_or_insert_with(|| link.between.map(place));
                    links.push(link);
                }
            }
            all.push(Linkage::new(own.into(), links, solids, script));
        }
        Linkages { all, of_bodies, pairs }
    }

    /// The index of a moving body's linkage, if it has a joint.
    #[inline]
    pub fn of(&self, body: usize) -> Option<usize> {
        self.of_bodies.get(body).copied().flatten()
    }

    /// Puts the bodies of each linkage in one island.
    pub fn link_all(&self, builder: &mut IslandBuilder) {
        self.pairs.iter().for_each(|pair| builder.link(*pair));
    }

    /// The linkages of some `bodies`. The list must hold either all the bodies of a linkage or none of them.
    pub fn among(&self, bodies: &[usize]) -> Vec<usize> {
        let led_by = |&body: &usize| self.of(body).filter(|&linkage| self.all[linkage].bodies[0] == body);
        bodies.iter().take_while(|_| !self.all.is_empty()).filter_map(led_by).collect()
    }

    /// Each link of some `linkages`, with its linkage and its place in that.
    pub fn links<'a>(&'a self, linkages: &'a [usize]) -> impl Iterator<Item = ((usize, usize), &'a Link)> {
        linkages
            .iter()
            .flat_map(|&linkage| (0..).map(move |place| (linkage, place)).zip(&self.all[linkage].links))
    }
}
