//! Enters what a crowd has done in the ledger.

use forcelab_sdk::Contact;

use super::rows::CrowdRows;
use crate::ledger::contacts_at;
use crate::warnings;
use crate::world::World;

/// Bodies whose impacts were too many to follow stay a crowd until this many flights have had no blow.
pub const BUSY_FLIGHTS: u8 = 30;

impl CrowdRows {
    /// Enters the impulses in the ledger.
    pub fn book(&self, world: &mut World) {
        let (h, ledger) = (self.duration, &mut world.ledger);
        for patch in &self.contacts.patches {
            let points = self.contacts.points_of(patch);
            let mut impacts = u64::from(points.iter().any(|point| self.is_blow(patch, point, h)));
            if impacts > 0 {
                ledger.warn(warnings::CROWD);
                let status = &mut world.statuses[patch.pair[0]];
                status.busy_for = if status.busy_for > 0 { BUSY_FLIGHTS } else { 0 };
            }
            for (_, contact) in contacts_at(&self.contacts, patch)
                .filter(|(point, _)| point.impulse > 0.0 || point.gap <= 0.0)
            {
                ledger.contacts.push(Contact { impacts: std::mem::take(&mut impacts), ..contact });
            }
        }
        for joint in &self.joints {
            ledger.enter_joint(joint.link(&world.linkages), joint, joint.impulse);
            if self.summaries[self.islands.of(joint.moving_end())].is_hit {
                ledger.warn(warnings::CROWD);
            }
        }
        for joint in &self.sliding {
            ledger.enter_joint(joint.link(&world.linkages), joint, joint.impulse);
            ledger.lost_to_friction -= joint.impulse * joint.opening;
        }
        ledger.work += self.work;
        ledger.lost_to_friction += self.losses[0];
        ledger.lost_to_impacts += self.losses[1];
    }
}
