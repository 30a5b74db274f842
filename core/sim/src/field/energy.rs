//! The energy of the force laws: their potentials, and the work that is done on the scene through them.

use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{Body, Depends, ForceLabel, Scene};

use super::{Field, Kind, Law, each_once, has_driven};
use crate::labels::DRAG;
use crate::laws::Power;

/// Chooses among laws by their labels.
type Choice<'a> = &'a dyn Fn(&[ForceLabel]) -> bool;

impl Law {
    /// The name under which its potential energy is shown: its first label. There is none if it can have none.
    fn source(&self) -> Option<&str> {
        let name = self.labels.first()?.name.as_str();
        match &self.kind {
            Kind::Whole { .. } => name != DRAG,
            Kind::Local { law, .. } => law.has_potential(),
        }
        .then_some(name)
    }

    fn potential(&self, time: f64, bodies: Bodies) -> f64 {
        let (scene, mut sum) = (&Scene::new(time, &self.params, bodies), 0.0);
        match &self.kind {
            Kind::Whole { force, .. } => sum = force.potential(scene),
            Kind::Local { law, .. } if law.has_potential() => {
                law.potentials(scene, &mut |_, energy| sum += energy)
            }
            Kind::Local { .. } => {}
        }
        sum
    }
}

impl Field {
    /// The potential energy of all the conservative forces.
    pub fn potential(&self, time: f64, bodies: Bodies) -> f64 {
        self.potential_of(time, bodies, &|_| true)
    }

    fn potential_of(&self, time: f64, bodies: Bodies, counts: Choice) -> f64 {
        let laws = self.laws.iter().filter(|law| counts(&law.labels)).map(|law| law.potential(time, bodies));
        let lab = self.lab.iter().filter(|lab| counts(&lab.forces));
        laws.chain(lab.map(|lab| lab.plugin.potential(&Scene::new(time, &lab.parameters.params, bodies))))
            .fold(0.0, |sum, energy| sum + energy)
    }

    /// The potential energy of each source that is among these `names`.
    pub fn potential_by_name(&self, time: f64, bodies: Bodies, names: &[String]) -> Vec<f64> {
        let mut energies = vec![0.0; names.len()];
        let place = |source: &str| names.iter().position(|name| name == source);
        for law in &self.laws {
            if let Some(index) = law.source().and_then(place) {
                energies[index] += law.potential(time, bodies);
            }
        }
        if let Some((lab, index)) = self.lab.as_ref().zip(self.lab_source().and_then(place)) {
            energies[index] += lab.plugin.potential(&Scene::new(time, &lab.parameters.params, bodies));
        }
        energies
    }

    /// The name of each source that may have potential energy, once.
    pub fn potential_names(&self) -> Vec<String> {
        each_once(self.laws.iter().filter_map(Law::source).chain(self.lab_source()))
    }

    /// The lab plugin's potential energy is shown under the plugin's name, if it has any forces.
    fn lab_source(&self) -> Option<&str> {
        self.lab.as_ref().filter(|lab| !lab.forces.is_empty()).map(|lab| lab.name.as_str())
    }

    /// What drag and dampers take, and what the forces with no potential put in.
    pub fn power(&self, time: f64, bodies: Bodies) -> Power {
        let mut total = Power::default();
        for Law { kind, params, .. } in &self.laws {
            if let Kind::Local { law, .. } = kind {
                let Power { lost, work } = law.power(&Scene::new(time, params, bodies));
                total = Power { lost: total.lost + lost, work: total.work + work };
            }
        }
        total
    }

    /// The work that a step has done by changing the potentials themselves, through the time or a driven body:
    /// the integral of ∂U/∂t. This is how much U changes while the moving bodies are held still. The mean of
    /// that for their places `before` and `after` is right to second order, and sees a sudden change too.
    pub fn work_of_time(&self, [start, end]: [f64; 2], before: &[Body], after: Bodies) -> f64 {
        let changing = if has_driven(after) { Depends::TIME | Depends::POSITION } else { Depends::TIME };
        let changes = |labels: &[ForceLabel]| labels.iter().any(|label| label.depends.on(changing));
        let potential = |time: f64, moving: &[Body], fixed: &[Body]| {
            let all = [&moving[..after.moving], &fixed[after.moving..]].concat();
            self.potential_of(time, Bodies { all: &all, ..after }, &changes)
        };
        let change = |held: &[Body]| potential(end, held, after.all) - potential(start, held, before);
        (change(before) + change(after.all)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Vec3, vec3};

    use super::*;
    use crate::laws::Spring;
    use crate::store::Store;

    #[test]
    fn driven_end_of_a_spring_does_the_work_that_is_stored_and_lost() {
        let (mut store, mut field) = (Store::default(), Field::default());
        let hook = Body::point().fixed().at(Vec3::x()).with_velocity(Vec3::x() * 2.0);
        let between = [store.add("load", Body::point()), store.add("hook", hook)];
        let arms = [Vec3::zeros(); 2];
        let spring = Spring { between, arms, turns: false, stiffness: 10.0, length: 1.0, damping: 3.0 };
        field.add_local("spring".into(), Box::new(spring), true);
        assert!(field.depends(store.bodies()).on(Depends::TIME));

        let Power { lost, work } = field.power(0.0, store.bodies());
        assert_eq!([lost, work], [3.0 * 4.0; 2]);
        let before = store.bodies.clone();
        store.bodies[1].position = vec3(3.0, 0.0, 0.0);
        assert_eq!(field.work_of_time([0.0, 1.0], &before, store.bodies()), 10.0 * 4.0 / 2.0);
    }
}
