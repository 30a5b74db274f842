//! One arrow on the screen.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2};

use crate::theme::{self, PAPER};

/// An arrow longer than this many points is cut short, and dashed to say so.
const LONGEST: f32 = 260.0;

/// Draws an arrow from `tail`. Its tip is exactly at the end of `vector`.
pub fn arrow(painter: &Painter, tail: Pos2, vector: Vec2, stroke: Stroke) {
    let length = vector.length();
    if !(2.0..f32::INFINITY).contains(&length) {
        return;
    }
    let along = vector / length;
    let tip = tail + along * length.min(LONGEST);
    let head = (4.0 + 2.6 * stroke.width).min(0.7 * length);
    let neck = tip - along * head;
    let barb = along.rot90() * (0.5 * head).max(0.8 * stroke.width);
    let point = vec![tip, neck - barb, neck + barb];

    // A pale edge keeps a thick arrow clear against any background.
    if stroke.width > 2.0 {
        let edge = PAPER.gamma_multiply(0.75);
        painter.line_segment([tail, neck], Stroke::new(stroke.width + 2.0, edge));
        painter.add(Shape::convex_polygon(point.clone(), edge, Stroke::new(2.0, edge)));
    }
    if length > LONGEST {
        painter.extend(Shape::dashed_line(&[tail, neck], stroke, 12.0, 7.0));
    } else {
        painter.line_segment([tail, neck + along], stroke);
    }
    painter.add(Shape::convex_polygon(point, stroke.color, Stroke::NONE));
}

/// Writes a few letters just beyond an arrow's tip.
pub fn note(painter: &Painter, tail: Pos2, vector: Vec2, text: &str, color: Color32) {
    if text.is_empty() || vector.length() < 2.0 {
        return;
    }
    let galley = painter.layout_no_wrap(text.to_string(), theme::font(13.0), color);
    let along = vector.normalized();
    let center = tail + along * (vector.length().min(LONGEST) + 3.0) + along * galley.size() / 2.0;
    let area = Align2::CENTER_CENTER.anchor_size(center, galley.size());
    painter.rect_filled(area.expand2(Vec2::new(2.0, 0.0)), 3.0, PAPER.gamma_multiply(0.85));
    painter.galley(area.min, galley, color);
}
