use forcelab_sdk::prelude::*;

export!(force: LennardJones);

#[derive(Default)]
struct LennardJones;

impl Force for LennardJones {
    fn info(&self) -> Info {
        Info::new("lennard-jones")
            .parameter(Parameter::number("epsilon", 0.05, 0.0..=10.0).unit("J"))
            .parameter(Parameter::number("sigma", 0.3, 0.01..=10.0).unit("m"))
            .force("lennard-jones", Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (epsilon, sigma) = (scene.params.number("epsilon"), scene.params.number("sigma"));
        let (atoms, forces) = (scene.moving(), forces.labelled("lennard-jones"));
        for i in 0..atoms.len() {
            for j in i + 1..atoms.len() {
                let offset = atoms[j].position - atoms[i].position;
                let r = offset.norm();
                let six = (sigma / r).powi(6);
                let push = offset * (24.0 * epsilon * (2.0 * six * six - six) / (r * r));
                forces[i] -= push;
                forces[j] += push;
            }
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let (epsilon, sigma) = (scene.params.number("epsilon"), scene.params.number("sigma"));
        let (atoms, mut energy) = (scene.moving(), 0.0);
        for (i, atom) in atoms.iter().enumerate() {
            for other in &atoms[i + 1..] {
                let six = (sigma / (other.position - atom.position).norm()).powi(6);
                energy += 4.0 * epsilon * (six * six - six);
            }
        }
        energy
    }
}
