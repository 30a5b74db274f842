//! Methods for ẍ = a(t, x, v), one to a file. Each uses the same trait as a student's plugin, but for `boris`
//! and `wisdom_holman`, which must know the magnetic field and the masses.

mod adaptive;
mod backward_euler;
mod boris;
mod dopri5;
mod euler;
mod gauss4;
mod implicit_midpoint;
mod midpoint;
mod reference;
mod rk4;
mod symplectic_euler;
mod verlet;
mod wisdom_holman;
mod yoshida4;

use self::backward_euler::BackwardEuler;
use self::boris::Boris;
use self::dopri5::Dopri5;
use self::euler::Euler;
use self::gauss4::Gauss4;
use self::implicit_midpoint::ImplicitMidpoint;
use self::midpoint::Midpoint;
use self::reference::Reference;
use self::rk4::Rk4;
use self::symplectic_euler::SymplecticEuler;
pub(crate) use self::verlet::Verlet;
use self::wisdom_holman::WisdomHolman;
use self::yoshida4::Yoshida4;
use crate::Engine;

/// Makes the engine with each built-in integrator, in the order of the menus: first the common ones, then the
/// geometric ones, and last the adaptive ones.
pub const ENGINES: &[fn() -> Engine] = &[
    || Engine::new(Box::new(Euler)),
    || Engine::new(Box::new(SymplecticEuler)).offering_kick(),
    || Engine::new(Box::new(BackwardEuler)),
    || Engine::new(Box::new(Midpoint)),
    || Engine::new(Box::new(Verlet)).offering_kick(),
    || Engine::new(Box::new(Rk4)),
    || Engine::new(Box::new(Yoshida4)).offering_kick(),
    || Engine::new(Box::new(ImplicitMidpoint)),
    || Engine::new(Box::new(Gauss4)),
    || Engine::with_method(Box::new(Boris)),
    || Engine::with_method(Box::new(WisdomHolman::default())),
    || Engine::new(Box::new(Dopri5::default())),
    || Engine::new(Box::new(Reference::default())).unhurried(),
];
