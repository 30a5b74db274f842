//! The tables of functions: first those that a plugin fills in, then those that the host does.

use std::ffi::c_void;

use super::{
    Outcome, PackedShape, RawBodies, RawInfo, RawInput, RawJointPlan, RawScene, RawState, RawValue, Slice,
    Text,
};
use crate::hosting::{Conditions, Mark, Section};
use crate::{Body, BodyId, Contact, Depends, Flight, Hit, Joint, JointId, Mounting, Vec3};

/// One side's own state, which the other side only hands back.
pub type Opaque = *mut c_void;

/// What `forcelab_entry` returns. It lives as long as the process.
#[repr(C)]
pub struct Entry {
    /// [`VERSION`](super::VERSION). This field will always come first.
    pub version: u32,
    /// Of this struct, in bytes.
    pub size: usize,
    /// The library's plugins.
    pub plugins: Slice<*const Plugin>,
}

/// One plugin. It is a lab if it has `lab` (and then it has `force` too); otherwise it is of
/// the kind whose table it has.
#[repr(C)]
pub struct Plugin {
    /// Of this struct, in bytes.
    pub size: usize,
    /// Makes an instance, and points at its description, which lives as long as it does.
    pub create: unsafe extern "C" fn(instance: &mut Opaque, info: &mut *const RawInfo) -> Outcome,
    /// Frees an instance. It is the last call on it.
    pub destroy: unsafe extern "C" fn(Opaque),
    /// Gives every parameter's value, in the order of their declaration. It is called before the
    /// first call that has a scene, world or step, and again after a change.
    pub set_params: unsafe extern "C" fn(Opaque, Slice<RawValue>) -> Outcome,
    /// Or null.
    pub lab: *const LabTable,
    /// Or null.
    pub force: *const ForceTable,
    /// Or null.
    pub integrator: *const IntegratorTable,
    /// Or null.
    pub backend: *const BackendTable,
}

/// The C form of [`Lab`](crate::Lab), less its forces.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LabTable {
    /// Of this struct, in bytes.
    pub size: usize,
    /// Called once, before the others.
    pub start: unsafe extern "C" fn(Opaque, *const WorldTable) -> Outcome,
    /// Called between steps.
    pub input: unsafe extern "C" fn(Opaque, *const WorldTable, *const RawInput) -> Outcome,
    /// Called before each step.
    pub update: unsafe extern "C" fn(Opaque, *const WorldTable) -> Outcome,
    /// Called between steps. Points at the marks and their text.
    pub draw: unsafe extern "C" fn(Opaque, *const RawScene, &mut Slice<Mark>, &mut Text) -> Outcome,
    /// Called between steps. Points at the saved bytes, or refuses if the lab saves none.
    pub save: unsafe extern "C" fn(Opaque, &mut Slice<u8>) -> Outcome,
    /// Called between steps, with bytes from `save`.
    pub restore: unsafe extern "C" fn(Opaque, Slice<u8>) -> Outcome,
}

/// The C form of [`Force`](crate::Force). Both functions may be called at any time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ForceTable {
    /// Of this struct, in bytes.
    pub size: usize,
    /// Adds to the vectors: one per moving body for the first label, then for the second. If a label
    /// depends on rotation, the torques of all the labels follow in the same order.
    pub forces: unsafe extern "C" fn(Opaque, *const RawScene, Slice<Vec3>) -> Outcome,
    /// Writes the potential energy.
    pub potential: unsafe extern "C" fn(Opaque, *const RawScene, &mut f64) -> Outcome,
}

/// The C form of [`Integrator`](crate::Integrator).
#[repr(C)]
#[derive(Clone, Copy)]
pub struct IntegratorTable {
    /// Of this struct, in bytes.
    pub size: usize,
    /// Called any number of times in a step.
    pub step: unsafe extern "C" fn(Opaque, *const SystemTable, &mut RawState, dt: f64) -> Outcome,
}

/// The C form of [`Backend`](crate::Backend).
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BackendTable {
    /// Of this struct, in bytes.
    pub size: usize,
    /// Called once per step.
    pub step: unsafe extern "C" fn(Opaque, *const StepTable) -> Outcome,
}

/// The C form of [`World`](crate::World), valid during the call that it is passed to.
/// `add`, `remove` and `load_scene` move the bodies, so ask for them again afterwards. What any
/// other function points at is valid until the next call of `load_scene`, `locate` or `sweep`.
#[repr(C)]
pub struct WorldTable {
    pub size: usize,
    pub host: Opaque,
    pub conditions: Conditions,
    pub bodies: unsafe extern "C" fn(Opaque) -> RawBodies,
    pub bodies_mut: unsafe extern "C" fn(Opaque, fixed_too: bool) -> Slice<Body>,
    pub add: unsafe extern "C" fn(Opaque, name: Text, &Body) -> BodyId,
    pub remove: unsafe extern "C" fn(Opaque, BodyId) -> bool,
    pub set_readout: unsafe extern "C" fn(Opaque, name: Text, f64) -> bool,
    pub load_scene: unsafe extern "C" fn(Opaque, name: Text, &mut Slice<BodyId>) -> bool,
    pub text: unsafe extern "C" fn(Opaque, name: Text, &mut Text) -> bool,
    pub peek_scene: unsafe extern "C" fn(Opaque, name: Text, &mut Slice<Body>) -> bool,
    pub name_in: unsafe extern "C" fn(Opaque, Section, index: usize, &mut Text) -> bool,
    pub locate:
        unsafe extern "C" fn(Opaque, Section, name: Text, part: &[usize; 2], message: &[Text; 2]) -> Text,
    pub sweep: unsafe extern "C" fn(Opaque, Slice<Flight>) -> Slice<Hit>,
    /// Gives the default handle if it refuses, and then points at the reason until its next call.
    pub add_joint:
        Option<unsafe extern "C" fn(Opaque, name: Text, *const RawJointPlan, &mut Text) -> JointId>,
    pub remove_joint: Option<unsafe extern "C" fn(Opaque, JointId) -> bool>,
    pub find_joint: Option<unsafe extern "C" fn(Opaque, name: Text) -> JointId>,
    /// Writes the shape of the hull of some points and its centre of mass, or says that they have none.
    pub hull: Option<unsafe extern "C" fn(Slice<Vec3>, &mut PackedShape, &mut Vec3) -> bool>,
}

/// The C form of [`System`](crate::System), valid during the call that it is passed to.
/// Every vector has the length of the state's.
#[repr(C)]
pub struct SystemTable {
    pub size: usize,
    pub host: Opaque,
    pub acceleration: unsafe extern "C" fn(Opaque, t: f64, x: Slice<f64>, v: Slice<f64>, a: Slice<f64>),
    pub kick: unsafe extern "C" fn(Opaque, &mut RawState, h: f64),
    pub drift: unsafe extern "C" fn(Opaque, &mut RawState, h: f64),
}

/// The C form of [`Step`](crate::Step), valid during the call that it is passed to.
#[repr(C)]
pub struct StepTable {
    pub size: usize,
    pub host: Opaque,
    pub time: f64,
    pub dt: f64,
    pub bodies: Slice<Body>,
    pub moving: usize,
    pub joints: Slice<Joint>,
    pub depends: Depends,
    pub layout_revision: u64,
    pub force_revision: u64,
    pub forces: unsafe extern "C" fn(Opaque, time: f64, Slice<Body>, totals: Slice<Vec3>),
    pub report: unsafe extern "C" fn(Opaque, Slice<Contact>),
    pub warn: unsafe extern "C" fn(Opaque, Text),
    pub mountings: Slice<Mounting>,
    pub loads: Option<
        unsafe extern "C" fn(Opaque, time: f64, Slice<Body>, forces: Slice<Vec3>, torques: Slice<Vec3>),
    >,
    pub drive: Option<unsafe extern "C" fn(Opaque, time: f64, Slice<Body>)>,
    pub motor: Option<unsafe extern "C" fn(Opaque, joint: usize, time: f64, &mut [f64; 2])>,
    pub curve: Option<unsafe extern "C" fn(Opaque, joint: usize, s: f64, &mut [Vec3; 3])>,
}
