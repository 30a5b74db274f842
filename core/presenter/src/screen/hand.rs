//! What the user's hand holds.

use forcelab_sdk::{Body, Vec3};
use forcelab_sim::Action;

#[derive(Default)]
pub struct Hand {
    /// The body as it was seen when it was grabbed, and the point of it that was.
    pub held: Option<(Body, Vec3)>,
    /// What the run was last told.
    pub sent: Option<Action>,
}

impl Hand {
    pub fn is_aiming(&self, body: &Body) -> bool {
        matches!(self.sent, Some(Action::Throw { body: bits, .. }) if bits == body.id.to_bits())
    }
}
