//! Enters what a crowd has done in the ledger.

use forcelab_sdk::Contact;

use super::rows::CrowdRows;
use crate::ledger::contact_at;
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
            let total = self.contacts.normal_impulse(patch);
            let mut impacts = u64::from(points.iter().any(|point| self.is_blow(patch, point, h)));
            if impacts > 0 {
                ledger.warn(warnings::CROWD);
                let status = &mut world.statuses[patch.pair[0]];
                status.busy_for = if status.busy_for > 0 { BUSY_FLIGHTS } else { 0 };
            }
            for point in points.iter().filter(|point| point.impulse > 0.0 || point.gap <= 0.0) {
                let contact = contact_at(patch, point, if total > 0.0 { point.impulse / total } else { 0.0 });
                ledger.contacts.push(Contact { impacts: std::mem::take(&mut impacts), ..contact });
            }
        }
        for joint in &self.joints {
            ledger.enter_joint(joint.link(&world.linkages).index, &joint.jacobian, joint.impulse);
            if self.summaries[self.islands.of(joint.moving_end())].is_hit {
                ledger.warn(warnings::CROWD);
            }
        }
        ledger.lost_to_friction += self.losses[0];
        ledger.lost_to_impacts += self.losses[1];
    }
}
