use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::prelude::*;
use forcelab_sdk::testing::Bench;

export!(lab: Lift);

/// A ball with a constant lift, and one drawing of each kind.
#[derive(Default)]
struct Lift {
    ball: BodyId,
    stick: Joystick,
}

impl Lab for Lift {
    fn info(&self) -> Info {
        let info = Info::new("frozen-lab")
            .title("Lift")
            .summary("A ball.")
            .notes("It is *lifted*.")
            .parameter(Parameter::number("lift", 1.0, 0.0..=9.0).unit("N").help("Upwards."))
            .parameters([
                Parameter::integer("marks", 1, 0..=3).restarts(),
                Parameter::switch("shows", true),
                Parameter::choice("side", "left", &["left", "right"]),
                Parameter::text("word", ""),
                Parameter::file("list"),
            ])
            .key("jump", "J", "Jumps.")
            .readout("below", "m")
            .force("lift", Depends::NOTHING);
        Joystick::declare(info, ["W", "S", "A", "D"], "Push")
    }

    fn start(&mut self, world: &mut World) -> Result {
        for name in world.scene_names() {
            if world.peek_scene(&name)?.len() != world.load_scene(&name)?.len() {
                return Err(world.scene_error(&name, Some(0), "it has changed", "Mend it."));
            }
        }
        for name in world.text_names() {
            if world.text(&name)?.is_empty() {
                return Err(world.text_error(&name, 0..0, "it is empty", "Fill it."));
            }
        }
        let gone = world.add("gone", Body::point().fixed());
        world.remove(gone);
        let from = vec3(5.0, 10.0, 0.0);
        self.ball = world.add("ball", Body::sphere(0.5).at(from - Vec3::x() * 5.0));
        let hit = world.sweep(&[Flight { from, to: vec3(5.0, -10.0, 0.0), times: [0.0, 1.0] }]).first().copied();
        world.set_readout("below", hit.map_or(0.0, |hit| from.y - hit.point.y));
        Ok(())
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        self.stick.answer(input);
        match input {
            Input::Key { name: "jump", down: true } => world.body_mut(self.ball).velocity.y += 1.0,
            Input::Pointer(ray) | Input::Click(ray) => {
                let _: Option<Vec3> = ray.hit_plane(ray.origin, ray.direction);
                let _: Option<f64> = ray.hit_sphere(Vec3::zeros(), 1.0);
            }
            Input::Camera { eye: _, focus: _ } | Input::Select(_) | Input::Release => {}
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        let push = self.stick.direction() * world.dt;
        world.moving_mut().iter_mut().for_each(|body| body.velocity += push);
        Ok(())
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        if let Some(index) = scene.index_of(self.ball) {
            forces.labelled("lift")[index].y += scene.params.number("lift");
        }
    }

    fn potential(&self, scene: &Scene) -> f64 {
        -scene.params.number("lift") * scene.body(self.ball).position.y
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        let (at, up, turn) = (scene.body(self.ball).position, Vec3::y(), Rotation::identity());
        let color = Color::hex(0xff8800).mixed(Color([0, 0, 255, 255]), 0.5).faded(0.9);
        if scene.params.switch("shows") && scene.params.integer("marks") > 0 {
            canvas.line(at, at + up, 0.1, color);
            canvas.ring(at, up, 1.0, color);
            canvas.disc(at, up, 0.7, color);
            canvas.block(at - up, up.add_scalar(0.1), color);
            canvas.cuboid(at + up, turn, up.add_scalar(0.1), color);
            canvas.dot(at, 0.1, color);
            canvas.dart(at, up, color);
            canvas.tile(at, turn, 0.3, 'A', color);
            canvas.force("lift", at, up, "note");
            canvas.normal(at, up);
            canvas.label(at, scene.params.text("side"), color);
            canvas.hotspot(at, 1.5);
            canvas.status("status");
            canvas.banner("banner");
            canvas.record("best", scene.time);
        }
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(self.ball.to_bits().to_le_bytes().into())
    }

    fn restore(&mut self, saved: &[u8]) -> Result {
        self.ball = BodyId::from_bits(u64::from_le_bytes(saved.try_into()?));
        Ok(())
    }
}

/// It only has to compile.
pub fn the_rest(world: &mut World, hit: Hit, stick: Joystick) -> Result<f64> {
    let _: (f64, u64, Vec3, f64, f64) = (world.time, world.seed, world.gravity, world.drag.linear, world.drag.quadratic);
    let _: (usize, usize, f64, Vec3, Vec3) = (hit.flight, hit.body.slot(), hit.time, hit.normal, hit.velocity);
    let _: ([bool; 4], f64, usize) = (stick.held, stick.heading, world.scene().all().len());

    let (up, patterns) = (Vec3::y(), [Pattern::PLAIN, Pattern::OCTANTS, Pattern::TILES, Pattern::BRICKS]);
    let _ = (Body::cuboid(up), Body::plane(up), Body::ground(1.0), Pattern::BOARDS, Pattern::WINDOWS);
    let mut body = Body::new(Shape::Point).with_velocity(up).with_spin(up).with_rotation(Rotation::identity());
    body = body.with_mass(1.0).with_charge(1.0).with_restitution(1.0).with_friction(1.0);
    body = body.with_color(Color::INVISIBLE).with_pattern(Pattern::CUSTOM);
    body.look = Look { color: body.look.color, pattern: patterns[0] };
    body.material = Material::new(body.material.restitution(), body.material.friction(), body.material.static_friction());
    body.set_shape(match world.body(hit.body).shape() {
        Shape::Sphere { radius } => Shape::Ground { hole: radius },
        Shape::Box { size } => Shape::Plane { normal: size },
        other => other,
    });
    let _: (f64, f64, BodyId, bool, Rotation, Vec3) = (body.charge, body.inertia_factor, body.id, body.fixed, body.rotation, body.spin);
    let _: (Vec3, Matrix3<f64>, Vec3, f64) = (body.principal_inertia(), body.inverse_inertia(), body.spin_momentum(), body.kinetic_energy());
    let shape = body.shape();
    let _: (&str, bool, (f64, Vec3), f64) = (shape.name(), shape.is_endless(), shape.distance_to(up), shape.inner_radius());
    let _ = Info::new("rules").without_solver();

    let (mut bench, mut lab) = (Bench::new([]).set_text("word", "Hi"), Lift::default());
    bench.play(&mut lab, 0.01, 1)?;
    bench.input(&mut lab, Input::Click(Ray { origin: up, direction: -up }))?;
    Ok(bench.readout("below"))
}
