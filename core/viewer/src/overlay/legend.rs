//! The key to the arrows: their colours, and their scale.

use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::{Scale, arrow, backing};
use crate::playback::Run;
use crate::theme::{self, CONTACT, IMPACT, INK, RULE, VELOCITY};
use crate::view::View;

const ROW: f32 = 21.0;

/// The most that a scale's bar may take, in points.
const BAR_ROOM: f64 = 75.0;

/// Draws the legend in the corner of `pane`, and returns its area. A click on a force hides
/// or shows its arrows.
pub fn show(ui: &mut Ui, run: &Run, view: &mut View, pane: Rect) -> Rect {
    let painter = ui.painter().with_clip_rect(pane);
    let background = painter.add(Shape::Noop);
    let mut legend = Legend { painter, next: pane.min + vec2(20.0, 28.0), area: Rect::NOTHING };

    if view.shows_forces() {
        let labels = &run.description.labels;
        for (label, color) in labels.iter().zip(theme::force_colors(labels)) {
            let row = legend.key(label, Stroke::new(3.5, color), !view.hidden.contains(label));
            let response = ui
                .interact(row, ui.id().with(label), Sense::CLICK)
                .on_hover_text("Click to hide or show this force");
            if response.clicked() {
                if !view.hidden.remove(label) {
                    view.hidden.insert(label.clone());
                }
                // With a large force hidden, the small ones can be drawn larger.
                view.force_scale = Scale::default();
            }
        }
        // The forces of a lab with rules of its own are not in newtons.
        legend.bar(
            &view.force_scale,
            view.arrow_size,
            if run.description.solvers.is_empty() { "" } else { "N" },
            INK,
        );
    }
    if view.layers.velocities {
        legend.key("velocity", Stroke::new(2.5, VELOCITY), true);
        legend.bar(&view.speed_scale, view.arrow_size, "m/s", VELOCITY);
    }
    if view.layers.normals && run.description.may_jolt {
        for (name, color) in [("contact", CONTACT), ("impact", IMPACT)] {
            legend.painter.circle_filled(legend.next + vec2(2.0, 0.0), 3.5, color);
            legend.key(name, Stroke::new(1.5, color), true);
        }
    }

    if legend.area.is_positive() {
        legend.area = legend.area.expand2(vec2(10.0, 7.0));
        legend.painter.set(background, backing(legend.area));
    }
    legend.area
}

struct Legend {
    painter: Painter,
    /// The middle of the next row's left edge.
    next: Pos2,
    area: Rect,
}

impl Legend {
    fn key(&mut self, name: &str, stroke: Stroke, is_on: bool) -> Rect {
        arrow(
            &self.painter,
            self.next,
            vec2(28.0, 0.0),
            if is_on { stroke } else { Stroke::new(stroke.width, RULE) },
        );
        self.finish_row(36.0, name, if is_on { INK } else { theme::FAINT.gamma_multiply(0.6) })
    }

    fn bar(&mut self, scale: &Scale, factor: f64, unit: &str, color: Color32) {
        let ((value, length), stroke) = (scale.bar(factor, BAR_ROOM), Stroke::new(2.0, color));
        self.painter.hline(self.next.x..=self.next.x + length, self.next.y, stroke);
        for x in [0.0, length] {
            self.painter.vline(self.next.x + x, self.next.y - 5.0..=self.next.y + 5.0, stroke);
        }
        self.finish_row(
            length + 8.0,
            &format!("{} {unit}", forcelab_sim::figures::significant(value, 1)),
            color,
        );
    }

    fn finish_row(&mut self, indent: f32, text: &str, color: Color32) -> Rect {
        let text = self.painter.text(
            self.next + vec2(indent, 0.0),
            Align2::LEFT_CENTER,
            text,
            theme::font(15.5),
            color,
        );
        let row = Rect::from_x_y_ranges(
            self.next.x..=text.right(),
            self.next.y - ROW / 2.0..=self.next.y + ROW / 2.0,
        );
        self.area |= row;
        self.next.y += ROW;
        row
    }
}
