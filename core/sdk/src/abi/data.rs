//! The data that crosses the ABI, where it differs from the SDK's own `repr(C)` types.
//! Each field means what it does in the type that it mirrors.

use super::slice::{Slice, Text};
use crate::{Body, BodyId, Depends, Features, JointKind, JointPlan, Ray, Vec3};

/// How a call ended. The message is valid until the thread's next call into the library.
#[repr(C)]
#[derive(Clone, Copy)]
#[must_use]
pub struct Outcome {
    pub status: u32,
    pub message: Text,
}

impl Outcome {
    pub const DONE: u32 = 0;
    /// The plugin returned an error.
    pub const REFUSED: u32 = 1;
    /// The plugin panicked. The instance may only be destroyed.
    pub const PANICKED: u32 = 2;
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawInfo {
    pub size: usize,
    pub name: Text,
    pub title: Text,
    pub summary: Text,
    pub notes: Text,
    pub parameters: Slice<RawParameter>,
    /// For each: name, keys, help.
    pub keys: Slice<[Text; 3]>,
    /// For each: name, unit.
    pub readouts: Slice<[Text; 2]>,
    pub forces: Slice<RawForceLabel>,
    pub supports: Features,
    pub without_solver: bool,
    /// For each: language, text, translation.
    pub translations: Slice<[Text; 3]>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawForceLabel {
    pub name: Text,
    pub depends: Depends,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawParameter {
    /// Its name and default.
    pub value: RawValue,
    pub kind: u32,
    pub restarts: bool,
    pub range: [f64; 2],
    pub choices: Slice<Text>,
    pub unit: Text,
    pub help: Text,
}

impl RawParameter {
    pub const NUMBER: u32 = 0;
    pub const INTEGER: u32 = 1;
    pub const SWITCH: u32 = 2;
    pub const CHOICE: u32 = 3;
    pub const TEXT: u32 = 4;
    pub const FILE: u32 = 5;
}

/// A parameter's name and value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawValue {
    pub name: Text,
    pub is_text: bool,
    pub number: f64,
    pub text: Text,
}

impl RawValue {
    pub fn new(name: &str, value: &crate::Value) -> Self {
        let (is_text, number, text) = match value {
            crate::Value::Number(number) => (false, *number, Text::default()),
            crate::Value::Text(text) => (true, 0.0, text.into()),
        };
        RawValue { name: name.into(), is_text, number, text }
    }

    /// # Safety
    /// Both texts must be valid.
    pub unsafe fn read(&self) -> (String, crate::Value) {
        // SAFETY: the caller's promise.
        let (name, text) = unsafe { (self.name.read(), self.text.read()) };
        (name, if self.is_text { crate::Value::Text(text) } else { crate::Value::Number(self.number) })
    }
}

/// One input. A plugin skips kinds that it does not know.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawInput {
    pub size: usize,
    pub kind: u32,
    pub name: Text,
    /// A ray's origin and direction, or the camera's eye and focus.
    pub vectors: [Vec3; 2],
    /// The body that is selected, or zeros for none.
    pub body: BodyId,
}

impl RawInput {
    pub const KEY_DOWN: u32 = 0;
    pub const KEY_UP: u32 = 1;
    pub const POINTER: u32 = 2;
    pub const CLICK: u32 = 3;
    pub const CAMERA: u32 = 4;
    pub const RELEASE: u32 = 5;
    pub const SELECT: u32 = 6;

    pub fn new(input: crate::Input) -> Self {
        use crate::Input::{Camera, Click, Key, Pointer, Release, Select};
        let (kind, name, vectors) = match input {
            Key { name, down: true } => (Self::KEY_DOWN, name, Default::default()),
            Key { name, down: false } => (Self::KEY_UP, name, Default::default()),
            Pointer(ray) => (Self::POINTER, "", [ray.origin, ray.direction]),
            Click(ray) => (Self::CLICK, "", [ray.origin, ray.direction]),
            Camera { eye, focus } => (Self::CAMERA, "", [eye, focus]),
            Release => (Self::RELEASE, "", Default::default()),
            Select(_) => (Self::SELECT, "", Default::default()),
        };
        let body = if let Select(Some(body)) = input { body } else { BodyId::default() };
        RawInput { size: size_of::<RawInput>(), kind, name: name.into(), vectors, body }
    }

    /// The input, given a copy of its `name`.
    pub(super) fn read<'a>(&self, name: &'a str) -> Option<crate::Input<'a>> {
        use crate::Input::{Camera, Click, Key, Pointer, Release, Select};
        let [origin, direction] = self.vectors;
        Some(match self.kind {
            Self::KEY_DOWN => Key { name, down: true },
            Self::KEY_UP => Key { name, down: false },
            Self::POINTER => Pointer(Ray { origin, direction }),
            Self::CLICK => Click(Ray { origin, direction }),
            Self::CAMERA => Camera { eye: origin, focus: direction },
            Self::RELEASE => Release,
            Self::SELECT => Select(Some(self.body).filter(|body| *body != BodyId::default())),
            _ => return None,
        })
    }
}

/// A joint that a lab asks for. What is left zero is not stated.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawJointPlan {
    pub size: usize,
    pub kind: JointKind,
    pub has_at: bool,
    pub has_limits: bool,
    pub has_motor: bool,
    pub is_one_sided: bool,
    pub between: [BodyId; 2],
    pub at: [Vec3; 2],
    pub axis: Vec3,
    pub over: [Vec3; 2],
    pub length: f64,
    pub limits: [f64; 2],
    pub friction: f64,
    pub motor: f64,
    pub through: Slice<Vec3>,
}

impl RawJointPlan {
    pub fn new(plan: &JointPlan) -> Self {
        let JointPlan {
            kind, between, at, axis, over, length, limits, friction, motor, is_one_sided, ..
        } = *plan;
        RawJointPlan {
            size: size_of::<RawJointPlan>(),
            kind,
            has_at: at.is_some(),
            has_limits: limits.is_some(),
            has_motor: motor.is_some(),
            is_one_sided,
            between,
            at: at.unwrap_or_default(),
            axis,
            over,
            // A length that is stated as zero must still be refused.
            length: length.map_or(0.0, |length| if length == 0.0 { -1.0 } else { length }),
            limits: limits.unwrap_or_default(),
            friction,
            motor: motor.unwrap_or_default(),
            through: Slice::new(&plan.through),
        }
    }

    /// # Safety
    /// Its points must be valid.
    pub unsafe fn read(&self) -> JointPlan {
        let RawJointPlan { kind, between, axis, over, friction, is_one_sided, .. } = *self;
        JointPlan {
            kind,
            between,
            at: self.has_at.then_some(self.at),
            axis,
            over,
            length: (self.length != 0.0).then_some(self.length),
            limits: self.has_limits.then_some(self.limits),
            friction,
            motor: self.has_motor.then_some(self.motor),
            // SAFETY: the caller's promise.
            through: unsafe { self.through.get() }.into(),
            is_one_sided,
        }
    }
}

/// The moving bodies, then the fixed ones, and each slot's index among them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawBodies {
    pub all: Slice<Body>,
    pub moving: usize,
    pub slots: Slice<u32>,
}

impl RawBodies {
    pub fn new(bodies: crate::scene::Bodies) -> Self {
        RawBodies { all: Slice::new(bodies.all), moving: bodies.moving, slots: Slice::new(bodies.slots) }
    }

    /// # Safety
    /// As for [`Slice::get`].
    pub(super) unsafe fn get<'a>(self) -> crate::scene::Bodies<'a> {
        // SAFETY: the caller's promise.
        unsafe { crate::scene::Bodies { all: self.all.get(), moving: self.moving, slots: self.slots.get() } }
    }
}

#[repr(C)]
pub struct RawScene {
    pub size: usize,
    pub time: f64,
    pub bodies: RawBodies,
}

/// An integrator's state. The two vectors have one length, and are changed in place.
#[repr(C)]
pub struct RawState {
    pub t: f64,
    pub x: Slice<f64>,
    pub v: Slice<f64>,
}

impl RawState {
    /// Lends `state` to `call`, and keeps the time that it leaves.
    pub fn lend<R>(state: &mut crate::State, call: impl FnOnce(&mut RawState) -> R) -> R {
        let (x, v) = (Slice::new_mut(state.x.as_mut_slice()), Slice::new_mut(state.v.as_mut_slice()));
        let mut raw = RawState { t: state.t, x, v };
        let result = call(&mut raw);
        state.t = raw.t;
        result
    }

    /// Lets `change` work on a copy of this state, and writes the copy back.
    /// Panics if it changed a length.
    ///
    /// # Safety
    /// As for [`Slice::get_mut`], on both vectors.
    pub unsafe fn edit(&mut self, change: impl FnOnce(&mut crate::State)) {
        // SAFETY: the caller's promise.
        let (x, v) = unsafe { (self.x.get_mut(), self.v.get_mut()) };
        let copy = crate::Vector::from_column_slice;
        let mut state = crate::State { t: self.t, x: copy(x), v: copy(v) };
        change(&mut state);
        let same_length = state.x.len() == x.len() && state.v.len() == v.len();
        assert!(same_length, "a step must not change the length of `x` or `v`");
        self.t = state.t;
        x.copy_from_slice(state.x.as_slice());
        v.copy_from_slice(state.v.as_slice());
    }
}
