//! Ground with a hole. Rapier has no such shape, and one built of flat pieces would have seams.
//! So it is added through Rapier's own extension points: a shape, and a dispatcher that gives
//! its points of contact. Rapier then solves those as it does any others.

use forcelab_sdk::{Body, Contact};
use rapier3d_f64::parry::bounding_volume::BoundingSphere;
use rapier3d_f64::parry::query::{
    self, ClosestPoints, ContactManifoldsWorkspace, DefaultQueryDispatcher, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance,
    ShapeIntersection, Unsupported, details::NormalConstraints,
};
use rapier3d_f64::parry::shape::PackedFeatureId;
use rapier3d_f64::prelude::*;

use crate::convert::{Y_TO_Z, from_rapier, rotation_from_rapier, to_rapier};
use crate::hull::Convex;

/// Finds the points at which a ground and a body are at most a margin apart. Each has a number
/// that names it from step to step, and a `point`, `normal` and `depth`.
pub type FindContacts = fn(ground: &Body, other: &Body, margin: f64) -> Vec<(u32, Contact)>;

/// Points with one normal share a manifold. Rapier files manifolds by their place in a pair's
/// list, so the list keeps this length.
const MANIFOLDS: usize = 8;

/// Rapier keeps the top two bits of a feature's number for itself.
const FEATURES: u32 = 1 << 30;

/// The shape.
#[derive(Clone, Copy)]
pub struct Ground {
    pub hole: f64,
}

/// A narrow phase that knows the ground, as well as Rapier's own shapes.
pub fn narrow_phase(find: FindContacts) -> NarrowPhase {
    NarrowPhase::with_query_dispatcher(Dispatcher(find).chain(DefaultQueryDispatcher))
}

/// Gives a ground's surface no speed along itself, however its hole moves.
pub fn hold_floor_still(context: &mut ContactModificationContext) {
    let velocity_of = |collider: ColliderHandle| {
        let collider = &context.colliders[collider];
        let body = collider.parent().filter(|_| collider.shape().as_shape::<Ground>().is_some());
        body.map_or(Vector::ZERO, |body| context.bodies[body].linvel())
    };
    let velocity = velocity_of(context.collider2) - velocity_of(context.collider1);
    if let Some(manifold) = context.rigid_mut() {
        let along = velocity.reject_from_normalized(*manifold.normal);
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.tangent_velocity = along);
    }
}

struct Dispatcher(FindContacts);

impl Dispatcher {
    /// Fills the manifolds of a ground and a shape whose `pose` is given in the ground's frame.
    fn fill(
        &self,
        ground: &Ground,
        shape: &dyn Shape,
        pose: &Pose,
        flipped: bool,
        margin: f64,
        manifolds: &mut Vec<ContactManifold>,
    ) {
        let other = match shape.as_typed_shape() {
            TypedShape::Ball(ball) => Body::sphere(ball.radius),
            TypedShape::Cuboid(cuboid) => Body::cuboid(from_rapier(cuboid.half_extents) * 2.0),
            TypedShape::Cylinder(cylinder) => Body::cylinder(cylinder.radius, 2.0 * cylinder.half_height)
                .with_rotation(rotation_from_rapier(Y_TO_Z.inverse())),
            // What is left is a wedge or a hull, or else a plane or a ground. The last two are fixed and need
            // no contacts with a ground, so a point stands for them.
            _ => shape.as_shape::<Convex>().map_or(Body::point(), |convex| Body::new(convex.shape)),
        };
        let rotation = rotation_from_rapier(pose.rotation) * other.rotation;
        let other = other.at(from_rapier(pose.translation)).with_rotation(rotation);
        manifolds.resize_with(MANIFOLDS, ContactManifold::new);
        let old: Vec<_> = manifolds.iter_mut().flat_map(|manifold| manifold.points.drain(..)).collect();

        for (feature, Contact { point, normal, depth, .. }) in
            self.0(&Body::ground(ground.hole), &other, margin)
        {
            let (point, normal, name) =
                (to_rapier(point), to_rapier(normal), PackedFeatureId::vertex(feature % FEATURES));
            let mut normals = [normal, pose.rotation.inverse() * -normal];
            normals.rotate_left(usize::from(flipped));
            let fits = |manifold: &&mut ContactManifold| {
                manifold.points.is_empty() || manifold.local_n1.dot(normals[0]) > 0.9999
            };
            let Some(manifold) = manifolds.iter_mut().find(fits) else { continue };
            [manifold.local_n1, manifold.local_n2] = normals;
            let (on_ground, on_other) = (
                point + normal * (depth / 2.0),
                pose.inverse_transform_point(point - normal * (depth / 2.0)),
            );
            let mut contact =
                query::TrackedContact::flipped(on_ground, on_other, name, name, -depth, flipped);
            // The last step's impulse is the solver's first guess.
            contact.data = old.iter().find(|old| old.fid1 == name).map(|old| old.data).unwrap_or_default();
            manifold.points.push(contact);
        }
    }
}

/// Defines methods that leave a query to the next dispatcher.
macro_rules! pass_on {
    ($($name:ident($($argument:ty),+) -> $result:ty;)+) => {
        $(fn $name(&self, $(_: $argument),+) -> Result<$result, Unsupported> { Err(Unsupported) })+
    };
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        margin: f64,
        manifolds: &mut Vec<ContactManifold>,
        _: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        match (first.as_shape(), second.as_shape()) {
            (Some(ground), _) => self.fill(ground, second, pose, false, margin, manifolds),
            (_, Some(ground)) => self.fill(ground, first, &pose.inverse(), true, margin, manifolds),
            _ => {
                // Rapier keeps a manifold until its normals have parted by a degree. A rolling cylinder would be
                // pushed along from behind by those old points, so its normals are made to disagree.
                if first.as_cylinder().or(second.as_cylinder()).is_some() {
                    manifolds.iter_mut().for_each(|manifold| manifold.local_n2 = Vector::ZERO);
                }
                return Err(Unsupported);
            }
        }
        Ok(())
    }

    pass_on! {
        contact_manifold_convex_convex(
            &Pose, &dyn Shape, &dyn Shape, Option<&dyn NormalConstraints>, Option<&dyn NormalConstraints>, f64,
            &mut ContactManifold
        ) -> ();
    }
}

impl QueryDispatcher for Dispatcher {
    pass_on! {
        intersection_test(&Pose, &dyn Shape, &dyn Shape) -> ShapeIntersection;
        distance(&Pose, &dyn Shape, &dyn Shape) -> ShapeDistance;
        contact(&Pose, &dyn Shape, &dyn Shape, f64) -> Option<query::Contact>;
        closest_points(&Pose, &dyn Shape, &dyn Shape, f64) -> ClosestPoints;
        cast_shapes(&Pose, Vector, &dyn Shape, &dyn Shape, ShapeCastOptions) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            &NonlinearRigidMotion, &dyn Shape, &NonlinearRigidMotion, &dyn Shape, f64, f64, bool
        ) -> Option<ShapeCastHit>;
    }
}

/// Apart from its contacts, Rapier may take it for a half-space.
const FLOOR: HalfSpace = HalfSpace { normal: Vector::Y };

impl Shape for Ground {
    fn compute_local_aabb(&self) -> Aabb {
        FLOOR.compute_local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        FLOOR.compute_local_bounding_sphere()
    }

    fn compute_aabb(&self, pose: &Pose) -> Aabb {
        FLOOR.compute_aabb(pose)
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(*self)
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, density: f64) -> MassProperties {
        FLOOR.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f64 {
        FLOOR.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f64 {
        FLOOR.ccd_angular_thickness()
    }
}

impl RayCast for Ground {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, reach: f64, solid: bool) -> Option<RayIntersection> {
        FLOOR.cast_local_ray_and_get_normal(ray, reach, solid)
    }
}

impl PointQuery for Ground {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        FLOOR.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        FLOOR.project_local_point_and_get_feature(point)
    }
}
