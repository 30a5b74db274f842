//! Newton's gravitation and Coulomb's law, which are one law with two kinds of source s:
//!
//! ```text
//! repulsion = c·s₁·s₂/d²        U = c·s₁·s₂/d
//! ```
//!
//! For charges c = k, so like repels like. For masses c = −G, so all attract.

use forcelab_sdk::prelude::*;

pub struct InverseSquare {
    label: &'static str,
    constant: f64,
    source: fn(&Body) -> f64,
}

impl InverseSquare {
    pub fn gravitation(g: f64) -> Self {
        // A plane is endless, so it has no centre to pull towards.
        let source = |body: &Body| if body.shape().is_endless() { 0.0 } else { body.mass };
        InverseSquare { label: "gravitation", constant: -g, source }
    }

    pub fn coulomb(k: f64) -> Self {
        InverseSquare { label: "coulomb", constant: k, source: |body| body.charge }
    }

    /// Visits each pair of sources of which the first moves, with c·s₁·s₂ and the vector from
    /// the second to the first.
    fn for_each_pair(&self, scene: &Scene, mut visit: impl FnMut([usize; 2], f64, Vec3)) {
        let sources =
            scene.all().iter().enumerate().map(|(index, body)| (index, (self.source)(body), body.position));
        let sources: Vec<_> = sources.filter(|(_, source, _)| *source != 0.0).collect();
        for (rank, &(a, source_a, at_a)) in
            sources.iter().enumerate().take_while(|(_, (a, ..))| *a < scene.moving().len())
        {
            for &(b, source_b, at_b) in &sources[rank + 1..] {
                visit([a, b], self.constant * source_a * source_b, at_a - at_b);
            }
        }
    }
}

impl Force for InverseSquare {
    fn info(&self) -> Info {
        Info::new(self.label).force(self.label, Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let forces = forces.labelled(self.label);
        self.for_each_pair(scene, |[a, b], strength, offset| {
            let squared = offset.norm_squared();
            let force = offset * (strength / (squared * squared.sqrt()));
            forces[a] += force;
            if let Some(reaction) = forces.get_mut(b) {
                *reaction -= force;
            }
        });
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let mut energy = 0.0;
        self.for_each_pair(scene, |_, strength, offset| energy += strength / offset.norm());
        energy
    }
}
