//! Rapier's copy of the bodies, kept the same as Forcelab's.

use std::collections::BTreeMap;

use forcelab_sdk::{Body, BodyId, Joint, Shape, Step, Vec3, libm};
use rapier3d_f64::prelude::*;

use crate::convert::{from_rapier, pose_of, rotation_from_rapier, to_rapier};
use crate::ground::{FindContacts, Ground};
use crate::{ground, materials, shapes};

/// A speculative contact looks as far ahead as its bodies go in a step, but at most this many metres.
const ANY_DISTANCE: f64 = 1e100;

/// One body in Rapier's world.
struct Twin {
    handle: RigidBodyHandle,
    /// The body as Rapier has it.
    body: Body,
    /// Its place among the step's bodies.
    index: usize,
}

pub struct Mirror {
    pub world: PhysicsWorld,
    twins: BTreeMap<BodyId, Twin>,
    /// The driven bodies, by their places among the step's bodies.
    pub driven: Vec<usize>,
    /// Whether any body states a friction.
    pub rough: bool,
    /// Rapier takes anything under 10⁻²⁰ for zero, which would stop an electron or a planet. So
    /// it is given masses, forces and impulses in units of this many kilograms.
    pub mass_unit: f64,
    layout_revision: Option<u64>,
    ground_contacts: FindContacts,
}

impl Mirror {
    pub fn new(ground_contacts: FindContacts) -> Mirror {
        let mut world =
            PhysicsWorld { narrow_phase: ground::narrow_phase(ground_contacts), ..PhysicsWorld::default() };
        // Only the ground has several manifolds, and they come grouped by normal already.
        world.integration_parameters.contact_clustering = false;
        Mirror {
            world,
            twins: BTreeMap::new(),
            driven: Vec::new(),
            rough: false,
            mass_unit: 1.0,
            layout_revision: None,
            ground_contacts,
        }
    }

    /// Takes in whatever has happened to the bodies since the last step. Unless the layout has
    /// changed, that costs nothing for the fixed ones.
    pub fn follow(&mut self, step: &Step) {
        let states_friction = |body: &Body| body.material.friction().is_some();
        let mut bodies = &step.bodies[..step.moving];
        if self.layout_revision != Some(step.layout_revision)
            || (!self.rough && bodies.iter().any(states_friction))
        {
            bodies = step.bodies;
            let rough = bodies.iter().any(states_friction);
            if rough != self.rough {
                *self = Mirror { rough, ..Mirror::new(self.ground_contacts) };
            }
            self.layout_revision = Some(step.layout_revision);
            self.configure(&bodies[..step.moving], step.joints);
            self.remove_all_but(bodies);
            self.driven = (step.moving..bodies.len()).filter(|&index| bodies[index].is_driven()).collect();
        }
        for (index, body) in bodies.iter().enumerate() {
            self.update(index, body);
        }
    }

    /// Where a collider's body is among the step's bodies.
    pub fn index_of(&self, collider: ColliderHandle) -> usize {
        self.twins[&BodyId::from_bits(self.world.colliders[collider].user_data as u64)].index
    }

    /// A body's twin.
    pub fn handle_of(&self, id: BodyId) -> RigidBodyHandle {
        self.twins[&id].handle
    }

    /// Replaces the forces and torques, which Rapier would otherwise add up from step to step. The list of
    /// torques may be empty.
    pub fn set_loads(&mut self, moving: &[Body], forces: &[Vec3], torques: &[Vec3]) {
        for (index, (body, force)) in moving.iter().zip(forces).enumerate() {
            let twin = &mut self.world.bodies[self.twins[&body.id].handle];
            twin.reset_forces(false);
            twin.reset_torques(false);
            let force = if body.is_planar() { force.xy().push(0.0) } else { *force };
            twin.add_force(to_rapier(force / self.mass_unit), true);
            if let Some(torque) = torques.get(index) {
                let torque = if body.is_planar() { Vec3::z() * torque.z } else { *torque };
                twin.add_torque(to_rapier(torque / self.mass_unit), true);
            }
        }
    }

    /// Takes the driven bodies from where they are to where they will be at `end`, in a step of `h`. Each twin
    /// starts from its exact place, with the steady velocity that takes it to the next. Returns the mean
    /// acceleration of each.
    pub fn drive(&mut self, step: &mut Step, end: f64, h: f64) -> Vec<Vec3> {
        if self.driven.is_empty() {
            return Vec::new();
        }
        let starts: Vec<Body> = self.driven.iter().map(|&index| step.bodies[index]).collect();
        step.drive(end);
        let drive = |(start, &index): (&Body, &usize)| {
            let end = &step.bodies[index];
            let (twin, way) =
                (&mut self.world.bodies[self.twins[&end.id].handle], end.position - start.position);
            twin.set_position(pose_of(start), true);
            twin.set_linvel(to_rapier(way / h), true);
            twin.set_angvel(to_rapier(end.spin), true);
            (end.velocity - start.velocity) / h
        };
        starts.iter().zip(&self.driven).map(drive).collect()
    }

    /// Chooses the continuous collision detection for a step of `h`. Rapier sweeps every body against the
    /// fixed ones, and a bullet against all that are not bullets. That finds the exact point of impact, so
    /// only the fast bodies are made bullets. Two bullets meet only by speculative contacts, whose
    /// normals are rough, so those are used only if there are two.
    ///
    /// A bullet takes a driven body to stand still, and may end up behind it. So where a driven body is fast,
    /// there are only speculative contacts.
    pub fn prevent_tunnelling(&mut self, step: &Step, h: f64) {
        let moving = &step.bodies[..step.moving];
        let radii = moving.iter().map(|body| body.shape().inner_radius()).filter(|radius| *radius > 0.0);
        let mut has_fast_driven = false;
        if !self.driven.is_empty() {
            let thinnest = radii.fold(f64::INFINITY, f64::min);
            for body in self.driven.iter().map(|&index| &step.bodies[index]) {
                let is_fast = body.velocity.norm() * h > thinnest;
                let twin = &mut self.world.bodies[self.twins[&body.id].handle];
                twin.set_soft_ccd_prediction(if is_fast { ANY_DISTANCE } else { 0.0 });
                has_fast_driven |= is_fast;
            }
        }
        let is_fast = |body: &Body| {
            body.shape() != Shape::Point && body.velocity.norm() * h > body.shape().inner_radius()
        };
        let speculates = has_fast_driven || moving.iter().filter(|body| is_fast(body)).nth(1).is_some();
        for body in moving {
            let twin = &mut self.world.bodies[self.twins[&body.id].handle];
            twin.enable_ccd(is_fast(body) && !has_fast_driven);
            twin.set_soft_ccd_prediction(if speculates && is_fast(body) { ANY_DISTANCE } else { 0.0 });
        }
    }

    /// Copies Rapier's result into the moving bodies.
    pub fn write_back(&mut self, moving: &mut [Body]) {
        for body in moving {
            let twin = self.twins.get_mut(&body.id).expect("`follow` gave every body a twin");
            let result = &mut self.world.bodies[twin.handle];
            (body.position, body.rotation) =
                (from_rapier(result.translation()), rotation_from_rapier(*result.rotation()));
            (body.velocity, body.spin) = (from_rapier(result.linvel()), from_rapier(result.angvel()));
            if body.is_planar() {
                shapes::flatten(body, &twin.body);
                result.set_position(pose_of(body), false);
                result.set_linvel(to_rapier(body.velocity), false);
                result.set_angvel(to_rapier(body.spin), false);
            }
            // Rapier quietly disables a body whose state is not finite. The user must be told.
            if !result.is_enabled() {
                body.velocity = Vec3::repeat(f64::NAN);
            }
            twin.body = *body;
        }
    }

    fn configure(&mut self, moving: &[Body], joints: &[Joint]) {
        if self.twins.values().all(|twin| twin.body.fixed) {
            // The middle of the range, and a power of two, so that scaling rounds nothing.
            let powers = || moving.iter().map(|body| libm::log2(body.mass));
            let middle = powers()
                .reduce(f64::min)
                .zip(powers().reduce(f64::max))
                .map_or(0.0, |(low, high)| (low + high) / 2.0);
            self.mass_unit = libm::exp2(middle.round());
        }
        // Gravity comes with the other forces.
        self.world.gravity = Vector::ZERO;
        let settings = &mut self.world.integration_parameters;
        settings.normalized_max_linear_velocity = f64::MAX;
        // Rapier's margins suit bodies of about one unit, so the unit is a typical body's width.
        let mut widths: Vec<f64> = moving
            .iter()
            .map(|body| 2.0 * body.shape().inner_radius())
            .filter(|width| *width > 0.0)
            .collect();
        widths.sort_by(f64::total_cmp);
        let length = joints.iter().map(|joint| joint.length).find(|length| *length > 0.0);
        settings.length_unit = widths.get(widths.len() / 2).copied().or(length).unwrap_or(1.0);
    }

    fn remove_all_but(&mut self, bodies: &[Body]) {
        let living: rustc_hash::FxHashSet<_> = bodies.iter().map(|body| body.id).collect();
        for (_, twin) in self.twins.extract_if(.., |id, _| !living.contains(id)) {
            self.world.remove_body(twin.handle);
        }
    }

    fn update(&mut self, index: usize, body: &Body) {
        // A hole that grows keeps its twin, and so its contacts.
        let kind = |shape| if let Shape::Ground { .. } = shape { Shape::Ground { hole: 0.0 } } else { shape };
        let make = |body: &Body| {
            // The inertia of a planar body depends on which of its own directions is along z.
            let axis = body.is_planar().then(|| body.rotation.inverse_transform_vector(&Vec3::z()));
            (kind(body.shape()), body.mass, body.inertia_factor, body.material, body.is_driven(), axis)
        };
        match self.twins.get_mut(&body.id) {
            Some(twin) if make(&twin.body) == make(body) => {
                let rigid = &mut self.world.bodies[twin.handle];
                if (twin.body.position, twin.body.rotation) != (body.position, body.rotation) {
                    rigid.set_position(pose_of(body), true);
                }
                if (twin.body.velocity, twin.body.spin) != (body.velocity, body.spin) {
                    rigid.set_linvel(to_rapier(body.velocity), true);
                    rigid.set_angvel(to_rapier(body.spin), true);
                }
                if let Shape::Ground { hole } = body.shape()
                    && twin.body.shape() != body.shape()
                {
                    self.world.colliders[rigid.colliders()[0]].set_shape(SharedShape::new(Ground { hole }));
                }
                (twin.body, twin.index) = (*body, index);
            }
            outdated => {
                if let Some(twin) = outdated {
                    self.world.remove_body(twin.handle);
                }
                let handle = self.insert(body);
                self.twins.insert(body.id, Twin { handle, body: *body, index });
            }
        }
    }

    fn insert(&mut self, body: &Body) -> RigidBodyHandle {
        let rigid = if let Shape::Ground { .. } = body.shape() {
            RigidBodyBuilder::kinematic_velocity_based().linvel(to_rapier(body.velocity)).can_sleep(false)
        } else if body.is_driven() {
            RigidBodyBuilder::kinematic_velocity_based().can_sleep(false).allow_fast_rotation(true)
        } else if body.fixed {
            RigidBodyBuilder::fixed()
        } else {
            let is_round = matches!(body.shape(), Shape::Point | Shape::Sphere { .. });
            RigidBodyBuilder::dynamic()
                .additional_mass_properties(shapes::mass_of(body, self.mass_unit))
                .linvel(to_rapier(body.velocity))
                .angvel(to_rapier(body.spin))
                .can_sleep(false)
                .allow_fast_rotation(true)
                .gyroscopic_forces_enabled(!is_round && !body.is_planar())
        };
        let handle = self.world.insert_body(rigid.pose(pose_of(body)));
        let Some(collider) = shapes::collider_of(body) else { return handle };
        let collider =
            materials::dress(collider.density(0.0).user_data(body.id.to_bits().into()), body, self.rough);
        self.world.insert_collider(collider, Some(handle));
        handle
    }
}
