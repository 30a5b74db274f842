//! The world as a flight began, so that the flight can be taken back.

use crate::geometry::Solid;
use crate::joint::link::Link;
use crate::ledger::Ledger;
use crate::world::{Status, World};

#[derive(Default)]
pub struct Savepoint {
    solids: Vec<Solid>,
    statuses: Vec<Status>,
    links: Vec<Link>,
    ledger: Ledger,
}

impl Savepoint {
    /// Saves the world, unless too few bodies touch anything for the flight to be costly. Such a flight is
    /// never taken back. The contact cache is left out, because it is only a guess.
    pub fn take(&mut self, world: &mut World) {
        let may_be_costly = world
            .statuses
            .iter()
            .filter(|status| !status.in_crowd && (status.rests || status.is_new))
            .count();
        world.can_take_back = may_be_costly > world.patience.few || world.work > 0;
        if world.can_take_back {
            world.paths.starts().clone_into(&mut self.solids);
            self.statuses.clone_from(&world.statuses);
            self.links.clear();
            self.links.extend(world.linkages.all.iter().flat_map(|linkage| &linkage.links).cloned());
            self.ledger.clone_from(&world.ledger);
        }
    }

    pub fn restore(&self, world: &mut World) {
        self.solids.iter().enumerate().for_each(|(body, solid)| world.paths.restart(body, 0.0, *solid));
        world.statuses.clone_from(&self.statuses);
        let links = world.linkages.all.iter_mut().flat_map(|linkage| &mut linkage.links);
        links.zip(&self.links).for_each(|(link, saved)| link.clone_from(saved));
        world.ledger.clone_from(&self.ledger);
    }
}
