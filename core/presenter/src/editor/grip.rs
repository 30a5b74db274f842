//! Placing a body, and aiming it, with the pointer.

use emath::{Pos2, Vec2};
use forcelab_engine::geometry::{Solid, touches};
use forcelab_labfile::edit::{Part, Source, number, quoted, vector};
use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::{Body, Rotation, Shape, Vec3};
use forcelab_sim::Frame;
use forcelab_sim::figures::significant;

use crate::marks::Sheet;
use crate::marks::arrow::{LONGEST, Pen, arrow, note};
use crate::numbers::{round_below, rounded};
use crate::scene::{Projection, bodies};
use crate::theme;

/// A body snaps to a surface that is within this many points.
const SNAP: f64 = 14.0;

/// A drag that is under way.
pub struct Grip {
    /// The body as it was, and as it is now.
    pub bodies: [Body; 2],
    /// The offset from the pointer to the body's centre. There is none while its velocity is being aimed.
    offset: Option<Vec2>,
    /// The index, among the file's bodies, of the plane that the body is on.
    plane: Option<u64>,
}

/// Draws a body's velocity, and returns where the handle that aims it goes: at the arrow's tip, or beside
/// a body that is at rest.
pub fn draw_velocity(
    sheet: &mut Sheet,
    body: &Body,
    center: Pos2,
    scale: f64,
    projection: &Projection,
) -> Pos2 {
    let velocity = projection.vector(body.position, body.velocity * scale);
    let beside = (bodies::drawn_radius(body, projection) / projection.grain(body.position)) as f32 + 24.0;
    let reach = match velocity.length() {
        ..6.0 => Vec2::new(0.8, -0.6) * beside,
        length => velocity.normalized() * length.min(LONGEST),
    };
    arrow(sheet, center, velocity, Pen::for_velocity(3.5));
    let text = format!("v = {} m/s", significant(body.velocity.norm(), 3));
    note(sheet, center + reach.normalized() * 10.0, reach, &text, theme::velocity(), &mut Vec::new());
    center + reach
}

/// A copy of a frame in which one body is replaced.
pub fn with_body(frame: &Frame, body: Body) -> Frame {
    let mut frame = frame.clone();
    let views = if body.fixed { std::sync::Arc::make_mut(&mut frame.fixed) } else { &mut frame.moving };
    views.iter_mut().filter(|view| view.body.id == body.id).for_each(|view| view.body = body);
    frame
}

impl Grip {
    pub fn new(body: Body, offset: Option<Vec2>) -> Grip {
        Grip { bodies: [body; 2], offset, plane: None }
    }

    /// Values are rounded to about a point of the screen, so that the file has short numbers.
    pub fn follow(&mut self, pointer: Pos2, frame: &Frame, scale: f64, snaps: bool, projection: &Projection) {
        let [old, new] = &mut self.bodies;
        let grain = projection.grain(old.position);
        let Some(place) = projection.dragged(old.position, pointer + self.offset.unwrap_or_default()) else {
            return;
        };
        let changed = |new: Vec3, old: Vec3, grain: f64| {
            new.zip_map(
                &old,
                |new, old| {
                    if new == old { old } else { rounded(new, round_below(2.0 * grain)) }
                },
            )
        };
        if self.offset.is_none() {
            let reach = (place - old.position) / grain;
            let velocity =
                reach.zip_map(&old.velocity, |reach, old| if reach == 0.0 { old } else { reach / scale });
            new.velocity =
                if reach.norm() < 8.0 { Vec3::zeros() } else { changed(velocity, old.velocity, 2.0 / scale) };
            return;
        }
        *new = old.at(changed(place, old.position, grain));
        self.plane = (snaps && !new.shape().is_endless()).then(|| snap(new, frame, SNAP * grain)).flatten();
    }

    /// A coordinate that has not changed keeps its formula.
    pub fn write(&self, source: &mut Source, part: Part) {
        let [old, new] = &self.bodies;
        let was_on = self.offset.is_some() && source.get(&part.path("on")).is_some();
        for (field, old, new) in
            [("position", old.position, new.position), ("velocity", old.velocity, new.velocity)]
        {
            if source.get(&part.path(&format!("{field}/0"))).is_none() && old != new {
                source.set(&part.path(field), &vector(new));
            }
            for axis in (0..3).filter(|axis| old[*axis] != new[*axis]) {
                source.set(&part.path(&format!("{field}/{axis}")), &number(new[axis]));
            }
        }
        if self.offset.is_none() {
            return;
        }
        let plane = self.plane.and_then(|index| source.shown(&format!("bodies/{index}/name")));
        source.put(&part.path("on"), plane.as_deref().map(quoted).as_deref());
        if face_towards(new.shape(), Vec3::y()).is_some() && (old.rotation != new.rotation || was_on) {
            // A body that stands on a plane is turned by that alone.
            let turn = new.rotation.axis_angle().filter(|(_, angle)| plane.is_none() && *angle > 1e-12);
            let turn = turn.map(|(axis, angle)| {
                format!("(axis: {}, degrees: {})", vector(*axis), number(angle.to_degrees()))
            });
            source.put(&part.path("rotation"), turn.as_deref());
        }
    }
}

/// Sets a body on the surface that it is deepest in, or within `reach` of. If that surface is a
/// plane, returns its order.
fn snap(body: &mut Body, frame: &Frame, reach: f64) -> Option<u64> {
    let deepest = |other: &Body, body: &Body, reach: f64| {
        touches(&Solid::from(other), &Solid::from(body), reach)
            .into_iter()
            .min_by(|a, b| a.gap.total_cmp(&b.gap))
    };
    let near = frame
        .bodies()
        .filter(|other| other.body.id != body.id)
        .filter_map(|other| Some((other, deepest(&other.body, body, reach)?)));
    let (other, touch) = near.min_by(|(_, a), (_, b)| a.gap.total_cmp(&b.gap))?;
    let face = face_towards(body.shape(), body.rotation.inverse() * -touch.normal);
    if let Some(face) = face.filter(|_| !matches!(other.body.shape(), Shape::Sphere { .. })) {
        // The face that is turned most towards the surface comes to lie flat.
        let turn = Rotation::rotation_between(&(body.rotation * face), &-touch.normal);
        body.rotation = turn.unwrap_or_default() * body.rotation;
    }
    let touch = deepest(&other.body, body, reach + body.shape().outer_radius()).unwrap_or(touch);
    body.position -= touch.normal * touch.gap;
    other.body.shape().is_endless().then_some(other.order)
}

/// The normal of the face that looks most nearly in a direction. A cylinder's side counts as a face.
fn face_towards(shape: Shape, direction: Vec3) -> Option<Vec3> {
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
