//! The shapes that a body can have.

use std::f64::consts::PI;

use crate::polyhedron::Polyhedron;
use crate::{Features, Hull, Vec3, libm};

/// The form of a body in its own frame, centred on its position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A particle. It feels forces but never collides.
    Point,
    /// A ball.
    Sphere {
        /// In m.
        radius: f64,
    },
    /// A cuboid.
    Box {
        /// The full edge lengths, in m.
        size: Vec3,
    },
    /// An endless surface with solid behind it. It is always fixed.
    Plane {
        /// The unit vector that points out of the solid.
        normal: Vec3,
    },
    /// An endless floor with a round, bottomless hole in it. It is always fixed, and its own y
    /// axis points up.
    ///
    /// The body's position is the middle of the hole, and its velocity is the hole's, which must
    /// lie in the floor. The floor itself stays still: the rim pushes what it meets, and nothing
    /// is dragged.
    Ground {
        /// The radius of the hole, in m.
        hole: f64,
    },
    /// A cylinder along its own z axis.
    Cylinder {
        /// In m.
        radius: f64,
        /// From end to end, in m.
        length: f64,
    },
    /// Half a box: a flat base, an upright face at −x, and a slope that falls towards +x. Its centre of
    /// mass is a third of the way from the base and from the upright face.
    Wedge {
        /// The edge lengths of the whole box, in m.
        size: Vec3,
    },
    /// Any other convex solid with flat faces.
    Hull(Hull),
}

impl Polyhedron {
    /// The polyhedron of a box, a wedge or a hull. No other shape has one.
    #[inline]
    pub fn of(shape: &Shape) -> Option<Polyhedron> {
        match *shape {
            Shape::Box { size } => Some(Polyhedron::cuboid(size)),
            Shape::Wedge { size } => Some(Polyhedron::wedge(size)),
            Shape::Hull(hull) => Some(Polyhedron::hull(hull)),
            _ => None,
        }
    }
}

impl Shape {
    /// The word for this kind of shape.
    pub fn name(&self) -> &'static str {
        match self {
            Shape::Point => "point",
            Shape::Sphere { .. } => "sphere",
            Shape::Box { .. } => "box",
            Shape::Plane { .. } => "plane",
            Shape::Ground { .. } => "ground",
            Shape::Cylinder { .. } => "cylinder",
            Shape::Wedge { .. } => "wedge",
            Shape::Hull(_) => "hull",
        }
    }

    /// Whether it is a plane or a ground. Those cannot move, and have no centre of mass.
    pub fn is_endless(&self) -> bool {
        matches!(self, Shape::Plane { .. } | Shape::Ground { .. })
    }

    /// How far a point of the shape's own frame is outside the surface (negative inside), and
    /// the outward normal at the nearest place on the surface.
    #[inline]
    pub fn distance_to(&self, point: Vec3) -> (f64, Vec3) {
        match *self {
            Shape::Plane { normal } => (point.dot(&normal), normal),
            Shape::Box { size } => {
                let (distance, normal) = distance_to_corner(point.abs() - size / 2.0);
                (distance, normal.zip_map(&point, f64::copysign))
            }
            Shape::Ground { hole } => {
                // Cut through the hole's axis and the point, the ground is one square corner.
                let level = Vec3::new(point.x, 0.0, point.z);
                let inwards = (-level).try_normalize(0.0).unwrap_or(Vec3::x());
                let (distance, normal) =
                    distance_to_corner(Vec3::new(hole - level.norm(), point.y, f64::NEG_INFINITY));
                (distance, inwards * normal.x + Vec3::y() * normal.y)
            }
            Shape::Cylinder { .. } | Shape::Wedge { .. } | Shape::Hull(_) => self.distance_to_rarer(point),
            ball => {
                let length = point.norm();
                // At the very centre every direction is as good as any other.
                (length - ball.outer_radius(), if length > 0.0 { point / length } else { Vec3::y() })
            }
        }
    }

    /// The part of `distance_to` for the rarer shapes. It is kept apart so that it does not slow the common ones.
    fn distance_to_rarer(&self, point: Vec3) -> (f64, Vec3) {
        let Shape::Cylinder { radius, length } = *self else {
            return Polyhedron::of(self).map_or((point.norm(), Vec3::y()), |solid| solid.distance_to(point));
        };
        // Cut through the axis and the point, a cylinder is a rectangle.
        let across = Vec3::new(point.x, point.y, 0.0);
        let beyond = Vec3::new(across.norm() - radius, point.z.abs() - length / 2.0, f64::NEG_INFINITY);
        let (distance, normal) = distance_to_corner(beyond);
        let outwards = across.try_normalize(0.0).unwrap_or(Vec3::y());
        (distance, outwards * normal.x + Vec3::z() * normal.y.copysign(point.z))
    }

    /// In m³.
    pub fn volume(&self) -> f64 {
        match *self {
            Shape::Cylinder { radius, length } => PI * radius * radius * length,
            _ => Polyhedron::of(self)
                .map_or(4.0 / 3.0 * PI * self.outer_radius().powi(3), |solid| solid.volume()),
        }
    }

    /// The radius of the smallest ball that holds the shape, however it is turned.
    #[inline]
    pub fn outer_radius(&self) -> f64 {
        match self {
            Shape::Point => 0.0,
            Shape::Sphere { radius } => *radius,
            Shape::Box { size } => size.norm() / 2.0,
            Shape::Plane { .. } | Shape::Ground { .. } => f64::INFINITY,
            Shape::Cylinder { radius, length } => (radius * radius + length * length / 4.0).sqrt(),
            Shape::Wedge { size } => {
                Vec3::new(size.xy().max() * 2.0 / 3.0, size.xy().min() / 3.0, size.z / 2.0).norm()
            }
            Shape::Hull(hull) => hull.0.outer_radius,
        }
    }

    /// The radius of the largest ball about the centre that fits inside the shape.
    #[inline]
    pub fn inner_radius(&self) -> f64 {
        match self {
            Shape::Box { size } => size.min() / 2.0,
            Shape::Cylinder { radius, length } => radius.min(length / 2.0),
            Shape::Wedge { size } => {
                (size.x * size.y / (3.0 * libm::hypot(size.x, size.y))).min(size.z / 2.0)
            }
            Shape::Hull(hull) => hull.0.inner_radius,
            _ => self.outer_radius(),
        }
    }

    /// What a backend must support to simulate this shape.
    pub(crate) fn needs(&self, fixed: bool) -> Features {
        match self {
            Shape::Point => Features::NONE,
            Shape::Sphere { .. } => Features::SPHERES,
            Shape::Box { .. } if fixed => Features::FIXED_BOXES,
            Shape::Box { .. } => Features::MOVING_BOXES,
            Shape::Plane { .. } => Features::PLANES,
            Shape::Ground { .. } => Features::GROUND,
            Shape::Cylinder { .. } => Features::CYLINDERS,
            Shape::Wedge { .. } => Features::WEDGES,
            Shape::Hull(_) => Features::HULLS,
        }
    }
}

/// The distance to the solid in which no coordinate is positive, and its normal.
#[inline]
fn distance_to_corner(point: Vec3) -> (f64, Vec3) {
    let outside = point.sup(&Vec3::zeros());
    let distance = outside.norm();
    if distance > 0.0 {
        return (distance, outside / distance);
    }
    let (face, depth) = point.argmax();
    (depth, Vec3::ith(face, 1.0))
}

/// A shape as it crosses the ABI. Unlike an enum it is valid for any `kind`, so a plugin that
/// meets a shape newer than itself sees a point. A hull's measures are the two halves of its address.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PackedShape {
    kind: u32,
    measures: Vec3,
}

impl From<Shape> for PackedShape {
    fn from(shape: Shape) -> Self {
        let (kind, measures) = match shape {
            Shape::Point => (0, Vec3::zeros()),
            Shape::Sphere { radius } => (1, Vec3::x() * radius),
            Shape::Box { size } => (2, size),
            Shape::Plane { normal } => (3, normal),
            Shape::Ground { hole } => (4, Vec3::x() * hole),
            Shape::Cylinder { radius, length } => (5, Vec3::new(radius, length, 0.0)),
            Shape::Wedge { size } => (6, size),
            Shape::Hull(hull) => {
                // A double holds each half of any address exactly.
                let address = std::ptr::from_ref(hull.0).expose_provenance() as u64;
                (7, Vec3::new((address as u32).into(), ((address >> 32) as u32).into(), 0.0))
            }
        };
        PackedShape { kind, measures }
    }
}

impl From<PackedShape> for Shape {
    #[inline]
    fn from(PackedShape { kind, measures }: PackedShape) -> Self {
        match kind {
            1 => Shape::Sphere { radius: measures.x },
            2 => Shape::Box { size: measures },
            3 => Shape::Plane { normal: measures },
            4 => Shape::Ground { hole: measures.x },
            5 => Shape::Cylinder { radius: measures.x, length: measures.y },
            6 => Shape::Wedge { size: measures },
            7 => {
                let address = (measures.y as u64) << 32 | measures.x as u64;
                let data = std::ptr::with_exposed_provenance::<crate::hull::HullData>(address as usize);
                // SAFETY: these measures were made from a hull, and no hull is ever freed.
                unsafe { data.as_ref() }.map_or(Shape::Point, |data| Shape::Hull(Hull(data)))
            }
            _ => Shape::Point,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vec3;

    #[test]
    fn box_distance_at_face_edge_and_inside() {
        let cuboid = Shape::Box { size: vec3(2.0, 4.0, 6.0) };
        assert_eq!(cuboid.distance_to(vec3(0.5, -5.0, 0.0)), (3.0, -Vec3::y()));
        assert_eq!(cuboid.distance_to(vec3(4.0, 6.0, 0.0)), (5.0, vec3(0.6, 0.8, 0.0)));
        assert_eq!(cuboid.distance_to(vec3(0.0, 0.0, 2.75)), (-0.25, Vec3::z()));
    }

    #[test]
    fn cylinder_distance_at_side_end_and_rim() {
        let cylinder = Shape::Cylinder { radius: 2.0, length: 6.0 };
        assert_eq!(cylinder.distance_to(vec3(0.0, -5.0, 1.0)), (3.0, -Vec3::y()));
        assert_eq!(cylinder.distance_to(vec3(1.0, 0.0, -2.5)), (-0.5, -Vec3::z()));
        assert_eq!(cylinder.distance_to(vec3(5.0, 0.0, 7.0)), (5.0, vec3(0.6, 0.0, 0.8)));
    }

    #[test]
    fn wedge_slopes_down_towards_x_and_its_radii_are_those_of_its_corners_and_faces() {
        let wedge = Shape::Wedge { size: vec3(12.0, 9.0, 20.0) };
        let (distance, normal) = wedge.distance_to(vec3(3.0, 4.0, 0.0));
        assert!((distance - 2.6).abs() + (normal - vec3(0.6, 0.8, 0.0)).norm() < 1e-14);
        assert!((wedge.inner_radius() - 2.4).abs() + (wedge.volume() - 1080.0).abs() < 1e-11);
        assert!((wedge.outer_radius() - vec3(8.0, 3.0, 10.0).norm()).abs() < 1e-14);
    }

    #[test]
    fn ground_distance_at_floor_rim_and_shaft() {
        let ground = Shape::Ground { hole: 4.0 };
        assert_eq!(ground.distance_to(vec3(5.0, 2.0, 0.0)), (2.0, Vec3::y()));
        assert_eq!(ground.distance_to(vec3(0.0, 4.0, 1.0)), (5.0, vec3(0.0, 0.8, -0.6)));
        assert_eq!(ground.distance_to(vec3(-3.0, -9.0, 0.0)), (1.0, Vec3::x()));
        assert_eq!(ground.distance_to(vec3(-4.5, -9.0, 0.0)), (-0.5, Vec3::x()));
    }
}
