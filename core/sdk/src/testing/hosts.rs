//! The least that a plugin needs of a host.

use std::collections::BTreeMap;

use crate::hosting::{Bodies, Dynamics, Section, StepHost, WorldHost};
use crate::prelude::*;

/// The bodies. A slot is never used twice, so it is also a body's number.
#[derive(Default)]
pub struct Table {
    /// The moving ones first.
    pub all: Vec<Body>,
    pub moving: usize,
    pub readouts: BTreeMap<String, f64>,
    slots: Vec<u32>,
    message: String,
    /// The name of each joint that has been added, unless it has been removed again.
    joints: Vec<Option<String>>,
}

impl Table {
    pub fn view(&self) -> Bodies<'_> {
        Bodies { all: &self.all, moving: self.moving, slots: &self.slots }
    }

    pub fn put(&mut self, mut body: Body) -> BodyId {
        body.id = BodyId::from_bits(1 << 32 | self.slots.len() as u64);
        self.slots.push(0);
        self.all.push(body);
        self.sort();
        body.id
    }

    fn sort(&mut self) {
        self.all.sort_by_key(|body| body.fixed);
        self.moving = self.all.partition_point(|body| !body.fixed);
        self.all.iter().zip(0..).for_each(|(body, index)| self.slots[body.id.slot()] = index);
    }

    /// The forces and the torques that `add` adds to each moving body, under all its labels.
    pub fn sum(
        &self,
        info: &Info,
        add: impl FnOnce(&Scene, &mut Forces),
        time: f64,
        params: &Params,
    ) -> (Vec<Vec3>, Vec<Vec3>) {
        let mut values = vec![Vec3::zeros(); Forces::rows(&info.forces) * self.moving];
        add(&Scene::new(time, params, self.view()), &mut Forces::new(&info.forces, &mut values));
        let by_body = |values: &[Vec3]| {
            (0..self.moving).map(|body| values.iter().skip(body).step_by(self.moving).sum()).collect()
        };
        let (forces, torques) = values.split_at(info.forces.len() * self.moving);
        (by_body(forces), by_body(torques))
    }

    pub fn state(&self, t: f64) -> State {
        let flat = |of: fn(&Body) -> Vec3| {
            Vector::from_fn(3 * self.moving, |row, _| of(&self.all[row / 3])[row % 3])
        };
        State { t, x: flat(|body| body.position), v: flat(|body| body.velocity) }
    }

    pub fn set_state(&mut self, state: &State) {
        for (index, body) in self.all[..self.moving].iter_mut().enumerate() {
            *body = placed(body, index, &state.x, &state.v);
        }
    }
}

fn placed(body: &Body, index: usize, x: &Vector, v: &Vector) -> Body {
    body.at(x.fixed_rows::<3>(3 * index).into()).with_velocity(v.fixed_rows::<3>(3 * index).into())
}

impl WorldHost for Table {
    fn bodies(&self) -> Bodies<'_> {
        self.view()
    }

    fn bodies_mut(&mut self, _: bool) -> &mut [Body] {
        &mut self.all
    }

    fn add(&mut self, _: &str, body: Body) -> BodyId {
        self.put(body)
    }

    fn remove(&mut self, id: BodyId) -> bool {
        let removed = self.view().index_of(id).map(|index| self.all.remove(index));
        self.sort();
        removed.is_some()
    }

    fn set_readout(&mut self, name: &str, value: f64) -> bool {
        self.readouts.get_mut(name).map(|readout| *readout = value).is_some()
    }

    fn add_joint(&mut self, name: &str, _: JointPlan) -> Result<JointId, &str> {
        self.joints.push(Some(name.into()));
        Ok(JointId::from_bits(self.joints.len() as u64))
    }

    fn remove_joint(&mut self, id: JointId) -> bool {
        self.joints.get_mut((id.to_bits() as usize).wrapping_sub(1)).and_then(Option::take).is_some()
    }

    fn find_joint(&self, name: &str) -> Option<JointId> {
        let place = self.joints.iter().position(|known| known.as_deref() == Some(name))?;
        Some(JointId::from_bits(place as u64 + 1))
    }

    // There is no lab file here, and nothing to hit.
    fn load_scene(&mut self, _: &str) -> Option<&[BodyId]> {
        None
    }

    fn text(&self, _: &str) -> Option<&str> {
        None
    }

    fn peek_scene(&self, _: &str) -> Option<&[Body]> {
        None
    }

    fn name_in(&self, _: Section, _: usize) -> Option<&str> {
        None
    }

    fn locate(&mut self, _: Section, _: &str, _: [usize; 2], message: [&str; 2]) -> &str {
        self.message = message.join(". ");
        &self.message
    }

    fn sweep(&mut self, _: &[Flight]) -> &[Hit] {
        &[]
    }
}

/// One force on each moving body, as an integrator or a backend meets it.
pub struct Laws<'a> {
    moving: Vec<Body>,
    law: &'a dyn Fn(&Body) -> Vec3,
    pub contacts: Vec<Contact>,
}

impl<'a> Laws<'a> {
    pub fn new(table: &Table, law: &'a dyn Fn(&Body) -> Vec3) -> Laws<'a> {
        Laws { moving: table.all[..table.moving].to_vec(), law, contacts: Vec::new() }
    }
}

impl Dynamics for Laws<'_> {
    fn acceleration(&mut self, _: f64, x: &Vector, v: &Vector) -> Vector {
        let of =
            |(index, body): (usize, &Body)| ((self.law)(&placed(body, index, x, v)) / body.mass).data.0[0];
        Vector::from_iterator(x.len(), self.moving.iter().enumerate().flat_map(of))
    }

    fn kick(&mut self, state: &mut State, h: f64) {
        let start = state.v.clone();
        for _ in 0..30 {
            state.v = &start + self.acceleration(state.t, &state.x, &((&start + &state.v) / 2.0)) * h;
        }
    }

    fn drift(&mut self, state: &mut State, h: f64) {
        state.x += &state.v * h;
        state.t += h;
    }
}

impl StepHost for Laws<'_> {
    fn loads(&mut self, _: f64, bodies: &[Body], totals: &mut [Vec3], _: &mut [Vec3]) {
        totals.iter_mut().zip(bodies).for_each(|(total, body)| *total = (self.law)(body));
    }

    fn report(&mut self, contacts: &[Contact]) {
        self.contacts.extend_from_slice(contacts);
    }

    fn warn(&mut self, message: &str) {
        eprintln!("warning: {message}");
    }
}
