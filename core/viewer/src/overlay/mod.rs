//! What is drawn flat on top of the scene, where no wall can hide it: arrows, legend and text.

mod arrow;
mod legend;
mod scale;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Ui, vec2};
use forcelab_sdk::Vec3;
use forcelab_sim::{ContactView, Drawing, figures};

pub use self::arrow::arrow;
pub use self::scale::Scale;
use crate::camera::Projection;
use crate::playback::Run;
use crate::theme::{self, CONTACT, IMPACT, INK, PAPER, RULE, VELOCITY};
use crate::view::{self, View};

/// The length of a unit normal, in points.
const NORMAL_LENGTH: f64 = 30.0;

/// Arrows get thinner in a crowd of more bodies than this.
const CROWD: usize = 20;

/// Draws the layers that are on, and rings the selected body.
pub fn arrows(painter: &Painter, run: &Run, view: &View, projection: &Projection) {
    let (painter, frame) = (painter.with_clip_rect(projection.rect), run.frame());
    let width = if frame.moving.len() > CROWD { 1.5 } else { 3.5 };
    let draw = |at: Vec3, vector: Vec3, stroke: Stroke| {
        if let Some(tail) = projection.point(at).filter(|tail| projection.rect.expand(100.0).contains(*tail))
        {
            arrow(&painter, tail, projection.vector(at, vector), stroke);
        }
    };

    if view.shows_forces() {
        let (labels, scale) = (&run.description.labels, view.force_scale.points_per_unit(view.arrow_size));
        let colors = theme::force_colors(labels);
        for body in
            frame.moving.iter().filter(|body| view.layers.forces || Some(body.body.id) == view.selected)
        {
            let width = if view.layers.forces { width } else { 3.5 };
            // The longest goes first, so that it hides no shorter one that points the same way.
            let mut shown: Vec<_> =
                (0..labels.len()).filter(|&label| !view.hidden.contains(&labels[label])).collect();
            shown.sort_by(|&a, &b| body.forces[b].norm().total_cmp(&body.forces[a].norm()));
            shown.into_iter().for_each(|label| {
                draw(body.body.position, body.forces[label] * scale, Stroke::new(width, colors[label]))
            });
        }
        for drawing in frame.drawings.iter().filter(|_| view.layers.forces) {
            let Drawing::Force { label, at, force, note } = drawing else { continue };
            let known = labels.iter().position(|known| known == label && !view.hidden.contains(label));
            let Some((color, tail)) = known.map(|index| colors[index]).zip(projection.point(*at)) else {
                continue;
            };
            let vector = projection.vector(*at, force * scale);
            arrow(&painter, tail, vector, Stroke::new(3.5, color));
            arrow::note(&painter, tail, vector, note, color);
        }
    }
    if view.layers.velocities {
        let scale = view.speed_scale.points_per_unit(view.arrow_size);
        frame.moving.iter().for_each(|view| {
            draw(view.body.position, view.body.velocity * scale, Stroke::new(0.7 * width, VELOCITY))
        });
    }
    if view.layers.normals {
        let lasting = frame.contacts.iter().map(|contact| (contact, CONTACT, None));
        let impacts =
            run.recent.impacts.iter().map(|(impact, left)| {
                (impact, IMPACT.gamma_multiply(left.sqrt() as f32), Some(*left as f32))
            });
        for (contact, color, left) in lasting.chain(impacts) {
            let Some(place) = projection.point(contact.point) else { continue };
            draw(contact.point, outward(contact) * NORMAL_LENGTH, Stroke::new(1.5, color));
            painter.circle_filled(place, 1.0 + width / 2.0, color);
            if let Some(left) = left {
                painter.circle_stroke(place, width * (4.5 - 2.5 * left), Stroke::new(2.0, color));
            }
        }
        for drawing in &frame.drawings {
            let Drawing::Normal { at, normal } = *drawing else { continue };
            draw(at, normal * NORMAL_LENGTH, Stroke::new(1.5, CONTACT));
            if let Some(place) = projection.point(at) {
                painter.circle_filled(place, 2.0, CONTACT);
            }
        }
    }

    let selected = frame.moving.iter().map(|view| &view.body).find(|body| Some(body.id) == view.selected);
    if let Some((body, place)) = selected.and_then(|body| Some((body, projection.point(body.position)?))) {
        let radius = view::drawn_radius(body, projection) / projection.grain(body.position);
        painter.circle_stroke(place, radius as f32 + 5.0, Stroke::new(2.0, theme::ACCENT));
    }
}

/// A contact's normal, turned so that it points out of a wall and not into it.
fn outward(contact: &ContactView) -> Vec3 {
    if contact.fixed[1] { -contact.normal } else { contact.normal }
}

/// Draws the lab's own texts, and the legend if it is given an area.
pub fn captions(ui: &mut Ui, run: &Run, view: &mut View, projection: &Projection, legend: Option<Rect>) {
    let (painter, rect) = (ui.painter().with_clip_rect(projection.rect), projection.rect);
    if rect.width() < 280.0 || rect.height() < 260.0 {
        return;
    }
    let mut taken = Vec::from_iter(legend.map(|area| legend::show(ui, run, view, area)));
    if !run.records.is_empty() {
        let lines: Vec<_> =
            run.records.iter().map(|(title, seconds)| format!("{title}: {seconds:.1} s")).collect();
        taken.push(card(
            &painter,
            rect.center_top() + vec2(0.0, 10.0),
            Align2::CENTER_TOP,
            &lines.join("\n"),
            17.0,
            theme::ACCENT,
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
                INK,
            )),
            Drawing::Banner(text) => {
                taken.push(card(&painter, rect.center(), Align2::CENTER_CENTER, text, 44.0, theme::ACCENT))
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
            painter.rect_filled(area, 4.0, PAPER.gamma_multiply(0.8));
            painter.galley(area.min + vec2(4.0, 1.0), galley, INK);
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
    card(&right_half, rect.right_top() + vec2(-10.0, 10.0), Align2::RIGHT_TOP, &text, 17.0, INK);
}

/// Text on a white card, wrapped to fit the painter's width. Returns the card's area.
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
        PAPER.gamma_multiply(0.93),
        Stroke::new(1.0, RULE),
        egui::StrokeKind::Inside,
    )
}
