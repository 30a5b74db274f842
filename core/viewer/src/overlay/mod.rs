//! What is drawn flat on top of the scene, where no wall can hide it: arrows, legend and text.

mod arrow;
mod bars;
mod grid;
mod legend;
mod scale;
mod swarm;
mod tools;
mod vectors;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Ui, vec2};
use forcelab_sim::{Drawing, figures};

pub use self::arrow::{Head, LONGEST, Pen, arrow, note};
pub use self::bars::Bars;
pub use self::scale::Scale;
pub use self::tools::{angle_text, length_text};
pub use self::vectors::CROWD;
use crate::camera::Projection;
use crate::playback::Run;
use crate::theme;
use crate::view::View;

/// Draws the grid, the arrows and the tools.
pub fn marks(painter: &Painter, run: &Run, view: &View, projection: &Projection) {
    let painter = painter.with_clip_rect(projection.rect);
    grid::show(&painter, run.frame(), view, projection);
    vectors::arrows(&painter, run, view, projection);
    tools::show(&painter, run.frame(), view, projection);
}

/// Draws the lab's own texts, and the legend if it is given an area.
pub fn captions(ui: &mut Ui, run: &Run, view: &mut View, projection: &Projection, legend: Option<Rect>) {
    let (painter, rect) = (ui.painter().with_clip_rect(projection.rect), projection.rect);
    if rect.width() < 280.0 || rect.height() < 220.0 {
        return;
    }
    let mut taken = Vec::from_iter(legend.map(|area| legend::show(ui, run, view, area)));
    if view.tools.energy_bars {
        let bars = Bars::of(run);
        let area = Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + vec2(18.0, -28.0), bars.size());
        painter.add(backing(area.expand(8.0)));
        bars.paint(&painter, area);
        taken.push(area);
    }
    if !run.records.is_empty() {
        let lines: Vec<_> =
            run.records.iter().map(|(title, seconds)| format!("{title}: {seconds:.1} s")).collect();
        taken.push(card(
            &painter,
            rect.center_top() + vec2(0.0, 10.0),
            Align2::CENTER_TOP,
            &lines.join("\n"),
            17.0,
            theme::accent(),
        ));
    }
    for drawing in &run.frame().drawings {
        match drawing {
            Drawing::Status(text) => taken.push(card(
                &painter,
                rect.center_bottom() - vec2(0.0, 10.0),
                Align2::CENTER_BOTTOM,
                text,
                17.0,
                theme::ink(),
            )),
            Drawing::Banner(text) => {
                taken.push(card(&painter, rect.center(), Align2::CENTER_CENTER, text, 44.0, theme::accent()))
            }
            _ => {}
        }
    }
    // A label gives way to any text that is already there.
    for drawing in &run.frame().drawings {
        let Drawing::Label { at, text, color } = drawing else { continue };
        let Some(place) = projection.point(*at) else { continue };
        let galley = painter.layout_no_wrap(text.clone(), theme::font(17.0), theme::color(*color));
        let area = Align2::CENTER_CENTER.anchor_size(place, galley.size()).expand2(vec2(4.0, 1.0));
        if !taken.iter().any(|other| other.intersects(area)) {
            painter.rect_filled(area, 4.0, theme::paper().gamma_multiply(0.8));
            painter.galley(area.min + vec2(4.0, 1.0), galley, theme::ink());
            taken.push(area);
        }
    }
}

/// Says what a picture shows. The window has its toolbar for that.
pub fn title(painter: &Painter, run: &Run, rect: Rect) {
    let (frame, title) = (run.frame(), &run.description.title);
    let solver =
        if run.description.solvers.is_empty() { String::new() } else { format!("{}, ", frame.solver) };
    let text = format!("{title}\n{solver}t = {} s", figures::reading(frame.time, 4));
    let right_half = painter.with_clip_rect(rect.with_min_x(rect.center().x));
    card(&right_half, rect.right_top() + vec2(-10.0, 10.0), Align2::RIGHT_TOP, &text, 17.0, theme::ink());
}

/// Text on a card, wrapped to fit the painter's width. Returns the card's area.
pub fn card(painter: &Painter, place: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
    let padding = vec2(0.8, 0.4) * size;
    let galley = painter.layout(
        text.to_string(),
        theme::font(size),
        color,
        painter.clip_rect().width() - 4.0 * padding.x,
    );
    let area = anchor.anchor_size(place, galley.size() + 2.0 * padding);
    painter.add(backing(area));
    painter.galley(area.min + padding, galley, color);
    area
}

fn backing(area: Rect) -> egui::epaint::RectShape {
    egui::epaint::RectShape::new(
        area,
        7.0,
        theme::paper().gamma_multiply(0.93),
        Stroke::new(1.0, theme::rule()),
        egui::StrokeKind::Inside,
    )
}
