//! The bar above the scene, and the two below it: the transport, and what is drawn.

use egui::{Align, Button, ComboBox, Key, Label, Layout, RichText, Slider, Ui, vec2};
use forcelab_presenter::playback::{Playback, Run, State};
use forcelab_presenter::scene::View;
use forcelab_presenter::screen::{Group, Purpose, Screen, ShellRequest};
use forcelab_presenter::theme;
use forcelab_wording::{problem, text};
use kiss3d::window::Window;

use super::controls::{button, primary, solver_items};
use crate::{languages, style};

pub fn heading(ui: &mut Ui, window: &Window, screen: &mut Screen) {
    let row = |ui: &mut Ui| {
        ui.toggle_value(&mut screen.layout.shows_help, text!(help)).on_hover_text("H");
        if let Some(view) = &mut screen.view {
            ui.menu_button(text!(menu_window), |ui| {
                window_menu(ui, window, view, &mut screen.layout.shows_side);
                languages::menu(ui, screen.playback.run().map(|run| &run.description));
            });
            ui.menu_button(text!(menu_file), |ui| file_menu(ui, screen));
        }
        ui.separator();
        for group in Group::ALL.into_iter().rev() {
            let tab = Button::new(group.title()).selected(screen.layout.page.group() == Some(group));
            let mut response = ui.add_enabled(screen.can_open(group), tab);
            if screen.has_mystery() {
                response = response.on_disabled_hover_text(problem!(off_for_mystery).brief());
            }
            response.clicked().then(|| screen.toggle_group(group));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if button(ui, signed('⏴', text!(to_labs)), text!(back_to_gallery)) {
                screen.requests.push(ShellRequest::Gallery);
            }
            let title = screen.playback.run().map(Run::title).unwrap_or_default();
            ui.add(Label::new(RichText::new(title).heading()).truncate());
        });
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
}

pub fn transport(ui: &mut Ui, playback: &mut Playback) {
    ui.horizontal(|ui| {
        let title =
            if playback.is_playing() { signed('⏸', text!(pause)) } else { signed('⏵', text!(play)) };
        if ui.add(primary(title).min_size(vec2(theme::scaled(88.0), 0.0))).on_hover_text("P").clicked() {
            playback.toggle_pause();
        }
        if button(ui, signed('⟲', text!(reset)), text!(reset_help)) {
            playback.restart();
        }
        let is_a_game = playback.run().is_some_and(|run| !run.description.plugins.is_empty());
        if is_a_game && button(ui, text!(new_game), text!(new_game_help)) {
            playback.new_game();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            speed(ui, playback);
            ui.add_sized(
                [theme::scaled(92.0), ui.spacing().interact_size.y],
                Label::new(playback.time_text()).extend(),
            );
            if button(ui, "⏭".into(), text!(step_forward_help)) {
                playback.step();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| timeline(ui, playback));
        });
    });
}

fn speed(ui: &mut Ui, playback: &mut Playback) {
    let menu = ComboBox::from_id_salt("speed").width(theme::scaled(56.0)).height(400.0);
    let menu = menu.selected_text(Playback::speed_title(playback.speed())).show_ui(ui, |ui| {
        for speed in playback.speeds() {
            if ui.selectable_label(speed == playback.speed(), Playback::speed_title(speed)).clicked() {
                playback.set_speed(speed);
            }
        }
    });
    menu.response.on_hover_text(text!(speed_menu));
}

fn timeline(ui: &mut Ui, playback: &mut Playback) {
    if button(ui, "⏮".into(), text!(step_back_help)) {
        playback.step_through_frames(-1);
    }
    let ([first, last], before) = (playback.span(), playback.time());
    let mut time = before;
    ui.spacing_mut().slider_width = ui.available_width().max(20.0);
    let slider = Slider::new(&mut time, first..=if last > first { last } else { first + 1.0 });
    let response = ui
        .add_enabled(last > first, slider.show_value(false).smart_aim(false))
        .on_hover_text(text!(timeline_help));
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
}

pub fn layers(ui: &mut Ui, screen: &mut Screen) {
    let shows_plots = screen.shows_plots();
    let Screen { view: Some(view), layout, playback, .. } = screen else { return };
    ui.spacing_mut().interact_size.y = theme::scaled(22.0);
    ui.spacing_mut().button_padding.y = 2.0;
    ui.style_mut().override_font_id = Some(style::font(14.5));
    ui.horizontal_wrapped(|ui| {
        for (title, is_on) in playback.run().map(|run| view.switches(run)).unwrap_or_default() {
            ui.checkbox(is_on, title);
        }
        ui.checkbox(&mut layout.shows_legend, text!(layer_legend));
        let is_compared = playback.comparison().is_some();
        let plots =
            if is_compared && !shows_plots { &mut layout.shows_charts } else { &mut layout.shows_plots };
        ui.checkbox(plots, text!(page_plots)).on_hover_text(text!(plots_help));
        if is_compared {
            ui.checkbox(&mut layout.shows_ghosts, text!(ghosts)).on_hover_text(text!(ghosts_help));
        }
        // Menus do not wrap by themselves.
        if ui.available_size_before_wrap().x < theme::scaled(160.0) {
            ui.end_row();
        }
        solver(ui, playback);
        let is_rewinding = matches!(playback.state(), State::Rewinding { .. });
        let resume = if is_rewinding { text!(going_back) } else { text!(resume) };
        if playback.is_looking_back() && !is_compared && button(ui, resume, text!(resume_help)) {
            playback.resume_playing();
        }
    });
}

fn solver(ui: &mut Ui, playback: &mut Playback) {
    let Some(run) = playback.run() else { return };
    let (solvers, current) = (&run.description.solvers, &run.frame().solver);
    if solvers.is_empty() {
        ui.weak(text!(no_solver));
    } else if playback.comparison().is_none() {
        let title =
            solvers.iter().find(|solver| solver.name == *current).map_or(current, |solver| &solver.title);
        let menu = ComboBox::from_id_salt("solver").height(500.0).selected_text(run.description.say(title));
        let menu = menu.show_ui(ui, |ui| solver_items(ui, &run.description, current));
        menu.response.on_hover_text(text!(solver));
        menu.inner.flatten().into_iter().for_each(|name| playback.choose_solver(name));
    } else if button(ui, text!(end_comparison), text!(end_comparison_help)) {
        playback.end_comparison();
    }
}

fn file_menu(ui: &mut Ui, screen: &mut Screen) {
    let items = [
        (text!(new_scene), "Ctrl+N", ShellRequest::NewScene),
        (text!(save), "Ctrl+S", ShellRequest::Save),
        (text!(save_as), "Ctrl+Shift+S", ShellRequest::Choose(Purpose::Lab)),
        (text!(save_recording), "", ShellRequest::Choose(Purpose::Recording)),
        (text!(open), "Ctrl+O", ShellRequest::Choose(Purpose::Open)),
        (text!(open_readings), "", ShellRequest::Choose(Purpose::Readings)),
        (text!(share_as_file), "", ShellRequest::Choose(Purpose::Share { practice: false })),
    ];
    let practice = (text!(share_as_practice), "", ShellRequest::Choose(Purpose::Share { practice: true }));
    for (title, keys, request) in items.into_iter().chain(screen.has_answers().then_some(practice)) {
        screen.requests.extend(ui.add(Button::new(title).shortcut_text(keys)).clicked().then_some(request));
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
}

fn signed(sign: char, title: String) -> String {
    format!("{sign} {title}")
}
