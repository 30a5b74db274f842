//! Arrows by the thousand. Each is three bare triangles, where a smooth one takes dozens.

use std::collections::BTreeMap;

use ecolor::Color32;
use emath::{Pos2, Vec2};
use forcelab_sdk::Vec3;

use super::arrow::LONGEST;
use super::{Mark, Sheet, Stroke};
use crate::scene::Projection;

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
pub struct Swarm(Vec<([Pos2; 3], Color32)>);

impl Swarm {
    /// Adds an arrow. All the arrows of a swarm have one kind of head.
    pub fn arrow(&mut self, tail: Pos2, vector: Vec2, Stroke { width, color }: Stroke) {
        let length = vector.length();
        if !(2.0..f32::INFINITY).contains(&length) {
            return;
        }
        let (along, size) = (vector / length, (4.0 + 2.0 * width).min(0.7 * length));
        let tip = tail + along * length.min(LONGEST);
        let (neck, side, barb) =
            (tip - along * size, along.rot90() * width / 2.0, along.rot90() * size / 2.2);
        // An arrow that is cut short is paler, instead of being dashed.
        let color = if length > LONGEST { color.gamma_multiply(0.5) } else { color };
        let shaft = [[tail - side, neck - side, neck + side], [tail - side, neck + side, tail + side]];
        self.0.extend([shaft[0], shaft[1], [neck - barb, tip, neck + barb]].map(|corners| (corners, color)));
    }

    /// Puts all the arrows that have been added onto a sheet.
    pub fn draw(self, sheet: &mut Sheet) {
        sheet.marks.push(Mark::Triangles(self.0));
    }
}
