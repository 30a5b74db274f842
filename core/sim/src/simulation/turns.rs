//! Counts the whole turns of each body, which its rotation alone does not tell.

use forcelab_sdk::Vec3;
use forcelab_wording::problem;

use super::Simulation;

/// Within a step an angle is known only to within half a turn. This is near enough to that to be warned of, in rad.
const MOST_TURN: f64 = 2.5;

impl Simulation {
    /// Brings each angle up to date after a step of `dt`. The spin says roughly how far the body has turned, and
    /// the rotation then says exactly.
    pub(super) fn count_turns(&mut self, dt: f64) {
        let mut too_fast = None;
        for (index, body) in self.store.bodies.iter_mut().enumerate() {
            let old_spin = self.observer.before.get(index).map_or(body.spin, |old| old.spin);
            if body.spin == Vec3::zeros() && old_spin == Vec3::zeros() {
                continue;
            }
            let turn = (old_spin.z + body.spin.z) / 2.0 * dt;
            body.note_angle(body.noted_angle() + turn);
            body.note_angle(body.angle());
            if turn.abs() > MOST_TURN && !self.has_warned_of_turns && self.field.reads_angle_of(body.id) {
                (too_fast, self.has_warned_of_turns) = (Some(*body), true);
            }
        }
        if let Some(body) = too_fast {
            self.observer.warn(problem!(
                turns_too_fast,
                body = self.store.label(&body).name,
                most = MOST_TURN
            ));
        }
    }
}
