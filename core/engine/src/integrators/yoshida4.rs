//! Yoshida's fourth-order composition (H. Yoshida, *Phys. Lett. A* 150, 262, 1990).

use forcelab_sdk::{Info, Integrator, State, System, libm};

use super::verlet::Verlet;

/// Three Verlet steps, of w·dt, (1 − 2w)·dt and w·dt. Verlet's error in one step goes as its
/// cube, so the three errors cancel if 2w³ + (1 − 2w)³ = 0, which gives
///
/// ```text
/// w = 1 / (2 − ∛2) ≈ 1.35
/// ```
///
/// The middle step therefore goes backwards in time. The result is fourth order, and like
/// Verlet's its energy does not drift.
pub struct Yoshida4;

impl Integrator for Yoshida4 {
    fn info(&self) -> Info {
        Info::new("yoshida4").title("Yoshida 4").summary("Fourth order, and its energy does not drift. Under drag or a magnetic field its kick is implicit.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        let w = 1.0 / (2.0 - libm::cbrt(2.0));
        for fraction in [w, 1.0 - 2.0 * w, w] {
            Verlet.step(system, state, fraction * dt);
        }
    }
    // ANCHOR_END: step
}
