//! The free-body diagram of the selected body, with both sides of F = m·a.

use egui::{Align, Color32, Grid, Layout, RichText, Sense, Stroke, Ui, vec2};
use forcelab_labfile::Components;
use forcelab_sdk::Vec3;
use forcelab_sim::BodyView;
use forcelab_sim::figures::significant;

use crate::overlay::{Head, Pen, arrow, note};
use crate::playback::Run;
use crate::view::View;
use crate::{bodies, theme};

/// The length of the longest arrow, in points.
const REACH: f64 = 92.0;

/// A force this small beside the largest is rounding error.
const NEGLIGIBLE: f64 = 1e-7;

type Row<'a> = (&'a str, Pen, Vec3);

fn plain_pen() -> Pen {
    Pen::new(3.5, theme::ink(), Head::Solid)
}

pub fn show(ui: &mut Ui, run: &Run, view: &View) {
    let Some(selected) = view.selection(run.frame()) else {
        ui.weak(if run.description.solvers.is_empty() {
            "This lab follows rules of its own, so there is no F = m·a to show. \
             It draws its forces in the scene."
        } else {
            "Click a body, or press O, to see the forces on it. With Ctrl held, a click always selects."
        });
        return;
    };
    ui.heading(&*selected.name);
    if selected.body.fixed { fixed(ui, run, selected) } else { moving(ui, run, selected, view) }
}

fn moving(ui: &mut Ui, run: &Run, BodyView { body, forces, last_step, .. }: &BodyView, view: &View) {
    let labels = &run.description.labels;
    let forces = last_step.as_ref().map_or(forces, |step| &step.forces);
    let largest = forces.iter().map(|force| force.norm()).fold(0.0, f64::max);
    let at_rest = body.mass * body.velocity.norm() <= NEGLIGIBLE * largest * run.description.dt;
    let speed = significant(if at_rest { 0.0 } else { body.velocity.norm() }, 3);
    let charge =
        if body.charge == 0.0 { String::new() } else { format!(", q = {} C", significant(body.charge, 3)) };
    ui.label(format!("m = {} kg{charge}, v = {speed} m/s", significant(body.mass, 3)));

    let all = labels
        .iter()
        .zip(Pen::for_forces(labels, 3.5))
        .zip(forces)
        .map(|((label, pen), force)| (label.as_str(), pen, *force));
    let mut rows: Vec<Row> = all.filter(|(_, _, force)| force.norm() > NEGLIGIBLE * largest).collect();
    diagram(ui, &rows, largest, theme::color(body.look.color.0), view);

    let forces_listed = rows.len();
    rows.push(("net force", plain_pen(), forces.iter().sum()));
    rows.extend(last_step.as_ref().map(|step| ("m·a", plain_pen(), body.mass * step.acceleration)));
    let axes = bodies::surface_axes(run.frame(), body)
        .filter(|_| view.tools.components == Some(Components::Surface));
    table(ui, &rows, forces_listed, largest, axes);
    ui.label(RichText::new(match last_step {
        Some(_) => "Means over the last step. a is measured from the change of velocity, not worked out from the forces.",
        None => "The forces now. Take a step to bring the contact forces up to date, and to measure m·a.",
    }).small().weak());
}

fn fixed(ui: &mut Ui, run: &Run, selected: &BodyView) {
    ui.label("This body is fixed: whatever holds it cancels every force on it.");
    let mut rows: Vec<Row> = Vec::new();
    for contact in &run.frame().contacts {
        let Some(side) = contact.between.iter().position(|name| *name == selected.name) else { continue };
        let (other, force) =
            (&*contact.between[1 - side], if side == 1 { contact.force } else { -contact.force });
        match rows.iter_mut().find(|(name, ..)| *name == other) {
            Some((_, _, sum)) => *sum += force,
            None => rows.push((other, plain_pen(), force)),
        }
    }
    if !rows.is_empty() {
        ui.label("These bodies press on it:");
        table(ui, &rows, rows.len(), rows.iter().map(|(_, _, force)| force.norm()).fold(0.0, f64::max), None);
    }
}

/// The arrows as seen from the camera's side, but from nearly level, so that up is up.
fn diagram(ui: &mut Ui, rows: &[Row], largest: f64, color: Color32, view: &View) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), 2.0 * REACH as f32 + 8.0), Sense::hover());
    let (center, right) = (response.rect.center(), view.camera.axes()[0]);
    let up = Vec3::y() * 0.94 + Vec3::y().cross(&right) * 0.34;
    let flat = |vector: Vec3| vec2(vector.dot(&right) as f32, -vector.dot(&up) as f32);
    painter.rect_filled(response.rect, 6.0, theme::sky().gamma_multiply(0.5));
    painter.circle_filled(center, 13.0, color);

    let corner = response.rect.left_bottom() + vec2(40.0, -34.0);
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let direction = flat(Vec3::ith(axis, 1.0));
        arrow(&painter, corner, direction * 24.0, Pen::new(1.0, theme::faint(), Head::Solid));
        painter.text(
            corner + direction * 24.0 + direction.normalized() * 8.0,
            egui::Align2::CENTER_CENTER,
            name,
            theme::font(13.0),
            theme::faint(),
        );
    }
    // The net force is no force of its own, so it stands apart.
    let (aside, net) = (
        center + vec2(0.3 * response.rect.width(), 0.0),
        rows.iter().map(|(_, _, force)| force).sum::<Vec3>(),
    );
    painter.circle_filled(aside, 3.0, theme::ink());
    arrow(&painter, aside, flat(net * (REACH / largest)), plain_pen());
    painter.text(
        response.rect.right_top() + vec2(-8.0, 6.0),
        egui::Align2::RIGHT_TOP,
        "net force",
        theme::font(14.0),
        theme::ink(),
    );

    let mut longest_first = rows.to_vec();
    longest_first.sort_by(|(_, _, a), (_, _, b)| b.norm().total_cmp(&a.norm()));
    let mut taken = Vec::new();
    for (name, pen, force) in longest_first {
        let vector = flat(force * (REACH / largest));
        arrow(&painter, center, vector, pen);
        // Its name stands beside it, because there is no room beyond.
        note(&painter, center + 0.75 * vector, egui::Vec2::LEFT * 10.0, name, pen.stroke.color, &mut taken);
    }
}

/// Every number has the same decimals, set by the largest force, so the columns can be added up.
fn table(ui: &mut Ui, rows: &[Row], sums_from: usize, largest: f64, surface: Option<[Vec3; 3]>) {
    let (axes, names) = surface.map_or(([Vec3::x(), Vec3::y(), Vec3::z()], ["x", "y", "z"]), |axes| {
        (axes, ["along", "across", "aside"])
    });
    let magnitude = if largest > 0.0 { largest.log10().floor() as i32 } else { 0 };
    let power = if (-1..=3).contains(&magnitude) { 0 } else { magnitude };
    let decimals = (3 - (magnitude - power)).clamp(0, 3) as usize;
    let number = |value: f64| {
        let text = format!("{:.decimals$}", value / 10_f64.powi(power));
        if text.parse() == Ok(0.0) { "0".to_string() } else { text.replace('-', "−") }
    };
    let cell = |ui: &mut Ui, text: RichText| {
        ui.allocate_ui_with_layout(
            vec2(theme::scaled(62.0), 20.0),
            Layout::right_to_left(Align::Center),
            |ui| ui.label(text),
        );
    };

    Grid::new("forces")
        .striped(true)
        .min_col_width(theme::scaled(62.0))
        .min_row_height(20.0)
        .spacing([4.0, 3.0])
        .show(ui, |ui| {
            ui.weak(if power == 0 { "in N".to_string() } else { format!("in 1e{power} N") });
            ["size"].into_iter().chain(names).for_each(|heading| cell(ui, RichText::new(heading).weak()));
            ui.end_row();
            for (index, (name, pen, force)) in rows.iter().enumerate() {
                if index == sums_from {
                    ui.painter().hline(
                        ui.max_rect().x_range(),
                        ui.cursor().top() - 2.0,
                        Stroke::new(1.5, theme::ink()),
                    );
                }
                let styled = |text: String| RichText::new(text).color(pen.stroke.color);
                ui.label(styled(name.to_string()));
                [force.norm()]
                    .into_iter()
                    .chain(axes.map(|axis| axis.dot(force)))
                    .for_each(|value| cell(ui, styled(number(value))));
                ui.end_row();
            }
        });
}
