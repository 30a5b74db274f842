//! The bodies, as a lab may change them between steps.

use crate::scene::Bodies;
use crate::{Body, BodyId, Drag, Flight, Hit, JointId, JointPlan, Params, Result, Scene, Vec3};

/// One of the two kinds of data that a lab file holds for its plugin.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section(u32);

impl Section {
    /// Sets of bodies. A part of one is a range of its bodies.
    pub const SCENES: Section = Section(0);
    /// Texts. A part of one is a range of its bytes.
    pub const TEXTS: Section = Section(1);
}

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
    /// The bodies of one of the lab file's `scenes`.
    fn peek_scene(&self, name: &str) -> Option<&[Body]>;
    /// The name of a section's `index`th entry.
    fn name_in(&self, section: Section, index: usize) -> Option<&str>;
    /// A message, of a cause and a remedy, that shows where a part of an entry is in the file.
    fn locate(&mut self, section: Section, name: &str, part: [usize; 2], message: [&str; 2]) -> &str;
    /// The first hit of each flight that has one.
    fn sweep(&mut self, flights: &[Flight]) -> &[Hit];
    /// Adds a joint and gives it its handle, or says what is wrong with it.
    fn add_joint(&mut self, name: &str, plan: JointPlan) -> Result<JointId, &str>;
    /// Removes a joint, and says whether it was there.
    fn remove_joint(&mut self, id: JointId) -> bool;
    /// The joint that has this name.
    fn find_joint(&self, name: &str) -> Option<JointId>;
}

/// The plain numbers of a [`World`].
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "as in World")]
pub struct Conditions {
    pub time: f64,
    pub dt: f64,
    pub seed: u64,
    pub gravity: Vec3,
    pub drag: Drag,
}

/// The simulation between two steps, as a [`Lab`](crate::Lab) sees it.
#[non_exhaustive]
pub struct World<'a> {
    /// The simulated time, in s.
    pub time: f64,
    /// The length of the coming step, in s.
    pub dt: f64,
    /// Draw all randomness from this, so that a run can be repeated.
    pub seed: u64,
    /// The lab file's gravity, in m/s². Bodies feel it already.
    pub gravity: Vec3,
    /// The lab file's `Drag` on all bodies. They feel it already.
    pub drag: Drag,
    /// The present values of the lab's parameters.
    pub params: &'a Params,
    /// For hosts.
    #[doc(hidden)]
    pub host: &'a mut dyn WorldHost,
}

impl<'a> World<'a> {
    /// For hosts.
    #[doc(hidden)]
    pub fn new(conditions: Conditions, params: &'a Params, host: &'a mut dyn WorldHost) -> Self {
        let Conditions { time, dt, seed, gravity, drag } = conditions;
        World { time, dt, seed, gravity, drag, params, host }
    }

    /// All the bodies, to read.
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(self.time, self.params, self.host.bodies())
    }

    /// Adds a body. A name that is already taken gets a number after it.
    pub fn add(&mut self, name: &str, body: Body) -> BodyId {
        self.host.add(name, body)
    }

    /// Where each of a batch of flights first meets a body, in their order. A flight that meets
    /// nothing gives nothing. However long the flight and however thin the body, none is missed.
    ///
    /// The bodies are taken to keep their present velocity and spin. A flight that starts inside
    /// one hits it at once, at the nearest place on its surface.
    pub fn sweep(&mut self, flights: &[Flight]) -> &[Hit] {
        self.host.sweep(flights)
    }

    /// Adds a joint, unless it makes no sense, as one with an axis of zero does. The name may be empty.
    pub fn add_joint(&mut self, name: &str, plan: JointPlan) -> Result<JointId> {
        Ok(self.host.add_joint(name, plan)?)
    }

    /// Removes a joint, and says whether it was still there. It may have gone with one of its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> bool {
        self.host.remove_joint(id)
    }

    /// The joint that has this name, whether the lab file or the lab has made it.
    pub fn find_joint(&self, name: &str) -> Option<JointId> {
        self.host.find_joint(name)
    }

    /// Removes a body, and its joints. Panics if it has been removed already.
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
