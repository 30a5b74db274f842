//! The side panel's page of measuring tools, and the handles by which tools are dragged.

use egui::{ComboBox, Pos2, Rect, Response, RichText, Sense, Stroke, Ui, Vec2, vec2};
use forcelab_labfile::{Components, Flat};
use forcelab_sdk::Vec3;

use super::LabScreen;
use super::controls::{listed_bodies, number};
use crate::camera::Projection;
use crate::playback::Run;
use crate::rounding::round_below;
use crate::view::{self, View};
use crate::{bodies, overlay, strobe, theme};

/// A tool's handle snaps to a body's centre, or to a plane, that is within this many points.
const SNAP: f32 = 10.0;

/// A round grip that can be dragged.
pub fn handle(ui: &Ui, key: impl std::hash::Hash + std::fmt::Debug, place: Pos2, clip: Rect) -> Response {
    let radius = theme::scaled(7.0);
    let response = ui.interact(
        Rect::from_center_size(place, Vec2::splat(2.0 * radius + 8.0)).intersect(clip),
        ui.id().with(key),
        Sense::DRAG,
    );
    let fill = if response.hovered() || response.dragged() { theme::accent() } else { theme::paper() };
    ui.painter().with_clip_rect(clip).circle(
        place,
        radius,
        fill.gamma_multiply(0.7),
        Stroke::new(2.0, theme::accent()),
    );
    response
}

pub fn drag_tools(ui: &Ui, run: &Run, view: &mut View, projection: &Projection) {
    let interval = view.tools.strobe;
    let points = view.tools.ruler.iter_mut().flatten().chain(view.tools.protractor.iter_mut().flatten());
    for (index, point) in points.enumerate() {
        let Some(place) = projection.point((*point).into()) else { continue };
        let response = handle(ui, ("tool", index), place, projection.rect);
        let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())
        else {
            continue;
        };
        let Some(free) = projection.dragged((*point).into(), pointer) else { continue };
        let bodies = || run.frame().bodies().map(|view| &view.body).filter(|body| bodies::is_visible(body));
        let flashes = interval.map_or(Vec::new(), |interval| strobe::flashes(run, interval));
        let centers =
            bodies().chain(&flashes).filter(|body| !body.shape().is_endless()).map(|body| body.position);
        let feet = bodies().filter(|body| body.shape().is_endless()).map(|plane| bodies::foot(plane, free).0);
        let miss = |target: &Vec3| projection.point(*target).map_or(SNAP, |place| place.distance(pointer));
        let nearest = centers.min_by(|a, b| miss(a).total_cmp(&miss(b))).filter(|center| miss(center) < SNAP);
        // In a flat view only the two coordinates that are seen are measured.
        let center = nearest.and_then(|center| match view.camera.is_flat {
            true => projection.dragged(free, projection.point(center)?).map(|seen| {
                seen.zip_zip_map(&center, &free, |seen, own, free| if seen == free { free } else { own })
            }),
            false => Some(center),
        });
        let foot =
            || feet.into_iter().find(|foot| (foot - free).norm() < f64::from(SNAP) * projection.grain(free));
        *point = center.or_else(foot).unwrap_or(free).into();
    }
}

/// A checkbox for something that is there or not.
fn switch<T>(ui: &mut Ui, title: &str, thing: &mut Option<T>, new: T) {
    let mut is_on = thing.is_some();
    ui.checkbox(&mut is_on, title);
    *thing = thing.take().or(Some(new)).filter(|_| is_on);
}

/// Fields for a tool's points, for those who have no mouse or want them exact.
fn coordinates(ui: &mut Ui, names: &[&str], points: &mut [[f64; 3]]) {
    for (name, point) in names.iter().zip(points) {
        ui.horizontal(|ui| {
            let size = vec2(theme::scaled(80.0), ui.spacing().interact_size.y);
            ui.add_sized(size, egui::Label::new(RichText::new(*name).weak()));
            for (axis, value) in point.iter_mut().enumerate() {
                number(ui, &format!("{name} {axis}"), value);
            }
        });
    }
}

impl LabScreen {
    pub(super) fn tools_page(&mut self, ui: &mut Ui) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        ui.horizontal_wrapped(|ui| {
            ui.label("View");
            for (side, name) in [(None, "3D"), (Some(Flat::Side), "Side"), (Some(Flat::Top), "Top")] {
                if ui.selectable_label(view.flat() == side, name).on_hover_text("J").clicked() {
                    view.set_flat(side, self.aspect);
                }
            }
            let title = view.follow.as_ref().map_or("Follow…".into(), |name| format!("Follow {name}"));
            ComboBox::from_id_salt("follow").selected_text(title).truncate().show_ui(ui, |ui| {
                if ui.selectable_value(&mut view.follow, None, "Nothing").clicked() {
                    view.stage = view::stage_of(run);
                }
                listed_bodies(run, view.selected).for_each(|body| {
                    drop(ui.selectable_value(&mut view.follow, Some(body.name.to_string()), &*body.name))
                });
            });
        });
        let (focus, reach, [right, up, _]) =
            (view.camera.focus(), round_below(0.2 * view.camera.distance), view.camera.axes());
        // New tools lie along the axes that are seen best, at round places.
        let [right, up] =
            [right, up].map(|axis| Vec3::ith(axis.iamax(), axis[axis.iamax()].signum() * reach));
        let middle = focus.map(|coordinate| (coordinate / reach * 10.0).round() * reach / 10.0);
        let tools = &mut view.tools;
        ui.horizontal_wrapped(|ui| {
            ui.label("Components");
            ui.selectable_value(&mut tools.components, None, "Off");
            ui.selectable_value(&mut tools.components, Some(Components::Axes), "x y z");
            ui.selectable_value(&mut tools.components, Some(Components::Surface), "Surface")
                .on_hover_text("Along and across the nearest surface");
        });
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut tools.stopwatch, "Stopwatch").on_hover_text("I");
            ui.checkbox(&mut tools.energy_bars, "Energy bars");
            ui.checkbox(&mut tools.center_of_mass, "Centre of mass");
        });
        ui.horizontal(|ui| {
            switch(ui, "Strobe", &mut tools.strobe, round_below(0.11 * run.description.pace()));
            if let Some(interval) = &mut tools.strobe {
                ui.label("every");
                number(ui, "strobe", interval);
                *interval = interval.max(run.description.dt);
                ui.label("s");
            }
        });
        ui.horizontal(|ui| {
            switch(
                ui,
                "Ruler",
                &mut tools.ruler,
                [middle - right / 2.0, middle + right / 2.0].map(Into::into),
            );
            tools.ruler.into_iter().for_each(|ends| drop(ui.strong(overlay::length_text(ends))));
        });
        tools.ruler.iter_mut().for_each(|ends| coordinates(ui, &["from", "to"], ends));
        ui.horizontal(|ui| {
            let corner = middle + up * 0.3;
            switch(
                ui,
                "Protractor",
                &mut tools.protractor,
                [corner + right, corner, corner + (right + up) * 0.7].map(Into::into),
            );
            tools.protractor.into_iter().for_each(|points| drop(ui.strong(overlay::angle_text(points))));
        });
        tools
            .protractor
            .iter_mut()
            .for_each(|points| coordinates(ui, &["one arm", "corner", "other arm"], points));
    }
}
