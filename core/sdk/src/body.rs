//! A rigid body: its state, and what it is made of.

use nalgebra::Matrix3;

use crate::mounting::nearest_turn;
use crate::polyhedron::Polyhedron;
use crate::shape::PackedShape;
use crate::{Color, Features, Look, Material, Pattern, Rotation, Shape, Vec3, libm};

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
    /// I/mr². For a sphere it is 0.4 if that is solid, and 2/3 if it is a thin shell. About a cylinder's
    /// axis it is 0.5 if that is solid, and 1 if it is a hoop.
    pub inertia_factor: f64,
    /// Restitution and friction.
    pub material: Material,
    /// Colour and texture.
    pub look: Look,
    /// Given by the world when the body is added. It must not be changed.
    pub id: BodyId,
    /// A fixed body is moved by no force, but keeps any velocity and spin that it is given. This must not be
    /// changed once the body is added.
    pub fixed: bool,
    shape: PackedShape,
    /// What its [`angle`](Self::angle) was when the host last looked.
    last_angle: f64,
    /// The bits [`PLANAR`] and [`SCRIPTED`].
    flags: u64,
    /// Room for later properties, whose defaults will be zero.
    reserved: [u64; 2],
}

const PLANAR: u64 = 1;
const SCRIPTED: u64 = 2;

impl Body {
    /// A body of 1 kg, at rest at the origin.
    pub fn new(shape: Shape) -> Body {
        let (color, pattern) = match shape {
            Shape::Plane { .. } | Shape::Ground { .. } => (0xead9b5, Pattern::TILES),
            Shape::Sphere { .. } | Shape::Cylinder { .. } => (0xf08a24, Pattern::OCTANTS),
            Shape::Point | Shape::Box { .. } | Shape::Wedge { .. } | Shape::Hull(_) => {
                (0x6f9bd1, Pattern::PLAIN)
            }
        };
        Body {
            position: Vec3::zeros(),
            rotation: Rotation::identity(),
            velocity: Vec3::zeros(),
            spin: Vec3::zeros(),
            mass: 1.0,
            charge: 0.0,
            inertia_factor: if let Shape::Cylinder { .. } = shape { 0.5 } else { 0.4 },
            material: Material::default(),
            look: Look { color: Color::hex(color), pattern },
            id: BodyId::default(),
            fixed: shape.is_endless(),
            shape: shape.into(),
            last_angle: 0.0,
            flags: 0,
            reserved: [0; 2],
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

    /// A solid cylinder along z.
    pub fn cylinder(radius: f64, length: f64) -> Body {
        Body::new(Shape::Cylinder { radius, length })
    }

    /// A solid [wedge](Shape::Wedge).
    pub fn wedge(size: Vec3) -> Body {
        Body::new(Shape::Wedge { size })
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

    /// States the restitution, from 0 (perfectly inelastic) to 1 (elastic).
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

    /// The principal moments of inertia, in kg·m². They are about the body's own axes, unless it is a wedge or
    /// a hull. A point has none.
    #[inline]
    pub fn principal_inertia(&self) -> Vec3 {
        match self.shape() {
            Shape::Sphere { radius } => Vec3::repeat(self.inertia_factor * self.mass * radius * radius),
            Shape::Box { size } => {
                let squares = size.component_mul(&size);
                (squares.yzx() + squares.zxy()) * (self.mass / 12.0)
            }
            Shape::Cylinder { radius, length } => {
                let axial = self.inertia_factor * self.mass * radius * radius;
                let across = axial / 2.0 + self.mass * length * length / 12.0;
                Vec3::new(across, across, axial)
            }
            Shape::Wedge { .. } | Shape::Hull(_) => self.inertia().symmetric_eigenvalues(),
            Shape::Point | Shape::Plane { .. } | Shape::Ground { .. } => Vec3::zeros(),
        }
    }

    /// The inertia tensor in the body's own frame, in kg·m².
    #[inline]
    pub fn inertia(&self) -> Matrix3<f64> {
        match self.shape() {
            shape @ (Shape::Wedge { .. } | Shape::Hull(_)) => {
                Polyhedron::of(&shape).map_or_else(Matrix3::zeros, |solid| solid.inertia() * self.mass)
            }
            _ => Matrix3::from_diagonal(&self.principal_inertia()),
        }
    }

    /// The inverse of the inertia tensor in the world's frame. It is zero about any axis about which
    /// nothing can turn the body.
    #[inline]
    pub fn inverse_inertia(&self) -> Matrix3<f64> {
        let own = match self.shape() {
            _ if self.fixed => return Matrix3::zeros(),
            Shape::Point | Shape::Plane { .. } | Shape::Ground { .. } => return Matrix3::zeros(),
            _ if self.is_planar() => {
                return Matrix3::from_diagonal(&(Vec3::z() / self.with_spin(Vec3::z()).spin_momentum().z));
            }
            Shape::Sphere { .. } => return Matrix3::from_diagonal_element(1.0 / self.principal_inertia().x),
            Shape::Box { .. } | Shape::Cylinder { .. } => {
                Matrix3::from_diagonal(&self.principal_inertia().map(f64::recip))
            }
            Shape::Wedge { .. } | Shape::Hull(_) => {
                // Scaled, so that the determinant stays in range for nuclei and planets.
                let inertia = self.inertia();
                (inertia / inertia.trace()).try_inverse().unwrap_or_default() / inertia.trace()
            }
        };
        let axes = self.rotation.to_rotation_matrix().into_inner();
        axes * own * axes.transpose()
    }

    /// How far it has turned about z, in rad. This goes on past a full turn.
    pub fn angle(&self) -> f64 {
        nearest_turn(2.0 * libm::atan2(self.rotation.k, self.rotation.w), self.last_angle)
    }

    /// For hosts: says what the [`angle`](Self::angle) is to within half a turn.
    #[doc(hidden)]
    pub fn note_angle(&mut self, angle: f64) {
        self.last_angle = angle;
    }

    /// For hosts: the angle that was last given to `note_angle`.
    #[doc(hidden)]
    pub fn noted_angle(&self) -> f64 {
        self.last_angle
    }

    /// Whether it keeps its z, and turns only about z. That is so for all the bodies of a `planar` lab file.
    #[inline]
    pub fn is_planar(&self) -> bool {
        self.flags & PLANAR != 0
    }

    /// Whether it is a fixed body that moves or turns, whatever hits it. A ground is not, since only its hole moves.
    #[inline]
    pub fn is_driven(&self) -> bool {
        self.fixed
            && (self.is_scripted() || self.velocity != Vec3::zeros() || self.spin != Vec3::zeros())
            && !matches!(self.shape(), Shape::Ground { .. })
    }

    /// For hosts: whether it has a `motion` in the lab file.
    #[doc(hidden)]
    #[inline]
    pub fn is_scripted(&self) -> bool {
        self.flags & SCRIPTED != 0
    }

    /// For hosts.
    #[doc(hidden)]
    pub fn set_planar(&mut self, is_planar: bool) {
        self.flags = self.flags & !PLANAR | if is_planar { PLANAR } else { 0 };
    }

    /// For hosts.
    #[doc(hidden)]
    pub fn set_scripted(&mut self, is_scripted: bool) {
        self.flags = self.flags & !SCRIPTED | if is_scripted { SCRIPTED } else { 0 };
    }

    /// 1/m, or zero for a fixed body.
    #[inline]
    pub fn inverse_mass(&self) -> f64 {
        if self.fixed { 0.0 } else { 1.0 / self.mass }
    }

    /// I·ω: the angular momentum about the body's own centre.
    #[inline]
    pub fn spin_momentum(&self) -> Vec3 {
        if matches!(self.shape(), Shape::Point | Shape::Sphere { .. }) {
            return self.spin * self.principal_inertia().x;
        }
        self.rotation * (self.inertia() * self.rotation.inverse_transform_vector(&self.spin))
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
        let impulse = Vec3::new(impulse.x, impulse.y, if self.is_planar() { 0.0 } else { impulse.z });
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
        if self.is_planar() {
            needs = needs | Features::PLANAR;
        }
        if self.is_driven() {
            needs = needs | Features::DRIVEN;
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
    fn cylinder_and_wedge_have_the_textbook_moments() {
        assert_eq!(Body::cylinder(2.0, 6.0).with_mass(3.0).principal_inertia(), vec3(12.0, 12.0, 6.0));
        // A right triangle with the legs a and b has a²/18, b²/18 and −a·b/36 as its second moments.
        let wanted = Matrix3::new(8.0 + 3.0, 2.0, 0.0, 2.0, 2.0 + 3.0, 0.0, 0.0, 0.0, 10.0);
        let wedge = Body::wedge(vec3(6.0, 12.0, 6.0));
        assert!((wedge.inertia() - wanted).norm() < 1e-13);
        assert!((wedge.inverse_inertia() * wanted - Matrix3::identity()).norm() < 1e-14);
    }

    #[test]
    fn angle_goes_on_past_a_full_turn() {
        let mut wheel = Body::cylinder(1.0, 1.0);
        for angle in (0..20).map(|step| f64::from(step) * -3.0) {
            wheel.rotation = Rotation::from_scaled_axis(Vec3::z() * angle);
            assert!((wheel.angle() - angle).abs() < 1e-13);
            wheel.note_angle(angle);
        }
    }

    #[test]
    fn ball_struck_two_fifths_above_its_centre_rolls() {
        let mut ball = Body::sphere(0.5).with_mass(3.0);
        ball.apply_impulse(vec3(6.0, 0.0, 0.0), vec3(0.0, 0.2, 0.0));
        assert!(ball.velocity_at(vec3(0.0, -0.5, 0.0)).norm() < 1e-14);
        assert!((ball.kinetic_energy() - 0.7 * 3.0 * 4.0).abs() < 1e-13);
    }
}
