//! The flat views, the body to follow, and the measuring tools.

use egui::{ComboBox, Label, RichText, Slider, SliderClamping, Ui, vec2};
use forcelab_labfile::{Components, Flat};
use forcelab_presenter::marks::{angle_text, length_text};
use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{View, bodies};
use forcelab_presenter::{theme, tools};
use forcelab_wording::text;

use crate::lab::controls::number;

pub fn show(ui: &mut Ui, run: &Run, view: &mut View) {
    ui.horizontal_wrapped(|ui| camera(ui, run, view));
    ui.horizontal(|ui| {
        ui.label(text!(arrow_size));
        let slider =
            Slider::new(&mut view.arrow_size, 0.1..=30.0).logarithmic(true).clamping(SliderClamping::Edits);
        ui.add(slider.show_value(false));
    });
    let (ruler, protractor) = (tools::new_ruler(view), tools::new_protractor(view));
    let tools = &mut view.tools;
    ui.horizontal_wrapped(|ui| {
        ui.label(text!(components));
        ui.selectable_value(&mut tools.components, None, text!(components_off));
        ui.selectable_value(&mut tools.components, Some(Components::Axes), "x y z");
        ui.selectable_value(&mut tools.components, Some(Components::Surface), text!(components_surface))
            .on_hover_text(text!(components_surface_help));
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut tools.stopwatch, text!(stopwatch)).on_hover_text("I");
        if !view.has_mystery {
            ui.checkbox(&mut tools.energy_bars, text!(energy_bars));
            ui.checkbox(&mut tools.center_of_mass, text!(centre_of_mass));
        }
    });
    ui.horizontal(|ui| {
        switch(ui, text!(strobe), &mut tools.strobe, tools::new_strobe(run));
        if let Some(interval) = &mut tools.strobe {
            ui.label(text!(strobe_every));
            number(ui, "strobe", interval);
            *interval = interval.max(run.description.dt);
            ui.label("s");
        }
    });
    ui.horizontal(|ui| {
        switch(ui, text!(ruler), &mut tools.ruler, ruler);
        tools.ruler.into_iter().for_each(|ends| drop(ui.strong(length_text(ends))));
    });
    tools.ruler.iter_mut().for_each(|ends| coordinates(ui, [text!(ruler_from), text!(ruler_to)], ends));
    ui.horizontal(|ui| {
        switch(ui, text!(protractor), &mut tools.protractor, protractor);
        tools.protractor.into_iter().for_each(|points| drop(ui.strong(angle_text(points))));
    });
    if let Some(points) = &mut tools.protractor {
        coordinates(
            ui,
            [text!(protractor_arm), text!(protractor_corner), text!(protractor_other_arm)],
            points,
        );
    }
}

fn camera(ui: &mut Ui, run: &Run, view: &mut View) {
    ui.label(text!(view));
    for (side, name) in
        [(None, text!(view_3d)), (Some(Flat::Side), text!(view_side)), (Some(Flat::Top), text!(view_top))]
    {
        if ui.selectable_label(view.flat() == side, name).on_hover_text("J").clicked() {
            view.set_flat(side);
        }
    }
    let title = view
        .follow
        .as_ref()
        .map_or(text!(follow), |name| text!(follow_body, name = run.description.say(name)));
    ComboBox::from_id_salt("follow").selected_text(title).truncate().show_ui(ui, |ui| {
        if ui.selectable_label(view.follow.is_none(), text!(follow_nothing)).clicked() {
            view.stop_following(run);
        }
        for body in bodies::listed(run.frame(), view.selected) {
            ui.selectable_value(&mut view.follow, Some(body.name.to_string()), &*body.name);
        }
    });
}

/// A checkbox for something that is there or not.
fn switch<T>(ui: &mut Ui, title: String, thing: &mut Option<T>, new: T) {
    let mut is_on = thing.is_some();
    ui.checkbox(&mut is_on, title);
    *thing = thing.take().or(Some(new)).filter(|_| is_on);
}

/// Fields for a tool's points, for users who have no mouse or want exact places.
fn coordinates<const N: usize>(ui: &mut Ui, names: [String; N], points: &mut [[f64; 3]; N]) {
    for (name, point) in names.iter().zip(points) {
        ui.horizontal(|ui| {
            ui.add_sized(
                vec2(theme::scaled(80.0), ui.spacing().interact_size.y),
                Label::new(RichText::new(name).weak()),
            );
            for (axis, value) in point.iter_mut().enumerate() {
                number(ui, &format!("{name} {axis}"), value);
            }
        });
    }
}
