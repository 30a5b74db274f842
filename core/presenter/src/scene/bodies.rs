//! Bodies as the user sees them: how large, on what surface, and which is under the pointer.

use forcelab_engine::geometry::Solid;
use forcelab_sdk::{Body, BodyId, Pattern, Ray, Shape, Vec3};
use forcelab_sim::{BodyView, Frame};

use super::Projection;

/// No body is drawn with a radius of fewer points than this, so a particle can be seen and picked.
const SMALLEST_RADIUS: f64 = 2.0;
const PARTICLE_RADIUS: f64 = 7.0;
/// A point that its lab draws is taken to look about this large.
const CUSTOM_RADIUS: f64 = 12.0;

const WIDEST_BORE: f64 = 0.9;

/// A menu lists at most this many bodies, besides the selected one.
const MOST_LISTED: usize = 30;

/// More bodies than this are a crowd, whose arrows are drawn as a swarm.
pub(crate) const CROWD: usize = 150;

/// The names of a body's vectors and their components. An arrow is drawn if a mystery leaves any of them shown.
pub(crate) const VELOCITY: [&str; 4] = ["speed", "vx", "vy", "vz"];
pub(crate) const ACCELERATION: [&str; 4] = ["acceleration", "ax", "ay", "az"];
pub(crate) const MOMENTUM: [&str; 4] = ["momentum", "px", "py", "pz"];

/// Whether a body is drawn. A body whose colour is wholly transparent is not.
pub fn is_visible(body: &Body) -> bool {
    body.look.color.0[3] > 0
}

/// The radius with which a point or a sphere is drawn.
pub fn drawn_radius(body: &Body, projection: &Projection) -> f64 {
    let least = match (body.shape(), body.look.pattern) {
        (Shape::Point, Pattern::CUSTOM) => CUSTOM_RADIUS,
        (Shape::Point, _) => PARTICLE_RADIUS,
        _ => SMALLEST_RADIUS,
    };
    body.shape().outer_radius().max(least * projection.grain(body.position))
}

/// The same in a scene of so many `moving` bodies. A crowd of moving points is drawn small, or it would be one blot.
pub fn drawn_radius_among(body: &Body, moving: usize, projection: &Projection) -> f64 {
    match moving > CROWD && !body.fixed && body.shape() == Shape::Point {
        true => SMALLEST_RADIUS * projection.grain(body.position),
        false => drawn_radius(body, projection),
    }
}

/// The radius of the hole with which a cylinder is drawn, as a fraction of its own radius. A tube has
/// I/mr² = (1 + bore²)/2. Even a hoop is given a wall that can be seen.
pub fn bore(cylinder: &Body) -> f64 {
    (2.0 * cylinder.inertia_factor - 1.0).max(0.0).sqrt().min(WIDEST_BORE)
}

/// The point of a plane or a ground that is under `point`, and the normal there.
pub fn foot(endless: &Body, point: Vec3) -> (Vec3, Vec3) {
    let normal =
        endless.rotation * if let Shape::Plane { normal } = endless.shape() { normal } else { Vec3::y() };
    (point - normal * (point - endless.position).dot(&normal), normal)
}

/// Gives three unit vectors: along the surface that is nearest to a body, out of that surface, and sideways.
/// The first points downhill, or along x on a level surface.
pub fn surface_axes(frame: &Frame, body: &Body) -> Option<[Vec3; 3]> {
    let others = frame
        .bodies()
        .map(|view| &view.body)
        .filter(|other| other.id != body.id && other.shape() != Shape::Point);
    // A body that is bumped into is not the surface, if there is a fixed one.
    let has_fixed = others.clone().any(|other| other.fixed);
    let surfaces =
        others.filter(|other| other.fixed || !has_fixed).map(|other| other.distance_to(body.position));
    let (_, normal) = surfaces.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    let along = [-Vec3::y(), Vec3::x()]
        .into_iter()
        .find_map(|way| (way - normal * way.dot(&normal)).try_normalize(1e-6))?;
    Some([along, normal, along.cross(&normal)])
}

/// The first body that is seen along a ray.
pub fn pick(frame: &Frame, projection: &Projection, ray: Ray) -> Option<BodyId> {
    let hit = |body: &Body| match body.shape() {
        // A few points of grace make a small, moving ball easier to hit.
        Shape::Point | Shape::Sphere { .. } => ray.hit_sphere(
            body.position,
            drawn_radius(body, projection) + 4.0 * projection.grain(body.position),
        ),
        // A plane that is seen edge on covers all that is behind its line, but any other body comes first.
        shape if shape.is_endless() && foot(body, ray.origin).1.dot(&ray.direction).abs() < 1e-6 => {
            (body.distance_to(ray.origin).0 < 4.0 * projection.grain(body.position)).then_some(f64::MAX)
        }
        shape if shape.is_endless() => {
            Solid::from(body).hit_by(ray, 1e3 * body.distance_to(ray.origin).0.abs())
        }
        _ => Solid::from(body).hit_by(ray, (body.position - ray.origin).norm() + body.shape().outer_radius()),
    };
    let hits = frame
        .bodies()
        .filter(|view| is_visible(&view.body))
        .filter_map(|view| Some((view.body.id, hit(&view.body)?)));
    hits.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(id, _)| id)
}

/// The first few moving bodies and the selected body, for a menu or a table.
pub fn listed(frame: &Frame, selected: Option<BodyId>) -> impl Iterator<Item = &BodyView> {
    let moving = frame.bodies_in_order().into_iter().filter(|view| !view.body.fixed).enumerate();
    moving
        .filter(move |(index, view)| *index < MOST_LISTED || Some(view.body.id) == selected)
        .map(|(_, view)| view)
}
