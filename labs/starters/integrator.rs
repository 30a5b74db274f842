use forcelab_sdk::prelude::*;

export!(integrator: MyIntegrator);

/// Euler's method: follow the tangent for one step.
#[derive(Default)]
struct MyIntegrator;

impl Integrator for MyIntegrator {
    fn info(&self) -> Info {
        Info::new("my-plugin")
    }

    /// `state.x` and `state.v` hold every coordinate of every body. Put `&` before a vector that
    /// you will use again.
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let a = system.acceleration(state.t, &state.x, &state.v);
        state.x += &state.v * dt;
        state.v += &a * dt;
        state.t += dt;
    }
}

#[test]
fn it_follows_a_spring_for_a_short_time() {
    let start = [Body::point().at(Vec3::x())];
    let mut bench = forcelab_sdk::testing::Bench::new(start).with_force(|body| -body.position);
    bench.integrate(&mut MyIntegrator, 0.001, 1000);
    assert!((bench.body(0).position.x - 1_f64.cos()).abs() < 1e-3);
}
