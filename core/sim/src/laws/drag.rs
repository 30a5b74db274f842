//! Resistance of a still fluid: F = −(b + c·|v|)·v. It only takes energy, so it has no potential.

use forcelab_sdk::prelude::*;

use crate::labels;

pub struct Drag {
    /// The one body that feels it, or none if all do.
    pub on: Option<BodyId>,
    pub linear: f64,
    pub quadratic: f64,
}

impl Force for Drag {
    fn info(&self) -> Info {
        let none = self.linear == 0.0 && self.quadratic == 0.0;
        Info::new(labels::DRAG).force(labels::DRAG, if none { Depends::NOTHING } else { Depends::VELOCITY })
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (bodies, forces) = (scene.moving(), forces.labelled(labels::DRAG));
        let dragged = match self.on.map(|id| scene.index_of(id)) {
            None => 0..bodies.len(),
            Some(Some(index)) if index < bodies.len() => index..index + 1,
            // Its body is fixed, or has been removed.
            Some(_) => return,
        };
        for index in dragged {
            let velocity = bodies[index].velocity;
            forces[index] -= (self.linear + self.quadratic * velocity.norm()) * velocity;
        }
    }
}
