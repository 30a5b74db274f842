//! The host's tables, dressed as the safe traits behind `World`, `System` and `Step`.
//!
//! SAFETY, for the whole module: a table is valid during the call that it was passed to, and
//! these wrappers never outlive that call. Borrowed bodies are tied to `self`, so nothing can
//! add or remove one while they are in use.

use crate::abi::{RawJointPlan, RawState, Slice, StepTable, SystemTable, Text, WorldTable};
use crate::hosting::{Bodies, Dynamics, Section, StepHost, WorldHost};
use crate::{Body, BodyId, Contact, Flight, Hit, JointId, JointPlan, State, Vec3, Vector};

/// Keeps the implementations below, which trust the table, from being used on a made-up one.
pub(super) struct Host<'a, Table>(pub &'a Table);

impl WorldHost for Host<'_, WorldTable> {
    fn bodies(&self) -> Bodies<'_> {
        // SAFETY: see the module's note.
        unsafe { (self.0.bodies)(self.0.host).get() }
    }

    fn bodies_mut(&mut self, fixed_too: bool) -> &mut [Body] {
        // SAFETY: see the module's note.
        unsafe { (self.0.bodies_mut)(self.0.host, fixed_too).get_mut() }
    }

    fn add(&mut self, name: &str, body: Body) -> BodyId {
        // SAFETY: see the module's note.
        unsafe { (self.0.add)(self.0.host, name.into(), &body) }
    }

    fn remove(&mut self, id: BodyId) -> bool {
        // SAFETY: see the module's note.
        unsafe { (self.0.remove)(self.0.host, id) }
    }

    fn set_readout(&mut self, name: &str, value: f64) -> bool {
        // SAFETY: see the module's note.
        unsafe { (self.0.set_readout)(self.0.host, name.into(), value) }
    }

    fn load_scene(&mut self, name: &str) -> Option<&[BodyId]> {
        let mut ids = Slice::default();
        // SAFETY: see the module's note.
        unsafe { (self.0.load_scene)(self.0.host, name.into(), &mut ids).then(|| ids.get()) }
    }

    fn text(&self, name: &str) -> Option<&str> {
        let mut text = Slice::default();
        // SAFETY: see the module's note.
        std::str::from_utf8(unsafe {
            (self.0.text)(self.0.host, name.into(), &mut text).then(|| text.get())
        }?)
        .ok()
    }

    fn peek_scene(&self, name: &str) -> Option<&[Body]> {
        let mut bodies = Slice::default();
        // SAFETY: see the module's note.
        unsafe { (self.0.peek_scene)(self.0.host, name.into(), &mut bodies).then(|| bodies.get()) }
    }

    fn name_in(&self, section: Section, index: usize) -> Option<&str> {
        let mut name = Slice::default();
        // SAFETY: see the module's note.
        let bytes = unsafe { (self.0.name_in)(self.0.host, section, index, &mut name).then(|| name.get()) };
        std::str::from_utf8(bytes?).ok()
    }

    fn locate(&mut self, section: Section, name: &str, part: [usize; 2], message: [&str; 2]) -> &str {
        let message = message.map(Text::from);
        // SAFETY: see the module's note.
        let bytes = unsafe { (self.0.locate)(self.0.host, section, name.into(), &part, &message).get() };
        std::str::from_utf8(bytes).unwrap_or_default()
    }

    fn sweep(&mut self, flights: &[Flight]) -> &[Hit] {
        // SAFETY: see the module's note.
        unsafe { (self.0.sweep)(self.0.host, Slice::new(flights)).get() }
    }

    fn add_joint(&mut self, name: &str, plan: JointPlan) -> Result<JointId, &str> {
        let add = self.0.add_joint.ok_or("this Forcelab is too old to let a lab add joints")?;
        let mut reason = Slice::default();
        // SAFETY: see the module's note.
        let (id, reason) =
            unsafe { (add(self.0.host, name.into(), &RawJointPlan::new(&plan), &mut reason), reason.get()) };
        if id == JointId::default() { Err(std::str::from_utf8(reason).unwrap_or_default()) } else { Ok(id) }
    }

    fn remove_joint(&mut self, id: JointId) -> bool {
        // SAFETY: see the module's note.
        self.0.remove_joint.is_some_and(|remove| unsafe { remove(self.0.host, id) })
    }

    fn find_joint(&self, name: &str) -> Option<JointId> {
        // SAFETY: see the module's note.
        Some(unsafe { self.0.find_joint?(self.0.host, name.into()) }).filter(|id| *id != JointId::default())
    }
}

impl StepHost for Host<'_, StepTable> {
    fn loads(&mut self, time: f64, bodies: &[Body], forces: &mut [Vec3], torques: &mut [Vec3]) {
        let whole = bodies.len() == self.0.bodies.len && forces.len() == self.0.moving;
        assert!(whole, "a backend must not change how many bodies there are");
        let (bodies, forces) = (Slice::new(bodies), Slice::new_mut(forces));
        // SAFETY: see the module's note.
        unsafe {
            match self.0.loads {
                Some(loads) => loads(self.0.host, time, bodies, forces, Slice::new_mut(torques)),
                None => (self.0.forces)(self.0.host, time, bodies, forces),
            }
        }
    }

    fn drive(&self, time: f64, bodies: &mut [Body]) {
        assert!(bodies.len() == self.0.bodies.len, "a backend must not change how many bodies there are");
        // SAFETY: see the module's note.
        self.0.drive.inspect(|drive| unsafe { drive(self.0.host, time, Slice::new_mut(bodies)) });
    }

    fn motor(&self, joint: usize, time: f64) -> [f64; 2] {
        let mut rates = [0.0; 2];
        // SAFETY: see the module's note.
        self.0.motor.inspect(|motor| unsafe { motor(self.0.host, joint, time, &mut rates) });
        rates
    }

    fn curve(&self, joint: usize, s: f64) -> [Vec3; 3] {
        let mut point = Default::default();
        // SAFETY: see the module's note.
        self.0.curve.inspect(|curve| unsafe { curve(self.0.host, joint, s, &mut point) });
        point
    }

    fn report(&mut self, contacts: &[Contact]) {
        // SAFETY: see the module's note.
        unsafe { (self.0.report)(self.0.host, Slice::new(contacts)) }
    }

    fn warn(&mut self, message: &str) {
        // SAFETY: see the module's note.
        unsafe { (self.0.warn)(self.0.host, message.into()) }
    }
}

pub(super) struct HostSystem<'a> {
    pub table: &'a SystemTable,
    pub coordinates: usize,
}

impl HostSystem<'_> {
    fn check(&self, x: &Vector, v: &Vector) {
        let wanted = self.coordinates;
        assert!(x.len() == wanted && v.len() == wanted, "`x` and `v` must each have {wanted} coordinates");
    }
}

impl Dynamics for HostSystem<'_> {
    fn acceleration(&mut self, t: f64, x: &Vector, v: &Vector) -> Vector {
        self.check(x, v);
        let mut a = Vector::zeros(self.coordinates);
        let (x, v) = (Slice::new(x.as_slice()), Slice::new(v.as_slice()));
        // SAFETY: see the module's note.
        unsafe { (self.table.acceleration)(self.table.host, t, x, v, Slice::new_mut(a.as_mut_slice())) };
        a
    }

    fn kick(&mut self, state: &mut State, h: f64) {
        self.check(&state.x, &state.v);
        // SAFETY: see the module's note.
        RawState::lend(state, |state| unsafe { (self.table.kick)(self.table.host, state, h) });
    }

    fn drift(&mut self, state: &mut State, h: f64) {
        self.check(&state.x, &state.v);
        // SAFETY: see the module's note.
        RawState::lend(state, |state| unsafe { (self.table.drift)(self.table.host, state, h) });
    }
}
