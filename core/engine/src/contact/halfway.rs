//! Where the points of a resting contact will be half-way through a flight.

use arrayvec::ArrayVec;

use super::patch::{Patch, Point};
use crate::geometry::{Solid, Touch, patch};
use crate::world::World;

/// A point where two edges cross may shift by this fraction of the pair's size in half a flight.
const SHIFTING: f64 = 0.2;

/// The same points with the bodies `halfway`, if they are all still there and still share a normal.
pub fn later_touches(
    solids: &[Solid; 2],
    halfway: &[Solid; 2],
    now: &Patch,
    points: &[Point],
) -> Option<ArrayVec<Touch, 8>> {
    if solids.iter().zip(halfway).all(|(a, b)| a.position == b.position && a.rotation == b.rotation) {
        return None;
    }
    let later = patch(&halfway[0], &halfway[1], f64::INFINITY);
    // The points of two boxes have no lasting names. Each twin is the nearest to where its point has gone,
    // which is somewhere between where the two bodies would have carried it.
    let twin = |point: &Point| {
        let carried = [0, 1].map(|side| {
            halfway[side].position + halfway[side].rotation * solids[side].in_own_frame(point.position)
        });
        let distance = |touch: &&Touch| (touch.point - carried[0]).norm() + (touch.point - carried[1]).norm();
        let nearest = later
            .iter()
            .filter(|touch| touch.normal.dot(&now.normal) > 0.5)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        // A cylinder's points roll on, and are carried by neither body, but they do keep their names.
        let has_rolled = solids.iter().any(Solid::is_cylinder) && nearest.feature == point.feature;
        let is_near = later.len() == 1
            || has_rolled
            || distance(&nearest) <= (carried[0] - carried[1]).norm() + SHIFTING * now.size;
        is_near.then_some(*nearest)
    };
    let twins: ArrayVec<_, 8> = points.iter().map(twin).collect::<Option<_>>()?;
    let is_own =
        |(index, touch): (usize, &Touch)| touch.normal == twins[0].normal && !twins[..index].contains(touch);
    twins.iter().enumerate().all(is_own).then_some(twins)
}

/// Whether a ball or a cylinder that has rolled off a patch's face by `halfway` is then on a flush one, and so has not
/// really come to an edge.
pub fn has_crossed_seam(world: &World, now: &Patch, halfway: &[Solid; 2], later: &Touch) -> bool {
    let ([ball, slab], mut is_flush) = (now.pair, false);
    let rolls = !halfway[0].has_faces() || halfway[0].is_cylinder();
    if rolls && halfway[1].has_faces() && later.normal != now.normal {
        world.broad_phase.near(ball, |other| {
            let on = patch(&halfway[0], world.paths.of(other).start, later.gap);
            is_flush |= other != slab && on.iter().any(|touch| (touch.normal - now.normal).amax() < 1e-9);
        });
    }
    is_flush
}
