//! The key to the arrows: their colours, and their scale.

use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::{CROWD, Head, Pen, Scale, arrow, backing};
use crate::playback::Run;
use crate::theme;
use crate::view::View;

const ROW: f32 = 21.0;

/// The most that a scale's bar may take, in points.
const BAR_ROOM: f64 = 75.0;

/// Draws the legend in the corner of `pane`, and returns its area. A click on a force hides
/// or shows its arrows.
pub fn show(ui: &mut Ui, run: &Run, view: &mut View, pane: Rect) -> Rect {
    let painter = ui.painter().with_clip_rect(pane);
    let background = painter.add(Shape::Noop);
    let is_crowd = run.frame().moving.len() > CROWD;
    let mut legend = Legend { painter, is_crowd, next: pane.min + vec2(20.0, 28.0), area: Rect::NOTHING };

    if view.shows_forces() {
        let labels = &run.description.labels;
        for (label, pen) in labels.iter().zip(Pen::for_forces(labels, 3.5)) {
            let row = legend.key(label, pen, !view.hidden.contains(label));
            let response = ui
                .interact(row, ui.id().with(label), Sense::click())
                .on_hover_text("Click to hide or show this force");
            if response.has_focus() {
                legend.painter.rect_stroke(
                    row.expand(1.0),
                    3.0,
                    Stroke::new(2.0, theme::accent()),
                    egui::StrokeKind::Outside,
                );
            }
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
            theme::ink(),
        );
    }
    if view.layers.velocities {
        legend.key("velocity", Pen::for_velocity(3.5), true);
        legend.bar(&view.speed_scale, view.arrow_size, "m/s", theme::velocity());
    }
    if view.layers.momenta {
        legend.key("momentum", Pen::for_momentum(3.5), true);
        legend.bar(&view.momentum_scale, view.arrow_size, "kg·m/s", theme::momentum());
    }
    if view.layers.normals && run.description.may_jolt {
        for (name, color, ring) in [("contact", theme::ink(), 0.0), ("impact", theme::impact(), 7.0)] {
            legend.painter.circle_stroke(legend.next + vec2(2.0, 0.0), ring, Stroke::new(1.5, color));
            legend.painter.circle_filled(legend.next + vec2(2.0, 0.0), 3.5, color);
            legend.key(name, Pen::new(1.5, color, Head::Solid), true);
        }
    }

    if legend.area.is_positive() {
        if is_crowd {
            legend.finish_row(0.0, "on the nearest bodies", theme::faint());
        }
        legend.area = legend.area.expand2(vec2(10.0, 7.0));
        legend.painter.set(background, backing(legend.area));
    }
    legend.area
}

struct Legend {
    painter: Painter,
    /// Whether the arrows are those of a [`Swarm`](super::swarm::Swarm).
    is_crowd: bool,
    /// The middle of the next row's left edge.
    next: Pos2,
    area: Rect,
}

impl Legend {
    /// One that is off is struck through.
    fn key(&mut self, name: &str, mut pen: Pen, is_on: bool) -> Rect {
        pen.stroke.color = if is_on { pen.stroke.color } else { theme::rule() };
        pen.head = if self.is_crowd { Head::Solid } else { pen.head };
        let length = theme::thick(34.0);
        arrow(&self.painter, self.next, vec2(length, 0.0), pen);
        let row = self.finish_row(length + 8.0, name, if is_on { theme::ink() } else { theme::faint() });
        if !is_on {
            self.painter.hline(row.x_range(), row.center().y, Stroke::new(1.0, theme::faint()));
        }
        row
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
            self.next.y - theme::scaled(ROW) / 2.0..=self.next.y + theme::scaled(ROW) / 2.0,
        );
        self.area |= row;
        self.next.y += theme::scaled(ROW);
        row
    }
}
