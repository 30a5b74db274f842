//! The user's hand: a damped spring from the pointer to the point of a body that is held.
//!
//! ```text
//! F = m·(ω²·(target − point) − 2·ζ·ω·v)
//! ```
//!
//! It is scaled to the body's mass, so that an atom and a planet both follow the pointer.

use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Subjects, turning};

/// ζ: the body comes to the pointer with almost no overshoot.
const DAMPING: f64 = 0.8;

pub struct Hand {
    pub on: BodyId,
    /// From the body's centre to the point that is held, in the body's own frame.
    pub arm: Vec3,
    pub target: Vec3,
    /// ω, in rad/s.
    pub rate: f64,
}

impl LocalLaw for Hand {
    fn depends(&self) -> Depends {
        Depends::POSITION | Depends::VELOCITY | turning(self.arm != Vec3::zeros())
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        for on in Subjects(Some(self.on)).moving(scene) {
            let (body, rate) = (&scene.all()[on], self.rate);
            let arm = body.rotation * self.arm;
            let (stretch, velocity) =
                (self.target - body.position - arm, body.velocity_at(body.position + arm));
            let force = (stretch * rate - velocity * (2.0 * DAMPING)) * (body.mass * rate);
            add(Load { arm, ..Load::central(on, force) });
        }
    }
}
