//! The integrator plugin: one step of a method for ẍ = a(t, x, v).

use crate::{Info, Params};

/// A flat list of coordinates, with plain arithmetic: `&x + &v * dt`.
pub type Vector = nalgebra::DVector<f64>;

/// Every coordinate of every moving body.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The time, in s.
    pub t: f64,
    /// The positions.
    pub x: Vector,
    /// Their rates of change.
    pub v: Vector,
}

/// The equations of motion. An integrator meets them as a [`System`].
///
/// Only a host implements this trait, as it may gain methods.
pub trait Dynamics {
    /// a(t, x, v), at any state that the method cares to try.
    fn acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector;

    /// Lets the forces act for a time `h` while nothing moves: v ← v + a·h.
    ///
    /// Where a depends on v, the kick is *implicit*: a is taken at the mean of the old and new velocities, which
    /// costs several evaluations. For the explicit kick, add `acceleration` times `h` to `state.v` yourself.
    fn kick(&mut self, state: &mut State, h: f64);

    /// Lets the bodies coast for a time `h` while no force acts: x ← x + v·h and t ← t + h.
    fn drift(&mut self, state: &mut State, h: f64);

    /// For the built-in implicit methods: says that the step's equation has not been solved.
    #[doc(hidden)]
    fn note_unsolved(&mut self) {}
}

/// The equations of motion: see [`Dynamics`] for the methods.
pub type System<'a> = dyn Dynamics + 'a;

/// A method that the hand-written engine uses for free flight. The built-in ones are written
/// just like this:
///
/// ```
/// use forcelab_sdk::prelude::*;
///
/// #[derive(Default)]
/// struct MyEuler;
///
/// impl Integrator for MyEuler {
///     fn info(&self) -> Info {
///         Info::new("my-euler")
///     }
///
///     fn step(&self, system: &mut System, state: &mut State, dt: f64) {
///         let a = system.acceleration(state.t, &state.x, &state.v);
///         state.x += &state.v * dt;
///         state.v += a * dt;
///         state.t += dt;
///     }
/// }
///
/// export!(integrator: MyEuler);
/// ```
pub trait Integrator {
    /// The name by which it is chosen as a solver.
    fn info(&self) -> Info;

    /// Takes the values of the parameters that `info` declares, such as a tolerance. It is called
    /// before the first step, and may be called again.
    fn configure(&mut self, _params: &Params) {}

    /// Advances `state` by `dt`.
    ///
    /// A step keeps no history: the engine tries steps and throws them away, and takes partial
    /// ones to land on an impact. Write a multistep method as a [`Backend`](crate::Backend).
    fn step(&self, system: &mut System, state: &mut State, dt: f64);
}
