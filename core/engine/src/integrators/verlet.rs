//! Velocity Verlet (W. Swope and others, *J. Chem. Phys.* 76, 637, 1982).

use forcelab_sdk::{Info, Integrator, State, System};

/// Half a kick, a drift, and half a kick:
///
/// ```text
/// v½ = v + a(x)·dt/2
/// x′ = x + v½·dt
/// v′ = v½ + a(x′)·dt/2
/// ```
///
/// The step reads the same backwards, which cancels the first-order error. It is exact for a
/// constant force. The engine remembers a(x′) for the next step, so it costs one evaluation.
pub struct Verlet;

impl Integrator for Verlet {
    fn info(&self) -> Info {
        Info::new("verlet").title("Velocity Verlet").summary("Second order, and its energy does not drift. Under drag or a magnetic field its kick is implicit.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut System, state: &mut State, dt: f64) {
        system.kick(state, dt / 2.0);
        system.drift(state, dt);
        system.kick(state, dt / 2.0);
    }
    // ANCHOR_END: step
}
