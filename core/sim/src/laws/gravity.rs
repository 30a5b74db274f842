//! Weight: F = m·g, with U = −m·g·x.

use forcelab_sdk::prelude::*;

use crate::labels;

pub struct Gravity(pub Vec3);

impl Force for Gravity {
    fn info(&self) -> Info {
        Info::new(labels::GRAVITY).force(labels::GRAVITY, Depends::NOTHING)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        for (body, force) in scene.moving().iter().zip(forces.labelled(labels::GRAVITY)) {
            *force += body.mass * self.0;
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        scene.moving().iter().map(|body| -body.mass * self.0.dot(&body.position)).sum()
    }
}
