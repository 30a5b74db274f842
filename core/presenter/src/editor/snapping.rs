//! Snapping: a body lies down on a surface, and a point goes to a corner or to where a string runs as a
//! textbook has it, which is parallel to a slope or straight down.

use forcelab_engine::geometry::{Solid, touches};
use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::{Body, Rotation, Shape, Vec3};
use forcelab_sim::Frame;

/// The face of a fixed body on which things can stand, as it is seen from the side.
pub struct Surface<'a> {
    pub of: &'a Body,
    pub normal: Vec3,
    /// Its two ends. The second is where a pulley goes: the higher end, or the right one.
    pub ends: [Vec3; 2],
    pub is_endless: bool,
}

impl<'a> Surface<'a> {
    /// A wall has none. A plane has no ends, so those are taken a little way on each side of a `middle`.
    pub fn on_top_of(body: &'a Body, middle: Vec3, unit: f64) -> Option<Surface<'a>> {
        let (normal, mut points): (_, Vec<_>) = match body.shape() {
            Shape::Box { size } if size.y > 2.0 * size.x => return None,
            Shape::Box { .. } | Shape::Wedge { .. } => {
                let normal = body.rotation * face_towards(body.shape(), body.rotation.inverse() * Vec3::y())?;
                let top = corners(body).map(|corner| corner.dot(&normal)).fold(f64::MIN, f64::max);
                (normal, corners(body).filter(|corner| corner.dot(&normal) > top - 1e-6 * unit).collect())
            }
            shape if shape.is_endless() => {
                let (height, normal) = body.distance_to(middle);
                let along = normal.cross(&Vec3::z()) * (5.0 * unit);
                (normal, [-along, along].map(|shift| middle - normal * height + shift).into())
            }
            _ => return None,
        };
        points.sort_by(|a, b| (a.y + 1e-6 * a.x).total_cmp(&(b.y + 1e-6 * b.x)));
        let (ends, is_endless) = ([*points.first()?, *points.last()?], body.shape().is_endless());
        (normal.y > 0.1 && ends[0] != ends[1]).then_some(Surface { of: body, normal, ends, is_endless })
    }
}

/// The corners of a body, as they are seen from the side.
fn corners(body: &Body) -> impl Iterator<Item = Vec3> {
    let vertices: Vec<_> = Polyhedron::of(&body.shape()).iter().flat_map(|solid| solid.vertices()).collect();
    vertices.into_iter().map(|vertex| body.position + (body.rotation * vertex).xy().push(0.0))
}

/// The gap and the normal where a body is deepest in another, if it is within `reach` of that.
fn deepest(other: &Body, body: &Body, reach: f64) -> Option<(f64, Vec3)> {
    let all = touches(&Solid::from(other), &Solid::from(body), reach);
    all.into_iter().map(|touch| (touch.gap, touch.normal)).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Moves and turns a body so that it lies on another, if it is within `reach` of that.
pub fn set_down(body: &mut Body, other: &Body, reach: f64) {
    let Some((gap, normal)) = deepest(other, body, reach) else { return };
    let face = face_towards(body.shape(), body.rotation.inverse() * -normal);
    if let Some(face) = face.filter(|_| !matches!(other.shape(), Shape::Sphere { .. })) {
        // The face that is turned most towards the surface comes to lie flat.
        body.rotation =
            Rotation::rotation_between(&(body.rotation * face), &-normal).unwrap_or_default() * body.rotation;
    }
    let (gap, normal) = deepest(other, body, reach + body.shape().outer_radius()).unwrap_or((gap, normal));
    body.position -= normal * gap;
}

/// Sets a body on the surface that it is deepest in, or within `reach` of. If that surface is a plane, returns
/// its order. A fixed body is set only on another fixed one.
pub fn snap(body: &mut Body, frame: &Frame, reach: f64) -> Option<u64> {
    let others = frame.bodies().filter(|other| other.body.id != body.id && (other.body.fixed || !body.fixed));
    let near = others.filter_map(|other| Some((other, deepest(&other.body, body, reach)?.0)));
    let (other, _) = near.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    set_down(body, &other.body, reach);
    other.body.shape().is_endless().then_some(other.order)
}

/// The normal of the face that looks most nearly in a direction. A cylinder's side counts as a face.
pub fn face_towards(shape: Shape, direction: Vec3) -> Option<Vec3> {
    match shape {
        Shape::Cylinder { .. } if direction.iamax() == 2 => Some(Vec3::z() * direction.z.signum()),
        Shape::Cylinder { .. } => Some(direction.xy().normalize().push(0.0)),
        _ => {
            let solid = Polyhedron::of(&shape)?;
            let normals = solid.faces().iter().map(|face| solid.plane(face).0);
            normals.max_by(|a, b| a.dot(&direction).total_cmp(&b.dot(&direction)))
        }
    }
}

/// The places and the lines to which a point snaps. Each line has a point and a direction.
#[derive(Default)]
pub struct Guides {
    pub points: Vec<Vec3>,
    pub lines: Vec<[Vec3; 2]>,
}

impl Guides {
    /// Adds the corners and the centres of the bodies.
    pub fn add_corners(&mut self, frame: &Frame) {
        let finite = frame
            .bodies()
            .map(|view| &view.body)
            .filter(|body| !body.shape().is_endless() && body.shape() != Shape::Point);
        finite.take(200).for_each(|body| self.points.extend(corners(body).chain([body.position])));
    }

    /// Adds the line along which a string from a body should run: parallel to the surface that the body is on, or
    /// else straight up. The points of that line over the surface's corners are added too.
    pub fn add_string(&mut self, frame: &Frame, body: &Body) {
        let near = 0.05 * body.shape().inner_radius();
        let support = frame.fixed.iter().find_map(|view| {
            deepest(&view.body, body, near)
                .filter(|(_, normal)| normal.y > 0.1)
                .map(|(_, normal)| (&view.body, normal))
        });
        let along = support.map_or(Vec3::y(), |(_, normal)| normal.cross(&Vec3::z()).normalize());
        self.lines.push([body.position, along]);
        let abreast = |corner: Vec3| body.position + along * along.dot(&(corner - body.position));
        self.points.extend(support.into_iter().flat_map(|(support, _)| corners(support)).map(abreast));
    }

    /// Where two of the lines cross, as they are seen from the side.
    pub fn crossings(&self) -> impl Iterator<Item = Vec3> {
        let pairs = self
            .lines
            .iter()
            .enumerate()
            .flat_map(|(index, a)| self.lines[..index].iter().map(move |b| (a, b)));
        pairs.filter_map(|([a, u], [b, w])| {
            let sine = u.xy().perp(&w.xy());
            (sine.abs() > 0.05).then(|| a + u * ((b - a).xy().perp(&w.xy()) / sine))
        })
    }

    /// The place within `reach` to which a point snaps: a crossing, or else one of the points, or else a line.
    pub fn snapped(&self, point: Vec3, reach: f64) -> Option<Vec3> {
        let nearest = |places: &mut dyn Iterator<Item = Vec3>| {
            let miss = |place: &Vec3| (place - point).xy().norm();
            places.filter(|place| miss(place) < reach).min_by(|a, b| miss(a).total_cmp(&miss(b)))
        };
        let mut feet = self.lines.iter().map(|[from, along]| from + along * along.dot(&(point - from)));
        let place = nearest(&mut self.crossings())
            .or(nearest(&mut self.points.iter().copied()))
            .or(nearest(&mut feet));
        place.map(|place| place.xy().push(point.z))
    }
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;
    use forcelab_sim::BodyView;

    use super::*;

    #[test]
    fn block_near_a_ramp_or_a_table_comes_to_lie_flat_on_it() {
        let normal = vec3(0.6, 0.8, 0.0);
        let table = Body::cuboid(vec3(4.0, 2.0, 4.0))
            .fixed()
            .at(-normal)
            .with_rotation(Rotation::rotation_between(&Vec3::y(), &normal).unwrap());
        for (mut surface, is_plane) in [(Body::plane(normal), true), (table, false)] {
            surface.id = forcelab_sdk::BodyId::from_bits(7);
            let view = BodyView {
                driven_acceleration: None,
                name: "surface".into(),
                order: 3,
                body: surface,
                forces: Vec::new(),
                last_step: None,
                torques: Vec::new(),
            };
            let frame = Frame { fixed: vec![view].into(), ..Frame::default() };
            let [mut near, mut far] =
                [0.2, 0.6].map(|height| Body::cuboid(vec3(0.4, 0.2, 0.4)).at(normal * height));
            assert_eq!(
                [snap(&mut near, &frame, 0.1), snap(&mut far, &frame, 0.1)],
                [is_plane.then_some(3), None]
            );
            assert!(
                (near.position - normal * 0.1).norm() + (near.rotation * Vec3::y() - normal).norm() < 1e-9
            );
            assert_eq!(far.position, normal * 0.6);
        }
    }
}
