//! Parts bodies that overlap (*position correction*).
//!
//! It is the contact problem over again, with shifts in the place of velocities, so the lighter body
//! moves further. Velocities stay as they are, and nothing is flung.

use forcelab_sdk::Body;

use crate::constraint::row::{SolverBody, Spatial};
use crate::constraint::{self, Accuracy, Problem};
use crate::geometry::TOUCHING;
use crate::island::IslandBuilder;
use crate::joint::rows::JointRow;
use crate::world::World;

/// Bodies are left overlapping by this fraction of their size, so that they go on touching (the *slop*).
pub const SLOP: f64 = 0.1 * TOUCHING;

/// Whether a gap is an overlap worth undoing. Allowing twice the slop means that a body which has just
/// been moved is not moved again for a rounding error.
#[inline]
pub fn is_overlap(gap: f64, size: f64) -> bool {
    gap < -2.0 * SLOP * size
}

/// Moves apart those of some `pairs` that overlap, at the starts of their paths.
pub fn part(world: &mut World, bodies: &[Body], pairs: &[[usize; 2]]) {
    let (mut contacts, _) = world.touching(bodies, pairs, 0.0);
    let mut builder = IslandBuilder::new(world.paths.moving());
    for patch in &mut contacts.patches {
        builder.link(patch.pair);
        patch.friction = 0.0;
        contacts.points[patch.points()]
            .iter_mut()
            .for_each(|point| point.bias = -point.gap - SLOP * patch.size);
    }
    world.linkages.link_all(&mut builder);
    let islands = builder.finish();
    let (members, patches) =
        (islands.bodies(), islands.sort(contacts.patches.iter().map(|patch| patch.pair[0])));

    for (members, patches) in (0..islands.count()).map(|island| (members.of(island), patches.of(island))) {
        let own = || patches.iter().map(|&index| &contacts.patches[index]);
        if !own().any(|patch| contacts.points_of(patch).iter().any(|point| is_overlap(point.gap, patch.size)))
        {
            continue;
        }
        let still = |&body: &usize| SolverBody {
            velocity: Spatial::default(),
            ..SolverBody::new(&bodies[body], world.paths.of(body).start)
        };
        let mut problem = Problem::new(members.iter().map(still));
        contacts.pose(patches, members, &mut problem);
        let linkages = world.linkages.among(members);
        for row in world
            .linkages
            .links(&linkages)
            .filter(|(_, link)| link.is_rigid())
            .map(|(place, _)| world.row(place))
        {
            JointRow { bias: if row.is_one_sided { -row.gap.max(0.0) } else { 0.0 }, ..row }
                .pose(members, &mut problem);
        }
        let size = own().map(|patch| patch.size).fold(f64::INFINITY, f64::min);
        constraint::solve(&mut problem, Accuracy::new(size, 0.1 * SLOP * size));
        for (&body, SolverBody { velocity: shift, .. }) in members.iter().zip(&problem.bodies) {
            world.paths.restart(body, 0.0, world.paths.of(body).start.displaced(shift.linear, shift.angular));
        }
    }
}
