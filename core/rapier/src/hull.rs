//! Wedges and hulls, as a shape on which Rapier's own tests for convex solids work.
//!
//! Rapier builds a manifold from at most four corners of a face. Its `ConvexPolyhedron` offers the first four
//! of the face that looks most nearly the right way. They may all lie to one side, and need not include the
//! deepest corner, so a six-sided prism would tip over and sink into the floor. This shape chooses better ones.

use forcelab_sdk::hosting::{Face, Polyhedron};
use forcelab_sdk::{Body, Vec3};
use rapier3d_f64::parry::bounding_volume::BoundingSphere;
use rapier3d_f64::parry::shape::{PackedFeatureId, PolygonalFeature, PolygonalFeatureMap, SupportMap};
use rapier3d_f64::prelude::*;

use crate::convert::{from_rapier, to_rapier};

#[derive(Clone, Copy)]
pub struct Convex {
    pub shape: forcelab_sdk::Shape,
    solid: Polyhedron,
}

impl Convex {
    /// There is none for a shape that is curved or endless.
    pub fn of(body: &Body) -> Option<Convex> {
        Polyhedron::of(&body.shape()).map(|solid| Convex { shape: body.shape(), solid })
    }

    /// The number of the vertex that lies furthest in a direction.
    fn outermost(&self, direction: Vec3) -> u8 {
        best(self.solid.vertices().map(|vertex| vertex.dot(&direction))) as u8
    }

    /// Of the faces at the outermost vertex, the one that looks most nearly in the direction.
    fn face_towards(&self, direction: Vec3) -> (usize, &'static Face) {
        let (vertex, faces) = (self.outermost(direction), self.solid.faces());
        let index = best(faces.iter().map(|face| match face.corners().contains(&vertex) {
            true => self.solid.plane(face).0.dot(&direction),
            false => f64::NEG_INFINITY,
        }));
        (index, &faces[index])
    }

    /// Offers the face that looks in a direction. If that has over four corners, they are the ends of the
    /// edge with the highest `score`, and two that are spread evenly round the rest.
    fn offer(&self, direction: Vec3, score: &dyn Fn([Vec3; 2], Vec3) -> f64, feature: &mut PolygonalFeature) {
        let (index, face) = self.face_towards(direction);
        let (corners, count) = (face.corners(), face.corners().len());
        let places = if count <= 4 {
            [0, 1, 2, count - 1]
        } else {
            let normal = self.solid.plane(face).0;
            let ends = |edge: usize| [edge, edge + 1].map(|end| self.solid.vertex(corners[end % count]));
            let first = best((0..count).map(|edge| score(ends(edge), normal)));
            [0, 1, 1 + count / 3, 1 + (2 * count - 1) / 3].map(|offset| (first + offset) % count)
        };
        feature.vertices = places.map(|place| to_rapier(self.solid.vertex(corners[place])));
        feature.vids = places.map(|place| PackedFeatureId::vertex(corners[place].into()));
        feature.eids = places.map(|place| PackedFeatureId::edge((index << 8 | place) as u32));
        (feature.fid, feature.num_vertices) = (PackedFeatureId::face(index as u32), count.min(4));
    }
}

/// The place of the highest score.
fn best(scores: impl Iterator<Item = f64>) -> usize {
    scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}

impl SupportMap for Convex {
    fn local_support_point(&self, direction: Vector) -> Vector {
        to_rapier(self.solid.vertex(self.outermost(from_rapier(direction))))
    }
}

impl PolygonalFeatureMap for Convex {
    /// Against a plane, the deepest edge matters most.
    fn local_support_feature(&self, direction: Vector, feature: &mut PolygonalFeature) {
        let direction = from_rapier(direction);
        self.offer(direction, &|[from, to], _| (from + to).dot(&direction), feature);
    }

    /// Against another solid, the edge nearest to where that touches matters most.
    fn local_support_feature_toward(&self, direction: Vector, touch: Vector, feature: &mut PolygonalFeature) {
        let outside = |[from, to]: [Vec3; 2], normal: Vec3| {
            (to - from).normalize().cross(&normal).dot(&(from_rapier(touch) - from))
        };
        self.offer(from_rapier(direction), &outside, feature);
    }

    fn is_convex_polyhedron(&self) -> bool {
        true
    }
}

impl Shape for Convex {
    fn compute_local_aabb(&self) -> Aabb {
        self.compute_aabb(&Pose::IDENTITY)
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        BoundingSphere::new(Vector::ZERO, self.shape.outer_radius())
    }

    fn compute_aabb(&self, pose: &Pose) -> Aabb {
        Aabb::from_points(self.solid.vertices().map(|vertex| pose.transform_point(to_rapier(vertex))))
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(*self)
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    /// The body has the mass, and its collider has none.
    fn mass_properties(&self, _: f64) -> MassProperties {
        MassProperties::default()
    }

    fn is_convex(&self) -> bool {
        true
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f64 {
        self.shape.inner_radius()
    }

    /// As for Rapier's own polyhedra.
    fn ccd_angular_thickness(&self) -> f64 {
        std::f64::consts::FRAC_PI_4
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        Some(self)
    }

    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f64)> {
        Some((self, 0.0))
    }
}

impl RayCast for Convex {
    /// Nothing casts rays in Rapier's world.
    fn cast_local_ray_and_get_normal(&self, _: &Ray, _: f64, _: bool) -> Option<RayIntersection> {
        None
    }
}

impl PointQuery for Convex {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        let (distance, normal) = self.solid.distance_to(from_rapier(point));
        let distance_to_go = if solid { distance.max(0.0) } else { distance };
        PointProjection::new(distance < 0.0, point - to_rapier(normal) * distance_to_go)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Unknown)
    }
}
