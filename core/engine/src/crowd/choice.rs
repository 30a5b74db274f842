//! Which bodies are a crowd.
//!
//! Here an island is made of neighbours, which are too near for the broad phase to tell apart, and of
//! bodies that are joined. Each island is judged by itself.

use std::f64::consts::PI;

use forcelab_sdk::Body;

use crate::geometry::{Bounds, TOUCHING, pair_size, touches};
use crate::island::IslandBuilder;
use crate::world::World;

/// What an island holds.
#[derive(Clone, Copy, Default)]
struct Census {
    /// The bodies that state a restitution below 1.
    inelastic: usize,
    /// The sum of 1 − e over the inelastic bodies, where e is the restitution.
    loss: f64,
    /// The bodies that rest on something.
    resting: usize,
    /// Whether the impacts of any have lately been too many to follow.
    is_busy: bool,
    has_joints: bool,
}

impl Census {
    fn add(&mut self, restitution: f64) {
        self.inelastic += usize::from(restitution < 1.0);
        self.loss += 1.0 - restitution;
    }

    /// A row of n bodies can collapse once n·(1 − e) exceeds π (B. Bernu and R. Mazighi, *J. Phys. A* 23,
    /// 5745, 1990). While the bodies are still in the air, as in a gas, it has not begun to.
    fn can_collapse(&self, few: usize) -> bool {
        self.inelastic > few && self.loss > PI
    }

    fn is_crowd(&self, few: usize) -> bool {
        // Joints are solved directly in a crowd too, so the shortcut saves less, and it costs them more.
        self.is_busy
            || (self.can_collapse(if self.has_joints { few * few } else { few }) && 2 * self.resting > few)
    }
}

/// The bodies that are in crowds during a flight of at most this `duration`, in rising order.
pub fn members(world: &mut World, bodies: &[Body], duration: f64) -> Vec<usize> {
    let moving = world.paths.moving();
    let restitutions =
        || bodies[..moving].iter().map(|body| body.material.restitution().unwrap_or(1.0)).enumerate();
    let mut whole = Census::default();
    restitutions().for_each(|(_, restitution)| whole.add(restitution));
    let few = world.patience.few;
    if !whole.can_collapse(few) && world.statuses.iter().all(|status| status.busy_for == 0) {
        return Vec::new();
    }

    world.broad_phase.cover(bodies, |body| {
        let (path, applied) = (world.paths.of(body), world.statuses[body].applied);
        let end =
            path.start.position + (path.start.velocity + applied * (duration / bodies[body].mass)) * duration;
        Bounds::at(path.start.position).join(Bounds::at(end)).padded(path.course.radius * (1.0 + TOUCHING))
    });
    let mut builder = IslandBuilder::new(moving);
    let has_news = world.statuses.iter().any(|status| status.is_new);
    for pair in world.broad_phase.pairs() {
        builder.link(pair);
        // Nothing is known yet of a body that the lab has only just put down.
        if has_news
            && pair
                .iter()
                .any(|&body| world.statuses.get(body).is_some_and(|status| status.is_new && !status.rests))
        {
            let [a, b] = pair.map(|body| world.paths.of(body).start);
            if !touches(a, b, TOUCHING * pair_size(a, b)).is_empty() {
                pair.into_iter()
                    .filter(|&body| body < moving)
                    .for_each(|body| world.statuses[body].rests = true);
            }
        }
    }
    world.linkages.link_all(&mut builder);
    let islands = builder.finish();

    let mut censuses = vec![Census::default(); islands.count()];
    restitutions().for_each(|(body, restitution)| censuses[islands.of(body)].add(restitution));
    for (body, status) in world.statuses.iter().enumerate() {
        censuses[islands.of(body)].is_busy |= status.busy_for > 0;
        censuses[islands.of(body)].resting += usize::from(status.rests);
        censuses[islands.of(body)].has_joints |= world.linkages.of(body).is_some();
    }
    (0..moving).filter(|&body| censuses[islands.of(body)].is_crowd(few)).collect()
}
