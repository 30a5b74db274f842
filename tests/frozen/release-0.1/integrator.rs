use forcelab_sdk::prelude::*;
use forcelab_sdk::testing::Bench;

export!(integrator: Leapfrog);

#[derive(Default)]
struct Leapfrog {
    share: f64,
}

impl Integrator for Leapfrog {
    fn info(&self) -> Info {
        Info::new("frozen-leapfrog").parameter(Parameter::number("share", 0.5, 0.0..=1.0))
    }

    fn configure(&mut self, params: &Params) {
        self.share = params.number("share");
    }

    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let a: Vector = system.acceleration(state.t, &state.x, &state.v);
        state.v += a * (self.share * dt);
        system.drift(state, dt);
        system.kick(state, (1.0 - self.share) * dt);
    }
}

/// It only has to compile.
pub fn on_a_bench() -> (f64, Vec3) {
    let mut bench = Bench::new([Body::point()]).with_force(|body| -body.position);
    bench.integrate(&mut Leapfrog::default(), 0.01, 10);
    (bench.time, bench.body(0).position)
}
