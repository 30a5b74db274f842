//! A shape in motion: all of a body that geometry needs.

use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::nalgebra::Quaternion;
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
    /// Whether its orientation matters, as that of a ball or a point does not.
    #[inline(always)]
    pub(crate) fn is_oriented(&self) -> bool {
        !matches!(self.shape, Shape::Point | Shape::Sphere { .. })
    }

    /// The part of its spin that moves its outline. A ball has none, nor a wheel that turns on its axle.
    #[inline]
    pub(crate) fn swing(&self) -> Vec3 {
        let across = |axis: Vec3| self.spin - axis * axis.dot(&self.spin);
        match self.shape {
            Shape::Point | Shape::Sphere { .. } => Vec3::zeros(),
            Shape::Cylinder { .. } => across(self.rotation * Vec3::z()),
            Shape::Plane { normal } => across(self.rotation * normal),
            _ => self.spin,
        }
    }

    /// Whether it has flat faces with edges round them, as a box has. A cylinder's ends count.
    #[inline(always)]
    pub(crate) fn has_faces(&self) -> bool {
        matches!(
            self.shape,
            Shape::Box { .. } | Shape::Cylinder { .. } | Shape::Wedge { .. } | Shape::Hull(_)
        )
    }

    /// Whether it is a cylinder.
    pub(crate) fn is_cylinder(&self) -> bool {
        matches!(self.shape, Shape::Cylinder { .. })
    }

    /// Whether it is a ground with a hole: the one shape that is not convex.
    pub(crate) fn is_ground(&self) -> bool {
        matches!(self.shape, Shape::Ground { .. })
    }

    /// Whether a body has this shape, place and motion.
    pub(crate) fn is_as(&self, body: &Body) -> bool {
        let motion = (&self.position, &self.rotation.coords, &self.velocity, &self.spin);
        motion == (&body.position, &body.rotation.coords, &body.velocity, &body.spin)
            && self.shape == body.shape()
    }

    /// Gives a body this place and motion.
    pub(crate) fn write_to(&self, body: &mut Body) {
        (body.position, body.rotation) = (self.position, self.rotation);
        (body.velocity, body.spin) = (self.velocity, self.spin);
    }

    /// The velocity of the surface at `point`, where its normal is `normal`. A ground stays still
    /// while its hole moves, so its surface can only advance or give way.
    #[inline(always)]
    pub(crate) fn surface_velocity(&self, point: Vec3, normal: Vec3) -> Vec3 {
        if self.is_ground() {
            normal * self.velocity.dot(&normal)
        } else {
            self.velocity + self.spin.cross(&(point - self.position))
        }
    }

    /// Shifts the solid, and turns it by a rotation vector (axis times angle).
    #[inline]
    pub(crate) fn displaced(mut self, shift: Vec3, turn: Vec3) -> Solid {
        self.position += shift;
        self.turn(turn);
        self
    }

    /// Turns the solid by a rotation vector.
    #[inline(always)]
    pub(crate) fn turn(&mut self, turn: Vec3) {
        if turn != Vec3::zeros() {
            self.rotation = rotation_by(turn) * self.rotation;
            self.rotation.renormalize_fast();
        }
    }

    /// The solid after coasting for a time. A sphere is not turned, because that changes no contact.
    pub(crate) fn coasted(self, time: f64) -> Solid {
        let turn = if self.is_oriented() { self.spin * time } else { Vec3::zeros() };
        self.displaced(self.velocity * time, turn)
    }

    /// As [`Body::distance_to`].
    #[inline(always)]
    pub fn distance_to(&self, point: Vec3) -> (f64, Vec3) {
        let offset = point - self.position;
        match self.shape {
            Shape::Sphere { radius } if offset != Vec3::zeros() => {
                let length = offset.norm();
                (length - radius, offset / length)
            }
            Shape::Plane { normal } => {
                let normal = self.rotation * normal;
                (offset.dot(&normal), normal)
            }
            shape => {
                let (distance, normal) = shape.distance_to(self.in_own_frame(point));
                (distance, self.rotation * normal)
            }
        }
    }

    /// How far the solid reaches from its centre along a unit vector.
    pub(crate) fn extent(&self, direction: Vec3) -> f64 {
        let own = self.rotation.inverse_transform_vector(&direction);
        match self.shape {
            Shape::Box { size } => own.abs().dot(&size) / 2.0,
            Shape::Cylinder { radius, length } => radius * own.xy().norm() + length / 2.0 * own.z.abs(),
            shape => Polyhedron::of(&shape).map_or(shape.outer_radius(), |polyhedron| {
                polyhedron.vertices().map(|vertex| vertex.dot(&own)).fold(0.0, f64::max)
            }),
        }
    }

    /// The normal of the face that looks most nearly in a direction, and how far that face is from the centre.
    pub(crate) fn face_towards(&self, direction: Vec3) -> Option<(Vec3, f64)> {
        let own = self.rotation.inverse_transform_vector(&direction);
        let (normal, distance) = match self.shape {
            Shape::Box { size } => {
                (Vec3::ith(own.iamax(), own[own.iamax()].signum()), size[own.iamax()] / 2.0)
            }
            Shape::Cylinder { length, .. } => (Vec3::z() * own.z.signum(), length / 2.0),
            shape => {
                let polyhedron = Polyhedron::of(&shape)?;
                let planes = polyhedron.faces().iter().map(|face| polyhedron.plane(face));
                planes.max_by(|a, b| a.0.dot(&own).total_cmp(&b.0.dot(&own)))?
            }
        };
        Some((self.rotation * normal, distance))
    }

    /// A point of the world, in the solid's own frame.
    pub(crate) fn in_own_frame(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse_transform_vector(&(point - self.position))
    }
}

/// The rotation of a rotation vector θ: the quaternion cos(|θ|/2) + θ̂·sin(|θ|/2).
#[inline]
pub fn rotation_by(turn: Vec3) -> Rotation {
    // For the small turns of most steps, four terms of each series are exact to rounding.
    let q = turn.norm_squared() / 4.0;
    if q > 1e-3 {
        return Rotation::from_scaled_axis(turn);
    }
    let cosine = 1.0 - q * (0.5 - q * (1.0 / 24.0 - q * (1.0 / 720.0)));
    let sine_over_angle = 1.0 - q * (1.0 / 6.0 - q * (1.0 / 120.0 - q * (1.0 / 5040.0)));
    Rotation::new_unchecked(Quaternion::from_parts(cosine, turn * (sine_over_angle / 2.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_for_small_turns_equals_the_sine_and_cosine() {
        for angle in [1e-200, 1e-9, 0.01, 0.063, 0.064, 2.0_f64] {
            let rotation = rotation_by(Vec3::y() * angle);
            assert!((rotation.w - (angle / 2.0).cos()).abs() <= f64::EPSILON);
            assert!((rotation.j / (angle / 2.0).sin() - 1.0).abs() <= 2.0 * f64::EPSILON);
        }
    }
}
