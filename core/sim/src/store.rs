//! The bodies and joints of a simulation, with their names and handles, and the lab's readouts.

use std::collections::BTreeSet;
use std::sync::Arc;

use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{Body, BodyId, Shape, Vec3};
use forcelab_wording::{Message, Problem, message, problem};
use serde::{Deserialize, Serialize};

use crate::Grip;
use crate::joints::{Linked, StoredJoint};
use crate::script::Prescribed;

/// What is known of the body in one slot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub name: Arc<str>,
    /// How many bodies were added before it.
    pub order: u64,
    generation: u32,
}

/// All that a lab can change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Store {
    /// The moving bodies, then the fixed ones.
    #[serde(with = "crate::record::many")]
    pub bodies: Vec<Body>,
    pub moving: usize,
    /// For each slot, its body's index in `bodies`.
    pub slots: Vec<u32>,
    pub readouts: Vec<(String, f64)>,
    /// Counts additions, removals, and changes to fixed bodies.
    pub layout_revision: u64,
    /// Counts the times that driven bodies have moved.
    drive_revision: u64,
    pub joints: Vec<StoredJoint>,
    joints_added: u64,
    /// The events that have acted, and so will not act again.
    pub spent: BTreeSet<String>,
    pub is_planar: bool,
    /// What the user's hand is pulling, and whether it has ever changed the run.
    pub grip: Option<Grip>,
    pub is_handled: bool,
    #[serde(skip)]
    pub script: Prescribed,
    /// Whether a lab has had the chance to change a moving body since this was last cleared.
    pub touched: bool,
    /// The slots of the bodies that are grounds.
    grounds: Vec<usize>,
    labels: Vec<Label>,
    free_slots: Vec<usize>,
    names: BTreeSet<Arc<str>>,
    added: u64,
}

impl Store {
    pub fn moving(&self) -> &[Body] {
        &self.bodies[..self.moving]
    }

    pub fn label(&self, body: &Body) -> &Label {
        &self.labels[body.id.slot()]
    }

    /// The name of the body that has this index.
    pub fn name_of(&self, index: usize) -> &str {
        &self.label(&self.bodies[index]).name
    }

    /// Says what is wrong with the first of `bodies[..count]` that a lab has made nonsense of.
    pub fn check(&self, count: usize) -> Result<(), Problem> {
        for (index, body) in self.bodies[..count].iter().enumerate() {
            if self.bodies().index_of(body.id) != Some(index) || body.fixed != (index >= self.moving) {
                return Err(problem!(body_identity_changed));
            } else if let Some(fault) = fault_in(body) {
                return Err(problem!(lab_spoilt_body, name = self.label(body).name, fault));
            }
        }
        Ok(())
    }

    pub fn bodies(&self) -> Bodies<'_> {
        Bodies { all: &self.bodies, moving: self.moving, slots: &self.slots }
    }

    /// Asks something of the bodies with the moving ones as in `moving` and the driven ones as they were at a
    /// given `time`, and then puts all of them back.
    pub fn with_moving<T>(&mut self, moving: &mut [Body], time: f64, ask: impl FnOnce(Bodies) -> T) -> T {
        let script = self.script.0.clone();
        let driven: Vec<_> = script
            .iter()
            .flat_map(|script| script.driven())
            .map(|&index| (index, self.bodies[index]))
            .collect();
        script.inspect(|script| script.drive(time, &mut self.bodies));
        self.bodies[..self.moving].swap_with_slice(moving);
        let answer = ask(self.bodies());
        self.bodies[..self.moving].swap_with_slice(moving);
        driven.into_iter().for_each(|(index, body)| self.bodies[index] = body);
        answer
    }

    /// Puts the driven bodies where they are at a given `time`.
    pub fn drive(&mut self, time: f64) {
        if let Some(script) = self.script.0.as_ref().filter(|script| !script.driven().is_empty()) {
            script.drive(time, &mut self.bodies);
            self.drive_revision += 1;
        }
    }

    /// Changes whenever the fixed bodies may look different.
    pub fn scenery_revision(&self) -> u64 {
        self.layout_revision + self.drive_revision
    }

    /// Makes sure that no later scenery passes for that of a store which has been given up.
    pub fn outdate(&mut self, given_up: &Store) {
        if given_up.scenery_revision() != self.scenery_revision() {
            self.drive_revision += given_up.scenery_revision().saturating_sub(self.scenery_revision()) + 1;
        }
    }

    fn rearrange(&mut self) {
        self.layout_revision += 1;
        self.script.0 = None;
    }

    pub fn has_body(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// The index of the body that has this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.bodies.iter().position(|body| &*self.label(body).name == name)
    }

    /// Adds a joint, and returns its handle.
    pub fn add_joint(&mut self, mut joint: StoredJoint) -> u64 {
        self.joints_added += 1;
        joint.id = self.joints_added;
        self.joints.push(joint);
        self.rearrange();
        self.joints_added
    }

    /// The handle of the joint that has this name.
    pub fn find_joint(&self, name: &str) -> Option<u64> {
        self.joints.iter().find(|joint| joint.name.as_deref() == Some(name)).map(|joint| joint.id)
    }

    pub fn remove_joint(&mut self, id: u64) -> bool {
        let Ok(index) = self.joints.binary_search_by_key(&id, |joint| joint.id) else { return false };
        self.joints.remove(index);
        self.rearrange();
        true
    }

    /// The joints as a backend is given them.
    pub fn linked(&self) -> Linked {
        let link =
            |joint: &StoredJoint| joint.linked(joint.bodies().map(|id| self.slots[id.slot()] as usize));
        let (joints, mountings) = self.joints.iter().map(link).unzip();
        Linked { joints, mountings }
    }

    /// All the bodies, to be changed. The caller says whether it will change a fixed one.
    pub fn bodies_mut(&mut self, fixed_too: bool) -> &mut [Body] {
        self.touched = true;
        if fixed_too {
            self.rearrange();
        }
        &mut self.bodies
    }

    /// Adds a body, and returns its handle. A name that is taken gets a number after it.
    pub fn add(&mut self, name: &str, mut body: Body) -> BodyId {
        let mut name: Arc<str> = name.into();
        while self.names.contains(&name) {
            name = format!("{name} {}", self.added + 1).into();
        }
        self.names.insert(name.clone());

        let mut label = Label { name, order: self.added, generation: 1 };
        let slot = self.free_slots.pop().unwrap_or(self.slots.len());
        if let Some(old) = self.labels.get_mut(slot) {
            label.generation = old.generation.wrapping_add(1).max(1);
            *old = label;
        } else {
            self.labels.push(label);
            self.slots.push(0);
        }
        body.id = BodyId::from_bits(u64::from(self.labels[slot].generation) << 32 | slot as u64);

        body.set_planar(self.is_planar && !body.fixed);
        self.grounds.extend(matches!(body.shape(), Shape::Ground { .. }).then_some(slot));
        let last = self.bodies.len();
        self.bodies.push(body);
        self.swap(last, if body.fixed { last } else { self.moving });
        self.moving += usize::from(!body.fixed);
        self.added += 1;
        self.rearrange();
        body.id
    }

    pub fn remove(&mut self, id: BodyId) -> bool {
        let Some(mut index) = self.bodies().index_of(id) else { return false };
        if index < self.moving {
            self.moving -= 1;
            self.swap(index, self.moving);
            index = self.moving;
        }
        self.swap(index, self.bodies.len() - 1);
        self.bodies.pop();
        self.names.remove(&self.labels[id.slot()].name);
        self.free_slots.push(id.slot());
        self.grounds.retain(|ground| *ground != id.slot());
        self.joints.retain(|joint| !joint.bodies().contains(&id));
        self.rearrange();
        true
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.bodies.swap(first, second);
        for index in [first, second] {
            // A lab may have spoilt an id, which `check` will report.
            if let Some(slot) = self.slots.get_mut(self.bodies[index].id.slot()) {
                *slot = index as u32;
            }
        }
    }

    /// Each hole that moves: its index, and where it will be after `dt`.
    pub fn holes_after(&self, dt: f64) -> Vec<(usize, Vec3)> {
        let grounds = self.grounds.iter().map(|&slot| self.slots[slot] as usize);
        let moving = grounds.filter(|&index| self.bodies[index].velocity != Vec3::zeros());
        moving.map(|index| (index, self.bodies[index].position + self.bodies[index].velocity * dt)).collect()
    }

    /// Puts the holes where [`holes_after`](Self::holes_after) said. A backend must then look at them again.
    pub fn move_holes(&mut self, holes: Vec<(usize, Vec3)>) {
        for (index, position) in holes {
            self.bodies[index].position = position;
            (self.touched, self.layout_revision) = (true, self.layout_revision + 1);
        }
    }

    pub fn set_readout(&mut self, name: &str, value: f64) -> bool {
        self.readouts
            .iter_mut()
            .find(|(known, _)| known == name)
            .map(|(_, readout)| *readout = value)
            .is_some()
    }
}

fn fault_in(body: &Body) -> Option<Message> {
    let positive = |value: f64| value > 0.0 && value.is_finite();
    let state =
        body.position.sum() + body.velocity.sum() + body.spin.sum() + body.rotation.norm() + body.charge;
    let well_shaped = match body.shape() {
        Shape::Sphere { radius } => positive(radius),
        Shape::Cylinder { radius, length } => positive(radius) && positive(length),
        Shape::Box { size } | Shape::Wedge { size } => size.iter().copied().all(positive),
        Shape::Plane { normal } => (normal.norm() - 1.0).abs() < 1e-9 && body.fixed,
        Shape::Ground { hole } => (positive(hole) || hole == 0.0) && body.fixed,
        _ => true,
    };
    let is_still = match body.shape() {
        Shape::Ground { .. } => {
            body.velocity.dot(&(body.rotation * Vec3::y())).abs() <= 1e-9 * body.velocity.norm()
                && body.spin == Vec3::zeros()
        }
        _ => true,
    };
    let material = body.material.against(&body.material);
    Some(if !state.is_finite() {
        message!(body_not_finite)
    } else if !positive(body.mass) || !positive(body.inertia_factor) {
        message!(body_mass_not_positive)
    } else if !well_shaped {
        message!(body_size_not_positive)
    } else if !(0.0..=1.0).contains(&material.restitution) {
        message!(body_restitution)
    } else if !(0.0..f64::INFINITY).contains(&material.friction) {
        message!(body_friction)
    } else if !is_still {
        message!(body_fixed_but_moving)
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handles_survive_reordering_and_go_stale_on_removal() {
        let mut store = Store::default();
        let add = |store: &mut Store, mass: u32| {
            let body = Body::point().with_mass(mass.into());
            store.add("body", if mass.is_multiple_of(3) { body.fixed() } else { body })
        };
        let ids: Vec<_> = (1..=9).map(|mass| add(&mut store, mass)).collect();
        assert!(store.remove(ids[0]) && store.remove(ids[2]));
        let reused = add(&mut store, 10);
        assert_eq!(reused.slot(), ids[2].slot());

        let mass_of = |id| store.bodies().index_of(id).map(|index| store.bodies[index].mass);
        for (id, mass) in ids.iter().zip(1..) {
            assert_eq!(mass_of(*id), (mass != 1 && mass != 3).then_some(f64::from(mass)));
        }
        assert_eq!((mass_of(reused), mass_of(BodyId::default())), (Some(10.0), None));
        assert_eq!((store.check(8), store.moving, store.names.len()), (Ok(()), 6, 8));
    }
}
