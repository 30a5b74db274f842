//! Bodies as Python sees them. Their motion passes as numbers in every call: all the positions, and then all the
//! velocities. The rest of a body is its outline, which passes only when it has changed.

use forcelab_labfile::color_of;
use forcelab_sdk::{Body, Color, Material, Rotation, Shape, Vec3};
use forcelab_wording::{Problem, problem};
use serde::{Deserialize, Serialize};

/// What the package's `Body` holds besides its motion.
#[derive(Clone, PartialEq, Serialize)]
pub struct Outline {
    id: u64,
    shape: &'static str,
    radius: f64,
    /// The normal of a plane, in the world's frame. No other shape has one.
    normal: Option<Vec3>,
    mass: f64,
    charge: f64,
    restitution: Option<f64>,
    fixed: bool,
}

impl Outline {
    pub fn of(body: &Body) -> Outline {
        let shape = body.shape();
        Outline {
            id: body.id.to_bits(),
            shape: shape.name(),
            radius: if shape.is_endless() { 0.0 } else { shape.outer_radius() },
            normal: if let Shape::Plane { normal } = shape { Some(body.rotation * normal) } else { None },
            mass: body.mass,
            charge: body.charge,
            restitution: body.material.restitution(),
            fixed: body.fixed,
        }
    }
}

/// A body that a lab adds.
#[derive(Deserialize)]
pub struct NewBody {
    shape: String,
    radius: f64,
    size: Option<Vec3>,
    normal: Option<Vec3>,
    mass: f64,
    charge: f64,
    restitution: Option<f64>,
    friction: Option<f64>,
    angle: f64,
    fixed: bool,
    color: Option<String>,
}

impl NewBody {
    /// The simulation checks the rest, as it does for any lab's bodies.
    pub fn body(&self, [position, velocity]: [Vec3; 2]) -> Result<Body, Problem> {
        let mut body = match (self.size, self.normal) {
            (Some(size), _) => Body::cuboid(size),
            (_, Some(normal)) => Body::plane(normal),
            _ if self.shape == "sphere" => Body::sphere(self.radius),
            _ => Body::point(),
        };
        (body.position, body.velocity, body.fixed) = (position, velocity, self.fixed);
        (body.mass, body.charge) = (self.mass, self.charge);
        body.material = Material::new(self.restitution, self.friction, None);
        body.rotation = Rotation::from_scaled_axis(Vec3::z() * self.angle);
        body.look.color = self.color.as_deref().map_or(Ok(body.look.color), color)?;
        Ok(body)
    }
}

pub fn color(name: &str) -> Result<Color, Problem> {
    color_of(name).ok_or_else(|| problem!(not_a_colour, name))
}

/// The numbers of a call: the time, the step, and the motion of some bodies.
pub fn numbers_of(time: f64, dt: f64, bodies: &[Body], with_velocities: bool) -> Vec<f64> {
    let velocities = bodies.iter().filter(|_| with_velocities).map(|body| body.velocity);
    let vectors = bodies.iter().map(|body| body.position).chain(velocities);
    [time, dt].into_iter().chain(vectors.flat_map(|vector| vector.data.0[0])).collect()
}

/// The vectors in some numbers, if there are exactly so many.
pub fn vectors_in(numbers: &[f64], count: usize) -> Option<Vec<Vec3>> {
    (numbers.len() == 3 * count).then(|| numbers.chunks(3).map(Vec3::from_column_slice).collect())
}

/// The position and the velocity of each of so many bodies.
pub fn motions_in(numbers: &[f64], count: usize) -> Option<Vec<[Vec3; 2]>> {
    let vectors = vectors_in(numbers, 2 * count)?;
    Some((0..count).map(|index| [vectors[index], vectors[count + index]]).collect())
}
