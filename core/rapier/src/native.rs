//! Rapier on its own, as a game would use it: the baseline of the benchmark.

use forcelab_sdk::{Body, Shape, Vec3};
use rapier3d_f64::prelude::*;

use crate::convert::{from_rapier, pose_of, rotation_from_rapier, to_rapier};

/// A world of Rapier's with no adapter round it. It has Rapier's own gravity and settings, and
/// pays for no hook, swept test or report of contacts. Nothing sleeps.
pub struct Native {
    world: PhysicsWorld,
    twins: Vec<(RigidBodyHandle, Body)>,
}

impl Native {
    /// With spheres, boxes and planes. A coefficient that is not stated is left to the other body.
    pub fn new(bodies: impl IntoIterator<Item = Body>, gravity: Vec3, dt: f64) -> Native {
        let mut world = PhysicsWorld { gravity: to_rapier(gravity), ..PhysicsWorld::default() };
        world.integration_parameters.dt = dt;
        let twins = bodies.into_iter().map(|body| (insert(&mut world, &body), body)).collect();
        Native { world, twins }
    }

    /// Scales Rapier's margins to bodies of this width.
    pub fn with_length_unit(mut self, width: f64) -> Native {
        self.world.integration_parameters.length_unit = width;
        self
    }

    /// Lets the moving bodies pass through each other, and meet only the fixed ones.
    pub fn without_mutual_contact(mut self) -> Native {
        let groups = InteractionGroups::new(Group::GROUP_1, Group::GROUP_2, InteractionTestMode::And);
        for (handle, _) in self.twins.iter().filter(|(_, body)| !body.fixed) {
            for &collider in self.world.bodies[*handle].colliders() {
                self.world.colliders[collider].set_collision_groups(groups);
            }
        }
        self
    }

    /// Takes one native step.
    pub fn step(&mut self) {
        self.world.step();
    }

    /// The bodies as they now are, in their first order.
    pub fn bodies(&self) -> Vec<Body> {
        let read = |(handle, body): &(RigidBodyHandle, Body)| {
            let twin = &self.world.bodies[*handle];
            body.at(from_rapier(twin.translation()))
                .with_rotation(rotation_from_rapier(*twin.rotation()))
                .with_velocity(from_rapier(twin.linvel()))
                .with_spin(from_rapier(twin.angvel()))
        };
        self.twins.iter().map(read).collect()
    }
}

fn insert(world: &mut PhysicsWorld, body: &Body) -> RigidBodyHandle {
    let rigid = match body.fixed {
        true => RigidBodyBuilder::fixed(),
        false => RigidBodyBuilder::dynamic()
            .linvel(to_rapier(body.velocity))
            .angvel(to_rapier(body.spin))
            .can_sleep(false),
    };
    let handle = world.insert_body(rigid.pose(pose_of(body)));
    let collider = match body.shape() {
        Shape::Sphere { radius } => ColliderBuilder::ball(radius),
        Shape::Box { size } => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        Shape::Plane { normal } => ColliderBuilder::new(SharedShape::halfspace(to_rapier(normal))),
        Shape::Point => return handle,
        other => unreachable!("the baseline has no {}", other.name()),
    };
    let collider = (if body.fixed { collider } else { collider.mass(body.mass) })
        .friction(body.material.friction().unwrap_or(0.0))
        .friction_combine_rule(CoefficientCombineRule::Max)
        .restitution(body.material.restitution().unwrap_or(1.0))
        .restitution_combine_rule(CoefficientCombineRule::Min);
    world.insert_collider(collider, Some(handle));
    handle
}
