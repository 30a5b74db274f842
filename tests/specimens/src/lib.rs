//! Plugins of every kind, sound and faulty, which the tests load from a real library.

mod mechanisms;

use forcelab_sdk::prelude::*;

use self::mechanisms::{Mill, Puppet};

export!(lab: Faulty, lab: Fountain, lab: Echo, lab: Librarian, force: Trap, integrator: Heun, integrator: Leapfrog, backend: Particles, lab: Hatchery, integrator: Doomed, lab: Mill, backend: Puppet);

/// Goes wrong in the chosen way once its `time` has come.
#[derive(Default)]
struct Faulty {
    ball: BodyId,
}

impl Lab for Faulty {
    fn info(&self) -> Info {
        let faults = [
            "print",
            "panic",
            "panic in forces",
            "error",
            "abort",
            "segfault",
            "exit",
            "overflow",
            "loop",
            "nan",
            "stale",
            "massless",
            "memory",
            "flood",
        ];
        Info::new("faulty")
            .parameter(Parameter::choice("fault", "print", &faults))
            .parameter(Parameter::number("time", 0.1, 0.0..=100.0))
            .force("curse", Depends::TIME)
    }

    fn start(&mut self, world: &mut World) -> Result {
        self.ball = world.add("ball", Body::sphere(0.1));
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        match fault_due(&world.scene()) {
            "print" => println!("a plugin's own words"),
            "panic" => panic!("the answer was {}", 42),
            "error" => return Err("out of cheese".into()),
            "abort" => std::process::abort(),
            // SAFETY: none. This is the fault.
            "segfault" => unsafe { std::ptr::without_provenance_mut::<u8>(8).write_volatile(1) },
            "exit" => std::process::exit(7),
            "overflow" => drop(descend(0)),
            "loop" => loop {
                std::hint::spin_loop();
            },
            "memory" => loop {
                std::mem::forget(std::hint::black_box(vec![1_u8; 1 << 20]));
            },
            "flood" => println!("{}", "flood".repeat(10_000)),
            "stale" => {
                world.remove(self.ball);
                world.add("successor", Body::sphere(0.1));
                world.body_mut(self.ball).mass = 2.0;
            }
            "massless" => world.body_mut(self.ball).mass = 0.0,
            _ => {}
        }
        Ok(())
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        match fault_due(scene) {
            "nan" => forces.labelled("curse")[0].x = f64::NAN,
            "panic in forces" => forces.labelled("blessing")[0].x = 1.0,
            _ => {}
        }
    }
}

fn fault_due<'a>(scene: &Scene<'a>) -> &'a str {
    if scene.time >= scene.params.number("time") { scene.params.text("fault") } else { "" }
}

fn descend(depth: u64) -> Vec<u64> {
    let mut below = if std::hint::black_box(true) { descend(depth + 1) } else { Vec::new() };
    below.push(depth);
    below
}

/// Throws a ball at each press of a key, and keeps the last three. It has no `save`.
#[derive(Default)]
struct Fountain {
    balls: Vec<BodyId>,
}

impl Lab for Fountain {
    fn info(&self) -> Info {
        Info::new("fountain").key("throw", "X", "Throw a ball").readout("thrown", "")
    }

    fn start(&mut self, world: &mut World) -> Result {
        world.add("floor", Body::plane(Vec3::y()).with_restitution(0.5).with_friction(0.3));
        Ok(())
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        if input == (Input::Key { name: "throw", down: true }) {
            self.balls
                .push(world.add("ball", Body::sphere(0.1).at(Vec3::y()).with_velocity(vec3(2.0, 3.0, 0.0))));
            self.balls.iter().nth_back(3).into_iter().for_each(|old| world.remove(*old));
            world.set_readout("thrown", self.balls.len() as f64);
        }
        Ok(())
    }
}

/// Reports a parameter of every type as a readout.
#[derive(Default)]
struct Echo;

impl Lab for Echo {
    fn info(&self) -> Info {
        let info = Info::new("echo")
            .parameter(Parameter::number("number", 0.5, 0.0..=1.0).unit("m"))
            .parameter(Parameter::integer("integer", 3, -5..=5))
            .parameter(Parameter::switch("switch", false))
            .parameter(Parameter::choice("choice", "one", &["one", "three"]))
            .parameter(Parameter::text("text", ""))
            .parameter(Parameter::file("file"));
        ["number", "integer", "switch", "choice", "text", "file"]
            .into_iter()
            .fold(info, |info, name| info.readout(name, ""))
    }

    fn start(&mut self, world: &mut World) -> Result {
        let params = world.params;
        world.set_readout("number", params.number("number"));
        world.set_readout("integer", params.integer("integer"));
        world.set_readout("switch", params.switch("switch"));
        for name in ["choice", "text", "file"] {
            world.set_readout(name, params.text(name).chars().count() as f64);
        }
        Ok(())
    }
}

/// Loads the scene that the text `first` names, and lifts its last body by 1 m.
#[derive(Default)]
struct Librarian;

impl Lab for Librarian {
    fn info(&self) -> Info {
        Info::new("librarian")
    }

    fn start(&mut self, world: &mut World) -> Result {
        let name = world.text("first")?.to_string();
        let last = world.load_scene(&name)?.pop().ok_or("the scene is empty")?;
        world.body_mut(last).position.y += 1.0;
        Ok(())
    }
}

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

/// A second-order method that calls `acceleration`.
#[derive(Default)]
struct Heun;

impl Integrator for Heun {
    fn info(&self) -> Info {
        Info::new("heun")
    }

    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let a = system.acceleration(state.t, &state.x, &state.v);
        let v_end = &state.v + &a * dt;
        let a_end = system.acceleration(state.t + dt, &(&state.x + &state.v * dt), &v_end);
        state.x += (&state.v + v_end) * (dt / 2.0);
        state.v += (a + a_end) * (dt / 2.0);
        state.t += dt;
    }
}

/// Velocity Verlet over again, through `kick` and `drift`.
#[derive(Default)]
struct Leapfrog;

impl Integrator for Leapfrog {
    fn info(&self) -> Info {
        Info::new("leapfrog")
    }

    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        system.kick(state, dt / 2.0);
        system.drift(state, dt);
        system.kick(state, dt / 2.0);
    }
}

/// Symplectic Euler, for points alone.
#[derive(Default)]
struct Particles;

impl Backend for Particles {
    fn info(&self) -> Info {
        Info::new("particles")
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let (forces, dt) = (step.forces(step.time), step.dt);
        for (body, force) in step.moving_mut().iter_mut().zip(forces) {
            body.velocity += force / body.mass * dt;
            body.position += body.velocity * dt;
        }
        Ok(())
    }
}

/// Replaces its falling ball with a far one of the same name, once it has fallen 1 m. The name is
/// one that a page or a spreadsheet might take for code.
#[derive(Default)]
struct Hatchery;

impl Lab for Hatchery {
    fn info(&self) -> Info {
        Info::new("hatchery").title("<script>alert(1)</script>")
    }

    fn start(&mut self, world: &mut World) -> Result {
        world.add("witness", Body::point());
        world.add("=<img src=x>", Body::point().at(Vec3::x()));
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        let fallen =
            world.scene().moving().iter().find(|body| body.position.x == 1.0 && body.position.y < -1.0);
        if let Some(id) = fallen.map(|body| body.id) {
            world.remove(id);
            world.add("=<img src=x>", Body::point().at(Vec3::x() * 100.0).with_charge(1.0));
        }
        Ok(())
    }
}

/// Symplectic Euler, until it goes wrong in the chosen way at t = 1 s.
#[derive(Default)]
struct Doomed {
    fault: String,
}

impl Integrator for Doomed {
    fn info(&self) -> Info {
        Info::new("doomed").parameter(Parameter::choice(
            "fault",
            "panic",
            &["panic", "abort", "loop", "none"],
        ))
    }

    fn configure(&mut self, params: &Params) {
        self.fault = params.text("fault").into();
    }

    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        match if state.t >= 1.0 { self.fault.as_str() } else { "" } {
            "panic" => panic!("<b>doomed</b>"),
            "abort" => std::process::abort(),
            "loop" => loop {
                std::hint::spin_loop();
            },
            _ => {}
        }
        system.kick(state, dt);
        system.drift(state, dt);
    }
}
