//! The Boris push (J. Boris, *Proc. 4th Conf. on Numerical Simulation of Plasmas*, 3, 1970).

use forcelab_sdk::hosting::Dynamics;
use forcelab_sdk::{Info, State, Vector};

use crate::coordinates::{set_triple, triple};
use crate::flight::{Equations, Method};

/// Between two half drifts, half a kick from the other forces e, a turn about the magnetic field, and the
/// other half of the kick. With Ω = q·B/m and τ = Ω·dt/2:
///
/// ```text
/// v⁻ = v + e·dt/2
/// v⁺ = v⁻ + (v⁻ + v⁻ × τ) × 2τ/(1 + τ²)
/// v′ = v⁺ + e·dt/2
/// ```
///
/// The turn is by 2·atan|τ| and changes no speed, so the field does no work at any step. This is the implicit
/// kick, solved by hand, and it costs one evaluation.
pub struct Boris;

impl Method for Boris {
    fn info(&self) -> Info {
        Info::new("boris")
            .title("Boris")
            .summary("Second order, for charges: a magnetic field does no work, at one evaluation a step.")
    }

    // ANCHOR: step
    fn step(&self, system: &mut Equations, state: &mut State, dt: f64) {
        let half = dt / 2.0;
        system.drift(state, half);
        if let Some(gyrofrequencies) = system.gyrofrequencies(state.t, &state.x) {
            // A charge at rest feels every force but the magnetic one.
            let others = system.acceleration(state.t, &state.x, &Vector::zeros(state.x.len()));
            for (body, omega) in gyrofrequencies.into_iter().enumerate() {
                let (half_kick, tau) = (triple(&others, body) * half, omega * half);
                let before = triple(&state.v, body) + half_kick;
                let turn = (before + before.cross(&tau)).cross(&tau) * (2.0 / (1.0 + tau.norm_squared()));
                set_triple(&mut state.v, body, before + turn + half_kick);
            }
        } else {
            // With drag, joints or turning bodies, the same equation is solved by iteration.
            system.kick(state, dt);
        }
        system.drift(state, half);
    }
    // ANCHOR_END: step
}
