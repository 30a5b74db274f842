//! The backend plugin: a whole step, collisions included.

use std::sync::Arc;

use crate::script::Script;
use crate::{Body, Depends, Info, Joint, Mounting, Params, Result, Vec3};

/// A physics engine. Rapier and the hand-written engine both stand behind this trait.
///
/// The bodies in [`Step`] are the whole state, and a backend keeps only caches of its own.
/// That is why the user can swap backends in the middle of a run.
///
/// ```
/// use forcelab_sdk::prelude::*;
///
/// /// Points only, so nothing collides.
/// #[derive(Default)]
/// struct Particles;
///
/// impl Backend for Particles {
///     fn info(&self) -> Info {
///         Info::new("particles").supports(Features::NONE)
///     }
///
///     fn step(&mut self, step: &mut Step) -> Result {
///         let (forces, dt) = (step.forces(step.time), step.dt);
///         for (body, force) in step.moving_mut().iter_mut().zip(forces) {
///             body.velocity += force / body.mass * dt;
///             body.position += body.velocity * dt;
///         }
///         Ok(())
///     }
/// }
///
/// export!(backend: Particles);
/// ```
pub trait Backend {
    /// The name by which it is chosen as a solver, and what it [supports](Info::supports).
    fn info(&self) -> Info;

    /// Advances the moving bodies by `step.dt`. An error ends the run.
    fn step(&mut self, step: &mut Step) -> Result;
}

/// What a [`Step`] asks of its host.
pub trait StepHost {
    /// Writes the sum of the force laws on each moving body, and of their `torques` unless that list is empty.
    fn loads(&mut self, time: f64, bodies: &[Body], forces: &mut [Vec3], torques: &mut [Vec3]);
    /// Takes note of contacts.
    fn report(&mut self, contacts: &[Contact]);
    /// Tells the user of something doubtful.
    fn warn(&mut self, message: &str);
    /// Records the energy lost to friction and to impacts during the step, and the work that motors and driven
    /// bodies have done through joints and contacts, in J. Only the hand-written engine calls this. For any other
    /// backend the host works these out from the impulses.
    fn book(&mut self, _friction: f64, _impacts: f64, _work: f64) {}
    /// Takes note of whether the hand-written engine has divided the step, because something turned too fast, and
    /// of whether it has solved a kick by iteration.
    fn note_method(&mut self, _is_divided: bool, _has_implicit_kick: bool) {}
    /// The constant G, if the lab file has gravitation among its laws.
    fn gravitation(&self) -> Option<f64> {
        None
    }
    /// Each moving body's charge times the magnetic field at its place. It is `None` if any other force depends on
    /// velocity.
    fn magnetic_couplings(&self, _time: f64, _bodies: &[Body]) -> Option<Vec<Vec3>> {
        None
    }
    /// The motions and curves that the lab prescribes, if any. The script itself does not cross the ABI, but the
    /// three functions below do.
    fn script(&self) -> Option<&Arc<dyn Script>> {
        None
    }
    /// As [`Step::drive`].
    fn drive(&self, time: f64, bodies: &mut [Body]) {
        self.script().inspect(|script| script.drive(time, bodies));
    }
    /// As [`Step::motor`].
    fn motor(&self, joint: usize, time: f64) -> [f64; 2] {
        self.script().map_or([0.0; 2], |script| script.motor(joint, time))
    }
    /// As [`Step::curve`].
    fn curve(&self, joint: usize, s: f64) -> [Vec3; 3] {
        self.script().map_or(Default::default(), |script| script.curve(joint, s))
    }
}

/// One step's work for a [`Backend`]. Only a host builds one, as it may gain fields.
pub struct Step<'a> {
    /// When the step starts, in s.
    pub time: f64,
    /// How long it lasts, in s.
    pub dt: f64,
    /// The values of the backend's parameters.
    pub params: &'a Params,
    /// The moving bodies, then the fixed ones. Change only the motion of the moving ones.
    pub bodies: &'a mut [Body],
    /// How many of the bodies move.
    pub moving: usize,
    /// The joints between them. Change only their `impulses` and `pulls`.
    pub joints: &'a mut [Joint],
    /// One mounting for each joint. Change only the fields whose documentation says that a backend sets or adds to
    /// them.
    pub mountings: &'a mut [Mounting],
    /// What the forces are functions of, all together.
    pub depends: Depends,
    /// Changes when a body or a joint is added or removed, or a fixed body is changed other than by being driven.
    pub layout_revision: u64,
    /// Changes when the same state might give other forces than in the last step.
    pub force_revision: u64,
    /// For hosts.
    #[doc(hidden)]
    pub host: &'a mut dyn StepHost,
}

impl Step<'_> {
    /// The bodies to advance.
    pub fn moving_mut(&mut self) -> &mut [Body] {
        &mut self.bodies[..self.moving]
    }

    /// The total force on each moving body, gravity included, with the bodies as they now stand.
    /// To ask about a trial state, put the moving bodies in it first. This [drives](Self::drive) the others.
    pub fn forces(&mut self, time: f64) -> Vec<Vec3> {
        self.loads(time).0
    }

    /// As [`forces`](Self::forces), with the total torque about each body's centre too. The list of torques is
    /// empty unless the forces depend on [`Depends::ROTATION`].
    pub fn loads(&mut self, time: f64) -> (Vec<Vec3>, Vec<Vec3>) {
        let turned = if self.depends.on(Depends::ROTATION) { self.moving } else { 0 };
        let (mut forces, mut torques) = (vec![Vec3::zeros(); self.moving], vec![Vec3::zeros(); turned]);
        self.drive(time);
        self.host.loads(time, self.bodies, &mut forces, &mut torques);
        (forces, torques)
    }

    /// Gives each [driven](Body::is_driven) body its place and motion at any time. They are at the step's
    /// start when it begins, and the host puts them at its end afterwards.
    pub fn drive(&mut self, time: f64) {
        self.host.drive(time, self.bodies);
    }

    /// The rate that a joint's motor asks for at any time, and how fast that rate grows.
    pub fn motor(&self, joint: usize, time: f64) -> [f64; 2] {
        self.host.motor(joint, time)
    }

    /// The point of a track that has the parameter `s`, and its first and second derivatives by s. Beyond the
    /// track's limits this goes on smoothly.
    pub fn curve(&self, joint: usize, s: f64) -> [Vec3; 3] {
        self.host.curve(joint, s)
    }

    /// Reports contacts, which become the normal and friction arrows.
    pub fn report(&mut self, contacts: &[Contact]) {
        self.host.report(contacts);
    }

    /// Tells the user of something doubtful, once however often it is said.
    pub fn warn(&mut self, message: &str) {
        self.host.warn(message);
    }
}

/// What passed between two bodies at one point during one step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    /// The two bodies, as indices into [`Step::bodies`].
    pub between: [usize; 2],
    /// Where they touch.
    pub point: Vec3,
    /// The unit vector from the first body to the second.
    pub normal: Vec3,
    /// How far they overlap, in m.
    pub depth: f64,
    /// What the normal force gave the second body, in N·s. The first got the opposite.
    pub normal_impulse: Vec3,
    /// What friction gave the second body, in N·s.
    pub friction_impulse: Vec3,
    /// How many impacts this stands for: 0 for lasting contact. Count each on one point only.
    pub impacts: u64,
}
