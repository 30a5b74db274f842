//! The Lorentz force of uniform fields: F = q·(E + v × B), with U = −q·E·x.
//! The magnetic part does no work.

use forcelab_sdk::prelude::*;

use crate::labels;

pub struct Lorentz {
    pub electric: Vec3,
    pub magnetic: Vec3,
}

impl Force for Lorentz {
    fn info(&self) -> Info {
        Info::new(labels::FIELD).force(
            labels::FIELD,
            if self.magnetic == Vec3::zeros() { Depends::NOTHING } else { Depends::VELOCITY },
        )
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        for (body, force) in scene.moving().iter().zip(forces.labelled(labels::FIELD)) {
            *force += body.charge * (self.electric + body.velocity.cross(&self.magnetic));
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        scene.moving().iter().map(|body| -body.charge * self.electric.dot(&body.position)).sum()
    }
}
