//! The arrow of a body's velocity, and the handle with which it is dragged.

use emath::{Pos2, Rect, Vec2};
use forcelab_sdk::{Body, Vec3};
use forcelab_sim::figures::significant;

use crate::marks::Sheet;
use crate::marks::arrow::{LONGEST, Name, Pen, arrow};
use crate::numbers::{round_below, rounded};
use crate::scene::{Projection, View, bodies};
use crate::theme;

/// An arrow shorter than this many points stands for rest.
const SHORTEST: f32 = 8.0;

fn scale(view: &View) -> f64 {
    view.scales.speed.points_per_unit(view.arrow_size)
}

/// Where the handle goes: at the arrow's tip, or beside a body that is at rest.
pub fn velocity_handle(body: &Body, view: &View, projection: &Projection) -> Option<Pos2> {
    let velocity = projection.vector(body.position, body.velocity * scale(view));
    let beside = (bodies::drawn_radius(body, projection) / projection.grain(body.position)) as f32 + 24.0;
    let reach = match velocity.length() {
        ..SHORTEST => Vec2::X * beside,
        length => velocity.normalized() * length.min(LONGEST),
    };
    Some(projection.point(body.position)? + reach)
}

/// Draws a body's velocity with its value, and adds the room that these take to what is `taken`.
pub fn draw_velocity(
    sheet: &mut Sheet,
    body: &Body,
    view: &View,
    projection: &Projection,
    taken: &mut Vec<Rect>,
) {
    let Some((center, tip)) = projection.point(body.position).zip(velocity_handle(body, view, projection))
    else {
        return;
    };
    let vector = projection.vector(body.position, body.velocity * scale(view));
    arrow(sheet, center, vector, Pen::for_velocity(3.5));
    let speed = body.velocity.norm();
    let text = format!("v = {} m/s", significant(if speed * scale(view) < 1e-6 { 0.0 } else { speed }, 3));
    let tail = center + (tip - center).normalized() * 16.0;
    Name { tail, vector: tip - center, text, color: theme::velocity() }.write(sheet, &[], taken);
    let along = (1..8).map(|eighth| center.lerp(tip, eighth as f32 / 8.0));
    taken.extend(along.filter(|_| vector.length() >= SHORTEST).map(Rect::from_pos));
}

/// The velocity whose arrow ends at the `pointer`. It is rounded to a few points of the screen.
pub fn aimed(body: &Body, pointer: Pos2, view: &View, projection: &Projection) -> Option<Vec3> {
    let reach =
        (projection.dragged(body.position, pointer)? - body.position) / projection.grain(body.position);
    let step = round_below(4.0 / scale(view));
    let velocity = reach.zip_map(&body.velocity, |reach, old| match reach {
        0.0 => old,
        _ => rounded(reach / scale(view), step),
    });
    Some(if reach.norm() < SHORTEST.into() { Vec3::zeros() } else { velocity })
}
