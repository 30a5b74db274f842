use forcelab_sdk::prelude::*;

export!(force: DoubleWell);

#[derive(Default)]
struct DoubleWell;

impl Force for DoubleWell {
    fn info(&self) -> Info {
        Info::new("double-well")
            .parameter(Parameter::number("depth", 1.0, 0.0..=100.0).unit("J"))
            .parameter(Parameter::number("a", 1.0, 0.01..=100.0).unit("m"))
            .force("double-well", Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (depth, a) = (scene.params.number("depth"), scene.params.number("a"));
        for (body, force) in scene.moving().iter().zip(forces.labelled("double-well")) {
            let r = body.position.norm();
            *force = -4.0 * depth * ((r / a).powi(2) - 1.0) * body.position / (a * a);
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let (depth, a) = (scene.params.number("depth"), scene.params.number("a"));
        let mut energy = 0.0;
        for body in scene.moving() {
            let r = body.position.norm();
            energy += depth * ((r / a).powi(2) - 1.0).powi(2);
        }
        energy
    }
}
