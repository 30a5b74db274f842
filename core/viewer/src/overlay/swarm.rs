//! Arrows by the thousand. Each is three bare triangles, where a smooth one takes dozens.

use egui::{Color32, Mesh, Painter, Pos2, Stroke, Vec2};

use super::arrow::LONGEST;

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
