//! The shapes that a body can have.

use crate::{Features, Vec3};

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
            ball => {
                let length = point.norm();
                // At the very centre every direction is as good as any other.
                (length - ball.outer_radius(), if length > 0.0 { point / length } else { Vec3::y() })
            }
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
        }
    }

    /// The radius of the largest ball that fits inside the shape.
    #[inline]
    pub fn inner_radius(&self) -> f64 {
        match self {
            Shape::Box { size } => size.min() / 2.0,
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
/// meets a shape newer than itself sees a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PackedShape {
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
    fn ground_distance_at_floor_rim_and_shaft() {
        let ground = Shape::Ground { hole: 4.0 };
        assert_eq!(ground.distance_to(vec3(5.0, 2.0, 0.0)), (2.0, Vec3::y()));
        assert_eq!(ground.distance_to(vec3(0.0, 4.0, 1.0)), (5.0, vec3(0.0, 0.8, -0.6)));
        assert_eq!(ground.distance_to(vec3(-3.0, -9.0, 0.0)), (1.0, Vec3::x()));
        assert_eq!(ground.distance_to(vec3(-4.5, -9.0, 0.0)), (-0.5, Vec3::x()));
    }
}
