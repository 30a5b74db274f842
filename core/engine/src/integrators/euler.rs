//! Euler's method (L. Euler, *Institutionum calculi integralis*, 1768).

use forcelab_sdk::{Info, Integrator, State, System};

/// Follows the tangent for a whole step:
///
/// ```text
/// x′ = x + v·dt
/// v′ = v + a(t, x, v)·dt
/// ```
///
/// It is first order. On an orbit the tangent always points outside the curve, so the energy
/// grows at every step.
pub struct Euler;

impl Integrator for Euler {
    fn info(&self) -> Info {
        Info::new("euler").title("Euler").summary("First order. It gains energy on every orbit.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let a = system.acceleration(state.t, &state.x, &state.v);
        state.x += &state.v * dt;
        state.v += a * dt;
        state.t += dt;
    }
    // ANCHOR_END: step
}
