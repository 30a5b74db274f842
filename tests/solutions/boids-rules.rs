use forcelab_sdk::prelude::*;

export!(force: Flocking);

#[derive(Default)]
struct Flocking;

impl Force for Flocking {
    fn info(&self) -> Info {
        let number = |name, default| Parameter::number(name, default, 0.0..=100.0);
        Info::new("flocking")
            .parameter(number("sight", 2.0))
            .parameter(number("space", 1.0))
            .parameter(number("cohesion", 1.0))
            .parameter(number("alignment", 1.0))
            .parameter(number("separation", 1.0))
            .force("cohesion", Depends::POSITION)
            .force("alignment", Depends::POSITION | Depends::VELOCITY)
            .force("separation", Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let number = |name| scene.params.number(name);
        for (index, bird) in scene.moving().iter().enumerate() {
            let (mut count, mut towards, mut faster, mut away) = (0.0_f64, Vec3::zeros(), Vec3::zeros(), Vec3::zeros());
            for other in scene.moving().iter().filter(|other| other.id != bird.id) {
                let offset = other.position - bird.position;
                if offset.norm() < number("sight") {
                    count += 1.0;
                    towards += offset;
                    faster += other.velocity - bird.velocity;
                }
                if offset.norm() < number("space") {
                    away -= offset / offset.norm_squared();
                }
            }
            forces.labelled("cohesion")[index] = bird.mass * number("cohesion") * towards / count.max(1.0);
            forces.labelled("alignment")[index] = bird.mass * number("alignment") * faster / count.max(1.0);
            forces.labelled("separation")[index] = bird.mass * number("separation") * away;
        }
    }
}
