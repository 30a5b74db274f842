//! A body's shape and inertia in Rapier's terms.

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, Rotation, Shape, Vec3, vec3};
use rapier3d_f64::prelude::*;

use crate::convert::{Y_TO_Z, rotation_to_rapier, to_rapier};
use crate::ground::Ground;
use crate::hull::Convex;

/// A planar body is this many times harder to turn about x and y than about z. No axis is locked, because
/// Rapier's effective mass for friction takes a body's mass to be the same in all directions.
const STIFFNESS_OF_PLANE: f64 = 1e6;

/// A body's collider. A point has none.
pub fn collider_of(body: &Body) -> Option<ColliderBuilder> {
    Some(match body.shape() {
        Shape::Sphere { radius } => ColliderBuilder::ball(radius),
        Shape::Box { size } => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        Shape::Cylinder { radius, length } => {
            ColliderBuilder::cylinder(length / 2.0, radius).position(Pose::from_rotation(Y_TO_Z))
        }
        Shape::Plane { normal } => ColliderBuilder::new(SharedShape::halfspace(to_rapier(normal))),
        Shape::Ground { hole } => ColliderBuilder::new(SharedShape::new(Ground { hole })),
        _ => ColliderBuilder::new(SharedShape::new(Convex::of(body)?)),
    })
}

/// The mass, the principal moments and the principal axes of a moving body, in units of `mass_unit` kg.
pub fn mass_of(body: &Body, mass_unit: f64) -> MassProperties {
    let (moments, axes) = if body.is_planar() {
        let about_z = body.with_spin(Vec3::z()).spin_momentum().z;
        (vec3(STIFFNESS_OF_PLANE, STIFFNESS_OF_PLANE, 1.0) * about_z, body.rotation.inverse())
    } else if let Shape::Wedge { .. } | Shape::Hull(_) = body.shape() {
        let inertia = body.inertia();
        let eigen = (inertia / inertia.trace()).symmetric_eigen();
        let [x, y]: [Vec3; 2] = [0, 1].map(|axis| eigen.eigenvectors.column(axis).into());
        (eigen.eigenvalues * inertia.trace(), Rotation::from_basis_unchecked(&[x, y, x.cross(&y)]))
    } else {
        (body.principal_inertia(), Rotation::identity())
    };
    MassProperties::with_principal_inertia_frame(
        Vector::ZERO,
        body.mass / mass_unit,
        to_rapier(moments / mass_unit),
        rotation_to_rapier(axes),
    )
}

/// The inverse mass along each of the world's axes, and the inverse inertia, as Rapier has them.
pub fn inverse_mass_of(body: &Body, mass_unit: f64) -> (Vec3, Matrix3<f64>) {
    let (linear, mut angular) = (Vec3::repeat(body.inverse_mass()), body.inverse_inertia());
    if body.is_planar() {
        (angular.m11, angular.m22) = (angular.m33 / STIFFNESS_OF_PLANE, angular.m33 / STIFFNESS_OF_PLANE);
    }
    (linear * mass_unit, angular * mass_unit)
}

/// Takes out the little that a planar body has moved along z and turned about x and y since it was as `before`.
pub fn flatten(body: &mut Body, before: &Body) {
    (body.position.z, body.velocity.z) = (before.position.z, 0.0);
    let before = before.rotation;
    let mut turn = (body.rotation * before.inverse()).into_inner();
    (turn.i, turn.j, body.spin.x, body.spin.y) = (0.0, 0.0, 0.0, 0.0);
    body.rotation = Rotation::new_normalize(turn * before.into_inner());
}
