use forcelab_sdk::prelude::*;
use forcelab_sdk::testing::Bench;

export!(force: Trap);

/// F = −k·x.
#[derive(Default)]
struct Trap;

impl Force for Trap {
    fn info(&self) -> Info {
        Info::new("trap").parameter(Parameter::number("k", 1.0, 0.0..=100.0)).force("trap", Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        for (body, force) in scene.moving().iter().zip(forces.labelled("trap")) {
            *force -= scene.params.number("k") * body.position;
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        scene.moving().iter().map(|body| scene.params.number("k") * body.position.norm_squared() / 2.0).sum()
    }
}

/// It only has to compile.
pub fn on_a_bench() -> (Vec<Vec3>, f64) {
    let bench = Bench::new([Body::point().at(Vec3::x())]).set("k", 3.0);
    (bench.forces(&Trap), bench.potential(&Trap))
}
