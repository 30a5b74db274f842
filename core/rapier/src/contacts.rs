//! Reads the impulses that Rapier applied, for the normal and friction arrows.

use std::collections::BTreeMap;

use forcelab_sdk::{Body, BodyId, Contact, Step, Vec3};
use rapier3d_f64::prelude::*;
use rustc_hash::FxHashSet;

use crate::convert::from_rapier;
use crate::mirror::Mirror;

/// Adds up the contacts of a step's pieces.
#[derive(Default)]
pub struct ContactLog {
    /// By pair, and by point within the pair.
    contacts: BTreeMap<([usize; 2], usize), Contact>,
    /// The pairs that pushed on each other in the last piece.
    loaded: FxHashSet<[BodyId; 2]>,
}

impl ContactLog {
    /// Reads the piece that Rapier has just taken, which began with the moving bodies as in
    /// `before`, under `forces`. The driven bodies had these `accelerations`.
    pub fn read(
        &mut self,
        mirror: &Mirror,
        step: &Step,
        before: &[Body],
        forces: &[Vec3],
        accelerations: &[Vec3],
    ) {
        let motion =
            |index: usize, point: Vec3| match (before.get(index), mirror.driven.binary_search(&index)) {
                (Some(body), _) => (body.velocity_at(point), forces[index] / body.mass),
                (_, Ok(place)) => (step.bodies[index].velocity_at(point), accelerations[place]),
                _ => (Vec3::zeros(), Vec3::zeros()),
            };
        let mut pairs: Vec<Vec<Contact>> = Vec::new();
        let mut loaded = FxHashSet::default();
        for pair in mirror.world.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let between = [pair.collider1, pair.collider2].map(|collider| mirror.index_of(collider));
            let mut points: Vec<_> = pair
                .solver_manifolds()
                .iter()
                .flat_map(|manifold| points_of(mirror, manifold, between))
                .collect();
            if between.iter().any(|&index| step.bodies[index].is_planar()) {
                // What acts out of the plane is borne by the plane.
                points.iter_mut().for_each(|point| point.friction_impulse.z = 0.0);
            }
            if let Some(pushing) = points.iter_mut().find(|point| point.normal_impulse != Vec3::zeros()) {
                let ids = between.map(|index| step.bodies[index].id);
                let is_new = !self.loaded.contains(&ids);
                pushing.impacts = u64::from(is_new && is_impact(pushing, motion, step.dt));
                loaded.insert(ids);
            }
            pairs.extend((!points.is_empty()).then_some(points));
        }
        self.loaded = loaded;

        for (number, point) in pairs.iter().flat_map(|points| points.iter().enumerate()) {
            let sum = self.contacts.entry((point.between, number)).or_default();
            *sum = Contact {
                normal_impulse: sum.normal_impulse + point.normal_impulse,
                friction_impulse: sum.friction_impulse + point.friction_impulse,
                impacts: sum.impacts + point.impacts,
                ..*point
            };
        }
    }

    /// All the contacts since the last call.
    pub fn take(&mut self) -> Vec<Contact> {
        std::mem::take(&mut self.contacts).into_values().collect()
    }
}

/// The points of a manifold that touch or push. Rapier also tracks those that are merely near.
fn points_of(mirror: &Mirror, manifold: &ContactManifold, between: [usize; 2]) -> Vec<Contact> {
    let normal = from_rapier(manifold.data.normal);
    let data_of = |contact: &SolverContact| manifold.points[contact.contact_indices()[0] as usize].data;
    let load: f64 = manifold.data.solver_contacts.iter().map(|contact| data_of(contact).impulse).sum();

    let read = |contact: &SolverContact| {
        let (first, second) = manifold.data.solver_contact_world_points(contact, &mirror.world.bodies);
        let (data, gap) = (data_of(contact), from_rapier(second - first).dot(&normal));
        // Rapier keeps one friction impulse for the whole manifold, on the first body, and repeats it
        // on every point. We share it out by load.
        let share = if load > 0.0 { data.impulse / load } else { 0.0 };
        (data.impulse > 0.0 || gap <= 0.0).then(|| Contact {
            between,
            point: from_rapier((first + second) / 2.0),
            normal,
            depth: (-gap).max(0.0),
            normal_impulse: normal * (data.impulse * mirror.mass_unit),
            friction_impulse: -from_rapier(data.warmstart_tangent_world) * (share * mirror.mass_unit),
            impacts: 0,
        })
    };
    manifold.data.solver_contacts.iter().filter_map(read).collect()
}

/// Whether a new contact closed faster than the forces alone would make it in two steps.
/// `motion` gives a body's velocity at a point, and its acceleration.
fn is_impact(contact: &Contact, motion: impl Fn(usize, Vec3) -> (Vec3, Vec3), dt: f64) -> bool {
    let [(speed_a, push_a), (speed_b, push_b)] = contact.between.map(|index| motion(index, contact.point));
    (speed_a - speed_b).dot(&contact.normal) > 2.0 * (push_a - push_b).dot(&contact.normal).max(0.0) * dt
}
