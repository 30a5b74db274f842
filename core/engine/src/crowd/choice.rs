//! Which bodies are a crowd.
//!
//! Here an island is made of neighbours, which are too near for the broad phase to tell apart, and of
//! bodies that are joined. Each island is judged by itself.

use std::f64::consts::PI;

use forcelab_sdk::Body;

use crate::geometry::{Bounds, TOUCHING, pair_size, touches};
use crate::island::IslandBuilder;
use crate::world::World;

/// Up to this many inelastic bodies are always followed impact by impact. A lesson has fewer, and the
/// cost of each impact grows with the number of bodies that it shakes.
const FEW: usize = 20;

/// What an island holds.
#[derive(Clone, Copy, Default)]
struct Census {
    /// The bodies that state a restitution below 1, and the ropes, which have none.
    inelastic: usize,
    /// The sum of 1 − e over those.
    loss: f64,
    /// The bodies that rest on something.
    resting: usize,
}

impl Census {
    fn add(&mut self, restitution: f64) {
        self.inelastic += usize::from(restitution < 1.0);
        self.loss += 1.0 - restitution;
    }

    /// A row of n bodies can collapse once n·(1 − e) exceeds π (B. Bernu and R. Mazighi, *J. Phys. A* 23,
    /// 5745, 1990). While the bodies are still in the air, as in a gas, it has not begun to.
    fn can_collapse(&self) -> bool {
        self.inelastic > FEW && self.loss > PI
    }

    fn is_crowd(&self) -> bool {
        self.can_collapse() && 2 * self.resting > FEW
    }
}

/// The bodies that are in crowds during a flight of at most this `duration`, in rising order.
pub fn members(world: &mut World, bodies: &[Body], duration: f64) -> Vec<usize> {
    let moving = world.paths.moving();
    let restitutions = || bodies[..moving].iter().map(|body| body.material.restitution().unwrap_or(1.0)).enumerate();
    let ropes = || world.linkages.all.iter().flat_map(|linkage| linkage.links.iter().filter(|link| link.is_rope()).map(|_| (linkage.bodies[0], 0.0)));
    let mut whole = Census::default();
    restitutions().chain(ropes()).for_each(|(_, restitution)| whole.add(restitution));
    if !whole.can_collapse() {
        return Vec::new();
    }

    world.broad_phase.cover(bodies, |body| {
        let (path, applied) = (world.paths.of(body), world.statuses[body].applied);
        let end = path.start.position + (path.start.velocity + applied * (duration / bodies[body].mass)) * duration;
        Bounds::at(path.start.position).join(Bounds::at(end)).padded(path.course.radius * (1.0 + TOUCHING))
    });
    let mut builder = IslandBuilder::new(moving);
    let has_news = world.statuses.iter().any(|status| status.is_new);
    for pair in world.broad_phase.pairs() {
        builder.link(pair);
        // Nothing is known yet of a body that the lab has only just put down.
        if has_news && pair.iter().any(|&body| world.statuses.get(body).is_some_and(|status| status.is_new && !status.rests)) {
            let [a, b] = pair.map(|body| world.paths.of(body).start);
            if !touches(a, b, TOUCHING * pair_size(a, b)).is_empty() {
                pair.into_iter().filter(|&body| body < moving).for_each(|body| world.statuses[body].rests = true);
            }
        }
    }
    world.linkages.link_all(&mut builder);
    let islands = builder.finish();

    let mut censuses = vec![Census::default(); islands.count()];
    restitutions().chain(ropes()).for_each(|(body, restitution)| censuses[islands.of(body)].add(restitution));
    for (body, status) in world.statuses.iter().enumerate() {
        censuses[islands.of(body)].resting += usize::from(status.rests || world.linkages.of(body).is_some());
    }
    (0..moving).filter(|&body| censuses[islands.of(body)].is_crowd()).collect()
}
