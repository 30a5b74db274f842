//! An integrator as the engine holds it.

use forcelab_sdk::{Info, Integrator, State, Step};

use super::equations::Equations;

/// A method for free flight. One that is made for a single kind of force implements this itself, because it
/// must know more of the scene than an [`Integrator`] is told.
pub trait Method {
    fn info(&self) -> Info;

    /// Is called before each step of the engine.
    fn prepare(&mut self, _step: &Step) {}

    fn step(&self, equations: &mut Equations, state: &mut State, dt: f64);
}

/// A method for any forces.
pub struct General(pub Box<dyn Integrator>);

impl Method for General {
    fn info(&self) -> Info {
        self.0.info()
    }

    fn prepare(&mut self, step: &Step) {
        self.0.configure(step.params);
    }

    fn step(&self, equations: &mut Equations, state: &mut State, dt: f64) {
        self.0.step(equations, state, dt);
    }
}
