//! Hooke's law between two centres, with a damper alongside:
//!
//! ```text
//! tension = k·(d − L) + c·ḋ        U = ½·k·(d − L)²
//! ```

use forcelab_sdk::prelude::*;

use crate::labels;

pub struct Spring {
    pub between: [BodyId; 2],
    pub stiffness: f64,
    pub length: f64,
    pub damping: f64,
}

impl Spring {
    /// The indices of its ends, unless a lab has removed one.
    fn ends(&self, scene: &Scene) -> Option<[usize; 2]> {
        Some([scene.index_of(self.between[0])?, scene.index_of(self.between[1])?])
    }
}

impl Force for Spring {
    fn info(&self) -> Info {
        let damped = if self.damping > 0.0 { Depends::VELOCITY } else { Depends::NOTHING };
        Info::new(labels::SPRING).force(labels::SPRING, Depends::POSITION | damped)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let Some(ends) = self.ends(scene) else { return };
        let [a, b] = ends.map(|index| &scene.all()[index]);
        let Some(direction) = (b.position - a.position).try_normalize(0.0) else { return };
        let stretch = (b.position - a.position).norm() - self.length;
        let pull =
            direction * (self.stiffness * stretch + self.damping * (b.velocity - a.velocity).dot(&direction));
        for (index, pull) in ends.into_iter().zip([pull, -pull]) {
            if let Some(force) = forces.labelled(labels::SPRING).get_mut(index) {
                *force += pull;
            }
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let Some([a, b]) = self.ends(scene) else { return 0.0 };
        let stretch = (scene.all()[b].position - scene.all()[a].position).norm() - self.length;
        self.stiffness * stretch * stretch / 2.0
    }
}
