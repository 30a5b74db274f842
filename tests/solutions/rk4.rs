use forcelab_sdk::prelude::*;

export!(integrator: MyIntegrator);

/// The classic Runge–Kutta method.
#[derive(Default)]
struct MyIntegrator;

impl Integrator for MyIntegrator {
    fn info(&self) -> Info {
        Info::new("my-rk4")
    }

    /// `state.x` and `state.v` hold every coordinate of every body. Put `&` before a vector that
    /// you will use again.
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let State { t, x, v } = state.clone();
        let mut slope = |h: f64, along: &(Vector, Vector)| {
            let stage = &v + &along.1 * h;
            let a = system.acceleration(t + h, &(&x + &along.0 * h), &stage);
            (stage, a)
        };
        let k1 = slope(0.0, &(v.clone(), v.clone()));
        let k2 = slope(dt / 2.0, &k1);
        let k3 = slope(dt / 2.0, &k2);
        let k4 = slope(dt, &k3);
        let weights = [1.0 / 6.0, 2.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0];
        for (k, weight) in [k1, k2, k3, k4].into_iter().zip(weights) {
            state.x += k.0 * (weight * dt);
            state.v += k.1 * (weight * dt);
        }
        state.t += dt;
    }
}
