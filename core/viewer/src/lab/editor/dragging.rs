//! Placing a body, and aiming it, with the mouse. The run starts again when the button is let go.

use egui::{PointerButton, Pos2, Response, Ui, Vec2};
use forcelab_engine::geometry::{Solid, touches};
use forcelab_labfile::edit::{Part, Source, number, quoted, vector};
use forcelab_sdk::{Body, Rotation, Shape, Vec3};
use forcelab_sim::figures::significant;
use forcelab_sim::{BodyView, Frame};

use crate::camera::Projection;
use crate::lab::LabScreen;
use crate::lab::tools::handle;
use crate::overlay::{self, Pen};
use crate::rounding::{round_below, rounded};
use crate::{bodies, theme};

/// A body snaps to a surface that is within this many points.
const SNAP: f64 = 14.0;

/// A drag under way.
pub struct Grip {
    /// The body as it was, and as it is now.
    bodies: [Body; 2],
    /// From the pointer to the body's centre. There is none if its velocity is being aimed.
    offset: Option<Vec2>,
    /// The place among the file's bodies of the plane that it is on.
    plane: Option<u64>,
}

impl LabScreen {
    /// `scene` is what the mouse does over the panes.
    pub(in crate::lab) fn drag_bodies(&mut self, ui: &Ui, scene: &Response, projection: &Projection) {
        // Only the start of a run is in its file.
        let is_at_start =
            !self.playback.is_starting() && !self.playback.is_playing() && self.playback.time() == 0.0;
        if !is_at_start && self.editor.part.is_some() && scene.drag_started_by(PointerButton::Primary) {
            self.tell("Bodies are placed and aimed at the start. Reset (R) goes there.".into(), false);
        }
        let (Some(run), Some(view), Some(part)) = (self.playback.run(), &self.view, self.editor.part) else {
            return;
        };
        let start = &run.reel.frames()[0];
        let Some(BodyView { body, .. }) =
            view.selection(start).filter(|_| is_at_start && part.list == "bodies")
        else {
            return;
        };
        let shown = self.editor.grip.as_ref().map_or(*body, |grip| grip.bodies[1]);
        let Some(center) = projection.point(shown.position) else { return };
        let scale = view.speed_scale.points_per_unit(view.arrow_size);
        let aim = (!body.fixed).then(|| velocity_handle(ui, &shown, center, scale, projection));

        let response = aim.as_ref().filter(|aim| aim.dragged() || aim.drag_stopped()).unwrap_or(scene);
        if let Some(origin) = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started_by(PointerButton::Primary))
        {
            let offset = (response.id == scene.id).then(|| center - origin);
            self.editor.grip = Some(Grip { bodies: [*body; 2], offset, plane: None });
        }
        let Some(grip) = &mut self.editor.grip else { return };
        if let Some(pointer) = response.interact_pointer_pos() {
            grip.follow(pointer, start, scale, self.editor.snaps, projection);
        }
        let preview = response.dragged().then(|| with_body(start, grip.bodies[1]));
        let is_over = preview.is_none();
        self.playback.runs_mut().for_each(|run| run.preview = preview.clone().or(run.preview.take()));
        if let Some(grip) = self.editor.grip.take_if(|_| is_over) {
            self.edit(|source| grip.write(source, part));
        }
    }
}

/// Draws the velocity arrow with a grip at its tip. At rest, the grip stands beside the body.
fn velocity_handle(ui: &Ui, body: &Body, center: Pos2, scale: f64, projection: &Projection) -> Response {
    let (painter, arrow) = (
        ui.painter().with_clip_rect(projection.rect),
        projection.vector(body.position, body.velocity * scale),
    );
    let beside = (bodies::drawn_radius(body, projection) / projection.grain(body.position)) as f32 + 24.0;
    let reach = if arrow.length() < 6.0 {
        Vec2::new(0.8, -0.6) * beside
    } else {
        arrow.normalized() * arrow.length().min(overlay::LONGEST)
    };
    overlay::arrow(&painter, center, arrow, Pen::for_velocity(3.5));
    let text = format!("v = {} m/s", significant(body.velocity.norm(), 3));
    overlay::note(
        &painter,
        center + reach.normalized() * 10.0,
        reach,
        &text,
        theme::velocity(),
        &mut Vec::new(),
    );
    handle(ui, "velocity", center + reach, projection.rect).on_hover_text("Drag to aim it")
}

fn with_body(frame: &Frame, body: Body) -> Frame {
    let mut frame = frame.clone();
    let views = if body.fixed { std::sync::Arc::make_mut(&mut frame.fixed) } else { &mut frame.moving };
    views.iter_mut().filter(|view| view.body.id == body.id).for_each(|view| view.body = body);
    frame
}

impl Grip {
    /// Values are rounded to about a point of the screen, so that the file has short numbers.
    fn follow(&mut self, pointer: Pos2, frame: &Frame, scale: f64, snaps: bool, projection: &Projection) {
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
    fn write(&self, source: &mut Source, part: Part) {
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
        if matches!(new.shape(), Shape::Box { .. }) && (old.rotation != new.rotation || was_on) {
            // Standing on a plane turns it by itself.
            let turn = new.rotation.axis_angle().filter(|(_, angle)| plane.is_none() && *angle > 1e-12);
            let turn = turn.map(|(axis, angle)| {
                format!("(axis: {}, degrees: {})", vector(*axis), number(angle.to_degrees()))
            });
            source.put(&part.path("rotation"), turn.as_deref());
        }
    }
}

/// Sets a body on the surface that it is deepest in, or within `reach` of. Returns that one's order if
/// it is a plane.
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
    if matches!(body.shape(), Shape::Box { .. }) && !matches!(other.body.shape(), Shape::Sphere { .. }) {
        // The face that is turned most towards it comes to lie flat.
        let own = body.rotation.inverse() * touch.normal;
        let face = body.rotation * Vec3::ith(own.iamax(), own[own.iamax()].signum());
        body.rotation = Rotation::rotation_between(&face, &touch.normal).unwrap_or_default() * body.rotation;
    }
    let touch = deepest(&other.body, body, reach + body.shape().outer_radius()).unwrap_or(touch);
    body.position -= touch.normal * touch.gap;
    other.body.shape().is_endless().then_some(other.order)
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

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
                name: "surface".into(),
                order: 3,
                body: surface,
                forces: Vec::new(),
                last_step: None,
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
