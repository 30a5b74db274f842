//! Enters in the ledger what the forces of a resting island have done.

use super::resting::RestingIsland;
use crate::constraint::row::Spatial;
use crate::geometry::Solid;
use crate::joint::rows::JointRow;
use crate::world::World;

/// A gap is closed in two flights, so a contact that is older than this has finished landing.
const LANDING: u8 = 3;

impl RestingIsland {
    /// Books the flight until `time`, when each body is as `landed` says.
    pub fn book(&self, world: &mut World, time: f64, landed: impl Fn(usize) -> Solid) {
        let mut ledger = std::mem::take(&mut world.ledger);
        let fraction = (time - self.since) / (self.until - self.since);
        // The work of a constant force is its impulse times the mean velocity.
        let mean = |body: usize| match world.paths.starts().get(body) {
            Some(start) => (Spatial::velocity_of(start) + Spatial::velocity_of(&landed(body))) * 0.5,
            None => Spatial::default(),
        };
        for (patch, note) in self.contacts.patches.iter().zip(&self.notes) {
            ledger.enter(&self.contacts, patch, fraction, 0);
            ledger.work += self.contacts.work(patch, note.mean_drive) * fraction;
            let is_landing = note.has_gap_to_close && note.age < LANDING;
            if is_landing || note.has_slipped {
                let velocity = (patch.relative_velocity(patch.pair.map(mean)) + note.mean_drive) * fraction;
                let [pushing, rubbing] = self.contacts.wrenches(patch);
                ledger.lost_to_impacts -= if is_landing { pushing.dot(&velocity) } else { 0.0 };
                ledger.lost_to_friction -= if note.has_slipped { rubbing.dot(&velocity) } else { 0.0 };
            }
        }
        for joint in self.joints.iter().filter(|joint| joint.link(&world.linkages).is_slack()) {
            ledger.enter_joint(joint.link(&world.linkages), joint, joint.impulse * fraction);
            ledger.lost_to_impacts -= joint.impulse * fraction * (joint.rate(mean) + joint.drive);
        }
        // The impulse of any other link is the mean of its forces at the two ends of the time.
        let in_flight = world
            .linkages
            .links(&self.linkages)
            .filter(|(_, link)| link.held_at.is_some() || link.sliding != 0.0);
        for (place, link) in in_flight {
            let last =
                JointRow::new(place, link, world.ends(link, time, &landed).each_ref(), world.time + time);
            let (first, h) = (world.row(place), time - self.since);
            for (row, tension) in [&first, &last].into_iter().zip(link.tensions) {
                ledger.enter_joint(link, row, (tension * h + link.jolt) / 2.0);
            }
            // A motor's rate may jump, so distances serve better than rates where they are known.
            let force = (link.tensions[0] + link.tensions[1]) / 2.0;
            ledger.work +=
                force * link.condition.travel_beyond_rates(world.time + self.since, world.time + time);
            ledger.lost_to_friction -= link.sliding.abs()
                * match link.condition.track() {
                    Some(_) => h * (link.tensions[0] * first.opening + link.tensions[1] * last.opening) / 2.0,
                    None => force * (last.gap - first.gap),
                };
        }
        world.ledger = ledger;
    }
}
