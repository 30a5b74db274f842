//! Hooke's law between a point of each of two bodies, with a damper alongside:
//!
//! ```text
//! tension = k·(d − L) + c·ḋ        U = ½·k·(d − L)²
//! ```
//!
//! The damper turns c·ḋ² into heat. A driven end does work against it.

use forcelab_sdk::prelude::*;

use super::local::{Load, LocalLaw, Power, only_if, turning};

pub struct Spring {
    pub between: [BodyId; 2],
    /// From each body's centre to its end of the spring, in its own frame.
    pub arms: [Vec3; 2],
    /// Whether it is tied to a moving body away from its centre.
    pub turns: bool,
    pub stiffness: f64,
    pub length: f64,
    pub damping: f64,
}

/// A spring as it now lies.
struct Span {
    ends: [usize; 2],
    arms: [Vec3; 2],
    /// The velocity of each end.
    velocities: [Vec3; 2],
    /// From the first end to the second, or zero if they are at one point.
    direction: Vec3,
    /// d − L and ḋ.
    stretch: f64,
    rate: f64,
}

impl Spring {
    /// How the spring now lies, unless a lab has removed one of its bodies.
    fn span(&self, scene: &Scene) -> Option<Span> {
        let ends = [scene.index_of(self.between[0])?, scene.index_of(self.between[1])?];
        let bodies = ends.map(|index| &scene.all()[index]);
        let arms = [0, 1].map(|end| bodies[end].rotation * self.arms[end]);
        let velocities = [0, 1].map(|end| bodies[end].velocity + bodies[end].spin.cross(&arms[end]));
        let offset = (bodies[1].position + arms[1]) - (bodies[0].position + arms[0]);
        let direction = offset.try_normalize(0.0).unwrap_or_default();
        let (stretch, rate) = (offset.norm() - self.length, (velocities[1] - velocities[0]).dot(&direction));
        Some(Span { ends, arms, velocities, direction, stretch, rate })
    }
}

impl LocalLaw for Spring {
    fn depends(&self) -> Depends {
        Depends::POSITION | only_if(self.damping > 0.0, Depends::VELOCITY) | turning(self.turns)
    }

    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load)) {
        let Some(Span { ends, arms, direction, stretch, rate, .. }) = self.span(scene) else { return };
        let pull = direction * (self.stiffness * stretch + self.damping * rate);
        for (end, force) in [pull, -pull].into_iter().enumerate() {
            add(Load { by: Some(ends[1 - end]), arm: arms[end], ..Load::central(ends[end], force) });
        }
    }

    fn has_potential(&self) -> bool {
        true
    }

    fn potentials(&self, scene: &Scene, add: &mut dyn FnMut(usize, f64)) {
        if let Some(Span { ends: [a, b], stretch, .. }) = self.span(scene) {
            add(a.min(b), self.stiffness * stretch * stretch / 2.0);
        }
    }

    fn power(&self, scene: &Scene) -> Power {
        let Some(span) = (self.damping > 0.0).then(|| self.span(scene)).flatten() else {
            return Power::default();
        };
        let driven = |end: usize| match scene.all()[span.ends[end]].fixed {
            true => span.velocities[end].dot(&span.direction),
            false => 0.0,
        };
        let tension = self.damping * span.rate;
        Power { lost: tension * span.rate, work: tension * (driven(1) - driven(0)) }
    }
}
