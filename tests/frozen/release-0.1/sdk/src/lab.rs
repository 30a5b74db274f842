//! The lab plugin: a whole experiment or game.

use crate::{Canvas, Forces, Info, Input, Result, Scene, World};

/// An experiment or game. The host makes one with [`Default`] for each run.
///
/// One step goes: [`input`](Lab::input) for each thing that the player did, then
/// [`update`](Lab::update), then the solver, which calls [`forces`](Lab::forces) as often as
/// its method needs. A run must depend only on the seed, the parameters and the input, so
/// read no clock and no file.
#[expect(unused_variables, reason = "the names document the methods that do nothing by default")]
pub trait Lab {
    /// The lab's name, parameters, keys, readouts and forces.
    fn info(&self) -> Info;

    /// Builds the scene. An error refuses the parameters, and is shown to the user.
    fn start(&mut self, world: &mut World) -> Result;

    /// Answers the player. This is called even while the run is paused.
    fn input(&mut self, world: &mut World, input: Input) -> Result {
        Ok(())
    }

    /// Runs the rules once per step: add or remove bodies, apply impulses, set readouts.
    fn update(&mut self, world: &mut World) -> Result {
        Ok(())
    }

    /// As [`Force::forces`](crate::Force::forces).
    fn forces(&self, scene: &Scene, forces: &mut Forces) {}

    /// As [`Force::potential`](crate::Force::potential).
    fn potential(&self, scene: &Scene) -> f64 {
        0.0
    }

    /// Draws what is not a body. This is called only when someone is looking.
    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {}

    /// The lab's own state as bytes, for a checkpoint; the host saves the bodies.
    /// A lab that gives `None` is replayed from its start instead.
    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    /// Takes back what [`save`](Lab::save) gave. It is called after [`start`](Lab::start).
    fn restore(&mut self, saved: &[u8]) -> Result {
        Err("this lab has `save` but no `restore`".into())
    }
}
