//! Methods for ẍ = a(t, x, v), one to a file. Each uses the same trait as a student's plugin.

mod euler;
mod rk4;
mod symplectic_euler;
mod verlet;

pub use euler::Euler;
use forcelab_sdk::Integrator;
pub use rk4::Rk4;
pub use symplectic_euler::SymplecticEuler;
pub use verlet::Verlet;

/// Makes each built-in integrator, from the simplest to the most accurate.
pub const ALL: &[fn() -> Box<dyn Integrator>] =
    &[|| Box::new(Euler), || Box::new(SymplecticEuler), || Box::new(Verlet), || Box::new(Rk4)];
