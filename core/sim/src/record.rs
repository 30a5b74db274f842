//! A [`Body`] in a form that can be stored and sent.
//!
//! The SDK has no serde, and its layout is the ABI's business, so this is a type of its own.

use forcelab_sdk::{Body, BodyId, Color, Hull, Look, Material, Pattern, Rotation, Shape, Vec3};
use serde::{Deserialize, Serialize};

/// Wraps a body so that serde can handle it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
struct BodyRecord(Body);

#[derive(Serialize, Deserialize)]
struct Fields {
    id: u64,
    shape: Form,
    fixed: bool,
    position: Vec3,
    rotation: Rotation,
    velocity: Vec3,
    spin: Vec3,
    mass: f64,
    charge: f64,
    inertia_factor: f64,
    material: [Option<f64>; 3],
    color: [u8; 4],
    pattern: u32,
    #[serde(default)]
    angle: f64,
    #[serde(default)]
    is_planar: bool,
    #[serde(default)]
    is_scripted: bool,
}

#[derive(Serialize, Deserialize)]
enum Form {
    Point,
    Sphere(f64),
    Box(Vec3),
    Plane(Vec3),
    Ground(f64),
    Cylinder(f64, f64),
    Wedge(Vec3),
    Hull(Vec<Vec3>),
}

impl From<BodyRecord> for Fields {
    #[deny(clippy::wildcard_enum_match_arm, reason = "a new shape needs a stored form")]
    fn from(BodyRecord(body): BodyRecord) -> Fields {
        let Body {
            fixed,
            position,
            rotation,
            velocity,
            spin,
            mass,
            charge,
            inertia_factor,
            material,
            look,
            ..
        } = body;
        let shape = match body.shape() {
            Shape::Sphere { radius } => Form::Sphere(radius),
            Shape::Box { size } => Form::Box(size),
            Shape::Plane { normal } => Form::Plane(normal),
            Shape::Ground { hole } => Form::Ground(hole),
            Shape::Cylinder { radius, length } => Form::Cylinder(radius, length),
            Shape::Wedge { size } => Form::Wedge(size),
            Shape::Hull(hull) => Form::Hull(hull.points().into()),
            Shape::Point => Form::Point,
            other => unreachable!("a {} has no stored form", other.name()),
        };
        let material = [material.restitution(), material.friction(), material.static_friction()];
        let (id, color, pattern) = (body.id.to_bits(), look.color.0, look.pattern.0);
        Fields {
            id,
            shape,
            fixed,
            position,
            rotation,
            velocity,
            spin,
            mass,
            charge,
            inertia_factor,
            material,
            color,
            pattern,
            angle: body.noted_angle(),
            is_planar: body.is_planar(),
            is_scripted: body.is_scripted(),
        }
    }
}

impl TryFrom<Fields> for BodyRecord {
    type Error = forcelab_sdk::HullError;

    fn try_from(fields: Fields) -> Result<BodyRecord, Self::Error> {
        let mut body = Body::new(match fields.shape {
            Form::Point => Shape::Point,
            Form::Sphere(radius) => Shape::Sphere { radius },
            Form::Box(size) => Shape::Box { size },
            Form::Plane(normal) => Shape::Plane { normal },
            Form::Ground(hole) => Shape::Ground { hole },
            Form::Cylinder(radius, length) => Shape::Cylinder { radius, length },
            Form::Wedge(size) => Shape::Wedge { size },
            Form::Hull(points) => Shape::Hull(Hull::new(&points)?),
        });
        body.note_angle(fields.angle);
        body.set_planar(fields.is_planar);
        body.set_scripted(fields.is_scripted);
        let [restitution, friction, static_friction] = fields.material;
        (body.id, body.fixed) = (BodyId::from_bits(fields.id), fields.fixed);
        (body.position, body.rotation) = (fields.position, fields.rotation);
        (body.velocity, body.spin) = (fields.velocity, fields.spin);
        (body.mass, body.charge, body.inertia_factor) = (fields.mass, fields.charge, fields.inertia_factor);
        body.material = Material::new(restitution, friction, static_friction);
        body.look = Look { color: Color(fields.color), pattern: Pattern(fields.pattern) };
        Ok(BodyRecord(body))
    }
}

/// For `#[serde(with)]` on a body.
pub(crate) mod one {
    use super::*;

    pub fn serialize<S: serde::Serializer>(body: &Body, serializer: S) -> Result<S::Ok, S::Error> {
        BodyRecord(*body).serialize(serializer)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Body, D::Error> {
        Ok(BodyRecord::deserialize(deserializer)?.0)
    }
}

/// For `#[serde(with)]` on a list of bodies.
pub(crate) mod many {
    use super::*;

    pub fn serialize<S: serde::Serializer>(bodies: &[Body], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(bodies.iter().copied().map(BodyRecord))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Body>, D::Error> {
        Ok(Vec::<BodyRecord>::deserialize(deserializer)?.into_iter().map(|record| record.0).collect())
    }
}
