use forcelab_sdk::prelude::*;

export!(force: Air);

#[derive(Default)]
struct Air;

impl Force for Air {
    fn info(&self) -> Info {
        Info::new("air")
            .parameter(Parameter::number("b", 0.01, 0.0..=10.0).unit("kg/m"))
            .parameter(Parameter::number("c", 0.01, 0.0..=10.0).unit("kg/m"))
            .force("drag", Depends::VELOCITY)
            .force("lift", Depends::VELOCITY)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let (b, c) = (scene.params.number("b"), scene.params.number("c"));
        for (index, ball) in scene.moving().iter().enumerate() {
            let v = ball.velocity;
            forces.labelled("drag")[index] = -b * v.norm() * v;
            forces.labelled("lift")[index] = c * v.norm() * Vec3::z().cross(&v);
        }
    }
}
