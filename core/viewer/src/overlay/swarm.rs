//! Arrows by the thousand. Each is three bare triangles, where a smooth one takes dozens.

use std::collections::BTreeMap;

use egui::{Color32, Mesh, Painter, Pos2, Stroke, Vec2};
use forcelab_sdk::Vec3;

use super::arrow::LONGEST;
use crate::camera::Projection;

/// The nearest of the `things` in each square of the screen that is `square` points wide. The marks
/// of the rest would only hide the scene.
pub fn foremost<'a, T>(
    things: &'a [T],
    place: fn(&T) -> Vec3,
    square: f32,
    projection: &Projection,
) -> Vec<&'a T> {
    let mut nearest = BTreeMap::new();
    for thing in things {
        let Some(point) = projection.point(place(thing)) else { continue };
        let depth = projection.grain(place(thing));
        let known =
            nearest.entry([point.x, point.y].map(|x| (x / square).floor() as i32)).or_insert((depth, thing));
        if depth < known.0 {
            *known = (depth, thing);
        }
    }
    nearest.into_values().map(|(_, thing)| thing).collect()
}

#[derive(Default)]
pub struct Swarm(Mesh);

impl Swarm {
    /// As [`arrow`](super::arrow::arrow), but all have one kind of head.
    pub fn arrow(&mut self, tail: Pos2, vector: Vec2, Stroke { width, color }: Stroke) {
        let length = vector.length();
        if !(2.0..f32::INFINITY).contains(&length) {
            return;
        }
        let (along, size) = (vector / length, (4.0 + 2.0 * width).min(0.7 * length));
        let tip = tail + along * length.min(LONGEST);
        let (neck, side, barb) =
            (tip - along * size, along.rot90() * width / 2.0, along.rot90() * size / 2.2);
        // One that is cut short is paler, in place of being dashed.
        let color = if length > LONGEST { color.gamma_multiply(0.5) } else { color };
        self.polygon(&[tail - side, neck - side, neck + side, tail + side], color);
        self.polygon(&[neck - barb, tip, neck + barb], color);
    }

    fn polygon(&mut self, corners: &[Pos2], color: Color32) {
        let first = self.0.vertices.len() as u32;
        corners.iter().for_each(|corner| self.0.colored_vertex(*corner, color));
        (first + 2..first + corners.len() as u32).for_each(|last| self.0.add_triangle(first, last - 1, last));
    }

    /// Draws all that have been added.
    pub fn paint(self, painter: &Painter) {
        painter.add(self.0);
    }
}
