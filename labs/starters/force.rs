use forcelab_sdk::prelude::*;

export!(force: MyForce);

/// F = −k·x, towards the origin.
#[derive(Default)]
struct MyForce;

impl Force for MyForce {
    fn info(&self) -> Info {
        Info::new("my-plugin")
            .parameter(Parameter::number("k", 4.0, 0.0..=100.0).unit("N/m"))
            .force("trap", Depends::POSITION)
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        let k = scene.params.number("k");
        for (body, force) in scene.moving().iter().zip(forces.labelled("trap")) {
            *force -= k * body.position;
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        let k = scene.params.number("k");
        scene.moving().iter().map(|body| k * body.position.norm_squared() / 2.0).sum()
    }
}

#[test]
fn it_pulls_towards_the_origin() {
    let bench = forcelab_sdk::testing::Bench::new([Body::point().at(Vec3::x())]).set("k", 3.0);
    assert_eq!((bench.forces(&MyForce)[0], bench.potential(&MyForce)), (vec3(-3.0, 0.0, 0.0), 1.5));
}
