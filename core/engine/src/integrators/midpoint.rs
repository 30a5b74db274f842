//! The explicit midpoint method (C. Runge, *Math. Ann.* 46, 167, 1895).

use forcelab_sdk::{Info, Integrator, State, System};

/// Takes half an Euler step to find the slope in the middle, and then the whole step with that:
///
/// ```text
/// x½ = x + v·dt/2        x′ = x + v½·dt
/// v½ = v + a·dt/2        v′ = v + a(x½, v½)·dt
/// ```
///
/// It is second order, like Verlet, but its energy drifts.
pub struct Midpoint;

impl Integrator for Midpoint {
    fn info(&self) -> Info {
        Info::new("midpoint")
            .title("Midpoint")
            .summary("Second order, at two evaluations a step. Its energy drifts.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let half = dt / 2.0;
        let x_half = &state.x + &state.v * half;
        let v_half = &state.v + system.acceleration(state.t, &state.x, &state.v) * half;
        state.v += system.acceleration(state.t + half, &x_half, &v_half) * dt;
        state.x += v_half * dt;
        state.t += dt;
    }
    // ANCHOR_END: step
}
