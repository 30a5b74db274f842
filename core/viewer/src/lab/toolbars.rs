//! The bar above the scene, which drives the run, and the two below it: the timeline, and what is seen.

use egui::{Align, Button, ComboBox, Key, Label, Layout, RichText, Slider, Ui, vec2};
use forcelab_presenter::playback::{Playback, State};
use forcelab_presenter::scene::{Layers, View};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_presenter::theme;
use forcelab_wording::text;
use kiss3d::window::Window;

use super::controls::{button, solver_items};
use crate::style;

pub fn run_bar(ui: &mut Ui, screen: &mut Screen) {
    ui.horizontal_wrapped(|ui| {
        if button(ui, signed('⏴', text!(to_labs)), text!(back_to_gallery)) {
            screen.requests.push(ShellRequest::Gallery);
        }
        ui.separator();
        transport(ui, &mut screen.playback);
        solver(ui, screen);
        let Some(run) = screen.playback.run() else { return };
        if ui.available_size_before_wrap().x < theme::scaled(150.0) {
            ui.end_row();
        }
        ui.add(Label::new(RichText::new(screen.playback.time_text()).size(theme::scaled(17.0))).extend());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.toggle_value(&mut screen.layout.shows_help, text!(help)).on_hover_text("H");
            if ui.available_width() > 120.0 {
                ui.add(Label::new(RichText::new(&run.description.title).heading().strong()).truncate());
            }
        });
    });
}

fn transport(ui: &mut Ui, playback: &mut Playback) {
    let play = Button::new(if playback.is_playing() {
        signed('⏸', text!(pause))
    } else {
        signed('⏵', text!(play))
    });
    if ui.add(play.min_size(vec2(theme::scaled(88.0), 0.0))).on_hover_text("P").clicked() {
        playback.toggle_pause();
    }
    if button(ui, signed('⏭', text!(step)), text!(step_help)) {
        playback.step();
    }
    if button(ui, signed('⟲', text!(reset)), text!(reset_help)) {
        playback.restart();
    }
    let is_a_game = playback.run().is_none_or(|run| !run.description.plugins.is_empty());
    if is_a_game && button(ui, text!(new_game), text!(new_game_help)) {
        playback.new_game();
    }
    // Menus do not wrap by themselves.
    if ui.available_size_before_wrap().x < theme::scaled(370.0) {
        ui.end_row();
    }
    let menu = ComboBox::from_id_salt("speed").width(124.0).height(400.0);
    menu.selected_text(text!(speed, speed = playback.speed())).show_ui(ui, |ui| {
        for speed in playback.speeds() {
            if ui.selectable_label(speed == playback.speed(), format!("{speed}×")).clicked() {
                playback.set_speed(speed);
            }
        }
    });
}

fn solver(ui: &mut Ui, screen: &mut Screen) {
    let Some(run) = screen.playback.run() else { return };
    let (solvers, current) = (&run.description.solvers, &run.frame().solver);
    if solvers.is_empty() {
        ui.label(RichText::new(text!(no_solver)).color(theme::accent()));
        return;
    } else if screen.playback.comparison().is_none() {
        let title =
            solvers.iter().find(|solver| solver.name == *current).map_or(current, |solver| &solver.title);
        let title = if theme::room().projector { title.clone() } else { text!(solver_is, title) };
        let menu = ComboBox::from_id_salt("solver").width(220.0).height(500.0).selected_text(title);
        let chosen = menu.show_ui(ui, |ui| solver_items(ui, solvers, current)).inner.flatten();
        chosen.into_iter().for_each(|name| screen.playback.choose_solver(name));
    } else if button(ui, text!(end_comparison), text!(end_comparison_help)) {
        screen.playback.end_comparison();
    }
    if button(ui, text!(split_here), text!(split_help)) {
        screen.split_here();
    }
}

pub fn timeline(ui: &mut Ui, playback: &mut Playback) {
    ui.horizontal(|ui| {
        if button(ui, "⏴".into(), text!(step_back_help)) {
            playback.step_through_frames(-1);
        }
        if button(ui, "⏵".into(), text!(step_forward_help)) {
            playback.step();
        }
        let ([first, last], before) = (playback.span(), playback.time());
        let mut time = before;
        ui.spacing_mut().slider_width = (ui.available_width() - theme::scaled(140.0)).max(40.0);
        let slider = Slider::new(&mut time, first..=if last > first { last } else { first + 1.0 })
            .show_value(false)
            .smart_aim(false);
        let response = ui.add_enabled(last > first, slider).on_hover_text(text!(timeline_help));
        if response.changed() || response.is_pointer_button_down_on() {
            playback.seek(time);
        }
        // Each press of a key moves at least one frame.
        let keys = ui.input(|input| {
            input.num_presses(Key::ArrowRight) as isize - input.num_presses(Key::ArrowLeft) as isize
        });
        if response.has_focus() && keys != 0 && playback.time() == before {
            playback.step_through_frames(keys);
        }
        let is_rewinding = matches!(playback.state(), State::Rewinding { .. });
        let resume = Button::new(if is_rewinding { text!(going_back) } else { text!(resume) });
        let help = text!(resume_help);
        if ui
            .add_enabled(playback.is_looking_back() && playback.comparison().is_none(), resume)
            .on_hover_text(help)
            .clicked()
        {
            playback.resume_playing();
        }
    });
}

pub fn view_bar(ui: &mut Ui, window: &Window, screen: &mut Screen) {
    let Screen { view: Some(view), layout, requests, playback, .. } = screen else { return };
    ui.horizontal_wrapped(|ui| {
        ui.menu_button(text!(menu_file), |ui| file_menu(ui, requests));
        ui.menu_button(text!(menu_window), |ui| window_menu(ui, window, view, &mut layout.shows_side));
        ui.separator();
        let Layers { forces, normals, velocities, momenta, trails } = &mut view.layers;
        ui.checkbox(forces, text!(layer_forces)).on_hover_text("F");
        ui.checkbox(normals, text!(layer_contacts)).on_hover_text(text!(layer_contacts_help));
        ui.checkbox(velocities, text!(layer_velocities));
        ui.checkbox(momenta, text!(layer_momenta));
        ui.checkbox(trails, text!(layer_trails)).on_hover_text("T");
        for (title, is_on) in playback.run().map(|run| view.switches(run)).unwrap_or_default() {
            ui.checkbox(is_on, title);
        }
        if playback.comparison().is_some() {
            ui.checkbox(&mut layout.shows_charts, text!(page_plots));
            ui.checkbox(&mut layout.shows_ghosts, text!(ghosts)).on_hover_text(text!(ghosts_help));
        } else {
            ui.checkbox(&mut layout.shows_plots, text!(page_plots)).on_hover_text(text!(plots_help));
        }
        if ui.available_size_before_wrap().x > theme::scaled(210.0) {
            ui.separator();
            arrow_size(ui, view);
        }
    });
}

fn file_menu(ui: &mut Ui, requests: &mut Vec<ShellRequest>) {
    let items = [
        (text!(new_scene), "Ctrl+N", ShellRequest::NewScene),
        (text!(save), "Ctrl+S", ShellRequest::Save),
        (text!(save_as), "Ctrl+Shift+S", ShellRequest::Choose(Purpose::Lab)),
        (text!(save_recording), "", ShellRequest::Choose(Purpose::Recording)),
        (text!(open), "Ctrl+O", ShellRequest::Choose(Purpose::Open)),
        (text!(open_readings), "", ShellRequest::Choose(Purpose::Readings)),
    ];
    for (title, keys, request) in items {
        requests.extend(ui.add(Button::new(title).shortcut_text(keys)).clicked().then_some(request));
    }
}

fn window_menu(ui: &mut Ui, window: &Window, view: &mut View, shows_side: &mut bool) {
    let (mut room, mut is_flying, mut is_full) =
        (theme::room(), view.camera.is_flying, window.is_fullscreen());
    ui.checkbox(&mut room.projector, text!(menu_projector));
    ui.checkbox(&mut room.dark, text!(menu_dark));
    style::set_room(ui.ctx(), room);
    if ui.checkbox(&mut is_full, text!(menu_full_screen)).changed() {
        window.set_fullscreen(is_full);
    }
    ui.checkbox(shows_side, text!(menu_side_panel));
    if ui.checkbox(&mut is_flying, text!(menu_fly)).changed() {
        view.toggle_flight();
    }
    ui.horizontal(|ui| arrow_size(ui, view));
}

fn arrow_size(ui: &mut Ui, view: &mut View) {
    ui.label(text!(arrow_size));
    let slider =
        Slider::new(&mut view.arrow_size, 0.1..=30.0).logarithmic(true).clamping(egui::SliderClamping::Edits);
    ui.add(slider.show_value(false));
}

fn signed(sign: char, title: String) -> String {
    format!("{sign} {title}")
}
