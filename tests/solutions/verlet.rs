use forcelab_sdk::prelude::*;

export!(integrator: MyIntegrator);

/// Velocity Verlet.
#[derive(Default)]
struct MyIntegrator;

impl Integrator for MyIntegrator {
    fn info(&self) -> Info {
        Info::new("my-verlet")
    }

    /// `state.x` and `state.v` hold every coordinate of every body. Put `&` before a vector that
    /// you will use again.
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let a = system.acceleration(state.t, &state.x, &state.v);
        state.x += &state.v * dt + &a * (dt * dt / 2.0);
        let new = system.acceleration(state.t + dt, &state.x, &state.v);
        state.v += (a + new) * (dt / 2.0);
        state.t += dt;
    }
}
