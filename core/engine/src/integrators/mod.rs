//! Methods for ẍ = a(t, x, v), one to a file. Each uses the same trait as a student's plugin.

mod adaptive;
mod backward_euler;
mod dopri5;
mod euler;
mod midpoint;
mod reference;
mod rk4;
mod symplectic_euler;
mod verlet;
mod yoshida4;

use self::backward_euler::BackwardEuler;
use self::dopri5::Dopri5;
use self::euler::Euler;
use self::midpoint::Midpoint;
use self::reference::Reference;
use self::rk4::Rk4;
use self::symplectic_euler::SymplecticEuler;
pub(crate) use self::verlet::Verlet;
use self::yoshida4::Yoshida4;
use crate::Engine;

/// Makes the engine with each built-in integrator, from the simplest to the most accurate.
pub const ENGINES: &[fn() -> Engine] = &[
    || Engine::new(Box::new(Euler)),
    || Engine::new(Box::new(SymplecticEuler)),
    || Engine::new(Box::new(BackwardEuler)),
    || Engine::new(Box::new(Midpoint)),
    || Engine::new(Box::new(Verlet)),
    || Engine::new(Box::new(Rk4)),
    || Engine::new(Box::new(Yoshida4)),
    || Engine::new(Box::new(Dopri5::default())),
    || Engine::new(Box::new(Reference::default())).unhurried(),
];
