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
}

impl Shape {
    /// The word for this kind of shape.
    pub fn name(&self) -> &'static str {
        match self {
            Shape::Point => "point",
            Shape::Sphere { .. } => "sphere",
            Shape::Box { .. } => "box",
            Shape::Plane { .. } => "plane",
        }
    }

    /// The radius of the smallest ball that holds the shape, however it is turned.
    pub fn outer_radius(&self) -> f64 {
        match self {
            Shape::Point => 0.0,
            Shape::Sphere { radius } => *radius,
            Shape::Box { size } => size.norm() / 2.0,
            Shape::Plane { .. } => f64::INFINITY,
        }
    }

    /// The radius of the largest ball that fits inside the shape.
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
        }
    }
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
            _ => Shape::Point,
        }
    }
}
