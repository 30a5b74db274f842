//! Symplectic Euler (R. de Vogelaere, 1956; A. Cromer, *Am. J. Phys.* 49, 455, 1981).

use forcelab_sdk::{Info, Integrator, State, System};

/// Euler's method, but the position moves with the *new* velocity:
///
/// ```text
/// v′ = v + a·dt
/// x′ = x + v′·dt
/// ```
///
/// It is still first order. But each line is an exact motion, one under the forces alone and
/// one under inertia alone, so the energy wobbles and does not drift.
///
/// Where a depends on v, the engine's kick takes it at (v + v′)/2, unless the option `kick` is `explicit`.
pub struct SymplecticEuler;

impl Integrator for SymplecticEuler {
    fn info(&self) -> Info {
        Info::new("symplectic-euler")
            .title("Symplectic Euler")
            .summary("First order, velocity first. Its energy does not drift; most games use it. Under drag or a magnetic field its kick is implicit.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        system.kick(state, dt);
        system.drift(state, dt);
    }
    // ANCHOR_END: step
}
