//! A rigid body: its state, and what it is made of.

use nalgebra::Matrix3;

use crate::shape::PackedShape;
use crate::{Color, Features, Look, Material, Pattern, Rotation, Shape, Vec3};

/// Names one body for as long as it exists.
///
/// A slot is reused once its body is removed, but with a new generation, so an old handle
/// never finds a stranger. The default handle names nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    slot: u32,
    generation: u32,
}

impl BodyId {
    /// The handle as a number, for a lab's [`save`](crate::Lab::save).
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub const fn from_bits(bits: u64) -> Self {
        BodyId { slot: bits as u32, generation: (bits >> 32) as u32 }
    }

    /// Where the host files this body. No two living bodies share a slot.
    pub const fn slot(self) -> usize {
        self.slot as usize
    }
}

/// A rigid body. Start from a shape and chain the rest:
///
/// ```
/// # use forcelab_sdk::prelude::*;
/// let ball = Body::sphere(0.1).at(vec3(0.0, 1.0, 0.0)).with_mass(2.0).with_friction(0.4);
/// assert_eq!(ball.mass, 2.0);
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Of the centre of mass, in m.
    pub position: Vec3,
    /// From the body's own frame to the world's.
    pub rotation: Rotation,
    /// In m/s.
    pub velocity: Vec3,
    /// Angular velocity about the world's axes, in rad/s.
    pub spin: Vec3,
    /// In kg.
    pub mass: f64,
    /// In C.
    pub charge: f64,
    /// For a sphere, I/mr²: 0.4 if it is solid, 2/3 if it is a thin shell.
    pub inertia_factor: f64,
    /// Restitution and friction.
    pub material: Material,
    /// Colour and texture.
    pub look: Look,
    /// Given by the world when the body is added. It must not be changed.
    pub id: BodyId,
    /// A fixed body is moved by no force. This must not be changed once the body is added.
    pub fixed: bool,
    shape: PackedShape,
    /// Room for later properties, whose defaults will be zero.
    reserved: [u64; 4],
}

impl Body {
    /// A body of 1 kg, at rest at the origin.
    pub fn new(shape: Shape) -> Body {
        let (color, pattern) = match shape {
            Shape::Plane { .. } | Shape::Ground { .. } => (0xead9b5, Pattern::TILES),
            Shape::Sphere { .. } => (0xf08a24, Pattern::OCTANTS),
            Shape::Point | Shape::Box { .. } => (0x6f9bd1, Pattern::PLAIN),
        };
        Body {
            position: Vec3::zeros(),
            rotation: Rotation::identity(),
            velocity: Vec3::zeros(),
            spin: Vec3::zeros(),
            mass: 1.0,
            charge: 0.0,
            inertia_factor: 0.4,
            material: Material::default(),
            look: Look { color: Color::hex(color), pattern },
            id: BodyId::default(),
            fixed: shape.is_endless(),
            shape: shape.into(),
            reserved: [0; 4],
        }
    }

    /// A particle that never collides.
    pub fn point() -> Body {
        Body::new(Shape::Point)
    }

    /// A solid ball.
    pub fn sphere(radius: f64) -> Body {
        Body::new(Shape::Sphere { radius })
    }

    /// A solid box with these full edge lengths.
    pub fn cuboid(size: Vec3) -> Body {
        Body::new(Shape::Box { size })
    }

    /// A fixed plane. The normal may have any length but zero.
    pub fn plane(normal: Vec3) -> Body {
        // Dividing by the largest component first keeps the length from overflowing.
        Body::new(Shape::Plane { normal: (normal / normal.amax()).normalize() })
    }

    /// A fixed, level floor with a round hole of this radius.
    pub fn ground(hole: f64) -> Body {
        Body::new(Shape::Ground { hole })
    }

    /// Puts the body somewhere.
    pub fn at(self, position: Vec3) -> Body {
        Body { position, ..self }
    }

    /// Holds the body in place.
    pub fn fixed(self) -> Body {
        Body { fixed: true, ..self }
    }

    /// Sets the velocity.
    pub fn with_velocity(self, velocity: Vec3) -> Body {
        Body { velocity, ..self }
    }

    /// Sets the angular velocity.
    pub fn with_spin(self, spin: Vec3) -> Body {
        Body { spin, ..self }
    }

    /// Sets the orientation.
    pub fn with_rotation(self, rotation: Rotation) -> Body {
        Body { rotation, ..self }
    }

    /// Sets the mass.
    pub fn with_mass(self, mass: f64) -> Body {
        Body { mass, ..self }
    }

    /// Sets the charge.
    pub fn with_charge(self, charge: f64) -> Body {
        Body { charge, ..self }
    }

    /// States the restitution, from 0 (dead) to 1 (elastic).
    pub fn with_restitution(self, restitution: f64) -> Body {
        let old = self.material;
        let material = Material::new(Some(restitution), old.friction(), old.static_friction());
        Body { material, ..self }
    }

    /// States the coefficient of friction, both static and kinetic.
    pub fn with_friction(self, friction: f64) -> Body {
        Body { material: Material::new(self.material.restitution(), Some(friction), None), ..self }
    }

    /// Sets the colour.
    pub fn with_color(self, color: Color) -> Body {
        Body { look: Look { color, ..self.look }, ..self }
    }

    /// Sets the texture.
    pub fn with_pattern(self, pattern: Pattern) -> Body {
        Body { look: Look { pattern, ..self.look }, ..self }
    }

    /// The body's form.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape.into()
    }

    /// Changes the body's form, and leaves its mass as it is.
    pub fn set_shape(&mut self, shape: Shape) {
        self.shape = shape.into();
    }

    /// How far `point` is outside the surface (negative inside), and the outward normal at the
    /// nearest place on the surface.
    #[inline]
    pub fn distance_to(&self, point: Vec3) -> (f64, Vec3) {
        let own = self.rotation.inverse_transform_vector(&(point - self.position));
        let (distance, normal) = self.shape().distance_to(own);
        (distance, self.rotation * normal)
    }

    /// The moments of inertia about the body's own axes, in kg·m². A point has none.
    #[inline]
    pub fn principal_inertia(&self) -> Vec3 {
        match self.shape() {
            Shape::Sphere { radius } => Vec3::repeat(self.inertia_factor * self.mass * radius * radius),
            Shape::Box { size } => {
                let squares = size.component_mul(&size);
                (squares.yzx() + squares.zxy()) * (self.mass / 12.0)
            }
            Shape::Point | Shape::Plane { .. } | Shape::Ground { .. } => Vec3::zeros(),
        }
    }

    /// The inverse of the inertia tensor in the world's frame: zero if nothing can turn the body.
    #[inline]
    pub fn inverse_inertia(&self) -> Matrix3<f64> {
        match self.shape() {
            Shape::Sphere { .. } if !self.fixed => {
                Matrix3::from_diagonal_element(1.0 / self.principal_inertia().x)
            }
            Shape::Box { .. } if !self.fixed => {
                let axes = self.rotation.to_rotation_matrix().into_inner();
                axes * Matrix3::from_diagonal(&self.principal_inertia().map(f64::recip)) * axes.transpose()
            }
            Shape::Sphere { .. }
            | Shape::Box { .. }
            | Shape::Point
            | Shape::Plane { .. }
            | Shape::Ground { .. } => Matrix3::zeros(),
        }
    }

    /// 1/m, or zero for a fixed body.
    #[inline]
    pub fn inverse_mass(&self) -> f64 {
        if self.fixed { 0.0 } else { 1.0 / self.mass }
    }

    /// I·ω: the angular momentum about the body's own centre.
    #[inline]
    pub fn spin_momentum(&self) -> Vec3 {
        if !matches!(self.shape(), Shape::Box { .. }) {
            return self.spin * self.principal_inertia().x;
        }
        let own_spin = self.rotation.inverse_transform_vector(&self.spin);
        self.rotation * self.principal_inertia().component_mul(&own_spin)
    }

    /// ½mv² + ½ω·Iω, in J.
    #[inline]
    pub fn kinetic_energy(&self) -> f64 {
        (self.mass * self.velocity.norm_squared() + self.spin.dot(&self.spin_momentum())) / 2.0
    }

    /// The velocity of the bit of the body that is now at `point`.
    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(&(point - self.position))
    }

    /// Strikes the body at `point` with `impulse`, in N·s.
    pub fn apply_impulse(&mut self, impulse: Vec3, point: Vec3) {
        self.velocity += impulse * self.inverse_mass();
        self.spin += self.inverse_inertia() * (point - self.position).cross(&impulse);
    }

    /// For hosts: what a backend must support to simulate this body.
    #[doc(hidden)]
    pub fn needs(&self) -> Features {
        let mut needs = self.shape().needs(self.fixed);
        if self.material.friction().is_some_and(|friction| friction > 0.0) {
            needs = needs | Features::FRICTION;
        }
        if self.material.static_friction() != self.material.friction() {
            needs = needs | Features::STATIC_FRICTION;
        }
        needs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vec3;

    #[test]
    fn box_has_the_textbook_moments() {
        let inertia = Body::cuboid(vec3(1.0, 2.0, 3.0)).with_mass(12.0).principal_inertia();
        assert_eq!(inertia, vec3(13.0, 10.0, 5.0));
    }

    #[test]
    fn ball_struck_two_fifths_above_its_centre_rolls() {
        let mut ball = Body::sphere(0.5).with_mass(3.0);
        ball.apply_impulse(vec3(6.0, 0.0, 0.0), vec3(0.0, 0.2, 0.0));
        assert!(ball.velocity_at(vec3(0.0, -0.5, 0.0)).norm() < 1e-14);
        assert!((ball.kinetic_energy() - 0.7 * 3.0 * 4.0).abs() < 1e-13);
    }
}
