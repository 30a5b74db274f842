//! Paints the presenter's flat marks with egui.

use egui::{Color32, FontId, Mesh, Rect, Shape, Stroke, StrokeKind, Ui};
use forcelab_presenter::marks;
use forcelab_presenter::marks::{Mark, Sheet};

/// Lets `draw` fill a sheet for an area, and paints that sheet.
pub fn sheet<T>(ui: &Ui, area: Rect, draw: impl FnOnce(&mut Sheet) -> T) -> T {
    let painter = ui.painter().with_clip_rect(area);
    let lay_out =
        |text: String, size, width, color| painter.layout(text, FontId::proportional(size), color, width);
    let measure = |text: &str, size, width| lay_out(text.into(), size, width, Color32::PLACEHOLDER).size();
    let mut sheet = Sheet::new(area, &measure);
    let result = draw(&mut sheet);

    let pen = |marks::Stroke { width, color }| Stroke { width, color };
    for mark in sheet.marks {
        painter.add(match mark {
            Mark::Segment { ends, stroke, dashes: None } => Shape::line_segment(ends, pen(stroke)),
            Mark::Segment { ends, stroke, dashes: Some([dash, gap]) } => {
                Shape::Vec(Shape::dashed_line(&ends, pen(stroke), dash, gap))
            }
            Mark::Line { points, stroke } => Shape::line(points, pen(stroke)),
            Mark::Polygon { corners, fill, stroke } => Shape::convex_polygon(corners, fill, pen(stroke)),
            Mark::Circle { center, radius, fill, stroke } => {
                egui::epaint::CircleShape { center, radius, fill, stroke: pen(stroke) }.into()
            }
            Mark::Rectangle { rect, rounding, fill, stroke } => {
                egui::epaint::RectShape::new(rect, rounding, fill, pen(stroke), StrokeKind::Inside).into()
            }
            Mark::Text { corner, text, size, width, color } => {
                Shape::galley(corner, lay_out(text, size, width, Color32::PLACEHOLDER), color)
            }
            Mark::Triangles(triangles) => {
                let mut mesh = Mesh { indices: (0..3 * triangles.len() as u32).collect(), ..Mesh::default() };
                for (corners, color) in triangles {
                    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, color));
                }
                mesh.into()
            }
        });
    }
    result
}
