//! The backward Euler method (C. Curtiss and J. Hirschfelder, *PNAS* 38, 235, 1952).

use forcelab_sdk::{Info, Integrator, State, System, Vector};

use crate::implicit::{newton, or_warn};

/// Follows the tangent at the step's *end*:
///
/// ```text
/// v′ = v + a(t + dt, x′, v′)·dt
/// x′ = x + v′·dt
/// ```
///
/// The unknown v′ stands on both sides, so each step solves an equation. It is first order, and
/// loses energy as fast as Euler gains it. In return no spring is too stiff for it.
pub struct BackwardEuler;

impl Integrator for BackwardEuler {
    fn info(&self) -> Info {
        Info::new("backward-euler")
            .title("Backward Euler")
            .summary("First order and implicit. It loses energy, but never blows up.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let State { t, x, v } = &*state;
        let miss = |v_end: &Vector| v_end - v - system.acceleration(t + dt, &(x + v_end * dt), v_end) * dt;
        // A change of v′ much smaller than this is lost when x′ is rounded.
        let blur = f64::EPSILON * x.amax() / dt.abs();
        state.v = or_warn(newton(v.clone(), blur, miss), system);
        state.x += &state.v * dt;
        state.t += dt;
    }
    // ANCHOR_END: step
}
