//! A constant force F on one body. Like weight it is conservative, with U = −F·x.

use forcelab_sdk::prelude::*;

use crate::labels;

pub struct Push {
    pub on: BodyId,
    pub force: Vec3,
}

impl Force for Push {
    fn info(&self) -> Info {
        Info::new(labels::PUSH).force(labels::PUSH, Depends::NOTHING)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        if let Some(force) =
            scene.index_of(self.on).and_then(|index| forces.labelled(labels::PUSH).get_mut(index))
        {
            *force += self.force;
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let pushed = scene.index_of(self.on).and_then(|index| scene.moving().get(index));
        pushed.map_or(0.0, |body| -self.force.dot(&body.position))
    }
}
