//! Which of the points that touch are at rest, and which ropes.

use forcelab_sdk::Body;

use super::patch::{Contacts, Point};
use super::settling_speed;
use crate::geometry::TOUCHING;
use crate::joint::rows::JointRow;
use crate::world::World;

/// Of the points that touch as a flight of length `h` begins, those that rest.
pub fn find(world: &World, bodies: &[Body], touching: &Contacts, h: f64) -> Contacts {
    let mut resting = Contacts::default();
    for patch in &touching.patches {
        let statuses = || patch.pair.iter().filter_map(|&body| world.statuses.get(body));
        let (is_struck, has_bounced) =
            (statuses().any(|body| body.is_struck), statuses().any(|body| body.has_bounced));
        let cached = world.cache.get(bodies, patch);
        let rests = |point: &Point| {
            let was_loaded =
                cached.is_some_and(|cached| cached.was_loaded(patch, touching.points_of(patch), point));
            let pressing =
                world.pressing(bodies, patch, point, cached.map_or(0.0, |cached| cached.steady_force(h)));
            // A body at the top of a tiny bounce is slow, but it would land faster.
            let fall = if has_bounced && !was_loaded { 2.0 * pressing * point.gap.max(0.0) } else { 0.0 };
            let is_slow = point.closing.powi(2) + fall <= world.settling_speed(patch, pressing).powi(2);
            let allowed = TOUCHING * patch.size * if was_loaded { 1.0 } else { 0.1 };
            (is_slow || (was_loaded && !is_struck)) && stops_in_time(point.gap, point.closing, h, allowed)
        };
        resting.add_part(touching, patch, rests);
    }
    resting
}

/// Whether the link that has this `place` is slack, but near enough to taut, and slow enough, to pull with a
/// constant force.
pub fn link_rests(world: &World, place: (usize, usize), h: f64) -> bool {
    let link = &world.linkages.all[place.0].links[place.1];
    if !link.is_slack() || link.has_let_go {
        return false;
    }
    let JointRow { gap, opening, .. } = world.row(place);
    gap <= TOUCHING * link.size
        && opening <= settling_speed(0.0, 0.0, link.size, world.dt)
        && stops_in_time(gap, -opening, h, 0.1 * TOUCHING * link.size)
}

/// Whether a constant force stops an approach before the bodies are more than `allowed` into each other.
fn stops_in_time(gap: f64, closing: f64, h: f64, allowed: f64) -> bool {
    closing * h / 2.0 - gap.max(0.0) <= allowed
}
