//! Finding the law and the body for which a number has stopped being finite.

use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{Depends, Scene, Vec3};

use super::culprit::{Culprit, Unbounded};
use super::{Field, Kind, Law};

impl Field {
    /// The first force or torque that is not finite.
    pub fn bad_load(&self, time: f64, bodies: Bodies) -> Option<Culprit> {
        let mut culprit = None;
        self.evaluate(time, bodies, &mut |label, first, forces, torques| {
            let search = |(what, vectors): (Unbounded, &[Vec3])| {
                let index = vectors.iter().position(|vector| !vector.sum().is_finite())?;
                Some(Culprit { what, label: label.into(), body: first + index, time })
            };
            let kinds = [(Unbounded::Force, forces), (Unbounded::Torque, torques)];
            culprit = culprit.take().or_else(|| kinds.into_iter().find_map(search));
        });
        culprit
    }

    /// The first force or torque that is not finite at time zero, if any local law has one. So even a run
    /// with no steps shows no NaN.
    pub fn bad_typed_load(&self, bodies: Bodies) -> Option<Culprit> {
        let mut is_finite = true;
        for Law { kind, params, .. } in &self.laws {
            if let Kind::Local { law, .. } = kind {
                let scene = &Scene::new(0.0, params, bodies);
                law.loads(scene, &mut |load| is_finite &= (load.force + load.couple).sum().is_finite());
            }
        }
        if is_finite { None } else { self.bad_load(0.0, bodies) }
    }

    /// The first potential energy that is not finite. A plugin does not say which body has its energy.
    pub fn bad_potential(&self, time: f64, bodies: Bodies) -> Option<Culprit> {
        self.laws.iter().find_map(|Law { kind, labels, params }| {
            let (scene, mut body) = (&Scene::new(time, params, bodies), None);
            match kind {
                Kind::Local { law, .. } if law.has_potential() => {
                    law.potentials(scene, &mut |index, energy| {
                        body = body.or((!energy.is_finite()).then_some(index))
                    });
                }
                Kind::Whole { force, is_pairwise: true } if !force.potential(scene).is_finite() => {
                    // With one body moving, only its own pairs count.
                    let mut all = bodies.all.to_vec();
                    body = (0..bodies.moving).find(|&index| {
                        all.swap(0, index);
                        let alone = Bodies { all: &all, moving: 1, slots: &[] };
                        !force.potential(&Scene::new(time, params, alone)).is_finite()
                    });
                }
                _ => {}
            }
            Some(Culprit { what: Unbounded::Potential, body: body?, label: labels[0].name.clone(), time })
        })
    }

    /// The index of a moving body whose force depends on rotation, if there is one.
    pub fn turned_body(&self, time: f64, bodies: Bodies) -> Option<usize> {
        let mut body = None;
        for Law { kind, labels, params } in &self.laws {
            if let (Kind::Local { law, .. }, true) =
                (kind, labels.iter().any(|it| it.depends.on(Depends::ROTATION)))
            {
                let moving = |index: usize| (index < bodies.moving).then_some(index);
                law.loads(&Scene::new(time, params, bodies), &mut |load| body = body.or(moving(load.on)));
            }
        }
        body.or((self.may_turn() && bodies.moving > 0).then_some(0))
    }
}
