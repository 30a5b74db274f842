//! The bodies, as a lab may change them between steps.

use crate::scene::Bodies;
use crate::{Body, BodyId, Params, Result, Scene};

/// What a [`World`] asks of its host.
pub trait WorldHost {
    /// The bodies as they are now.
    fn bodies(&self) -> Bodies<'_>;
    /// The same bodies, to change. The caller says whether it will change a fixed one.
    fn bodies_mut(&mut self, fixed_too: bool) -> &mut [Body];
    /// Adds a body and gives it its handle.
    fn add(&mut self, name: &str, body: Body) -> BodyId;
    /// Removes a body, and says whether it was there.
    fn remove(&mut self, id: BodyId) -> bool;
    /// Sets a readout, and says whether it is declared.
    fn set_readout(&mut self, name: &str, value: f64) -> bool;
    /// Adds the bodies of one of the lab file's `scenes`, if it has that one.
    fn load_scene(&mut self, name: &str) -> Option<&[BodyId]>;
    /// One of the lab file's `texts`.
    fn text(&self, name: &str) -> Option<&str>;
}

/// The simulation between two steps, as a [`Lab`](crate::Lab) sees it.
#[non_exhaustive]
pub struct World<'a> {
    /// The simulated time, in s.
    pub time: f64,
    /// The length of a step, in s.
    pub dt: f64,
    /// Draw all randomness from this, so that a run can be repeated.
    pub seed: u64,
    /// The present values of the lab's parameters.
    pub params: &'a Params,
    #[doc(hidden)]
    pub host: &'a mut dyn WorldHost,
}

impl<'a> World<'a> {
    /// For hosts and tests.
    pub fn new(time: f64, dt: f64, seed: u64, params: &'a Params, host: &'a mut dyn WorldHost) -> Self {
        World { time, dt, seed, params, host }
    }

    /// All the bodies, to read.
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(self.time, self.params, self.host.bodies())
    }

    /// Adds a body. A name that is already taken gets a number after it.
    pub fn add(&mut self, name: &str, body: Body) -> BodyId {
        self.host.add(name, body)
    }

    /// Adds the bodies of one of the lab file's `scenes`, and gives their handles in its order.
    pub fn load_scene(&mut self, name: &str) -> Result<Vec<BodyId>> {
        let missing = || format!("the lab file has no scene `{name}`. Add it under `scenes`.");
        Ok(self.host.load_scene(name).ok_or_else(missing)?.to_vec())
    }

    /// One of the lab file's `texts`.
    pub fn text(&self, name: &str) -> Result<&str> {
        Ok(self
            .host
            .text(name)
            .ok_or_else(|| format!("the lab file has no text `{name}`. Add it under `texts`."))?)
    }

    /// Removes a body. Panics if it has been removed already.
    #[track_caller]
    pub fn remove(&mut self, id: BodyId) {
        assert!(self.host.remove(id), "stale handle: this body has been removed already");
    }

    /// A body by its handle. Panics if it has been removed.
    #[track_caller]
    pub fn body(&self, id: BodyId) -> &Body {
        self.scene().body(id)
    }

    /// A body to change. Panics if it has been removed.
    ///
    /// Changing a fixed body makes the backend look at all of them again.
    #[track_caller]
    pub fn body_mut(&mut self, id: BodyId) -> &mut Body {
        let bodies = self.host.bodies();
        let (index, moving) = (bodies.expect_index(id), bodies.moving);
        &mut self.host.bodies_mut(index >= moving)[index]
    }

    /// All the moving bodies, to change.
    pub fn moving_mut(&mut self) -> &mut [Body] {
        let moving = self.host.bodies().moving;
        &mut self.host.bodies_mut(false)[..moving]
    }

    /// Sets a readout. Panics unless [`Info::readout`](crate::Info::readout) declared it.
    #[track_caller]
    pub fn set_readout(&mut self, name: &str, value: impl Into<f64>) {
        let declared = self.host.set_readout(name, value.into());
        assert!(declared, "there is no readout `{name}`: declare it in `info`");
    }
}
