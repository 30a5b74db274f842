//! A shape in motion: all of a body that geometry needs.

use forcelab_sdk::{Body, Rotation, Shape, Vec3};

/// A shape with its place and motion at one instant. The fields are as in [`Body`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "as in Body")]
pub struct Solid {
    pub shape: Shape,
    pub position: Vec3,
    pub rotation: Rotation,
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl From<&Body> for Solid {
    fn from(body: &Body) -> Solid {
        let Body { position, rotation, velocity, spin, .. } = *body;
        Solid { shape: body.shape(), position, rotation, velocity, spin }
    }
}

impl Solid {
    /// Body `index`: as it is in `moving` if it moves, and else as it stands in `bodies`.
    pub fn of(bodies: &[Body], moving: &[Solid], index: usize) -> Solid {
        moving.get(index).copied().unwrap_or_else(|| (&bodies[index]).into())
    }

    /// Whether it is a box: the one moving shape whose orientation matters.
    pub fn is_box(&self) -> bool {
        matches!(self.shape, Shape::Box { .. })
    }

    /// Whether it is a ground with a hole: the one shape that is not convex.
    pub fn is_ground(&self) -> bool {
        matches!(self.shape, Shape::Ground { .. })
    }

    /// Gives a body this place and motion.
    pub fn write_to(&self, body: &mut Body) {
        (body.position, body.rotation) = (self.position, self.rotation);
        (body.velocity, body.spin) = (self.velocity, self.spin);
    }

    /// The velocity of the surface at `point`, where its normal is `normal`. A ground stays still
    /// while its hole moves, so its surface can only advance or give way.
    pub fn surface_velocity(&self, point: Vec3, normal: Vec3) -> Vec3 {
        if self.is_ground() {
            normal * self.velocity.dot(&normal)
        } else {
            self.velocity + self.spin.cross(&(point - self.position))
        }
    }

    /// Shifts the solid, and turns it by a rotation vector (axis times angle).
    pub fn displaced(mut self, shift: Vec3, turn: Vec3) -> Solid {
        self.position += shift;
        if turn != Vec3::zeros() {
            self.rotation = Rotation::from_scaled_axis_eps(turn, 0.0) * self.rotation;
            self.rotation.renormalize_fast();
        }
        self
    }

    /// The solid after coasting for a time. A sphere is not turned, because that changes no contact.
    pub fn coasted(self, time: f64) -> Solid {
        let turn = if self.is_box() { self.spin * time } else { Vec3::zeros() };
        self.displaced(self.velocity * time, turn)
    }

    /// As [`Body::distance_to`].
    pub fn distance_to(&self, point: Vec3) -> (f64, Vec3) {
        if let Shape::Sphere { .. } = self.shape {
            return self.shape.distance_to(point - self.position);
        }
        let (distance, normal) = self.shape.distance_to(self.to_own(point));
        (distance, self.rotation * normal)
    }

    /// A point of the world, in the solid's own frame.
    pub fn to_own(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse_transform_vector(&(point - self.position))
    }
}
