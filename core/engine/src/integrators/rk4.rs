//! The classical Runge–Kutta method (W. Kutta, *Z. Math. Phys.* 46, 435, 1901).

use forcelab_sdk::{Info, Integrator, State, System};

/// Samples the slope (v, a) four times: at the start, twice in the middle, and at the end, each
/// time at the state that the last slope leads to. It then steps along their mean, weighted as
/// in Simpson's rule:
///
/// ```text
/// x′ = x + (v₁ + 2v₂ + 2v₃ + v₄)·dt/6
/// v′ = v + (a₁ + 2a₂ + 2a₃ + a₄)·dt/6
/// ```
///
/// It is fourth order: half the step gives a sixteenth of the error. Its energy drifts, slowly.
pub struct Rk4;

impl Integrator for Rk4 {
    fn info(&self) -> Info {
        Info::new("rk4").title("Runge–Kutta 4").summary("Fourth order, at four force evaluations a step.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let State { t, x, v } = &*state;
        let half = dt / 2.0;
        let v1 = v.clone();
        let a1 = system.acceleration(*t, x, &v1);
        let v2 = v + &a1 * half;
        let a2 = system.acceleration(t + half, &(x + &v1 * half), &v2);
        let v3 = v + &a2 * half;
        let a3 = system.acceleration(t + half, &(x + &v2 * half), &v3);
        let v4 = v + &a3 * dt;
        let a4 = system.acceleration(t + dt, &(x + &v3 * dt), &v4);

        state.x += (v1 + 2.0 * v2 + 2.0 * v3 + v4) * (dt / 6.0);
        state.v += (a1 + 2.0 * a2 + 2.0 * a3 + a4) * (dt / 6.0);
        state.t += dt;
    }
    // ANCHOR_END: step
}
