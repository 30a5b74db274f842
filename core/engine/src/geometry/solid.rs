//! A shape in motion: all of a body that geometry needs.

use forcelab_sdk::{Body, Ray, Rotation, Shape, Vec3};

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

    /// Gives a body this place and motion.
    pub fn write_to(&self, body: &mut Body) {
        (body.position, body.rotation) = (self.position, self.rotation);
        (body.velocity, body.spin) = (self.velocity, self.spin);
    }

    /// The velocity of the bit of the solid that is at `point`.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(&(point - self.position))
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

    /// How far `point` is outside the surface (negative inside), and the outward normal at the
    /// nearest place on the surface.
    pub fn distance_to(&self, point: Vec3) -> (f64, Vec3) {
        let offset = point - self.position;
        match self.shape {
            Shape::Plane { normal } => {
                let normal = self.rotation * normal;
                (offset.dot(&normal), normal)
            }
            Shape::Box { size } => {
                let (distance, normal) =
                    distance_to_box(self.rotation.inverse_transform_vector(&offset), size / 2.0);
                (distance, self.rotation * normal)
            }
            ball => {
                let length = offset.norm();
                // At the very centre every direction is as good as any other.
                (length - ball.outer_radius(), if length > 0.0 { offset / length } else { Vec3::y() })
            }
        }
    }

    /// How far along `ray` it first meets the surface from outside, if it does.
    pub fn hit_by(&self, ray: Ray) -> Option<f64> {
        // The solid lies wholly behind the plane through its nearest point, so the ray may jump
        // to that plane. This is Newton's method, and lands on a flat face at once.
        let mut along = 0.0;
        for _ in 0..64 {
            let (distance, normal) = self.distance_to(ray.origin + ray.direction * along);
            let closing = -ray.direction.dot(&normal);
            if distance <= 1e-9 * along {
                return (along > 0.0).then_some(along);
            } else if closing <= 0.0 {
                break;
            }
            along += distance / closing;
        }
        None
    }
}

/// As [`Solid::distance_to`], for a box at the origin with these half-lengths.
fn distance_to_box(point: Vec3, half: Vec3) -> (f64, Vec3) {
    let beyond = point.abs() - half;
    let outside = beyond.sup(&Vec3::zeros()).zip_map(&point, f64::copysign);
    let distance = outside.norm();
    if distance > 0.0 {
        return (distance, outside / distance);
    }
    let (face, depth) = beyond.argmax();
    (depth, Vec3::ith(face, point[face].signum()))
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

    use super::*;

    #[test]
    fn box_distance_at_face_edge_and_inside() {
        let solid = Solid::from(&Body::cuboid(vec3(2.0, 4.0, 6.0)));
        assert_eq!(solid.distance_to(vec3(0.5, -5.0, 0.0)), (3.0, -Vec3::y()));
        assert_eq!(solid.distance_to(vec3(4.0, 6.0, 0.0)), (5.0, vec3(0.6, 0.8, 0.0)));
        assert_eq!(solid.distance_to(vec3(0.0, 0.0, 2.75)), (-0.25, Vec3::z()));
    }

    #[test]
    fn ray_meets_a_turned_box_at_its_corner() {
        let turned = Rotation::from_scaled_axis(Vec3::z() * std::f64::consts::FRAC_PI_4);
        let solid = Solid::from(&Body::cuboid(Vec3::repeat(2.0)).with_rotation(turned));
        let towards = |y| solid.hit_by(Ray { origin: vec3(-5.0, y, 0.0), direction: Vec3::x() });
        assert!((towards(0.5).unwrap() - (5.5 - 2f64.sqrt())).abs() < 1e-8);
        assert_eq!(towards(1.5), None);
    }
}
