//! One arrow on the screen.

use egui::{Painter, Pos2, Shape, Stroke, Vec2};

use crate::theme::PAPER;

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
