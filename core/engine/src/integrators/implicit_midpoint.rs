//! The implicit midpoint rule: Gauss collocation with one node (J. Butcher, *Math. Comp.* 18, 50, 1964).

use forcelab_sdk::{Info, Integrator, State, System, Vector};

use crate::implicit::{newton, or_warn};

/// Follows the tangent at the point half-way between the step's two ends:
///
/// ```text
/// v½ = v + a(t + dt/2, x + v½·dt/2, v½)·dt/2
/// x′ = x + v½·dt
/// v′ = 2v½ − v
/// ```
///
/// It is second order, symplectic, and the same backwards. It keeps every quadratic invariant exactly, such
/// as the energy of a linear spring. So no linear spring is too stiff for it, and it damps none. A spring
/// that swings as it stretches is not linear, and its energy is kept only approximately.
pub struct ImplicitMidpoint;

impl Integrator for ImplicitMidpoint {
    fn info(&self) -> Info {
        Info::new("implicit-midpoint")
            .title("Implicit midpoint")
            .summary("Second order and implicit. No linear spring is too stiff for it, and it damps none.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let (State { t, x, v }, half) = (&*state, dt / 2.0);
        let miss = |mean: &Vector| mean - v - system.acceleration(t + half, &(x + mean * half), mean) * half;
        let mean = or_warn(newton(v.clone(), f64::EPSILON * x.amax() / half.abs(), miss), system);
        state.x += &mean * dt;
        state.v = mean * 2.0 - &state.v;
        state.t += dt;
    }
    // ANCHOR_END: step
}
