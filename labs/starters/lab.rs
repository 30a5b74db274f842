use forcelab_sdk::prelude::*;

export!(lab: MyLab);

#[derive(Default)]
struct MyLab {
    ball: BodyId,
}

impl Lab for MyLab {
    fn info(&self) -> Info {
        Info::new("my-plugin")
            .parameter(Parameter::number("drop", 2.0, 0.5..=5.0).unit("m").restarts())
            .readout("height", "m")
    }

    fn start(&mut self, world: &mut World) -> Result {
        let place = vec3(0.0, world.params.number("drop"), 0.0);
        self.ball = world.add("ball", Body::sphere(0.2).at(place).with_restitution(0.9));
        world.add("floor", Body::plane(Vec3::y()));
        self.update(world)
    }

    /// Runs before each step.
    fn update(&mut self, world: &mut World) -> Result {
        world.set_readout("height", world.body(self.ball).position.y);
        Ok(())
    }
}

#[test]
fn ball_starts_at_its_drop() {
    let mut bench = forcelab_sdk::testing::Bench::new([]).set("drop", 3.0);
    bench.play(&mut MyLab::default(), 0.01, 0).unwrap();
    assert_eq!(bench.readout("height"), 3.0);
}
