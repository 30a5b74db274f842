//! Resistance of a still fluid: F = −(b + c·|v|)·v. It only takes energy, so it has no potential.

use forcelab_sdk::prelude::*;

pub struct Drag {
    /// The one body that feels it, or none if all do.
    pub on: Option<BodyId>,
    pub linear: f64,
    pub quadratic: f64,
}

impl Force for Drag {
    fn info(&self) -> Info {
        let none = self.linear == 0.0 && self.quadratic == 0.0;
        Info::new("drag").force("drag", if none { Depends::NOTHING } else { Depends::VELOCITY })
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        for (body, force) in scene.moving().iter().zip(forces.labelled("drag")) {
            if self.on.is_none_or(|id| id == body.id) {
                *force -= (self.linear + self.quadratic * body.velocity.norm()) * body.velocity;
            }
        }
    }
}
